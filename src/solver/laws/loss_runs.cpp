// The losses of many games come in runs of one length, with gaps of one length. If a second gap comes after
// every so many losses, it shifts the runs, and the period is a product. The k-th loss is then
//
//     first + k + (ratio - 1) * run * (k / run) + shift * (k / count).
#include "laws/formula_parts.hpp"
#include "laws/synthesis/fit.hpp"
#include "solver/laws/family.hpp"

namespace nimber {
namespace {

/// The span is the ratio times the count.
enum Trait : std::uint8_t { kFirst, kRun, kRatio, kSpan, kShift, kTraits };
using Runs = std::array<Word, kTraits>;

/// By the first gaps of each kind, after so many losses that may be out of step.
std::optional<Runs> runs_of(const Member& member, std::size_t skipped) {
  Words losses;
  for (Word heap = 0; std::cmp_less(heap, 3 * member.cells.size()); ++heap) {
    if (member.at(heap) == 1) losses.push_back(heap);
  }
  Word run = 0;
  Word usual = 0;
  for (std::size_t i = skipped + 1; i < losses.size(); ++i) {
    const auto k = static_cast<Word>(i - skipped);
    const Word gap = losses[i] - losses[i - 1] - 1;
    if (run == 0 && gap != 0) run = k, usual = gap;
    const Word shift = gap - (run != 0 && k % run == 0 ? usual : 0);
    if (shift != 0) return Runs{losses[skipped], run, 1 + usual / run, (1 + usual / run) * k, shift};
  }
  return std::nullopt;
}

/// The formula that is right for the most games. In a few, two gaps fall together and look like one.
Formula likeliest(Family& family, const std::vector<std::optional<Runs>>& runs, Trait trait) {
  Formula best;
  std::size_t most = 0;
  family.each_sum(false, [&](const Words& numbers, absl::FunctionRef<Formula()> formula) {
    std::size_t right = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) right += runs[i] && (*runs[i])[trait] == numbers[i] ? 1 : 0;
    if (right > most) most = right, best = formula();
  });
  return best;
}

Formula product(const Formula& a, const Formula& b) {
  return a.is(1) ? b : b.is(1) ? a : Formula::of("{} * {}", a, b);
}

/// A stretch lies between two shifts. Without the shifts before it, a heap has its phase in the plain runs.
/// The first formula is for shifts that cut no run, so that all stretches are alike.
std::array<Formula, 2> losing_formulas(const Formula& heap, const std::array<Formula, kTraits>& runs) {
  const auto& [first, run, ratio, span, shift] = runs;
  const Formula gaps = ratio.is(2) ? 1 : Formula::of("{} - 1", ratio);
  const Formula from_first = first.is(0) ? heap : Formula::of("{} - {}", heap, first);
  const Formula ahead = Formula::of("{} + {}", from_first, product(gaps, run));
  const Formula own_span = Formula::let("span__", span);
  const Formula stretch = Formula::let("stretch__", Formula::of("{} + {}", own_span, shift));
  const Formula phase = Formula::let("phase__", Formula::of("({} - {} * ({} / {})) % {}", from_first, shift,
                                                            ahead, stretch, product(ratio, run)));
  const Formula place =
      Formula::of("{} % {} + {}", ahead, stretch, product(gaps, Formula::of("{} - {}", phase, run)));
  const Formula rest = Formula::let("rest__", Formula::of("{} % ({} + {})", from_first, own_span, shift));
  return {Formula::of("{0} < {1} and {0} % {2} < {3}", rest, own_span, product(ratio, run), run),
          Formula::of("{} < {} and 0 <= {} < {}", phase, run, place, own_span)};
}

}  // namespace

Formula formula_of_runs(Family& family, const Family::Games& wanted, const Formula& heap) {
  Task task{{family.names, {}, std::vector(family.names.size(), FieldKind::number)}, Quantity::winner};
  task.variables.add_parameter(heap->word);
  const auto is_right = [&](const Formula& formula, const Member& member) {
    std::vector<Example> examples;
    for (Word own = 0; std::cmp_less(own, 2 * member.cells.size()); ++own)
      examples.emplace_back(Example{member.values, member.at(own)}).point.push_back(own);
    return misses_of(formula, task, examples, family.budget, 1).empty();
  };
  for (const std::size_t skipped : {0, 1}) {
    std::vector<std::optional<Runs>> runs;
    for (const Member& member : family.members)
      runs.push_back(wanted[runs.size()] ? runs_of(member, skipped) : std::nullopt);
    std::array<Formula, kTraits> traits;
    for (const Trait trait : {kFirst, kRun, kRatio, kSpan, kShift})
      traits[trait] = likeliest(family, runs, trait);
    for (const Formula& formula : losing_formulas(heap, traits)) {
      bool is_law = static_cast<bool>(formula);
      for (std::size_t i = 0; is_law && i < runs.size(); ++i)
        is_law = !wanted[i] || is_right(formula, family.members[i]);
      if (is_law) return formula;
    }
  }
  return {};
}

}  // namespace nimber
