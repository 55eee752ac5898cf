// Ways to compute a heap rule's Grundy values. All give the same values; they differ in speed.
#pragma once

#include <cstddef>
#include <memory>

#include "core/budget.hpp"
#include "heaps/heap_rule.hpp"
#include "heaps/value_table.hpp"

namespace nimber {

/// A kernel can go on with a table of any size. If it throws, the table holds only checked values.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Extends the table to at least `count` values, or stops short if they outgrow this kernel.
  virtual void extend(std::size_t count) = 0;

  /// A kernel with threads and vectors spends no steps as it goes, since their work depends on the machine.
  /// It names a price instead, which depends only on the table.
  [[nodiscard]] virtual Steps steps_per_heap() const { return 0; }
};

/// The fastest kernel for the rule.
std::unique_ptr<Kernel> make_kernel(const HeapRule& rule, ValueTable& table, Budget& budget);

/// The definition, for any rule and any size of value. The other kernels are tested against it.
std::unique_ptr<Kernel> make_plain_kernel(const HeapRule& rule, ValueTable& table, Budget& budget);

/// For rules that never split: its cost for a heap is the number of ranges of takes, not their length.
std::unique_ptr<Kernel> make_window_kernel(const HeapRule& rule, ValueTable& table, Budget& budget);

/// For subtraction sets with many scattered takes, while values are small.
std::unique_ptr<Kernel> make_sweep_kernel(const HeapRule& rule, ValueTable& table, Budget& budget);

/// For finitely many takes that leave up to two heaps, while values fit 16 bits.
std::unique_ptr<Kernel> make_split_kernel(const HeapRule& rule, ValueTable& table, Budget& budget);

/// Not values, but who wins one heap in misere play: 0 if the mover loses, else 1. No move may split.
std::unique_ptr<Kernel> make_misere_kernel(const HeapRule& rule, ValueTable& table, Budget& budget);

/// No kernel has work for more threads.
constexpr unsigned kMostThreads = 32;

/// A Take whose amounts fit machine words.
struct WordTake {
  std::size_t least;
  std::size_t most;
  Digit digit;
};

/// The takes of a rule up to a growing heap size, each read from the rule once.
class TakeList {
 public:
  TakeList(const HeapRule& rule, Budget& budget)
      : budget_(budget), source_(rule.takes_up_to(std::int64_t{1} << 60)), takes_(&budget) {}

  /// All takes up to `heap`, and perhaps one more.
  const std::pmr::vector<WordTake>& up_to(std::size_t heap) {
    while (takes_.empty() || takes_.back().least < heap) {
      budget_.spend();
      if (takes_.size() == takes_.capacity()) takes_.reserve(2 * takes_.size() + 1);
      const Take* take = source_.next();
      if (take == nullptr) break;
      takes_.push_back({saturated_size(take->least), saturated_size(take->most), take->digit});
    }
    return takes_;
  }

 private:
  Budget& budget_;
  Generator<Take> source_;
  std::pmr::vector<WordTake> takes_;
};

}  // namespace nimber
