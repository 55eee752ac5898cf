#include <numeric>

#include "laws/proof/guess.hpp"

namespace nimber::automata {
namespace {

/// A pseudo-random weight from 1 to 2^16.
std::int64_t weight_of(std::uint64_t index) {
  index = (index + 1) * 0x9E3779B97F4A7C15;
  return static_cast<std::int64_t>((index ^ index >> 29) * 0xBF58476D1CE4E5B9 >> 48) + 1;
}

/// A weighted sum of each slice across the axis repeats when the slices do, and rises when they do.
std::optional<Period> period_along(const Census& census, std::size_t axis, Budget& budget) {
  const auto extent = static_cast<std::size_t>(census.extents[axis]);
  if (census.is_whole[axis]) return Period{extent, 1, 0};
  std::size_t stride = 1;
  for (const Word later : std::span(census.extents).subspan(axis + 1)) stride *= later;
  Words sums(extent);
  budget.spend(census.cells.size());
  for (std::size_t block = 0; block < census.cells.size(); block += extent * stride) {
    for (std::size_t i = 0; i < extent; ++i) {
      for (std::size_t j = 0; j < stride; ++j)
        sums[i] += census.cells[block + i * stride + j] * weight_of(block + j);
    }
  }
  Period period = shortest_period(sums, census.topic.is_value(), budget);
  if (2 * (period.preperiod + period.length) > extent) return std::nullopt;
  if (period.saltus == 0) return period;
  // The sums' saltus is weighted, so the true one is read from the first position of the period.
  for (std::size_t i = 0; i < census.cells.size(); ++i) {
    if (i / stride % extent != period.preperiod || census.cells[i] == Census::kGap) continue;
    period.saltus = census.cells[i + period.length * stride] - census.cells[i];
    return period;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<Period>> periods_of(const Census& census, Budget& budget) {
  std::vector<Period> periods;
  for (std::size_t axis = 0; axis < census.extents.size(); ++axis) {
    const std::optional<Period> period = period_along(census, axis, budget);
    if (!period) return std::nullopt;
    periods.push_back(*period);
  }
  return periods;
}

/// The machine keeps each number reduced to its first period. A value less its steady rise is bounded, and
/// the machine reads that from a track of its own.
Automaton periodic_set(Topic topic, std::span<const Period> periods,
                       absl::FunctionRef<Word(WordSpan)> cell_at, Arithmetic& arithmetic) {
  constexpr std::size_t kMostCells = 1 << 22;
  const std::size_t axes = periods.size();
  Tracks tracks;
  Words ends;
  Integer count = 1;
  Word scale = 1;
  for (const auto& [preperiod, length, saltus] : periods) {
    tracks.push_back(Layout::track(tracks.size()));
    count *= ends.emplace_back(static_cast<Word>(preperiod + length));
    if (count > kMostCells)
      throw Unprovable(tr("the period is past the limit of 2^22 cells for an automaton"));
    scale = std::lcm(scale, static_cast<Word>(length) / std::gcd(saltus, static_cast<Word>(length)));
  }
  Linear rest = Linear::of(Layout::track(axes)) * scale;
  Words slopes;
  for (const auto& [preperiod, length, saltus] : periods) {
    slopes.push_back(saltus * scale / static_cast<Word>(length));
    rest = rest - Linear::of(tracks[slopes.size() - 1]) * slopes.back();
  }
  const auto rest_at = [&](WordSpan point) -> std::optional<Word> {
    const Word cell = cell_at(point);
    if (cell == Census::kGap) return std::nullopt;
    return scale * cell - std::inner_product(slopes.begin(), slopes.end(), point.begin(), Word{0});
  };
  Word lowest = 0;
  Word highest = 0;
  Words point(axes);
  for (std::size_t i = 0; topic.is_value() && i < count; ++i) {
    arithmetic.budget.spend(axes);
    lowest = std::min(lowest, rest_at(point).value_or(0));
    highest = std::max(highest, rest_at(point).value_or(0));
    next_point(point, ends);
  }

  const Track rest_track = Layout::track(axes + 1);
  if (topic.is_value()) tracks.push_back(rest_track);
  const auto step = [&](Automaton::Memory& memory, std::size_t index, int digit) {
    if (memory.empty()) return;
    Word& number = memory[index] = memory[index] * arithmetic.numeration.p + digit;
    if (index == axes) return number > highest - lowest ? memory.clear() : void();
    const auto start = static_cast<Word>(periods[index].preperiod);
    if (number >= ends[index]) number = start + (number - start) % (ends[index] - start);
  };
  Automaton set = arithmetic.of_machine(
      tracks, Automaton::Memory(tracks.size()), step, [&](const Automaton::Memory& memory) {
        if (memory.empty()) return false;
        const WordSpan reduced(memory.data(), axes);
        return topic.is_value() ? rest_at(reduced) == memory[axes] + lowest : cell_at(reduced) == 1;
      });
  if (!topic.is_value()) return set;
  return Arithmetic::both(set, arithmetic.of(equal(rest, Linear::of(rest_track) + lowest)))
      .projected({rest_track});
}

Automaton periodic_set(const Census& census, std::span<const Period> periods, Arithmetic& arithmetic) {
  const auto cell_at = [&](WordSpan point) {
    return std::ranges::equal(point, census.extents, std::less{}) ? census.cells[census.index_of(point)]
                                                                  : Census::kGap;
  };
  return periodic_set(census.topic, periods, cell_at, arithmetic);
}

}  // namespace nimber::automata
