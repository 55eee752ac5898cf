#include "solver/survey/scrutiny.hpp"

#include "laws/formula.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

class Scrutineer {
 public:
  Scrutineer(const std::string& expression, const Population& population, Quantity subject, bool misere,
             Budget& budget)
      : law_(expression, population.variables, budget),
        population_(population),
        subject_(subject),
        misere_(misere),
        budget_(budget) {}

  Scrutiny run() {
    // clang-format off
    constexpr std::array<Extent (*)(Word), 6> kDirections{
        [](Word s) { return Extent{2, s * s}; }, [](Word s) { return Extent{4, 4 * s}; },
        [](Word s) { return Extent{s, s}; },     [](Word s) { return Extent{s, 3}; },
        [](Word s) { return Extent{7, s}; },     [](Word s) { return Extent{2 * s, s, true}; }};
    // clang-format on
    constexpr std::uint64_t kStepsForDirection = 1'200'000;
    constexpr Word kLargestScale = 1 << 15;
    for (const auto extent_at : kDirections) {
      const std::uint64_t last_step = budget_.steps() + kStepsForDirection;
      for (Word scale = 3; scale < kLargestScale && budget_.steps() < last_step && !found_.is_refuted;
           scale += 1 + scale / 6)
        is_in_reach((last_step - budget_.steps()) / 2 + 1, budget_, [&] { walk(extent_at(scale)); });
    }
    return found_;
  }

 private:
  /// A few moves from a random start. They lead to a loss where there is one, since those are rare.
  void walk(Extent extent) try {
    constexpr int kMoves = 4;
    budget_.spend(64 + 4 * extent.length);
    std::optional<Specimen> here = population_.draw(extent, dice_);
    for (int moves = 0; moves < kMoves && here && here->moved && !found_.is_refuted; ++moves)
      here = step(*here);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // Rules may be written for small positions only.
  }

  /// Holds the law to this position's moves, and gives the next position.
  std::optional<Specimen> step(const Specimen& here) {
    std::vector<Word> results;
    std::optional<Specimen> next;
    bool knows_all = true;
    std::pair<Word, Word> best_rank{-1, 0};
    for (const Move& move : here.position.moves({})) {
      Word result = 0;
      if (move.after.size() != 1 && subject_ != Quantity::value) return std::nullopt;
      for (const State& state : move.after) {
        budget_.spend(16 + state.size());
        std::optional<Specimen> after = here.moved(state);
        const std::optional<Word> said = after ? law_at(*after) : std::nullopt;
        if (!said && subject_ != Quantity::winner) return std::nullopt;
        knows_all = knows_all && said;
        if (!said) continue;
        result ^= *said;
        const std::pair<Word, Word> rank{(*said != 0) == (subject_ == Quantity::winner) ? 1 : 0,
                                         dice_.below(INT32_MAX)};
        if (rank > best_rank) next = std::move(after);
        best_rank = std::max(best_rank, rank);
      }
      results.push_back(subject_ == Quantity::score ? cell_code(Integer(move.gain) - result) : result);
    }
    const std::optional<Word> own = law_at(here);
    // One move to a loss is a win, whatever the others lead to.
    if (!knows_all && std::ranges::count(results, 1) == 0) return next;
    found_.is_refuted = own && *own != implied(here.position, std::move(results));
    ++found_.positions;
    found_.extent.include(population_.extent_of(here.point));
    return next;
  }

  std::optional<Word> law_at(const Specimen& specimen) {
    const std::optional<Word> said = law_.number_at(specimen.point);
    return said && subject_ == Quantity::winner ? std::optional<Word>(*said != 0 ? 1 : 0) : said;
  }

  [[nodiscard]] Word implied(const Position& position, std::vector<Word> results) const {
    std::ranges::sort(results);
    if (subject_ == Quantity::score) return results.empty() ? 0 : results.back();
    if (subject_ == Quantity::winner)
      return (results.empty() ? position.game({}).rules->ends_in_win(position.state({})) == misere_
                              : results.back() == 0)
                 ? 1
                 : 0;
    Word least_missing = 0;
    for (const Word result : results) least_missing += result == least_missing ? 1 : 0;
    return least_missing;
  }

  CompiledFormula law_;
  const Population& population_;
  Quantity subject_;
  bool misere_;
  Budget& budget_;
  Dice dice_{2};
  Scrutiny found_;
};

}  // namespace

Scrutiny scrutinise(const std::string& expression, const Population& population, Quantity subject,
                    bool misere, Budget& budget) {
  // Who leads after a move does not tell who leads before it.
  if (subject == Quantity::winner && population.game->traits().quantity == Quantity::score) return {};
  return Scrutineer(expression, population, subject, misere, budget).run();
}

}  // namespace nimber
