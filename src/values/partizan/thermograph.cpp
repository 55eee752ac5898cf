#include "values/partizan/thermograph.hpp"

namespace nimber {
namespace {

using Corner = Thermograph::Corner;
using Wall = Thermograph::Wall;

/// The same line, from a later tax on.
Corner moved_to(const Dyadic& tax, const Corner& corner) {
  return {tax, corner.fall == 0 ? corner.value : corner.value - (tax - corner.tax), corner.fall};
}

void extend(Wall& wall, Corner corner) {
  if (wall.empty() || wall.back().fall != corner.fall) wall.push_back(std::move(corner));
}

/// Visits each stretch on which both walls are straight, with the tax at its end if it has one, until `visit`
/// returns false.
void each_stretch(const Wall& a, const Wall& b, auto visit) {
  for (std::size_t i = 0, j = 0;;) {
    const Dyadic& start = std::max(a[i].tax, b[j].tax);
    const Dyadic* end = i + 1 < a.size() ? &a[i + 1].tax : nullptr;
    if (j + 1 < b.size() && (end == nullptr || b[j + 1].tax < *end)) end = &b[j + 1].tax;
    if (!visit(moved_to(start, a[i]), moved_to(start, b[j]), end) || end == nullptr) return;
    if (i + 1 < a.size() && a[i + 1].tax == *end) ++i;
    if (j + 1 < b.size() && b[j + 1].tax == *end) ++j;
  }
}

Wall better_of(const Wall& a, const Wall& b) {
  Wall best;
  each_stretch(a, b, [&](Corner high, Corner low, const Dyadic* end) {
    if (high.value < low.value || (high.value == low.value && high.fall > low.fall)) std::swap(high, low);
    extend(best, high);
    const Dyadic crossing = high.tax + (high.value - low.value);
    if (high.fall > low.fall && (end == nullptr || crossing < *end)) extend(best, moved_to(crossing, low));
    return true;
  });
  return best;
}

/// What a move is worth, given the wall of the one who replies.
Wall taxed(Wall wall) {
  for (auto& [tax, value, fall] : wall) {
    value = -value - tax;
    fall = 1 - fall;
  }
  return wall;
}

}  // namespace

const Thermograph& Thermographs::of(Form game) {
  if (const auto known = known_.find(game); known != known_.end()) return known->second;
  Thermograph graph;
  if (const Plain* const value = forms_.plain(game)) {
    graph.mean = value->number;
    if (value->is_number()) graph.temperature = Dyadic(-1, value->number.exponent());
    for (const Side side : kSides) graph.walls[side] = {{{}, in_favour_of(side, graph.mean), 0}};
  } else {
    graph = from_options(game);
  }
  memory_.add((graph.walls.left.capacity() + graph.walls.right.capacity()) *
              (sizeof(Corner) + boxed_bytes(graph.mean.numerator())));
  return known_.emplace(game, std::move(graph)).first->second;
}

Thermograph Thermographs::from_options(Form game) {
  Thermograph graph;
  for (const Side side : kSides) {
    Wall& wall = graph.walls[side];
    for (const Form option : forms_.options(game, side)) {
      Wall own = taxed(of(option).walls[opponent_of(side)]);
      forms_.budget().spend(8 * (own.size() + wall.size()));
      wall = wall.empty() ? std::move(own) : better_of(wall, own);
    }
  }
  each_stretch(graph.walls.left, graph.walls.right,
               [&](const Corner& left, const Corner& right, const Dyadic* end) {
                 const Dyadic gap = left.value + right.value;
                 if (gap != Dyadic() && left.fall + right.fall == 0) return true;
                 graph.temperature = left.tax + gap.halved(left.fall * right.fall);
                 graph.mean = moved_to(graph.temperature, left).value;
                 return end != nullptr && *end < graph.temperature;
               });
  for (const Side side : kSides) {
    std::erase_if(graph.walls[side], [&](const Corner& corner) { return corner.tax >= graph.temperature; });
    graph.walls[side].push_back({graph.temperature, in_favour_of(side, graph.mean), 0});
  }
  return graph;
}

}  // namespace nimber
