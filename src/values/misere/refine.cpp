// The next guess at a quotient. A larger monoid also counts how often some games occur in a sum, up to a
// period. Each element gets the winner of its least sum, and elements that no sum tells apart are merged.
#include "core/text.hpp"
#include "values/misere/quotient.hpp"

namespace nimber {
namespace {

[[noreturn]] void throw_too_large() {
  throw LimitError(tr("past the limit of {} elements in a quotient", Monoid::kLargestOrder));
}

/// Counts exactly below `size`, and then goes back by the period.
struct Counter {
  GameId game;
  std::uint32_t size;
  std::uint32_t period;
};

/// The pairs of an element and the counters that sums can have, numbered in the order of their least sums.
class CountingMonoid {
 public:
  CountingMonoid(const Monoid& base, std::vector<Counter> counters, const GameOptions& options,
                 Budget& budget)
      : base_(base),
        counters_(std::move(counters)),
        options_(options),
        budget_(budget),
        ids_(&budget),
        members_(&budget),
        removals_(&budget),
        orders_(&budget),
        images_(&budget),
        targets_(&budget) {
    constexpr std::size_t kMostPairs = 1 << 24;
    std::size_t pairs = base.order();
    for (const Counter& counter : counters_) {
      if ((pairs *= counter.size) > kMostPairs) throw_too_large();
    }
    budget.spend(pairs / 16);
    ids_.assign(pairs, kNew);
    add({}, 0, 0);
  }

  /// Numbers and decides the elements. False as soon as it is clear that the sum does not get that winner.
  bool enumerate(const GameSum& sum, std::optional<bool> is_losing) {
    for (GameId game = 0; game < base_.images.size(); ++game) add_image(game);
    const std::size_t watched = index_of(image(sum));
    for (GameId game = 0; game < images_.size(); ++game) {
      const bool is_new = ids_[index_of(images_[game])] == kNew;
      for (Id rest = 0; is_new && rest < members_.size(); ++rest) {
        budget_.spend();
        const Pair pair = product(members_[rest].pair, images_[game]);
        if (ids_[index_of(pair)] != kNew) continue;
        add(pair, rest, game);
        if (index_of(pair) == watched && is_losing == !members_.back().is_losing) return false;
      }
      orders_.push_back(members_.size());
    }
    return !is_losing || members_[ids_[watched]].is_losing == *is_losing;
  }

  Monoid reduced() {
    const std::pmr::vector<Id> classes = classes_of_members();
    Monoid result(budget_);
    std::pmr::vector<Element> elements(members_.size(), 0, &budget_);
    std::pmr::vector<Id> firsts(1, 0, &budget_);
    for (Id id = 1; id < members_.size(); ++id) {
      if (classes[id] == classes[0] || elements[classes[id]] != 0) continue;
      elements[classes[id]] = static_cast<Element>(firsts.size());
      firsts.push_back(id);
      result.origins.push_back({elements[classes[members_[id].rest]], members_[id].game});
      result.is_losing.push_back(members_[id].is_losing);
    }
    const auto element_of = [&](Pair pair) { return elements[classes[ids_[index_of(pair)]]]; };
    for (GameId game = 0; game < images_.size(); ++game) {
      result.images.push_back(element_of(images_[game]));
      result.orders.push_back(
          static_cast<Element>(std::ranges::lower_bound(firsts, orders_[game]) - firsts.begin()));
    }
    // A game's own row is looked up, and every other follows from two earlier ones.
    const Element order = result.order();
    result.products.resize(order * order);
    for (Element row = 0; row < order; ++row) {
      budget_.spend(order / 8);
      const auto [rest, game] = result.origins[row];
      for (Element column = 0; column < order; ++column) {
        result.products[row * order + column] =
            rest == 0 ? element_of(product(members_[firsts[row]].pair, members_[firsts[column]].pair))
                      : result.product(result.images[game], result.product(rest, column));
      }
    }
    return result;
  }

 private:
  using Id = std::uint32_t;
  static constexpr Id kNew = UINT32_MAX;

  struct Pair {
    friend auto operator<=>(const Pair&, const Pair&) = default;

    Element element = 0;
    /// The digits of one number, the first counter's lowest.
    std::uint32_t counts = 0;
  };

  struct Member {
    Pair pair;
    Id rest;
    GameId game;
    /// The end of this member's entries in `removals_`.
    std::uint32_t end;
    bool is_losing;
  };

  /// A least sum without one of its games.
  struct Removal {
    GameId game;
    Id rest;
  };

  [[nodiscard]] std::size_t index_of(Pair pair) const { return pair.counts * base_.order() + pair.element; }

  [[nodiscard]] Pair product(Pair a, Pair b) const {
    Pair total{base_.product(b.element, a.element), a.counts + b.counts};
    std::uint32_t unit = 1;
    for (auto counter = counters_.begin(); a.counts != 0 && b.counts != 0; ++counter) {
      for (std::uint32_t count = a.counts % counter->size + b.counts % counter->size; count >= counter->size;
           count -= counter->period)
        total.counts -= unit * counter->period;
      a.counts /= counter->size;
      b.counts /= counter->size;
      unit *= counter->size;
    }
    return total;
  }

  [[nodiscard]] Pair image(const GameSum& sum) const {
    Pair total;
    for (const GameId game : sum) total = product(total, images_[game]);
    return total;
  }

