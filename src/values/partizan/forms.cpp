#include "values/partizan/forms.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/hash/hash.h>

#include <map>

#include "core/text.hpp"

namespace nimber {

void throw_too_deep() {
  throw LimitError(tr("past the limit of {} levels of options in a value", Forms::kMostLevels));
}

std::optional<std::uint32_t> Forms::Memo::find(Form a, Form b) const {
  const auto id = index_.find(absl::HashOf(a, b),
                              [&](HashIndex::Id i) { return entries_[i].a == a && entries_[i].b == b; });
  return id ? std::optional(entries_[*id].result) : std::nullopt;
}

void Forms::Memo::keep(Form a, Form b, std::uint32_t result) {
  index_.find_or_add(
      absl::HashOf(a, b), [](HashIndex::Id /*other*/) { return false; },
      [&] {
        entries_.push_back({a, b, result});
        return entries_.size() - 1;
      });
}

Forms::Forms(Budget& budget)
    : budget_(budget),
      arena_(&budget),
      nodes_(&budget),
      plains_(&budget),
      big_numbers_(budget),
      index_(budget),
      sums_(budget),
      order_(budget) {
  of(Plain{});
}

Form Forms::of(const Plain& value) {
  const std::size_t bytes =
      boxed_bytes(value.number.numerator()) + boxed_bytes(value.ups) + boxed_bytes(value.star);
  budget_.spend(2 + bytes / 16);
  const std::size_t hash =
      absl::HashOf(value.number.numerator(), value.number.exponent(), value.ups, value.star);
  const auto is_same = [&](HashIndex::Id id) {
    return nodes_[id].plain != nullptr && *nodes_[id].plain == value;
  };
  if (const auto known = index_.find(hash, is_same)) return Form{*known};
  const Form number = value.is_number() ? static_cast<Form>(nodes_.size()) : of(Plain{value.number});
  return Form{index_.find_or_add(hash, is_same, [&] {
    big_numbers_.add(bytes);
    nodes_.push_back({.plain = &plains_.emplace_back(value),
                      .stops = {number, number},
                      .has_large_plain = value.star > kFew || magnitude(value.ups) > kFew});
    return nodes_.size() - 1;
  })};
}

Form Forms::store(BySide<FormList> options) {
  budget_.spend(4 + options.left.size() + options.right.size());
  for (const Side side : kSides) std::ranges::sort(options[side]);
  const auto is_same = [&](HashIndex::Id id) {
    return std::ranges::equal(nodes_[id].options.left, options.left) &&
           std::ranges::equal(nodes_[id].options.right, options.right);
  };
  return Form{index_.find_or_add(absl::HashOf(options.left, options.right), is_same, [&] {
    Node added;
    for (const Side side : kSides) {
      Form* const kept = std::pmr::polymorphic_allocator<Form>(&arena_).allocate(options[side].size());
      added.options[side] = {kept, std::ranges::copy(options[side], kept).out};
      added.stops[side] = best_stop(options[side], side);
      for (const Form option : options[side]) {
        added.levels = std::max<std::uint16_t>(added.levels, node(option).levels + 1);
        added.has_large_plain = added.has_large_plain || node(option).has_large_plain;
      }
    }
    if (added.levels > kMostLevels) throw_too_deep();
    nodes_.push_back(added);
    return nodes_.size() - 1;
  })};
}

Form Forms::best_stop(std::span<const Form> options, Side side) {
  Form best = node(options[0]).stops[opponent_of(side)];
  for (const Form option : options) {
    const Form reply = node(option).stops[opponent_of(side)];
    if (is_as_good(side, reply, best)) best = reply;
  }
  return best;
}

FormList Forms::options(Form game, Side side) {
  if (plain(game) == nullptr) return {node(game).options[side].begin(), node(game).options[side].end()};
  const Plain& value = *plain(game);
  const Form number = node(game).stops.left;
  if (value.is_number()) {
    const std::size_t exponent = value.number.exponent();
    if (exponent == 0 && in_favour_of(side, value.number.numerator()) <= 0) return {};
    return {of(Plain{{value.number.numerator() - in_favour_of(side, 1), exponent}})};
  }
  const Side leader = value.ups > 0 ? Side::left : Side::right;
  if (value.ups != 0 && side != leader)
    return {of(Plain{value.number, value.ups - in_favour_of(leader, 1), value.star ^ 1})};
  if (magnitude(value.ups) == 1 && value.star == 1) return {number, of(Plain{value.number, 0, 1})};
  if (value.ups != 0) return {number};
  if (value.star > kMostOptions)
    throw LimitError(tr("past the limit of {} options in a value", kMostOptions));
  FormList lower;
  for (Integer star = 0; star < value.star; ++star) lower.push_back(of(Plain{value.number, 0, star}));
  return lower;
}

Form Forms::negative(Form game) {
  if (game == Form::zero || node(game).negative != Form::zero) return node(game).negative;
  BySide<FormList> swapped = mapped_options(game, [this](Form option) { return negative(option); });
  std::swap(swapped.left, swapped.right);
  const Form result = plain(game) != nullptr ? of(-*plain(game)) : store(std::move(swapped));
  node(result).negative = game;
  return node(game).negative = result;
}

Form Forms::sum(Form a, Form b) {
  if (a > b) std::swap(a, b);
  if (a == Form::zero) return b;
  if (node(a).negative == b) return Form::zero;
  budget_.spend(2);
  if (const auto known = sums_.find(a, b)) return Form{*known};
  const absl::Cleanup leave = [this] { --depth_; };
  if (++depth_ > 2 * kMostLevels) throw_too_deep();

  const Form result = new_sum(a, b);
  sums_.keep(a, b, static_cast<std::uint32_t>(result));
  return result;
}

Form Forms::new_sum(Form a, Form b) {
  if (plain(b) != nullptr) std::swap(a, b);
  if (plain(b) != nullptr) return of(*plain(a) + *plain(b));
  // A number does not change the shape of a game, so it is added last. So are huge ups and stars.
  if (const Plain* const value = plain(a); value != nullptr && value->number != Dyadic())
    return shifted(sum(of(Plain{{}, value->ups, value->star}), b), node(a).stops.left);
  for (const auto& [game, other] : {std::pair(a, b), std::pair(b, a)}) {
    const std::optional<std::pair<Form, Form>> terms =
        plain(game) == nullptr ? huge_term_of(game) : std::nullopt;
    if (!terms) continue;
    const auto [rest, huge] = *terms;
    return plain(other) != nullptr ? sum(rest, sum(huge, other)) : sum(sum(rest, other), huge);
  }
  return sum_by_options(a, b);
}

/// Guesses the huge term from one plain follower, and checks the guess by adding it back.
std::optional<std::pair<Form, Form>> Forms::huge_term_of(Form game) {
  if (!node(game).has_large_plain) return std::nullopt;
  Form end = game;
  while (plain(end) == nullptr) end = node(end).options.left[0];
  if (std::max(magnitude(plain(end)->ups), plain(end)->star) <= kHuge) return std::nullopt;
  const Plain huge{{}, plain(end)->ups, plain(end)->star / kFew * kFew};
  std::pmr::map<Form, Form> rests(&budget_);
  const std::function<Form(Form)> rest_of = [&](Form part) {
    if (plain(part) != nullptr) return of(*plain(part) + -huge);
    if (const auto known = rests.find(part); known != rests.end()) return known->second;
    const Form rest = of(mapped_options(part, rest_of));
    return rests[part] = rest;
  };
  const Form rest = rest_of(game);
  return !node(rest).has_large_plain && sum(rest, of(huge)) == game ? std::optional(std::pair(rest, of(huge)))
                                                                    : std::nullopt;
}

BySide<FormList> Forms::mapped_options(Form game, absl::FunctionRef<Form(Form)> map) {
  BySide<FormList> images;
  for (const Side side : kSides) {
    for (const Form option : std::span(node(game).options[side])) images[side].push_back(map(option));
  }
  return images;
}

Form Forms::shifted(Form game, Form number) {
  if (plain(game) != nullptr) return sum(game, number);
  return store(mapped_options(game, [&](Form option) { return sum(option, number); }));
}

Form Forms::sum_by_options(Form a, Form b) {
  BySide<FormList> both;
  for (const Side side : kSides) {
    for (const Form option : options_beside(a, b, side)) both[side].push_back(sum(option, b));
    for (const Form option : std::span(node(b).options[side])) both[side].push_back(sum(a, option));
  }
  return of(std::move(both));
}

/// A move among many ups or stars is left out if a move in the game beside them gains as much. That keeps the
/// sum of a hot game and a huge nimber as quick as its form is small.
FormList Forms::options_beside(Form small, Form game, Side side) {
  if (plain(small) == nullptr || !node(small).has_large_plain) return options(small, side);
  const Plain& value = *plain(small);
  const auto all_options = [&] {
    if (value.ups != 0 || value.star <= kHuge) return options(small, side);
    throw LimitError(
        tr("past the limit of *{} for a nimber in a sum that may need all of its options", kHuge));
  };
  if (node(game).has_large_plain) return all_options();
  FormList gains;
  for (const Form option : std::span(node(game).options[side])) gains.push_back(sum(option, negative(game)));
  const auto is_outdone = [&](Form gain) {
    return std::ranges::any_of(gains, [&](Form other) { return is_as_good(side, other, gain); });
  };
  FormList kept;
  if (value.ups != 0) {
    kept = options(small, side);
  } else {
    const Integer remote = nimber_breakpoints(gains).back();
    if (!is_outdone(of(Plain{.star = remote}))) return all_options();
    for (Integer change = 1; change < remote; ++change) {
      if ((value.star ^ change) < value.star) kept.push_back(of(Plain{.star = value.star ^ change}));
    }
  }
  const auto is_needless = [&](Form option) { return is_outdone(sum(option, negative(small))); };
  kept.erase(std::ranges::remove_if(kept, is_needless).begin(), kept.end());
  return kept;
}

}  // namespace nimber
