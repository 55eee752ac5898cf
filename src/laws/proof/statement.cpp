#include "laws/proof/statement.hpp"

#include "laws/compiled_formula.hpp"
#include "laws/fitters.hpp"
#include "laws/proof/proved_cells.hpp"

namespace nimber::automata {
namespace {

using StateId = Automaton::StateId;

std::string column_text(const Column& column, int radix) {
  return fmt::format("{}", fmt::join(column, radix > 10 ? "," : ""));
}

/// The states that are not dead, in the order in which they are met, with the columns that lead on.
using Arrows = std::vector<std::map<std::size_t, std::vector<std::string>>>;

struct Picture {
  explicit Picture(const Automaton& law) {
    constexpr std::size_t kMostArrows = 50'000;
    std::map<StateId, std::size_t> numbers{{0, 0}};
    std::size_t count = 0;
    for (std::vector<StateId> states{0}; arrows.size() < states.size() && count <= kMostArrows;) {
      const StateId state = states[arrows.size()];
      accepts.push_back(law.accepts(state));
      arrows.emplace_back();
      law.each_edge(state, [&](const Column& column, StateId to) {
        if (numbers.try_emplace(to, states.size()).second) states.push_back(to);
        if (++count <= kMostArrows) arrows.back()[numbers[to]].push_back(column_text(column, law.radix()));
      });
    }
    if (count > kMostArrows) arrows.clear();
  }

  /// "(2) -- 00 11 -> 0, 01 -> 3", with an accepting state in double brackets.
  [[nodiscard]] std::string drawing() const {
    const std::size_t width = std::to_string(arrows.size() - 1).size() + 4;
    return join_items(arrows.size(), "\n", Detail::full, [&](std::size_t state) {
      std::string line =
          fmt::format("{:^{}}", fmt::format(fmt::runtime(accepts[state] ? "(({}))" : "({})"), state), width);
      for (const auto& [to, columns] : arrows[state])
        line += fmt::format("  --{}--> {}", fmt::join(columns, "|"), to);
      return line.erase(line.find_last_not_of(' ') + 1);
    });
  }

  Arrows arrows;
  std::vector<bool> accepts;
};

/// A regular expression, which knows when it needs brackets.
struct Regex {
  enum class Form : std::uint8_t { choice, row, unit };

  [[nodiscard]] std::string as(Form least) const { return form < least ? "(" + text + ")" : text; }

