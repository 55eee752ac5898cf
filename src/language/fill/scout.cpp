#include "language/fill/scout.hpp"

#include <numeric>

#include "planner/tuning.hpp"

namespace nimber::fill {
namespace {

bool fits_an_axis(WordRow position) {
  return std::ranges::all_of(position, [](Word number) { return number >= 0 && number <= Layout::kLargest; });
}

Point point_of(WordRow position) {
  Point point{};
  std::ranges::copy(position, point.begin());
  return point;
}

}  // namespace

// ---- Play

void Scout::explore(WordRow root) {
  if (!fits_an_axis(root)) return;
  seen_.push_back(roots_.emplace_back(point_of(root)));
  const std::size_t games = 2 * arity_ + 1;
  for (std::size_t game = 0; game < games; ++game) {
    aim_.reset();
    if (game / 2 < arity_) aim_.emplace()[game / 2] = game % 2 == 0 ? 1 : -1;
    budget_.finishes_within(tuning::kScouting / games, [&] { play(roots_.back()); });
  }
}

void Scout::include_up_to(Word last) {
  for (unsigned corner = 0; last <= Layout::kLargest && corner < 1U << arity_; ++corner) {
    Point& point = roots_.emplace_back();
    for (std::size_t i = 0; i < arity_; ++i) point[i] = (corner >> i & 1) * last;
    seen_.push_back(point);
  }
}

/// A long game is shortened by leaps, which repeat what the last moves did to the coordinates that only rise
/// or only fall. The leaps double until they land where play has ended, and then halve.
void Scout::play(Point at) {
  constexpr int kBeforeLeaps = 128;
  constexpr int kBetweenLeaps = 8;
  std::array<std::array<bool, 2>, kMostArraySides> has_gone{};
  Point before = at;
  Word times = 1;
  for (int moves = 1; moves < 16 * kBeforeLeaps && look_at(at); ++moves) {
    for (std::size_t i = 0; i < arity_; ++i) {
      if ((*next_)[i] != at[i]) has_gone[i][(*next_)[i] > at[i] ? 1 : 0] = true;
    }
    seen_.push_back(at = *next_);
    if (moves % kBetweenLeaps != 0) continue;
    for (; moves >= kBeforeLeaps && times > 0; times /= 2) {
      Point far = at;
      for (std::size_t i = 0; i < arity_; ++i) {
        const __int128_t landing = at[i] + __int128_t{times} * (at[i] - before[i]);
        if (has_gone[i][0] != has_gone[i][1])
          far[i] = landing < 0 || landing > Layout::kLargest ? -1 : static_cast<Word>(landing);
      }
      if (!fits_an_axis(far) || !look_at(far)) continue;
      at = far;
      break;
    }
    if (moves >= kBeforeLeaps) times = std::clamp<Word>(4 * times, 1, Layout::kLargest);
    before = at;
  }
}

bool Scout::look_at(const Point& position) {
  at_ = position;
  next_.reset();
  least_changes_ = {};
  try {
    interpreter_.list_moves({position.data(), arity_}, *this);
  } catch (const RuleError&) {
    return false;
  }
  for (std::size_t i = 0; i < arity_; ++i) {
    gaps_[i] += std::min<Word>(least_changes_[i], INT32_MAX);
    gap_counts_[i] += least_changes_[i] > 0 ? 1 : 0;
  }
  return next_.has_value();
}

bool Scout::move(WordRow state, Word /*gain*/) {
  constexpr std::size_t kMostDirections = 4096;
  budget_.spend(4);
  if (!fits_an_axis(state)) return true;
  Point change{};
  Word common = 0;
  Word distance = 0;
  for (std::size_t i = 0; i < arity_; ++i) {
    const Word size = std::abs(change[i] = state[i] - at_[i]);
    if (size > 0 && (least_changes_[i] == 0 || size < least_changes_[i])) least_changes_[i] = size;
    common = std::gcd(common, size);
    distance += size;
  }
  // Of equal options the nearest is best, since play can then go on for longest.
  const Word merit = aim_ ? dot(*aim_, state) : 0;
  const auto distance_of = [&](const Point& other) {
    return std::transform_reduce(other.begin(), other.end(), at_.begin(), Word{0}, std::plus(),
                                 [](Word a, Word b) { return std::abs(a - b); });
  };
  if (!next_ || merit > merit_ || (merit == merit_ && distance < distance_of(*next_))) {
    next_ = point_of(state);
    merit_ = merit;
  }
  for (Word& number : change) number /= std::max<Word>(common, 1);
  if (directions_.size() < kMostDirections) directions_.insert(change);
  return true;
}

bool Scout::split(const WordStates& states) {
  for (std::size_t i = 0; i < states.size(); ++i) move(states[i], 0);
  return true;
}

bool Scout::run(const MoveRun& moves) {
  for (const std::uint64_t along : {std::uint64_t{0}, moves.count / 2, moves.count - 1}) {
    std::array<Word, MoveRun::kMostWords> words{};
    for (std::size_t i = 0; i < arity_ * moves.first.size(); ++i) words[i] = moves.word_after(along, i);
    split({words.data(), arity_, moves.first.size()});
  }
  for (std::size_t i = 0; i < arity_; ++i) {
    if (moves.steps[i] != 0) least_changes_[i] = std::min(least_changes_[i], std::abs(moves.steps[i]));
  }
  return true;
}

// ---- The layout

/// The factors that an axis may have, the simplest first.
std::vector<Point> Scout::candidates() const {
  const Word most = arity_ <= 4 ? 3 : 1;
  std::vector<Point> all(1);
  for (std::size_t i = 0; i < arity_; ++i) {
    const std::size_t count = all.size();
    for (Word size = 1; size <= most; ++size) {
      for (std::size_t j = 0; j < 2 * count; ++j) {
        Point other = all[j % count];
        other[i] = j < count ? size : -size;
        all.push_back(other);
      }
    }
  }
  std::ranges::stable_sort(all, {}, [](const Point& factors) {
    return std::transform_reduce(factors.begin(), factors.end(), Word{0}, std::plus(),
                                 [](Word factor) { return std::abs(factor); });
  });
  budget_.spend(all.size());
  return all;
}

Axis Scout::measured(const Point& factors) const {
  const auto value = [&](const Point& point) { return dot(factors, point); };
  const auto [least, most] = std::ranges::minmax_element(seen_, {}, value);
  Word low = value(*least);
  Word high = value(*most);
  if (std::ranges::any_of(directions_, [&](const Point& direction) { return value(direction) != 0; })) {
    const Word margin = std::min<Word>(high - low, INT32_MAX) * margin_ / 8 + margin_ / 4;
    const auto has_sign = [&](Word sign) {
      return std::ranges::any_of(factors, [&](Word own) { return own * sign > 0; });
    };
    low = has_sign(-1) ? low - margin : 0;
    if (high > value(std::ranges::max(roots_, {}, value)))
      high = has_sign(1) ? high + margin : std::min<Word>(high + margin, 0);
  }
  return {.factors = factors, .low = low, .side = high - low + 1};
}

/// Takes axes one at a time. No move may go up the next one, unless it goes down an earlier one.
std::optional<Layout> Scout::layout() const {
  if (seen_.empty()) return std::nullopt;
  std::vector<Point> usable = candidates();
  std::vector<Point> level(directions_.begin(), directions_.end());
  std::vector<Word> extents;
  for (std::size_t i = 0; i < arity_; ++i)
    extents.push_back(std::ranges::max(seen_, {}, [&](const Point& point) { return point[i]; })[i]);
  Layout layout;
  while (layout.axes.size() < arity_) {
    // A sum that never changes comes first. Of single coordinates the shortest does, so that rows are long.
    std::optional<Axis> best;
    std::pair<int, Word> best_rank;
    for (const Point& factors : usable) {
      std::optional<std::size_t> pivot;
      for (std::size_t i = 0; i < arity_; ++i) {
        if (std::abs(factors[i]) == 1 && (!pivot || extents[i] > extents[*pivot])) pivot = i;
      }
      const auto goes_up = [&](const Point& direction) { return dot(factors, direction) > 0; };
      if (!pivot || std::ranges::any_of(level, goes_up)) continue;
      const bool is_fixed =
          std::ranges::all_of(directions_, [&](const Point& own) { return dot(factors, own) == 0; });
      const bool is_single = std::ranges::count(factors, 0) + 1 == std::ssize(factors);
      const auto rank = is_fixed    ? std::pair(0, Word{0})
                        : is_single ? std::pair(1, extents[*pivot])
                                    : std::pair(2, Word{0});
      if (best && rank >= best_rank) continue;
      best = Axis{.factors = factors, .pivot = *pivot};
      best_rank = rank;
    }
    if (!best) return std::nullopt;
    layout.axes.emplace_back(measured(best->factors)).pivot = best->pivot;
    std::erase_if(usable, [&](const Point& factors) { return factors[best->pivot] != 0; });
    std::erase_if(level, [&](const Point& direction) { return dot(best->factors, direction) != 0; });
  }
  return level.empty() && layout.number_cells() ? std::optional(layout) : std::nullopt;
}

Word Scout::sparseness(const std::optional<Layout>& layout) const {
  Word product = 1;
  for (std::size_t i = 0; i < arity_; ++i) {
    const auto is_dropped = [&](const Axis& axis) { return axis.pivot == i && axis.side == 1; };
    if (gap_counts_[i] > 0 && !(layout && std::ranges::any_of(layout->axes, is_dropped)))
      product = std::min<Word>(product * (gaps_[i] / gap_counts_[i]), INT32_MAX);
  }
  return product;
}

}  // namespace nimber::fill
