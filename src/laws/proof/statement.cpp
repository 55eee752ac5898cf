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

/// The states that are not dead, in breadth-first order.
using Drawing = std::vector<AutomatonFacts::State>;

/// Empty if the automaton has too many arrows.
Drawing drawing_of(const Automaton& law) {
  constexpr std::size_t kMostArrows = 50'000;
  Drawing drawing;
  std::map<StateId, std::size_t> numbers{{0, 0}};
  std::size_t count = 0;
  for (std::vector<StateId> states{0}; drawing.size() < states.size();) {
    const StateId state = states[drawing.size()];
    drawing.push_back({law.accepts(state), {}});
    law.each_edge(state, [&](const Column& column, StateId to) {
      if (numbers.try_emplace(to, states.size()).second) states.push_back(to);
      if (++count <= kMostArrows)
        drawing.back().arrows[numbers[to]].push_back(column_text(column, law.radix()));
    });
    if (count > kMostArrows) return {};
  }
  return drawing;
}

/// A line for each state, such as "(2)  --00|11--> 0  --01--> 3". An accepting state has double brackets.
std::string drawing_text(const Drawing& drawing) {
  const std::size_t width = std::to_string(drawing.size() - 1).size() + 4;
  return join_items(drawing.size(), "\n", Detail::full, [&](std::size_t state) {
    const std::string name = fmt::format(fmt::runtime(drawing[state].accepts ? "(({}))" : "({})"), state);
    std::string line = fmt::format("{:^{}}", name, width);
    for (const auto& [to, columns] : drawing[state].arrows)
      line += fmt::format("  --{}--> {}", fmt::join(columns, "|"), to);
    return line.erase(line.find_last_not_of(' ') + 1);
  });
}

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

Regex or_else(const std::optional<Regex>& all, const Regex& one) {
  if (!all) return one;
  if (!all->text.empty() && !one.text.empty()) return {all->text + " | " + one.text, Regex::Form::choice};
  return {(one.text.empty() ? *all : one).as(Regex::Form::unit) + "?", Regex::Form::row};
}

/// Matches the members other than 0, without leading zeros. Found by state elimination, the last state first.
std::optional<std::string> regex_of(const Drawing& drawing, const std::string& zero) {
  constexpr std::size_t kMostStates = 8;
  constexpr std::size_t kLongest = 90;
  const std::size_t size = drawing.size();
  if (size == 0 || size > kMostStates) return std::nullopt;
  const std::size_t first = size;
  const std::size_t last = size + 1;
  std::vector ways(size + 2, std::vector<std::optional<Regex>>(size + 2));
  for (std::size_t state = 0; state < size; ++state) {
    if (drawing[state].accepts) ways[state][last] = Regex{};
    for (const auto& [to, columns] : drawing[state].arrows) {
      for (const std::string& column : columns) {
        ways[state][to] = or_else(ways[state][to], {column});
        if (state == 0 && column != zero) ways[first][to] = or_else(ways[first][to], {column});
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
          ways[from][to] =
              or_else(ways[from][to], followed(followed(*ways[from][gone], loop), *ways[gone][to]));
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

}  // namespace

void mark_proved(Evidence& evidence, const Proof& proof) {
  constexpr std::size_t kMostStatesDrawn = 24;
  evidence.theorem = translated("an automaton");
  evidence.survey.clear();
  const Numeration numeration = proof.rules->numeration;
  std::size_t states = 0;
  for (StateId state = 0; std::cmp_less(state, proof.law.size()); ++state)
    states += proof.law.is_dead(state) ? 0 : 1;
  evidence.automaton = {.base = numeration.name(),
                        .base_in_words = numeration.in_words(),
                        .states = std::max<std::size_t>(states, 1),
                        .drawing = proof.law.size() <= kMostStatesDrawn ? drawing_of(proof.law) : Drawing(),
                        .tracks = track_names(proof)};
  evidence.measures.clear();
  for (const Measure& measure : proof.ending) evidence.measures.push_back(measure.text(proof.rules->layout));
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
  const Drawing drawing = drawing_of(proof.law);
  const std::string zero = column_text(Column(names.size()), proof.law.radix());

  Law law{.kind = "automaton", .subject = proof.topic.subject};
  if (drawing.size() == 1 && drawing[0].accepts) {
    law.text = holds_when(is_lone ? tr("each digit is one of these:") : tr("each column is one of these:"));
    law.summary = fmt::format("{}", fmt::join(drawing[0].arrows.at(0), " "));
  } else if (const std::optional<std::string> regex = regex_of(drawing, zero)) {
    law.text = holds_when(drawing[0].accepts
                              ? (is_lone ? tr("it is 0, or the digits match this:")
                                         : tr("all are 0, or the columns match this:"))
                              : (is_lone ? tr("the digits match this:") : tr("the columns match this:")));
    law.summary = *regex;
  } else if (drawing.empty()) {
    law.text = holds_when(tr("an automaton accepts them, which is too large to draw."));
  } else {
    law.text = holds_when(tr("the arrows lead from 0 to a state in double brackets:"));
    law.summary = drawing_text(drawing);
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
