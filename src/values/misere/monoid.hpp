// A monoid that stands for the sums of some numbered games, each of whose options is a sum of earlier ones.
//
// Sums are ordered by their last game, then by the one before it, and so on. So a move makes a sum smaller.
#pragma once

#include <absl/container/inlined_vector.h>

#include <span>
#include <vector>

#include "core/budget.hpp"

namespace nimber {

using GameId = std::uint32_t;
/// Sums must be in descending order to be compared.
using GameSum = absl::InlinedVector<GameId, 4>;
using Element = std::uint16_t;

class GameOptions {
 public:
  explicit GameOptions(Budget& budget) : budget_(budget), options_(&budget), starts_(1, 0, &budget) {}

  void add(std::span<const GameSum> options) {
    budget_.spend(options.size());
    options_.resize(starts_.back());
    options_.insert(options_.end(), options.begin(), options.end());
    starts_.push_back(options_.size());
  }

  [[nodiscard]] std::size_t games() const { return starts_.size() - 1; }
  std::span<const GameSum> operator[](std::size_t game) const {
    return std::span(options_).subspan(starts_[game], starts_[game + 1] - starts_[game]);
  }

 private:
  Budget& budget_;
  std::pmr::vector<GameSum> options_;
  std::pmr::vector<std::size_t> starts_;
};

/// Its elements are numbered in the order of their least sums. So 0 is the empty sum, and the sums of the
/// first few games are the first few elements.
struct Monoid {
  static constexpr std::size_t kLargestOrder = 4096;

  /// The least sum of an element is that of `rest` and one game.
  struct Origin {
    Element rest;
    GameId game;
  };

  /// The trivial monoid, for no games.
  explicit Monoid(Budget& budget)
      : products(1, 0, &budget),
        origins(1, &budget),
        is_losing(1, false, &budget),
        images(&budget),
        orders(&budget) {}
  Monoid(Monoid&&) = default;
  Monoid& operator=(Monoid&&) = default;

  [[nodiscard]] Monoid copy() const {
    Monoid twin(*static_cast<Budget*>(products.get_allocator().resource()));
    twin = *this;
    return twin;
  }

  [[nodiscard]] Element order() const { return static_cast<Element>(origins.size()); }
  [[nodiscard]] std::size_t losing_count() const {
    return static_cast<std::size_t>(std::ranges::count(is_losing, true));
  }
  [[nodiscard]] Element product(Element a, Element b) const { return products[a * order() + b]; }

  [[nodiscard]] Element image(std::span<const GameId> sum) const {
    Element total = 0;
    for (const GameId game : sum) total = product(total, images[game]);
    return total;
  }

  [[nodiscard]] GameSum least_sum(Element element) const {
    GameSum sum;
    for (; element != 0; element = origins[element].rest) sum.push_back(origins[element].game);
    return sum;
  }

  void add_game(Element element) {
    orders.resize(images.size() + 1, order());
    images.push_back(element);
  }

  std::pmr::vector<Element> products;
  // By element.
  std::pmr::vector<Origin> origins;
  std::pmr::vector<bool> is_losing;
  // By game: its element, and the order of the submonoid that the games up to it generate.
  std::pmr::vector<Element> images;
  std::pmr::vector<Element> orders;

 private:
  /// Private, so that copies go through `copy`, which takes its memory from the Budget.
  Monoid& operator=(const Monoid&) = default;
};

}  // namespace nimber
