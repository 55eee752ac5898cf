#include "heaps/heap_rule.hpp"

#include <array>
#include <bit>

#include "core/text.hpp"

namespace nimber {
namespace {

/// Steps ascending parts with a fixed sum to the next such list, in lexicographic order.
bool next_partition(std::span<Integer> parts) {
  Integer rest = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;) {
    rest += parts[i];
    const Integer larger = parts[i] + 1;
    const std::size_t count = parts.size() - i;
    if (larger * count > rest) continue;
    std::ranges::fill(parts.subspan(i), larger);
    parts.back() = rest - larger * (count - 1);
    return true;
  }
  return false;
}

/// Keeps braces out of the yields below, where GCC 12 has a bug: see core/generator.hpp.
Take take_of(const Integer& least, const Integer& most, Digit digit) { return {least, most, digit}; }

}  // namespace

Generator<Take> HeapRule::takes_up_to(Integer heap) const {
  if (family) {
    for (Take& take : family()) {
      if (take.least > heap) break;
      co_yield std::move(take);
    }
  }
  for (const Take& take : listed) {
    if (take.least > heap) break;
    co_yield take_of(take.least, std::min(take.most, heap), take.digit);
  }
  if (tail.size() == 1 && heap >= tail_start) co_yield take_of(tail_start, heap, tail[0]);
  for (std::size_t amount = tail_start; tail.size() > 1 && heap >= amount; ++amount) {
    const Digit digit = tail[(amount - tail_start) % tail.size()];
    if (digit.bits != 0) co_yield take_of(amount, amount, digit);
  }
}

Generator<Heaps> HeapRule::moves(Integer heap) const {
  for (const Take& take : takes_up_to(heap)) {
    // A range that can only take the whole heap has one move at most, however long it is.
    for (Integer amount = take.digit.bits == 1 ? take.most : take.least; amount <= take.most; ++amount) {
      const Integer rest = heap - amount;
      if (rest == 0 && take.digit.leaves(0)) co_yield Heaps(1);
      for (std::size_t count = 1; count <= Digit::kMostParts && rest >= count; ++count) {
        if (!take.digit.leaves(count)) continue;
        Heaps parts(count, 1);
        parts.back() = rest - (count - 1);
        for (bool more = true; more; more = next_partition(parts)) {
          if (count != 2 || !take.digit.unequal || parts[0] != parts[1]) co_yield Heaps(parts);
        }
      }
    }
  }
}

std::optional<Integer> HeapRule::longest_take() const {
  if (family || !tail.empty()) return std::nullopt;
  return listed.empty() ? 0 : listed.back().most;
}

std::size_t HeapRule::most_parts() const {
  unsigned bits = Digit::kSubtract;
  for (const Take& take : listed) bits |= take.digit.bits;
  for (const Digit& digit : tail) bits |= digit.bits;
  return std::bit_width(bits) - 1;
}

bool HeapRule::has_unequal_parts() const {
  return std::ranges::any_of(listed, [](const Take& take) { return take.digit.unequal; }) ||
         std::ranges::any_of(tail, &Digit::unequal);
}

std::optional<Integer> HeapRule::change_past(const Integer& seen, const Integer& reach) const {
  Numbers changes;
  for (const Take& take : listed) {
    if (take.most >= seen && changes.size() < 4) changes.insert(changes.end(), {take.least, take.most + 1});
  }
  if (!tail.empty()) changes.insert(changes.end(), {tail_start, tail_start + tail.size() - 1});
  const auto first = std::ranges::find_if(changes, [&](const Integer& amount) { return amount > seen; });
  return first != changes.end() && *first <= reach ? std::optional(*first) : std::nullopt;
}

std::string HeapRule::identity() const {
  const auto text = [](Digit digit) { return fmt::format("{}{}", digit.bits, digit.unequal ? "!" : ""); };
  if (!family_name.empty()) return family_name;
  std::string identity;
  for (const Take& take : listed) {
    identity += fmt::format("{}..{}={};", take.least.to_string(), take.most.to_string(), text(take.digit));
  }
  if (!tail.empty()) identity += fmt::format("{}..=", tail_start);
  for (const Digit& digit : tail) identity += text(digit) + ",";
  return identity;
}

HeapRule merge_takes(std::vector<Take> takes) {
  struct Edge {
    Integer amount;
    Digit digit;
    int change;
  };
  std::vector<Edge> edges;
  for (Take& take : takes) {
    edges.push_back({std::move(take.least), take.digit, 1});
    edges.push_back({take.most + 1, take.digit, -1});
  }
  std::ranges::sort(edges, {}, &Edge::amount);

  HeapRule rule;
  std::array<int, Digit::kMostParts + 1> allowing{};
  int allowing_equal_parts = 0;
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    const Edge& edge = edges[i];
    Digit digit{0, false};
    for (std::size_t parts = 0; parts < allowing.size(); ++parts) {
      if (edge.digit.leaves(parts)) allowing[parts] += edge.change;
      if (allowing[parts] > 0) digit.bits |= 1U << parts;
    }
    if (edge.digit.leaves(2) && !edge.digit.unequal) allowing_equal_parts += edge.change;
    digit.unequal = digit.leaves(2) && allowing_equal_parts == 0;
    if (digit.bits == 0 || edge.amount == edges[i + 1].amount) continue;
    if (rule.listed.empty() || rule.listed.back().digit != digit ||
        rule.listed.back().most + 1 != edge.amount) {
      rule.listed.push_back({edge.amount, 0, digit});
    }
    rule.listed.back().most = edges[i + 1].amount - 1;
  }
  return rule;
}

}  // namespace nimber
