// A law that is periodic falls into lines, each of which has a formula in one number.
#include "laws/fitters.hpp"
#include "laws/formula_parts.hpp"
#include "laws/proof/guess.hpp"
#include "laws/proof/statement.hpp"

namespace nimber::automata {
namespace {

constexpr std::size_t kMostLines = 64;

/// The cells of a line from 0 on, as a census has them.
using Line = std::vector<std::int64_t>;

/// Empty unless the cells show their period twice. Gaps count as wins.
std::optional<Law> law_of_line(const Line& cells, const Formula& along, Quantity subject, Budget& budget) {
  Line codes;
  for (const std::int64_t cell : cells)
    codes.push_back(subject == Quantity::value ? std::max<std::int64_t>(cell, 0)
                    : cell == 1                ? kMoverLoses
                                               : kMoverWins);
  const Period period = shortest_period(codes, subject == Quantity::value, budget);
  if (2 * (period.preperiod + period.length) > codes.size()) return std::nullopt;
  codes.resize(period.preperiod + period.length);
  return periodic_law(subject, along, period, continued(period, std::move(codes)), budget);
}

/// Lines are told apart by the values of some formulas, their keys.
class LineFormulas {
 public:
  LineFormulas(std::vector<Formula> keys, Formula along, Quantity subject, Budget& budget)
      : keys_(std::move(keys)), along_(std::move(along)), subject_(subject), budget_(budget) {}

  bool add(const Words& key, const Line& cells) {
    if (std::ranges::count(cells, Census::kGap) == std::ssize(cells)) return true;
    const std::optional<Law> law = law_of_line(cells, along_, subject_, budget_);
    const std::string text = law ? law->expression() : "";
    if (text.empty() || ++count_ > kMostLines) return false;
    const auto same = std::ranges::find(groups_, text, &Group::text);
    (same == groups_.end() ? groups_.emplace_back(Group{text, law->formula, {}}) : *same).keys.push_back(key);
    return true;
  }

  /// `covers_all` says that every position lies on a line that was added.
  [[nodiscard]] Law law(std::string text, bool covers_all) const {
    return {
        .kind = "automaton", .subject = subject_, .text = std::move(text), .formula = formula(covers_all)};
  }

 private:
  struct Group {
    std::string text;
    Formula formula;
    std::vector<Words> keys;
  };

  [[nodiscard]] Formula formula(bool covers_all) const {
    if (groups_.size() == 1 && covers_all) return groups_[0].formula;
    Formula whole;
    for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
      const Formula test = test_for(group->keys);
      const Formula& own = group->formula;
      if (subject_ == Quantity::value) {
        whole = whole ? Formula::of("{} if {} else {}", own, test, whole) : own;
      } else if (!own.is(0)) {
        whole = joined("or", std::array{own.is(1) ? test : Formula::of("{} and {}", test, own), whole});
      }
    }
    return whole ? whole : 0;
  }

  [[nodiscard]] Formula test_for(const std::vector<Words>& keys) const {
    const auto list_of = [](std::vector<Formula> items) {
      return items.size() == 1 ? items[0] : Formula({Formula::Node::Kind::list, "[", std::move(items)});
    };
    std::vector<Formula> choices;
    for (const Words& key : keys) choices.push_back(list_of({key.begin(), key.end()}));
    return Formula::of(keys.size() == 1 ? "{} == {}" : "{} in {}", list_of(keys_), list_of(choices));
  }

