#include "games/game.hpp"

#include <numeric>

#include "search/search.hpp"
#include "syntax/numbers.hpp"

namespace nimber {

Game::Game(Budget& budget) : budget_(budget) {}
Game::~Game() = default;

Numbers Game::read(Numbers typed, bool given) const {
  if (!given && start_) return *start_;
  if (arity() > 1 && typed.size() % arity() != 0) {
    throw InputError(fmt::format("a position of {} has {} numbers, so {} of them cannot be read in groups",
                                 name(Detail::brief), arity(), typed.size()));
  }
  if (!given) throw InputError(fmt::format("expected numbers after {}", quote(name(Detail::brief))));
  return typed;
}

Vocabulary Game::vocabulary() const {
  if (!vocabulary_.coordinates.empty()) return vocabulary_;
  return {axes() == 1 ? std::vector<std::string>{"n"} : std::vector<std::string>{"a", "b"}};
}

void Game::expect_count(NumberSpan typed, std::size_t count, std::string_view what) const {
  if (typed.size() == count) return;
  throw InputError(
      fmt::format("{} needs {}, but has {}", name(Detail::brief), what, counted(typed.size(), "number")));
}

std::string Game::write(const Splice& numbers, Detail detail) const {
  if (numbers.size() == 0) return name(detail) + " []";
  return name(detail) + " " +
         join_items(numbers.size(), " ", detail, [&](std::size_t i) { return show(numbers[i], detail); });
}

std::string Game::describe(NumberSpan before, const Move& move, std::size_t index, Detail detail) const {
  const Integer take = before[0] - std::accumulate(move.after.begin(), move.after.end(), Integer());
  if (arity() != 1 || move.after.empty() || take < 0 || (take == 0 && move.after.size() == 1)) {
    const auto tuple = [&](NumberSpan numbers) {
      return arity() == 1 ? show(numbers[0], detail) : "(" + join(numbers, ", ", detail) + ")";
    };
    const std::size_t parts = component_count(move.after);
    const std::string after =
        join_items(parts, " and ", detail, [&](std::size_t i) { return tuple(component(move.after, i)); });
    if (parts == 0) return "remove " + tuple(before);
    return fmt::format("{} {} {} {}{}", parts == 1 ? "move from" : "split", tuple(before),
                       parts == 1 ? "to" : "into", after,
                       index == 0 ? "" : fmt::format(" in heap {}", index + 1));
  }
  std::string taking = fmt::format("take {} from heap {}", show(take, detail), index + 1);
  if (move.after.size() == 1) return taking;
  const NumberSpan parts = move.after;
  const std::string list =
      join(parts.first(parts.size() - 1), ", ", detail) + " and " + show(parts.back(), detail);
  if (take == 0) return fmt::format("split heap {} into {}", index + 1, list);
  return fmt::format("{} and split the rest into {}", taking, list);
}

bool Game::allows(NumberSpan before, const Move& move) const {
  for (const Move& legal : moves(before)) {
    budget_.spend(legal.after.size() + 1);
    if (legal.after == move.after) return true;
  }
  return false;
}

Search& Game::search() {
  if (!search_) search_ = std::make_unique<Search>(*this, Goal::value, budget_);
  return *search_;
}

Integer Game::value(NumberSpan component) { return search().evaluate(component); }

Integer Game::value_after(const Move& move) {
  budget_.spend();
  Integer total;
  for (std::size_t i = 0; i < component_count(move.after); ++i) total ^= value(component(move.after, i));
  return total;
}

void Game::find_moves(NumberSpan component, const Integer& target, MoveTally& tally) {
  for (Move& move : moves(component)) {
    if (value_after(move) == target) tally.add(std::move(move));
  }
}

void Game::explain_values(NumberSpan numbers, Explanation& out) {
  out.line("A position's value is the least number that no move leads to.");
  out.rows(component_count(numbers), [&](std::size_t i) { explain_by_options(component(numbers, i), out); });
}

void Game::explain_by_options(NumberSpan component, Explanation& out) {
  const std::string position = write(Splice(component), Detail::brief);
  std::size_t shown = 0;
  for (const Move& move : moves(component)) {
    if (shown == 0) out.line("{} has value {}. Its moves lead to:", position, value(component));
    if (shown++ == Explanation::kMostRows) return out.line("  ...");
    out.line("  {}, of value {}", write(Splice(move.after), Detail::brief), value_after(move));
  }
  if (shown == 0) out.line("{} has no moves, so its value is 0.", position);
}

void Game::fill_values(NumberSpan first, std::span<std::int64_t> values) {
  Numbers cell(first.begin(), first.end());
  for (std::int64_t& slot : values) {
    slot = table_cell(value(cell));
    ++cell.back();
  }
}

std::pair<std::optional<Integer>, Integer> parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {std::nullopt, parse_number(text)};
  Integer least = parse_number(text.substr(0, dots));
  Integer most = parse_number(text.substr(dots + 2));
  if (least > most)
    throw InputError(fmt::format("the range {} is empty: write the smaller end first", quote(text)));
  return {std::move(least), std::move(most)};
}

std::int64_t table_cell(const Integer& value) {
  if (const auto cell = value.to_int64()) return *cell;
  throw LimitError(fmt::format("{} is past the limit of 64 bits for a number in a table", value));
}

}  // namespace nimber
