// The cells of all points in a box, from which a law is guessed.
#pragma once

#include "laws/automata/members.hpp"
#include "laws/points.hpp"
#include "laws/proof/rule_automata.hpp"
#include "search/searcher.hpp"

namespace nimber::automata {

/// Each axis runs from 0 to below its extent, and the last runs fastest.
struct Census {
  static constexpr std::int32_t kGap = -1;

  /// An axis has `side` points. If `largest` ends it near or before that, it has just its positions.
  Census(Topic of, Word side, const Largest& largest, Budget& budget);

  [[nodiscard]] std::size_t index_of(WordSpan point) const;
  /// Visits the members of the law's set in order: the losses, or each position with its value.
  void each_member(absl::FunctionRef<void(WordSpan)> visit) const;
  [[nodiscard]] std::size_t member_count() const;

  Topic topic;
  Word side;
  Words extents;
  /// For each axis, whether no position lies past its extent.
  std::vector<bool> is_whole;
  /// A value, or 1 for a loss and 0 for a win.
  std::pmr::vector<std::int32_t> cells;
};

// Three ways to fill in a census.

void fill_by_search(Census& census, const Ruleset& rules, Searcher& search, const Layout& layout,
                    Budget& budget);
void fill_from_law(Census& census, const Automaton& law, RuleAutomata& rules);

/// Marks each point with a move to a loss as a win, so the next unmarked point is a loss. It looks only at
/// moves to losses, and so is quick where losses are rare.
class LossSieve {
 public:
  /// Null if some move raises a number.
  static std::unique_ptr<LossSieve> of(RuleAutomata& rules, bool misere);

  void fill(Census& census);

 private:
  LossSieve(RuleAutomata& rules, bool misere);

  RuleAutomata& rules_;
  Automaton won_;
  std::vector<Members> moves_;
};

}  // namespace nimber::automata