  std::string text;
  Form form = Form::unit;
};

Regex followed(const Regex& a, const Regex& b) {
  if (a.text.empty() || b.text.empty()) return a.text.empty() ? b : a;
  return {a.as(Regex::Form::row) + " " + b.as(Regex::Form::row), Regex::Form::row};
}

void add_choice(std::optional<Regex>& all, const Regex& one) {
  if (!all) return void(all = one);
  if (!all->text.empty() && !one.text.empty())
    return void(all = {all->text + " | " + one.text, Regex::Form::choice});
  all = {(one.text.empty() ? *all : one).as(Regex::Form::unit) + "?", Regex::Form::row};
}

/// Of the members other than 0, without leading zeros. States are taken out one at a time, the latest first.
std::optional<std::string> regex_of(const Picture& picture, const std::string& zero) {
  constexpr std::size_t kMostStates = 8;
  constexpr std::size_t kLongest = 90;
  const std::size_t size = picture.arrows.size();
  if (size == 0 || size > kMostStates) return std::nullopt;
  const std::size_t first = size;
  const std::size_t last = size + 1;
  std::vector ways(size + 2, std::vector<std::optional<Regex>>(size + 2));
  for (std::size_t state = 0; state < size; ++state) {
    if (picture.accepts[state]) ways[state][last] = Regex{};
    for (const auto& [to, columns] : picture.arrows[state]) {
      for (const std::string& column : columns) {
        add_choice(ways[state][to], {column});
        if (state == 0 && column != zero) add_choice(ways[first][to], {column});
      }
    }
  }
  for (std::size_t gone = size; gone-- > 0;) {
    const Regex loop =
        ways[gone][gone] ? Regex{ways[gone][gone]->as(Regex::Form::unit) + "*", Regex::Form::row} : Regex{};
    for (std::size_t from = 0; from <= first; ++from) {
      if (from >= gone && from != first) continue;
      for (std::size_t to = 0; to <= last && ways[from][gone]; ++to) {
        if ((to < gone || to == last) && ways[gone][to])
          add_choice(ways[from][to], followed(followed(*ways[from][gone], loop), *ways[gone][to]));
      }
    }
  }
  const std::optional<Regex>& whole = ways[first][last];
  return whole && whole->text.size() <= kLongest ? std::optional(whole->text) : std::nullopt;
}

std::vector<std::string> track_names(const Proof& proof) {
  std::vector<std::string> names = proof.rules->layout.axis_names;
  if (proof.topic.is_value()) names.push_back(tr("the value"));
  return names;
}

std::vector<AutomatonFacts::State> drawing_of(const Automaton& law) {
  constexpr std::size_t kMostStates = 24;
  if (law.size() > kMostStates) return {};
  Picture picture(law);
  std::vector<AutomatonFacts::State> states;
  for (std::size_t i = 0; i < picture.arrows.size(); ++i)
    states.push_back({picture.accepts[i], std::move(picture.arrows[i])});
  return states;
}

}  // namespace

void mark_proved(Evidence& evidence, const Proof& proof) {
  evidence.theorem = translated("an automaton");
  evidence.survey.clear();
  const Numeration numeration = proof.rules->numeration;
  std::size_t states = 0;
  for (StateId state = 0; std::cmp_less(state, proof.law.size()); ++state)
    states += proof.law.is_dead(state) ? 0 : 1;
  evidence.automaton = {numeration.name(),     numeration.in_words(), std::max<std::size_t>(states, 1), {},
                        drawing_of(proof.law), track_names(proof)};
  for (const Measure& measure : proof.ending)
    evidence.automaton->measures.push_back(measure.text(proof.rules->layout));
}

Law law_of(const Proof& proof) {
  const bool is_value = proof.topic.is_value();
  const std::vector<std::string> names = track_names(proof);
  const bool is_lone = names.size() == 1;
  const std::string base = proof.rules->numeration.in_words();
  const std::string written =
      is_lone ? tr("Write {} in {}.", names[0], base)
              : tr("Write {} in {}, one under another, and read the columns from the left.",
                   fmt::join(names, translated_in("between items", ", ")), base);
  const auto holds_when = [&](const std::string& condition) {
    return is_value ? tr("{} The value is right when {}", written, condition)
                    : tr("{} The mover loses when {}", written, condition);
  };
  const Picture picture(proof.law);
  const std::string zero = column_text(Column(names.size()), proof.law.radix());

  Law law{.kind = "automaton", .subject = proof.topic.subject};
  if (picture.arrows.size() == 1 && picture.accepts[0]) {
    law.text = holds_when(is_lone ? tr("each digit is one of these:") : tr("each column is one of these:"));
    law.summary = fmt::format("{}", fmt::join(picture.arrows[0].at(0), " "));
  } else if (const std::optional<std::string> regex = regex_of(picture, zero)) {
    law.text = holds_when(picture.accepts[0]
                              ? (is_lone ? tr("it is 0, or the digits match this:")
                                         : tr("all are 0, or the columns match this:"))
                              : (is_lone ? tr("the digits match this:") : tr("the columns match this:")));
    law.summary = *regex;
  } else if (picture.arrows.empty()) {
    law.text = holds_when(tr("an automaton accepts them, which is too large to draw."));
  } else {
    law.text = holds_when(tr("the arrows lead from 0 to a state in double brackets:"));
    law.summary = picture.drawing();
  }
  const auto value = [cells = std::make_shared<ProvedCells>(proof),
                      is_value](NumberSpan state) -> std::optional<Integer> {
    const std::optional<Numbers> point = cells->point_of(state);
    if (!point) return std::nullopt;
    return is_value ? cells->cell_at(*point) : cells->cell_at(*point) == kMoverLoses;
  };
  law.formula = Formula::call(value, {});
  if (!proof.rules->layout.has_lists())
    law.automaton = [set = DigitSet{proof.law, proof.rules->numeration}] { return set; };
  mark_proved(law.evidence, proof);
  return law;
}

const Proof* proof_for(const Claim& claim, Topic topic, Prover& prover) {
  if (const Proof* proof = prover.known_for(claim, topic)) return proof;
  if (const std::optional<Law> law = periodic_law_of(*prover.known(topic), prover))
    is_proved(law->formula, topic, prover, claim);
  return prover.known_for(claim, topic);
}

bool is_proved(const Formula& formula, Topic topic, Prover& prover, const Claim& beside) {
  bool is_true = false;
  limit_met_by([&] {
    is_true =
        !prover.test(compile_law(formula.text(), prover.layout.vocabulary, prover.budget), topic, beside);
  });
  return is_true;
}

}  // namespace nimber::automata
