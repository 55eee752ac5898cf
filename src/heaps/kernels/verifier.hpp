// Step 2 of the sparse-space method: a guess stands if each rare value below it has a witness, a move
// that reaches it. Every heap is checked, since a new rare value can come at any time.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>
#include <mutex>
#include <vector>

#include "heaps/kernels/bitmaps.hpp"
#include "heaps/kernels/sparse_space.hpp"

namespace nimber {

class Verifier {
 public:
  /// The guesses that the threads check together. All heaps below `first` are final.
  struct Job {
    const Value* g;
    std::size_t first;
    std::size_t end;
    /// The first heap whose guess is wrong, or `end`.
    std::atomic<std::size_t> failure = end;
    /// The threads share out the values, from the largest down.
    std::atomic<std::size_t> values_taken = 0;
    std::once_flag is_indexed{};
  };

  Verifier(const Splitting& moves, const Colouring& colouring, Budget& budget);

  void work(Job& job);

  /// Says that the guesses from `heap` on were wrong, while the table still holds them.
  void forget_from(const Value* g, std::size_t heap) { bitmaps_.forget_from(g, heap); }

 private:
  /// A heap n reaches the value in question if G(n - offset) is `partner`.
  struct Witness {
    std::size_t offset;
    Value partner;
  };

  /// What has been learnt about one value.
  struct Witnesses {
    std::pmr::vector<Bitmaps::Lookup> near;
    std::pmr::vector<Witness> far;
  };

  void check_stretch(Job& job, std::size_t start, Stretch& open, Value value);
  bool is_reached(const Job& job, std::size_t heap, Value value, Witnesses& known, std::size_t& effort) const;
  [[nodiscard]] std::size_t scan_effort(const Cut& cut) const {
    return 100 + cut.part * moves_.splits.size() / 8;
  }
  void learn(const Job& job, std::size_t heap, Value value, Cut cut, Witnesses& known) const;

  const Splitting& moves_;
  const Colouring& colouring_;
  Bitmaps bitmaps_;
  std::pmr::vector<Witnesses> witnesses_;  ///< For each value.
};

}  // namespace nimber
