#include "values/misere/monoid_check.hpp"

#include <absl/cleanup/cleanup.h>

#include "core/text.hpp"

namespace nimber {
namespace {

constexpr Element kNoElement = UINT16_MAX;

bool has(std::span<const std::uint64_t> set, std::size_t element) {
  return (set[element / 64] >> element % 64 & 1) != 0;
}

}  // namespace

MonoidCheck::MonoidCheck(Monoid own, const GameOptions& options, Budget& budget)
    : monoid(std::move(own)), options_(options), budget_(budget), levels_(&budget), seen_(&budget) {
  for (GameId game = 0; game < monoid.images.size(); ++game) {
    if (options_[game].empty()) continue;
    const Element image = monoid.images[game];
    ElementSet harmless = harmless_beside(game);
    if (const std::optional<Element> beside = least_false_loss(image, harmless)) {
      GameSum sum = monoid.least_sum(*beside);
      sum.insert(std::ranges::upper_bound(sum, game, std::greater()), game);
      if (!false_loss_ || sum < *false_loss_) false_loss_ = std::move(sum);
    }
    if (!is_replaceable(image, harmless)) add_level(game, image, monoid.orders[game], std::move(harmless));
  }
}

MonoidCheck::ElementSet MonoidCheck::harmless_beside(GameId game) {
  Elements targets(&budget_);
  for (const GameSum& option : options_[game]) targets.push_back(monoid.image(option));
  sort_unique(targets);
  budget_.spend(options_[game].size() + targets.size() * monoid.order() / 8);
  ElementSet harmless((monoid.order() + 63) / 64, UINT64_MAX, &budget_);
  for (const Element target : targets) {
    for (Element beside = 0; beside < monoid.order(); ++beside)
      harmless[beside / 64] &=
          ~(std::uint64_t{monoid.is_losing[monoid.product(target, beside)]} << beside % 64);
  }
  return harmless;
}

std::optional<Element> MonoidCheck::least_false_loss(Element image, const ElementSet& harmless) const {
  for (Element beside = 0; beside < monoid.order(); ++beside) {
    if (monoid.is_losing[monoid.product(image, beside)] && !has(harmless, beside)) return beside;
  }
  return std::nullopt;
}

bool MonoidCheck::is_replaceable(Element image, const ElementSet& harmless) const {
  return std::ranges::any_of(levels_, [&](const Level& level) {
    return level.image == image && std::ranges::equal(harmless, level.harmless, [](auto own, auto other) {
             return (own & ~other) == 0;
           });
  });
}

void MonoidCheck::add_level(GameId game, Element image, Element order, ElementSet harmless) {
  constexpr std::size_t kMostLevels = 4000;
  if (levels_.size() == kMostLevels)
    throw LimitError(tr("past the limit of {} kinds of part in a quotient", kMostLevels));
  Elements first_factor(order, kNoElement, &budget_);
  Elements next_factor(order, &budget_);
  for (Element factor = 0; factor < order; ++factor)
    next_factor[factor] = std::exchange(first_factor[monoid.product(image, factor)], factor);
  levels_.push_back(
      {game, image, order, std::move(harmless), std::move(first_factor), std::move(next_factor)});
}

std::optional<GameSum> MonoidCheck::least_failure() {
  const bool is_last_new = !levels_.empty() && levels_.back().game + 1 == monoid.images.size();
  std::optional<GameSum> false_win = is_last_new ? least_false_win() : std::nullopt;
  return false_win && (!false_loss_ || *false_win < *false_loss_) ? false_win : false_loss_;
}

/// The least sum that the monoid wrongly calls a win, among those that have the last level's game.
std::optional<GameSum> MonoidCheck::least_false_win() {
  const Level& top = levels_.back();
  Elements rests(&budget_);
  for (Element rest = 0; rest < monoid.order(); ++rest) {
    if (!monoid.is_losing[monoid.product(top.image, rest)] && has(top.harmless, rest)) rests.push_back(rest);
  }
  const absl::Cleanup forget = [this] { seen_.clear(); };
  seen_.resize(levels_.size());
  GameSum sum{top.game};
  return complete(levels_.size() - 1, top.image, std::move(rests), sum) ? std::optional(sum) : std::nullopt;
}

/// Tries to extend `sum`, whose element is `chosen`, to a false win. Beside each element of `rests`, the sum
/// so far should win but has no winning move.
bool MonoidCheck::complete(std::size_t level, Element chosen, Elements rests, GameSum& sum) {
  const Level& own = levels_[level];
  std::pmr::vector<bool>& seen = seen_[level];
  if (seen.empty()) {
    budget_.spend(monoid.order() * own.order / 256);
    seen.resize(monoid.order() * own.order);
  }
  for (const std::size_t size = sum.size();; sum.push_back(own.game)) {
    budget_.spend(4 + rests.size() / 2);
    std::erase_if(rests, [&](Element rest) {
      if (rest >= own.order || seen[chosen * own.order + rest]) return true;
      seen[chosen * own.order + rest] = true;
      return false;
    });
    if (rests.empty()) {
      sum.resize(size);
      return false;
    }
    if (std::ranges::count(rests, 0) > 0 ||
        (level > 0 && complete(level - 1, chosen, Elements(rests, &budget_), sum)))
      return true;
    Elements factors(&budget_);
    for (const Element rest : rests) {
      for (Element factor = own.first_factor[rest]; factor != kNoElement; factor = own.next_factor[factor]) {
        if (has(own.harmless, monoid.product(chosen, factor))) factors.push_back(factor);
      }
    }
    rests = std::move(factors);
    chosen = monoid.product(chosen, own.image);
  }
}

bool MonoidCheck::add_as_known_element() {
  const auto game = static_cast<GameId>(monoid.images.size());
  if (options_[game].empty()) {
    monoid.add_game(0);
    return true;
  }
  const ElementSet harmless = harmless_beside(game);
  for (Element image = 0; image < monoid.order(); ++image) {
    budget_.spend(4);
    if (least_false_loss(image, harmless)) continue;
    if (is_replaceable(image, harmless)) {
      monoid.add_game(image);
      return true;
    }
    add_level(game, image, monoid.order(), ElementSet(harmless, &budget_));
    absl::Cleanup undo = [this] { levels_.pop_back(); };
    if (least_false_win()) continue;
    monoid.add_game(image);
    std::move(undo).Cancel();
    return true;
  }
  return false;
}

}  // namespace nimber
