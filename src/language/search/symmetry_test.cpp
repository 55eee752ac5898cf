#include "language/search/symmetry_test.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "language/search/program_space.hpp"

namespace nimber {
namespace {

/// Each move as its gain and the stand-ins that it leaves, in no order.
class MoveSet final : public MoveSink {
 public:
  MoveSet(Symmetries& symmetries, absl::FunctionRef<void(WordRow)> on_twinned, Budget& budget)
      : symmetries_(symmetries), on_twinned_(on_twinned), budget_(budget) {}

  bool move(WordRow state, Word gain) override { return add({state.data(), state.size(), 1}, gain); }
  bool split(const WordStates& states) override { return add(states, 0); }

  std::set<std::pair<Word, std::multiset<Words>>> moves;

 private:
  bool add(const WordStates& states, Word gain) {
    std::multiset<Words> parts;
    for (std::size_t i = 0; i < states.size(); ++i) {
      budget_.spend(16 + states[i].size());
      const WordRow own = stand_in(symmetries_, states[i]);
      parts.emplace(own.begin(), own.end());
      if (own.data() != states[i].data()) on_twinned_(states[i]);
    }
    moves.emplace(gain, std::move(parts));
    return true;
  }

  Symmetries& symmetries_;
  absl::FunctionRef<void(WordRow)> on_twinned_;
  Budget& budget_;
};

}  // namespace

SymmetryTest::Sample& SymmetryTest::sample_for(WordRow position) {
  std::uint64_t bits = 0;
  for (const Word number : position) bits |= static_cast<std::uint64_t>(number < 0 ? ~number : number);
  return samples_[std::bit_width(position.size()) + std::bit_width(bits)];
}

Words SymmetryTest::twin_of(WordRow position) {
  const WordRow twin = stand_in(symmetries_, position);
  return {twin.begin(), twin.end()};
}

std::optional<bool> SymmetryTest::moves_match(WordRow position, absl::FunctionRef<void(WordRow)> on_twinned) {
  // A prime, so that the samples do not fall in one column of an array.
  constexpr std::int64_t kLongestWait = 4093;
  bool do_match = true;
  const auto compare = [&] {
    const Words twin = twin_of(position);
    for (const Side side : kSides) {
      MoveSet own(symmetries_, on_twinned, budget_);
      MoveSet other(symmetries_, on_twinned, budget_);
      const bool is_won = interpreter_.list_moves(position, own, side);
      do_match = interpreter_.list_moves(twin, other, side) == is_won && own.moves == other.moves;
      if (!do_match || !interpreter_.program().is_partizan()) return;
    }
  };
  try {
    if (!budget_.finishes_within(tuning::kWithoutSymmetry, compare)) return std::nullopt;
  } catch (const RuleError&) {
    return std::nullopt;
  }
  Sample& sample = sample_for(position);
  sample.wait = std::min(sample.seen / 8, kLongestWait - 1);
  sample.seen += sample.wait + 1;
  return do_match;
}

void SymmetryTest::refuse_unequal(WordRow position) {
  const Program& program = interpreter_.program();
  program.source.fail(
      program.symmetries[0].offset,
      tr("by symmetry ({}) would be ({}), but the two are not equal in play",
         describe_position(program, position), describe_position(program, twin_of(position))));
}

void SymmetryTest::refuse_unmatched(WordRow position) {
  const Program& program = interpreter_.program();
  program.source.fail(
      program.symmetries[0].offset,
      tr("by symmetry ({}) would be ({}), but their moves do not match; mend this line, or "
         "leave it out",
         describe_position(program, position), describe_position(program, twin_of(position))));
}

WordRow MatchedTwins::twin_of(WordRow position) {
  const WordRow twin = symmetries_.twin_of(position);
  if (twin.data() == nullptr) return twin;
  if (stage_ == Stage::proving) prove(position);
  if (stage_ != Stage::sampling) return met_.find(position).value_or(proved_) < proved_ ? twin : WordRow();
  if (!test_.is_due(position)) return twin;
  const std::optional<bool> do_match = test_.moves_match(position);
  if (!do_match) return {};
  if (*do_match) return twin;
  if (on_doubt_) on_doubt_(position, test_);
  test_.refuse_unmatched(position);
}

void MatchedTwins::prove(WordRow position) {
  met_.id_of(position);
  for (; matched_ < met_.size(); ++matched_) {
    if (steps_spent_ > tuning::kWithoutSymmetry) return void(stage_ = Stage::sampling);
    const std::uint64_t before = budget_.steps();
    const std::optional<bool> do_match =
        test_.moves_match(met_[matched_], [&](WordRow next) { met_.id_of(next); });
    steps_spent_ += budget_.steps() - before;
    if (do_match == true) continue;
    if (do_match && on_doubt_) on_doubt_(met_[matched_], test_);
    return void(stage_ = Stage::given_up);
  }
  proved_ = matched_;
}

}  // namespace nimber
