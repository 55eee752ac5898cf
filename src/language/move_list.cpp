#include "language/move_list.hpp"

#include <numeric>
#include <tuple>

#include "core/text.hpp"

namespace nimber {
namespace {

class Collector {
 public:
  Collector(std::size_t arity, Budget& budget) : moves(&budget), arity_(arity), budget_(budget) {}

  void move(WordSpan coordinates, std::int64_t gain) {
    absl::InlinedVector<WordSpan, 2> parts;
    for (std::size_t i = 0; i < coordinates.size(); i += arity_)
      parts.push_back(coordinates.subspan(i, arity_));
    std::ranges::sort(parts, std::ranges::lexicographical_compare);
    budget_.spend(coordinates.size() + 1);
    Move& added = moves.emplace_back();
    for (const WordSpan part : parts) added.after.insert(added.after.end(), part.begin(), part.end());
    added.gain = gain;
  }

  void run(WordSpan first, WordSpan steps, std::uint64_t count, std::int64_t gain) {
    budget_.require_room(count, 3 * sizeof(Move));
    std::vector<std::int64_t> at(first.begin(), first.end());
    for (move(at, gain); --count > 0; move(at, gain))
      std::ranges::transform(at, steps, at.begin(), std::plus{});
  }

  std::pmr::vector<Move> moves;

 private:
  std::size_t arity_;
  Budget& budget_;
};

class Finder {
 public:
  explicit Finder(NumberSpan target) : target_(target) {}

  void move(WordSpan coordinates, std::int64_t /*gain*/) {
    found = found || std::ranges::equal(coordinates, target_, {}, to_integer);
  }

  void run(WordSpan first, WordSpan steps, std::uint64_t count, std::int64_t /*gain*/) {
    if (first.size() != target_.size()) return;
    Integer along;
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (steps[i] != 0) along = (target_[i] - first[i]) / steps[i];
    }
    bool is_on_run = along >= 0 && along < count;
    for (std::size_t i = 0; i < first.size(); ++i)
      is_on_run = is_on_run && first[i] + along * steps[i] == target_[i];
    found = found || is_on_run;
  }

  bool found = false;

 private:
  static Integer to_integer(std::int64_t value) { return value; }

  NumberSpan target_;
};

/// For one heap: by the take, then by the parts. For more coordinates: moves in one of them first,
/// in their order and with the smallest take first, and splits last.
bool comes_before(NumberSpan position, const Move& a, const Move& b) {
  if (position.size() == 1) {
    const auto total = [](const Move& move) {
      return std::accumulate(move.after.begin(), move.after.end(), Integer());
    };
    if (const auto order = total(b) <=> total(a); order != 0) return order < 0;
  }
  if (a.after.size() != b.after.size()) return a.after.size() < b.after.size();
  if (a.after == b.after) return a.gain > b.gain;
  if (a.after.size() != position.size()) return a.after < b.after;
  const auto changes = [&](const Move& move) {
    return std::pair(std::inner_product(position.begin(), position.end(), move.after.begin(), 0, std::plus{},
                                        std::not_equal_to{}),
                     std::ranges::mismatch(position, move.after).in1);
  };
  return changes(a) != changes(b) ? changes(a) < changes(b) : b.after < a.after;
}

}  // namespace

absl::InlinedVector<std::int64_t, 4> words_of(NumberSpan position) {
  absl::InlinedVector<std::int64_t, 4> words;
  for (const Integer& coordinate : position) {
    const std::optional<std::int64_t> value = coordinate.to_int64();
    if (!value)
      throw LimitError(
          fmt::format("{} is past the limit of 64 bits for a coordinate in a rule file", coordinate));
    words.push_back(*value);
  }
  return words;
}

std::pmr::vector<Move> ordered_moves(Program& program, NumberSpan position, Budget& budget) {
  Collector collector(program.arity(), budget);
  program.list_moves(words_of(position), collector);
  std::pmr::vector<Move>& moves = collector.moves;
  std::ranges::sort(moves, [&](const Move& a, const Move& b) {
    budget.spend();
    return comes_before(position, a, b);
  });
  moves.erase(std::ranges::unique(moves, {}, &Move::after).begin(), moves.end());
  return std::move(moves);
}

bool is_won(Program& program, NumberSpan position) {
  Finder nothing({});
  return program.list_moves(words_of(position), nothing);
}

bool has_move_to(Program& program, NumberSpan position, NumberSpan target) {
  Finder finder(target);
  program.list_moves(words_of(position), finder);
  return finder.found;
}

}  // namespace nimber
