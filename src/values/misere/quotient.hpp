// Misere quotients (Plambeck and Siegel, arXiv math/0609825). Two sums of some
// games are one element if no third sum tells them apart by who wins. The elements form a monoid, so any sum
// is decided by multiplying.
//
// Games are added one at a time, each after its options. The monoid is guessed and then verified for all
// sums. The least sum that a guess gets wrong says how to refine it.
#pragma once

#include <memory>

#include "values/misere/monoid_check.hpp"

namespace nimber {

class Quotient {
 public:
  explicit Quotient(Budget& budget);

  /// Throws LimitError if the monoid grows too large, as it does without end for many games. After any error
  /// the quotient is as it was, and adding the same game again goes on from where that stopped.
  void add(std::span<const GameSum> options);

  [[nodiscard]] std::size_t games() const { return monoid().images.size(); }
  [[nodiscard]] const Monoid& monoid() const { return check_->monoid; }
  /// The games at which the order rose, each with that order.
  [[nodiscard]] const std::vector<std::pair<std::size_t, std::size_t>>& growth() const { return growth_; }

 private:
  void grow();

  Budget& budget_;
  GameOptions options_;
  std::unique_ptr<MonoidCheck> check_;
  /// The current guess, while a game is being added.
  std::optional<Monoid> guess_;
  std::vector<std::pair<std::size_t, std::size_t>> growth_;
};

/// A finer monoid that gives `sum` the right winner, if `is_losing` is known, by counting as few of its games
/// as possible. It is right about all smaller sums if `monoid` is.
Monoid refined(const Monoid& monoid, const GameSum& sum, std::optional<bool> is_losing,
               const GameOptions& options, Budget& budget);

}  // namespace nimber
