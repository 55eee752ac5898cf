// Arithmetic on many cases at once. Each case is a *lane*, and a *column* has a number for each lane.
//
// A column knows bounds on its numbers. Mostly they show that an operation cannot overflow, so it needs no
// check and runs on vectors. Often they decide a test for all lanes, which then costs nothing.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "language/columns/kernels.hpp"

namespace nimber {

struct Column {
  static Column of(Word number) { return {nullptr, 0, number, number, number}; }

  Word operator[](std::size_t i) const {
    return items != nullptr ? items[i * stride] : first + stride * static_cast<Word>(i);
  }
  [[nodiscard]] bool is_uniform() const { return low == high; }
  [[nodiscard]] bool is(Word number) const { return low == number && high == number; }

  /// Null if the numbers go from `first` in equal steps.
  const Word* items = nullptr;
  /// From one item to the next, or from one number to the next.
  Word stride = 1;
  Word low = INT64_MIN;
  Word high = INT64_MAX;
  Word first = 0;
};

/// A *mask* is a column of 0 and 1. Only the lanes of the mask `wanted` can have faults, and the results in
/// the others mean nothing.
class Lanes {
 public:
  static constexpr std::size_t kMost = 512;
  static constexpr std::size_t kStepsForFault = 200;

  /// When it ends, the columns that were computed meanwhile become invalid.
  class Scope {
   public:
    explicit Scope(Lanes& lanes) : lanes_(lanes), used_(lanes.used_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { lanes_.used_ = used_; }

    /// All but this one, which stays.
    Column keep(const Column& column);

   private:
    Lanes& lanes_;
    std::size_t used_;
  };

  /// Begins new cases. All columns become invalid.
  void begin(std::size_t count);
  [[nodiscard]] std::size_t size() const { return count_; }

  /// An operation with one operand ignores `b`.
  Column apply(Op op, const Column& a, const Column& b, const Column& wanted = Column::of(1));
  Column apply(Op op, const Column& a, Word b) { return apply(op, a, Column::of(b)); }
  Column select(const Column& mask, const Column& yes, const Column& no);
  /// The wanted lanes in which the condition has this truth. It is uniform if all lanes agree.
  Column where(const Column& wanted, const Column& condition, bool truth = true);
  /// The items at these places, which must all exist. The items are from `low` to `high`.
  Column gather(const Word* items, const Column& places, Word low, Word high);
  [[nodiscard]] Column count_up(Word first, Word step) const;
  /// The same numbers side by side, with exact bounds.
  Column measured(const Column& column);
  /// Room for a column.
  Word* allocate();
  void copy(const Column& column, Word* to);

  void fail(const Column& mask);
  void fail(std::size_t lane);
  /// A mask of the lanes that have had a fault.
  [[nodiscard]] Column faults() const {
    return has_faults_ ? Column{faults_.data(), 1, 0, 1} : Column::of(0);
  }

  /// Throws a Fault once there is more work than `most_work`.
  void charge(std::size_t steps);
  /// In steps. Its owner resets it.
  std::size_t work = 0;
  std::size_t most_work = 1 << 20;

 private:
  using Buffer = std::array<Word, kMost>;

  const Word* items_of(const Column& column);
  Column quotient(const Column& a, Word divisor);
  Column sieved_gcds(Word same, const Column& row);
  Column by_vectors(Op op, const Column& a, const Column& b, Word low, Word high);
  Column one_by_one(Op op, const Column& a, const Column& b, const Column& wanted);

  struct alignas(64) AlignedBuffer : Buffer {};

  const ColumnKernels& kernels_ = ColumnKernels::best();
  std::size_t count_ = 0;
  std::vector<std::unique_ptr<AlignedBuffer>> buffers_;
  std::size_t used_ = 0;
  Buffer faults_{};
  bool has_faults_ = false;
};

}  // namespace nimber