  std::vector<Formula> keys_;
  Formula along_;
  Quantity subject_;
  Budget& budget_;
  std::vector<Group> groups_;
  std::size_t count_ = 0;
};

/// Takes the lines along the longest axis. Each other axis must be short, or have a period itself.
std::optional<Law> along_axis(const Census& census, const Layout& layout, Budget& budget) {
  const Quantity subject = census.topic.subject;
  const std::optional<std::vector<Period>> periods = periods_of(census, budget);
  if (!periods) return std::nullopt;
  if (layout.axes() == 1)
    return law_of_line({census.cells.begin(), census.cells.end()}, Formula::parse(layout.axis_names[0]),
                       subject, budget);

  const auto along =
      static_cast<std::size_t>(std::ranges::max_element(census.extents) - census.extents.begin());
  std::vector<Formula> keys;
  std::vector<std::string> repeats;
  Words ends;
  for (std::size_t axis = 0; axis < layout.axes(); ++axis) {
    const auto [start, length, saltus] = (*periods)[axis];
    const std::string& name = layout.axis_names[axis];
    ends.push_back(axis == along           ? 1
                   : census.is_whole[axis] ? census.extents[axis]
                                           : static_cast<Word>(start + length));
    if (!census.is_whole[axis]) {
      repeats.push_back(tr("period {} in {}{}{}", length, name, start == 0 ? "" : tr(" from {} on", start),
                           saltus == 0 ? "" : tr(" (changing by {:+})", saltus)));
    }
    if (axis == along) continue;
    if (saltus != 0) return std::nullopt;
    keys.push_back(Formula::of(census.is_whole[axis] ? "{0}"
                               : start == 0          ? "{0} % {2}"
                               : length == 1         ? "min({0}, {1})"
                                                     : "min({0}, {1} + ({0} - {1}) % {2})",
                               Formula::parse(name), start, length));
  }
  LineFormulas lines(keys, Formula::parse(layout.axis_names[along]), subject, budget);
  Words point(layout.axes());
  do {
    Line cells;
    for (Words at = point; at[along] < census.extents[along]; ++at[along])
      cells.push_back(census.cells[census.index_of(at)]);
    // A line of a finite game ends, and may go on in any way.
    if (census.is_whole[along]) cells.resize(4 * cells.size());
    Words key = point;
    key.erase(key.begin() + static_cast<std::ptrdiff_t>(along));
    if (!lines.add(key, cells)) return std::nullopt;
  } while (next_point(point, ends));
  return lines.law(repeats.empty() ? tr("The game has few positions.")
                                   : tr("{} repeats with {}.", subject_words(subject),
                                        fmt::join(repeats, translated_in("between clauses", ", and "))),
                   true);
}

/// For losses that keep near the diagonal of a grid.
std::optional<Law> along_diagonal(const Census& census, const Layout& layout, Budget& budget) {
  if (layout.axes() != 2 || census.topic.is_value() || census.extents[0] != census.extents[1])
    return std::nullopt;
  std::map<Word, Line> diagonals;
  const Word length = census.side * 3 / 4;
  bool is_near = true;
  census.each_member([&](WordSpan point) {
    is_near = is_near && std::abs(point[0] - point[1]) < census.side - length;
    const Word along = std::min(point[0], point[1]);
    if (is_near && along < length)
      diagonals.try_emplace(point[0] - point[1], length).first->second[along] = 1;
  });
  if (!is_near) return std::nullopt;
  const Formula a = Formula::parse(layout.axis_names[0]);
  const Formula b = Formula::parse(layout.axis_names[1]);
  LineFormulas lines({Formula::of("{} - {}", a, b)}, Formula::of("min({}, {})", a, b), Quantity::winner,
                     budget);
  for (const auto& [difference, cells] : diagonals) {
    if (!lines.add({difference}, cells)) return std::nullopt;
  }
  return lines.law(tr("The losses lie on diagonals, along which they repeat."), false);
}

}  // namespace

std::optional<Law> periodic_law_of(const Proof& proof, Prover& prover) {
  constexpr std::size_t kEnoughCells = 1 << 15;
  Budget& budget = prover.budget;
  const Largest& largest = proof.rules->largest_positions;
  std::string tried;
  for (Word side = 8;; side *= 2) {
    Census census(proof.topic, side, largest, budget);
    fill_from_law(census, proof.law, *proof.rules);
    for (const auto fit : {along_axis, along_diagonal}) {
      std::optional<Law> law = fit(census, prover.layout, budget);
      const std::string text = law ? law->expression() : "";
      if (!text.empty() && text != std::exchange(tried, text) && is_proved(law->formula, proof.topic, prover))
        return law;
    }
    if (census.cells.size() >= kEnoughCells || std::ranges::count(census.is_whole, false) == 0)
      return std::nullopt;
  }
}

}  // namespace nimber::automata