  void add_image(GameId game) {
    Pair own{base_.images[game]};
    std::uint32_t unit = 1;
    for (const Counter& counter : counters_) {
      if (counter.game == game) own.counts = unit;
      unit *= counter.size;
    }
    images_.push_back(own);
    std::pmr::vector<Pair>& targets = targets_.emplace_back();
    budget_.spend(options_[game].size());
    for (const GameSum& option : options_[game]) targets.push_back(image(option));
    sort_unique(targets);
  }

  /// The options of a least sum are smaller, so their elements have been decided.
  void add(Pair pair, Id rest, GameId game) {
    const std::size_t first = removals_.size();
    if (!members_.empty()) {
      for (std::size_t i = rest == 0 ? 0 : members_[rest - 1].end; i < members_[rest].end; ++i) {
        const Removal removal = removals_[i];
        if (removal.game != game)
          removals_.push_back(
              {removal.game, ids_[index_of(product(members_[removal.rest].pair, images_[game]))]});
      }
      removals_.push_back({game, rest});
    }
    const auto has_winning_move = [&](const Removal& removal) {
      budget_.spend(targets_[removal.game].size() / 2);
      return std::ranges::any_of(targets_[removal.game], [&](Pair target) {
        return members_[ids_[index_of(product(members_[removal.rest].pair, target))]].is_losing;
      });
    };
    const bool is_losing =
        !members_.empty() && std::ranges::none_of(std::span(removals_).subspan(first), has_winning_move);
    members_.push_back({pair, rest, game, static_cast<std::uint32_t>(removals_.size()), is_losing});
    ids_[index_of(pair)] = static_cast<Id>(members_.size() - 1);
  }

  /// Classes are split until adding a game keeps each together. Since games commute, that stays so for one
  /// game while they are split for the next.
  std::pmr::vector<Id> classes_of_members() {
    std::pmr::vector<Id> classes(&budget_);
    for (const Member& member : members_) classes.push_back(member.is_losing ? 1 : 0);
    std::size_t count = std::ranges::max(classes) + 1;
    std::pmr::vector<Id> next(members_.size(), &budget_);
    for (GameId game = 0; game < images_.size(); ++game) {
      if (orders_[game] == (game == 0 ? 1 : orders_[game - 1])) continue;
      for (Id id = 0; id < members_.size(); ++id)
        next[id] = ids_[index_of(product(members_[id].pair, images_[game]))];
      for (std::size_t before = 0; before != count;)
        before = std::exchange(count, split(classes, count, next));
    }
    return classes;
  }

  /// Splits each class by the class that `next` leads to, and gives the new number of classes.
  std::size_t split(std::pmr::vector<Id>& classes, std::size_t count, std::span<const Id> next) {
    struct Share {
      Id leads_to = kNew;
      Id other = kNew;
    };
    budget_.spend(classes.size() / 2);
    std::vector<Share> shares(count);
    const std::pmr::vector<Id> old(classes, &budget_);
    for (Id id = 0; id < classes.size(); ++id) {
      Id& own = classes[id];
      for (; shares[own].leads_to != kNew && shares[own].leads_to != old[next[id]]; own = shares[own].other) {
        if (shares[own].other != kNew) continue;
        if (shares.size() == Monoid::kLargestOrder) throw_too_large();
        shares[own].other = static_cast<Id>(shares.size());
        shares.emplace_back();
      }
      shares[own].leads_to = old[next[id]];
    }
    return shares.size();
  }

  const Monoid& base_;
  std::vector<Counter> counters_;
  const GameOptions& options_;
  Budget& budget_;
  /// By the index of a pair.
  std::pmr::vector<Id> ids_;
  std::pmr::vector<Member> members_;
  std::pmr::vector<Removal> removals_;
  // By game.
  std::pmr::vector<std::size_t> orders_;
  std::pmr::vector<Pair> images_;
  std::pmr::vector<std::pmr::vector<Pair>> targets_;
};

/// A counter that tells apart at least the distinct powers of the game's element. Nearly all powers end up
/// with the period 2, so the period 12 is tried only when the failing sum has many copies of the game.
Counter counter_for(GameId game, const GameSum& sum, const Monoid& monoid) {
  std::vector<Element> powers{0};
  while (std::ranges::count(powers, powers.back()) == 1)
    powers.push_back(monoid.product(powers.back(), monoid.images[game]));
  const auto index = static_cast<std::uint32_t>(std::ranges::find(powers, powers.back()) - powers.begin());
  const auto copies = static_cast<std::uint32_t>(std::ranges::count(sum, game));
  const std::uint32_t period = copies < 8 ? 2 : 12;
  return {game, std::max({copies - 1, index, 2U}) + period, period};
}

}  // namespace

Monoid refined(const Monoid& monoid, const GameSum& sum, std::optional<bool> is_losing,
               const GameOptions& options, Budget& budget) {
  GameSum games = sum;
  games.erase(std::ranges::unique(games).begin(), games.end());
  // With all games counted, the sum is the least of its element, and so gets the right winner.
  for (std::size_t count = 1;; ++count) {
    std::vector<int> is_counted(games.size());
    std::fill_n(is_counted.begin(), count, 1);
    do {
      std::vector<Counter> counters;
      for (std::size_t i = 0; i < games.size(); ++i) {
        if (is_counted[i] == 1) counters.push_back(counter_for(games[i], sum, monoid));
      }
      CountingMonoid larger(monoid, std::move(counters), options, budget);
      if (larger.enumerate(sum, is_losing)) return larger.reduced();
    } while (std::ranges::prev_permutation(is_counted).found);
  }
}

}  // namespace nimber
