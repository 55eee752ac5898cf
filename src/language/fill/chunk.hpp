// The moves of some neighbouring cells, as ids. Listing them needs no results, so threads can do it early.
#pragma once

#include "language/columns/columns.hpp"
#include "language/fill/layout.hpp"

namespace nimber::fill {

/// A program's rules, made ready for columns.
struct Plan {
  /// Empty if columns cannot compute them.
  static std::unique_ptr<Plan> of(const ProgramPointer& program, bool has_gains, Budget& budget);

  Plan(const ProgramPointer& program, bool with_gains, Budget& budget)
      : interpreter(program, budget), code(*program, &interpreter), has_gains(with_gains) {}

  struct Run {
    const MoveStretch* stretch;
    /// Its place in `arrivals`, plus one.
    std::size_t arrival;
  };

  Interpreter interpreter;
  ColumnProgram code;
  bool has_gains;
  std::vector<const MoveRule*> single_moves;
  std::vector<Run> runs;
  std::vector<const Node*> arrivals;
};

/// A move of each lane. `other` is its gain, or of a split the id of its second part.
struct Moves {
  Column ids;
  Column other;
  bool is_split;
};

/// A run of each lane: so many moves, from the id `first` on.
struct Runs {
  /// In the Plan.
  std::size_t run;
  Column first;
  Column count;
  Column other;
};

class ChunkSink {
 public:
  virtual void add(const Moves& moves) = 0;
  /// These are all moves of one cell.
  virtual void add(std::size_t lane, const Moves& moves, std::size_t count) = 0;
  virtual void add(const Runs& runs) = 0;

 protected:
  ~ChunkSink() = default;
};

/// What a run's next move adds to the id of each part. The first is not negative: a run is turned round if
/// need be.
std::array<Word, 2> id_steps(const MoveStretch& stretch, const Layout& layout);

class Chunk {
 public:
  enum class Kind : std::uint8_t { ordinary, won, absent, faulty };

  Chunk(const Plan& plan, const Layout& layout)
      : arrivals(plan.arrivals.size()), plan_(plan), layout_(layout), columns_(plan.code) {}

  /// Returns the steps that it took. Throws a Fault if they would be more than `most`.
  std::size_t list(Word first_id, std::size_t count, ChunkSink& sink, std::size_t most);

  // By lane.
  std::array<Kind, Lanes::kMost> kinds{};
  /// For each of the plan's arrivals. INT64_MIN where it has a fault.
  std::vector<std::array<Word, Lanes::kMost>> arrivals;

 private:
  using Position = absl::InlinedVector<Column, 4>;

  void begin(Word first_id, std::size_t count);
  void mark(const Column& mask, Kind kind);
  Column ids_of(Lanes& lanes, std::span<const Column> position, const Column& wanted) const;
  static Column gain_of(const MoveRule& rule, Columns& own, const Column& wanted);
  void add_moves(const MoveRule& rule, Columns& own, const Column& wanted, ChunkSink& sink);
  void add_runs(std::size_t run, const Column& wanted, ChunkSink& sink);

  const Plan& plan_;
  const Layout& layout_;
  Columns columns_;
  /// The lanes whose cells are positions.
  Column exists_;
};

}  // namespace nimber::fill
