#include "laws/fitters.hpp"

namespace nimber {
namespace {

std::vector<Law> fit_line(const Sample& sample) {
  std::optional<Law> period = fit_period(sample);
  std::optional<Law> recurrence = sample.subject == Quantity::winner ? fit_recurrence(sample) : std::nullopt;
  // Losses that thin out fast can leave the end of a table looking constant.
  if (period && !(recurrence && period->period.value_or(Period()).length == 1)) return {std::move(*period)};
  std::vector<Law> laws;
  if (recurrence) laws.push_back(std::move(*recurrence));
  std::optional<Law> residues = fit_residues(sample);
  std::optional<Law> digits = fit_digits(sample);
  if (residues && digits && residues->formula == digits->formula) {
    if (sample.subject != Quantity::winner) digits->preimages = residues->preimages;
    residues.reset();
  }
  if (residues) laws.push_back(std::move(*residues));
  if (digits) laws.push_back(std::move(*digits));
  return laws;
}

std::vector<Law> fit_grid(const Sample& sample) {
  // An empty heap or a strip of width 1 is often a case of its own.
  for (std::size_t least = 0; least <= 2; ++least) {
    for (const auto fit : {fit_grid_period, fit_reduction, fit_separable, fit_beatty_pairs, fit_ratio}) {
      sample.budget.poll();
      std::optional<Law> law = fit(sample, least);
      if (!law) continue;
      if (least == 0) return {std::move(*law)};
      law->text += fmt::format(" This holds where {} and {} are at least {}.", sample.names[0],
                               sample.names[1], least);
      law->facts.emplace_back("from", least);
      law->predict = [least, inside = std::move(law->predict)](NumberSpan at) {
        return std::min(at[0], at[1]) < least ? std::nullopt : inside(at);
      };
      return {std::move(*law)};
    }
  }
  return {};
}

}  // namespace

std::vector<Law> fit_laws(const Sample& sample) {
  // The fitters take differences and small multiples of cells in 64 bits.
  const auto is_huge = [](std::int64_t cell) { return std::abs(cell) >= std::int64_t{1} << 56; };
  if (sample.names.size() > 2 || sample.fitted() < 2 || std::ranges::any_of(sample.cells, is_huge)) return {};
  std::vector<Law> laws = sample.names.size() == 1 ? fit_line(sample) : fit_grid(sample);
  for (Law& law : laws) {
    law.subject = sample.subject;
    law.checked_to = sample.side - 1;
  }
  return laws;
}

}  // namespace nimber
