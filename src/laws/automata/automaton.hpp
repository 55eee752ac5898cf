// A set of tuples of numbers, as a deterministic automaton. Each number has a track. The automaton reads one
// column of digits at a time, the most significant first, and leading zeros make no difference.
//
// A state's transitions are a decision diagram that tests the tracks in order, and all states share their
// nodes, as in MONA. So a track that hardly matters costs little, where a table would double.
#pragma once

#include <absl/container/inlined_vector.h>

#include <optional>

#include "laws/automata/numeration.hpp"

namespace nimber::automata {

/// Something that no automaton can say, or a step of a proof that has failed. More time would not help.
class Unprovable : public LimitError {
 public:
  using LimitError::LimitError;
};

using Track = std::int32_t;
/// Ascending.
using Tracks = std::vector<Track>;
/// A digit for each track.
using Column = absl::InlinedVector<Digit, 16>;

Tracks united(const Tracks& a, const Tracks& b);
Tracks without(const Tracks& all, const Tracks& some);
/// 0 to count - 1.
Tracks first_tracks(std::size_t count);
inline std::size_t index_among(const Tracks& tracks, Track track) {
  return std::ranges::find(tracks, track) - tracks.begin();
}

/// Always minimal. State 0 is the start.
class Automaton {
 public:
  using StateId = std::int32_t;
  /// A *machine* describes an automaton in code: a Memory is its state, and a Step its transition.
  using Memory = absl::InlinedVector<std::int64_t, 4>;
  /// Reads the digit of one track, which is given by its index. A column is read from its first track on.
  using Step = absl::FunctionRef<void(Memory&, std::size_t index, int digit)>;

  /// The machine must reach only finitely many memories.
  static Automaton of_machine(Tracks tracks, int radix, const Memory& start, Step step,
                              absl::FunctionRef<bool(const Memory&)> accepts, Budget& budget);
  static Automaton constant(bool accepts, int radix, Budget& budget);

  /// The product automaton, which accepts where `rule(this accepts, other accepts)` is true.
  [[nodiscard]] Automaton combined(const Automaton& other, bool (*rule)(bool, bool)) const;
  /// Accepts where some numbers on the hidden tracks, of any length, would make this one accept.
  [[nodiscard]] Automaton projected(const Tracks& hidden) const;
  /// The same set on other tracks, which keep their order.
  [[nodiscard]] Automaton moved_to(const Tracks& tracks) const;

  [[nodiscard]] const Tracks& tracks() const { return tracks_; }
  [[nodiscard]] int radix() const { return radix_; }
  [[nodiscard]] std::size_t size() const { return table_->roots.size(); }
  [[nodiscard]] bool is_empty() const { return size() == 1 && !accepts(0); }
  [[nodiscard]] bool accepts(StateId state) const { return table_->accepting[state] != 0; }
  /// Whether nothing is accepted from the state on.
  [[nodiscard]] bool is_dead(StateId state) const {
    return table_->roots[state] == ~state && !accepts(state);
  }

  [[nodiscard]] StateId next(StateId state, std::span<const Digit> column) const;
  /// Takes equally long rows of digits, one for each track.
  [[nodiscard]] bool accepts(std::span<const Digits> rows) const;
  /// Visits the columns that lead to a state that is not dead, in ascending order.
  void each_edge(StateId state, absl::FunctionRef<void(const Column&, StateId)> visit) const;
  /// The rows of a member with the fewest digits. On one track, that is the least.
  [[nodiscard]] std::optional<std::vector<Digits>> shortest_member() const;

 private:
  /// A node's place in `Table::nodes`, or the complement of a state.
  using Link = std::int32_t;

  struct Table {
    explicit Table(Budget& budget) : nodes(&budget), roots(&budget), accepting(&budget) {}

    /// For each node: the index of the track that it tests, and a link for each digit, to earlier nodes.
    std::pmr::vector<Link> nodes;
    std::pmr::vector<Link> roots;
    std::pmr::vector<std::uint8_t> accepting;
  };

  class Builder;
  class Product;
  class Projection;

  Automaton(Tracks tracks, int radix, std::shared_ptr<const Table> table, Budget& budget)
      : tracks_(std::move(tracks)), radix_(radix), table_(std::move(table)), budget_(&budget) {}

  Tracks tracks_;
  int radix_;
  std::shared_ptr<const Table> table_;
  Budget* budget_;
};

}  // namespace nimber::automata
