// The members of an automaton's set that have given numbers on some of the tracks.
#pragma once

#include "laws/automata/automaton.hpp"
#include "laws/automata/numbering.hpp"

namespace nimber::automata {

class Members {
 public:
  /// The tracks that are not given are called *open*.
  Members(Automaton set, const Tracks& given, Numeration numeration, Budget& budget);

  struct Found {
    Integer count;
    /// The numbers on the open tracks.
    std::vector<Numbers> listed;
  };

  /// Counts the members with the given numbers, of any size, and lists up to `most`. Needs `are_finite`.
  Found with(NumberSpan given, std::size_t most);

  /// For small numbers: visits the members whose numbers on the open tracks are below `ends`.
  void each_below(WordSpan given, WordSpan ends, absl::FunctionRef<void(WordSpan)> visit);

  /// Whether the members are finitely many, whatever numbers are given.
  bool are_finite();
  /// How many more digits than the given numbers a member can have. Needs `are_finite`.
  std::size_t extra_digits();

 private:
  using StateId = Automaton::StateId;

  struct Edge {
    /// The digits on the open tracks.
    Column digits;
    StateId to;
  };
  using Edges = std::pmr::vector<Edge>;

  /// A column of the given tracks, as one number.
  [[nodiscard]] std::uint64_t letter_at(std::span<const Digits> rows, std::size_t place) const;
  std::span<const Edge> edges(StateId state, std::uint64_t letter);

  Automaton set_;
  Numeration numeration_;
  Budget& budget_;
  std::vector<bool> is_given_;
  std::size_t open_count_;
  BudgetMap<std::pair<StateId, std::uint64_t>, Edges> edges_;
  std::pmr::vector<bool> has_edges_;
  std::optional<std::size_t> extra_digits_;
  std::vector<std::int64_t> places_;
};

}  // namespace nimber::automata
