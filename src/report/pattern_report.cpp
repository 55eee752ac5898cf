#include "report/report.hpp"

#include <absl/strings/str_split.h>

#include <set>

#include "language/built_ins/call.hpp"
#include "model/field_notation.hpp"
#include "report/position_fields.hpp"
#include "report/prose.hpp"
#include "solver/laws/claim_terms.hpp"

namespace nimber {
namespace {

/// Indents a formula. It breaks lines only inside lists of numbers, so the text still pastes as code.
std::string wrapped(std::string_view formula) {
  constexpr std::size_t kWidth = 96;
  std::string text = "      ";
  while (formula.size() > kWidth) {
    std::size_t comma = formula.rfind(", ", kWidth);
    while (comma != std::string_view::npos && comma > 0 &&
           !(is_digit(formula[comma - 1]) && (is_digit(formula[comma + 2]) || formula[comma + 2] == '-')))
      comma = formula.rfind(", ", comma - 1);
    if (comma == std::string_view::npos) break;
    text += fmt::format("{}\n       ", formula.substr(0, comma + 1));
    formula.remove_prefix(comma + 2);
  }
  return text += formula;
}

/// What proves the law, and why play ends. `range` may be empty.
void write_proof(const Evidence& evidence, const std::string& indent, std::string_view range, Output& out) {
  if (evidence.automaton) {
    out.line(indent + tr("Proved by an automaton of {}, in {}.",
                         counted(evidence.automaton->states, "{} state", "{} states"),
                         evidence.automaton->base_in_words));
  } else if (!evidence.condition.empty()) {
    out.line(indent + tr("Proved by {}, wherever {}.", evidence.theorem, evidence.condition));
  } else {
    out.line(indent + (range.empty() || evidence.induction
                           ? tr("Proved by {}.", evidence.theorem)
                           : tr("Proved by {}, on {}.", evidence.theorem, range)));
  }
  if (!evidence.measures.empty() && (evidence.steps.empty() || !evidence.induction))
    out.line(indent + tr("Play ends, since each move lowers {}.",
                         fmt::join(evidence.measures, translated(", or keeps that and lowers "))));
  for (const std::string& line : evidence.steps) out.line(indent + line);
}

void write_periods(const ParameterPeriods& periods, Output& out) {
  const std::string subject = std::string(plural_noun_of(periods.subject));
  if (!periods.cases.empty())
    out.line(tr("  These periods of the {} fit all parameters up to {}, and are not proved:", subject,
                periods.checked_to));
  for (const auto& [where, length] : periods.cases)
    out.line("      " + (where ? tr("{}, where {}", length.text(), where.text()) : length.text()));
  if (!periods.table.empty())
    out.line(tr("  For other values, the tables of the {} show these periods:", subject));
  for (const auto& [values, period] : periods.table) {
    const std::string place =
        place_in_words(Numbers(values.begin(), values.end()),
                       {periods.names, {}, std::vector(values.size(), FieldKind::number)});
    out.line("      " + (period.preperiod == 0
                             ? tr("{}: period {}", place, period.length)
                             : tr("{}: period {}, from heap {} on", place, period.length, period.preperiod)));
  }
}

void write_periods_json(const ParameterPeriods& periods, JsonWriter& json) {
  json.key("periods")
      .open('{')
      .key("of")
      .string(name_of(periods.subject))
      .key("checked_to")
      .number(periods.checked_to);
  json.key("cases").open('[');
  for (const auto& [where, length] : periods.cases) {
    json.open('{').key("period").string(length.text());
    if (where) json.key("where").string(where.text());
    json.close('}');
  }
  json.close(']').key("table").open('[');
  for (const auto& [values, period] : periods.table) {
    json.open('{').key("params").open('{');
    for (std::size_t i = 0; i < values.size(); ++i) json.key(periods.names[i]).number(values[i]);
    json.close('}').key("period").number(period.length).key("preperiod").number(period.preperiod).close('}');
  }
  json.close(']').close('}');
}

void write_proof_json(const Evidence& evidence, JsonWriter& json) {
  json.list_if_any("measures", evidence.measures);
  if (!evidence.condition.empty()) json.key("condition").string(evidence.condition);
  if (!evidence.steps.empty())
    json.key("explanation").string(fmt::to_string(fmt::join(evidence.steps, "\n")));
}

void write_formula(const Law& law, Output& out) {
  constexpr std::size_t kLongestShown = 300;
  constexpr std::size_t kLargestDrawing = 1500;
  const auto stated = [&](const std::string& formula) {
    return law.subject == Quantity::winner ? tr("the mover loses when {}", formula)
                                           : fmt::format("{} = {}", noun_of(law.subject), formula);
  };
  const std::string statement = law.statement();
  const std::string expression = law.expression().empty() ? "" : law.formula.last_line();
  for (const std::string& line : law.definitions()) out.line(wrapped(line));
  if (law.draws && law.is_synthesised) out.line(wrapped(tr("it is a draw when {}", law.draws.last_line())));
  if (law.kind == "automaton" && law.summary == statement) {
    const std::vector<std::string> lines = absl::StrSplit(statement, '\n', absl::SkipEmpty());
    const bool is_shown = statement.size() <= kLargestDrawing;
    for (std::size_t i = 0; is_shown && i < lines.size(); ++i) out.line("      " + lines[i]);
    if (!is_shown) out.line(tr("      (the drawing is large, and {} has it)", control("--json")));
  } else if (law.subject == Quantity::winner && (statement == "0" || statement == "1")) {
    out.line(wrapped(statement == "0" ? tr("the mover never loses") : tr("the mover loses everywhere")));
  } else {
    out.line(wrapped(!law.has_equations || law.summary.empty() ? stated(statement)
                     : law.subject == Quantity::winner         ? tr("with 1 for a loss: {}", statement)
                                                               : statement));
  }
  if (!expression.empty() && expression != statement && expression.size() <= kLongestShown)
    out.line(wrapped(tr("in all: {}", stated(expression))));
  if (law.where) out.line(wrapped(tr("but only where {}", law.where.text())));
}

/// A long list is cut off after a few lines.
void write_items(std::string_view title, const std::vector<std::string>& items, Output& out) {
  constexpr std::size_t kWidth = 100;
  constexpr std::size_t kMostLines = 8;
  std::string line = "      " + tr("{}:", title);
  for (std::size_t i = 0, lines = 1; i < items.size(); ++i) {
    if (columns_of(line) + columns_of(items[i]) > kWidth) out.line(std::exchange(line, "       ")), ++lines;
    if (lines > kMostLines)
      return out.line(line + tr(" ... and {} more, which {} has", items.size() - i, control("--json")));
    line += fmt::format(" {}{}", printable(items[i]), i + 1 < items.size() ? "," : "");
  }
  if (!items.empty()) out.line(line);
}

void write_quotient(const QuotientFacts& facts, Output& out) {
  std::vector<std::string> letters;
  for (const auto& [letter, part] : facts.generators) letters.push_back(fmt::format("{} = {}", letter, part));
  std::vector<std::string> orders;
  for (const auto& [heap, order] : facts.growth) orders.push_back(tr("{} at heap {}", order, heap));
  write_items(translated_in("of a quotient", "letters"), letters, out);
  write_items(translated_in("of a quotient", "relations"), facts.relations, out);
  write_items(tr("heaps from 0"), facts.heaps, out);
  write_items(tr("the mover loses when the product is one of"), facts.losing, out);
  write_items(translated_in("of a quotient", "orders"), orders, out);
}

void write_quotient_json(const QuotientFacts& facts, JsonWriter& json) {
  json.key("generators").open('{');
  for (const auto& [letter, part] : facts.generators) json.key(letter).string(part);
  json.close('}').list_if_any("relations", facts.relations);
  json.list_if_any("losing", facts.losing).list_if_any("heaps", facts.heaps);
  if (facts.growth.empty()) return;
  json.key("orders").open('{');
  for (const auto& [heap, order] : facts.growth) json.key(std::to_string(heap)).number(order);
  json.close('}');
}

/// Empty unless a rule file has a law that is left unproved.
std::string why_unproved(const Patterns& patterns) {
  if (patterns.unproved.empty()) return "";
  const auto has_proof = [&](bool of_winners) {
    return std::ranges::any_of(patterns.laws, [&](const Law& law) {
      return law.is_proved() && !law.quotient && (!of_winners || law.subject == Quantity::winner);
    });
  };
  return has_proof(true)    ? tr("the values are not proved, as {}", patterns.unproved)
         : has_proof(false) ? tr("the other law is not proved, as {}", patterns.unproved)
                            : tr("nothing is proved, as {}", patterns.unproved);
}

void write_automaton_json(const AutomatonFacts& facts, JsonWriter& json) {
  json.key("base");
  std::ranges::all_of(facts.base, is_digit) ? json.number(std::stoi(facts.base)) : json.string(facts.base);
  json.key("states").number(facts.states);
}

void write_datum_json(Datum value, Type type, JsonWriter& json) {
  if (type == Type::number) return void(json.number_or_digits(value.number));
  if (type == Type::string) return void(json.string(text_of(value.list)));
  const ListView items(value.list, type);
  json.open('[');
  for (std::size_t i = 0; i < items.size(); ++i)
    write_datum_json({type == Type::list ? items[i][0] : 0, items[i]}, item_of(type), json);
  json.close(']');
}

void write_terms_json(const ClaimTerms& terms, JsonWriter& json) {
  json.key("for_all").strings(terms.for_all).key("params").open('{');
  for (const RuleParameter* parameter : terms.fixed)
    write_datum_json({parameter->node->value, parameter->node->items}, parameter->node->type,
                     json.key(parameter->name));
  json.close('}');
  write_mover(terms.mover, json);
}

/// The subjects for which a law was sought in vain: the game's own quantity, the winner, or both.
std::vector<Quantity> subjects_without_law(const Patterns& patterns) {
  const bool was_sought =
      patterns.checked_to > 0 || !patterns.surveyed.empty() ||
      std::ranges::none_of(patterns.laws, [](const Law& law) { return law.evidence.automaton.has_value(); });
  std::vector<Quantity> subjects;
  for (const Quantity subject : std::set{patterns.subject, Quantity::winner}) {
    if (was_sought && patterns.doubt.empty() && !patterns.has_law(subject) &&
        !patterns.has_law(patterns.subject))
      subjects.push_back(subject);
  }
  return subjects;
}

void write_groups(const Losses& losses, const Losses::Groups& groups, Output& out) {
  constexpr std::size_t kWidth = 100;
  constexpr std::size_t kMostLines = 5;
  const bool has_lists = !are_all_numbers(losses.variables.kinds);
  for (const auto& [key, points] : groups) {
    std::string line = has_lists ? tr("    length {}:", key) : "  ";
    const std::size_t indent = columns_of(line);
    std::size_t lines = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      std::vector<Words> own = fields_in(points[i], losses.variables.kinds);
      std::vector<FieldKind> kinds = losses.variables.kinds;
      for (auto constant = losses.constants.rbegin(); constant != losses.constants.rend(); ++constant) {
        own.erase(own.begin() + static_cast<std::ptrdiff_t>(constant->first));
        kinds.erase(kinds.begin() + static_cast<std::ptrdiff_t>(constant->first));
      }
      const Words shown = joined_fields(own, kinds);
      const std::string fields =
          printable(write_fields(Numbers(shown.begin(), shown.end()), kinds, Detail::brief));
      const bool is_full = columns_of(line) + columns_of(fields) > kWidth;
      if (is_full && ++lines == kMostLines) {
        line += tr("  ... ({} more)", points.size() - i);
        break;
      }
      if (is_full) out.line(std::exchange(line, std::string(indent, ' ')));
      line += kinds.size() > 1 ? fmt::format("  ({})", fields) : "  " + fields;
    }
    out.line(line);
  }
}

void write_losses(const Losses& losses, Output& out) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < losses.variables.kinds.size(); ++i) {
    const std::string& name = losses.variables.coordinates[i];
    const auto constant = losses.constants.find(i);
    if (constant == losses.constants.end()) {
      names.push_back(name);
    } else {
      const Numbers value(constant->second.begin(), constant->second.end());
      out.line(tr("  {} is always {} here, so it is left out.", name,
                  printable(write_fields(value, {&losses.variables.kinds[i], 1}, Detail::brief))));
    }
  }
  if (losses.ignores_order)
    out.line(tr("  The order does not seem to matter, so only ascending ones are shown."));
  if (losses.ignores_zeros) out.line(tr("  Zeros do not seem to matter, so they are left out."));
  out.line(losses.lost.empty()
               ? tr("  Of all {}, the mover loses none.", losses.range)
               : tr("  Of all {}, the mover loses these ({}):", losses.range, fmt::join(names, ", ")));
  write_groups(losses, losses.lost, out);
  if (!losses.drawn.empty()) out.line(tr("  These are draws ({}):", fmt::join(names, ", ")));
  write_groups(losses, losses.drawn, out);
}

void write_parts(std::span<const Law> parts, Output& out) {
  if (!parts.empty()) out.line(tr("  This much fits, and is not proved:"));
  for (const Law& part : parts) {
    for (const std::string& line : part.definitions()) out.line(wrapped(line));
    const std::string where = part.where.last_line();
    const std::string formula = part.formula.last_line();
    out.line(wrapped(part.draws ? tr("it is a draw when {}", where)
                     : part.subject != Quantity::winner
                         ? tr("{}, where {}", fmt::format("{} = {}", noun_of(part.subject), formula), where)
                     : part.formula.is(0) ? tr("the mover wins whenever {}", where)
                     : part.formula.is(1)
                         ? tr("the mover loses whenever {}", where)
                         : tr("{}, where {}", tr("the mover loses when {}", formula), where)));
  }
}

/// Its object is left open.
void write_law_json(const Law& law, const Domain& domain, JsonWriter& json) {
  json.open('{').key("kind").string(law.kind).key("of").string(name_of(law.subject));
  json.key("status").string(law.is_proved() ? "proved" : "fits");
  write_terms_json({domain, law}, json);
  for (const auto& [name, number] : law.facts) json.key(name).number(number);
  if (law.evidence.automaton) write_automaton_json(*law.evidence.automaton, json);
  write_proof_json(law.evidence, json);
  if (law.quotient) write_quotient_json(*law.quotient, json);
  json.key("checked_to").number(law.evidence.checked_to);
  json.key("text").string(law.text).key("formula").string(law.statement());
  json.list_if_any("definitions", law.definitions());
  json.key("expression");
  law.expression().empty() ? json.null() : json.string(law.expression());
  if (!law.draws.text().empty()) json.key("draws").string(law.draws.last_line());
  if (law.is_proved()) json.key("theorem").string(law.evidence.theorem);
  if (law.where) json.key("where").string(law.where.last_line());
  if (!law.evidence.survey.empty()) json.key("evidence").string(law.evidence.survey);
}

void write_places_json(std::string_view key, const Losses::Groups& groups, const Vocabulary& variables,
                       JsonWriter& json) {
  json.key(key).open('[');
  for (const auto& [group, points] : groups) {
    for (const Words& point : points) write_place(point, variables, json);
  }
  json.close(']');
}

void write_text(const Patterns& patterns, Output& out) {
  out.line(printable(patterns.domain.name(Detail::brief)));
  for (const Law* law : laws_to_show(patterns)) write_law(*law, patterns.domain, out);
  write_remarks(patterns, out);
}

void write_json(const Patterns& patterns, Notes notes, Output& out) {
  if (!patterns.doubt.empty()) notes.push_back(tr("a law that fits is withheld: {}", patterns.doubt));
  if (patterns.cut_short && !subjects_without_law(patterns).empty())
    notes.push_back(tr("the time ran out before a law was found"));
  if (patterns.cut_short) notes.push_back(*patterns.cut_short);
  out << written_by([&](Output& whole) {
    JsonWriter json(whole);
    json.open('{').key("game").string(patterns.domain.name(Detail::full));
    json.key("checked_to").number(patterns.checked_to).key("patterns").open('[');
    for (const Law& law : patterns.laws) write_law_json(law, patterns.domain, json), json.close('}');
    json.close(']');
    if (!patterns.doubted.empty()) {
      json.key("doubted").open('[');
      for (const auto& [law, reason] : patterns.doubted)
        write_law_json(law, patterns.domain, json), json.key("doubt").string(reason).close('}');
      json.close(']');
    }
    if (!patterns.parts.empty() && patterns.laws.empty()) {
      json.key("parts").open('[');
      for (const Law& part : patterns.parts) write_law_json(part, patterns.domain, json), json.close('}');
      json.close(']');
    }
    if (const std::optional<Losses>& losses = patterns.losses; losses && patterns.laws.empty()) {
      write_places_json("losing", losses->lost, losses->variables, json);
      if (!losses->drawn.empty()) write_places_json("drawn", losses->drawn, losses->variables, json);
    }
    if (patterns.periods) write_periods_json(*patterns.periods, json);
    if (!patterns.unproved.empty()) json.key("unproved").string(why_unproved(patterns));
    if (patterns.cut_short) json.key("cut_short").boolean(true);
    json.notes(notes).close('}');
  });
}

void write_text(const Trial& trial, Output& out) {
  const std::string terms = ClaimTerms(trial.domain, trial.for_all).in_words();
  const auto with_terms = [&](const std::string& text) {
    return terms.empty() ? text : tr("{}, with {}", text, terms);
  };
  if (!trial.counterexample) {
    const std::string range = with_terms(range_text(trial.domain, trial.checked_to, trial.surveyed));
    out.line(trial.proof ? tr("The formula holds for {}.", with_terms(tr("all positions")))
             : trial.unproved.empty()
                 ? tr("The formula fits {}. It is not proved.", range)
                 : tr("The formula fits {}. It is not proved, as {}.", range, printable(trial.unproved)));
    if (trial.proof) write_proof(*trial.proof, "", "", out);
    for (const std::string& values : trial.also_fits)
      out.line(tr("It also fits small positions with {}, which is not proved.", values));
    if (trial.cut_short) out.line(as_sentence(*trial.cut_short));
    return;
  }
  const auto& [position, expected, got] = *trial.counterexample;
  const std::string flaw =
      trial.subject == Quantity::winner ? (expected == 1 ? tr("the mover loses, but it is false")
                                                         : tr("the mover does not lose, but it is true"))
      : got ? tr("the {} is {}, but it gives {}", noun_of(trial.subject), expected, got->to_string())
            : tr("the {} is {}, but it gives a negative number", noun_of(trial.subject), expected);
  out.line(tr("The formula fails at {}: {}.", with_terms(place_in_words(position, trial.variables)), flaw));
  if (!trial.changed_parameter.empty())
    out.line(tr("To try just one value of {}, give it with {}.", trial.changed_parameter, control("--set")));
}

void write_json(const Trial& trial, Notes notes, Output& out) {
  if (trial.cut_short) notes.push_back(*trial.cut_short);
  out << written_by([&](Output& whole) {
    JsonWriter json(whole);
    json.open('{').key("game").string(trial.domain.name(Detail::full));
    json.key("passed").boolean(!trial.counterexample);
    write_terms_json({trial.domain, trial.for_all}, json);
    if (const auto& wrong = trial.counterexample) {
      write_large_place(wrong->position, trial.variables, json.key("counterexample"));
      json.key("expected").number_or_digits(wrong->expected).key("got");
      wrong->got ? json.number_or_digits(*wrong->got) : json.null();
    } else {
      json.key("status").string(trial.proof ? "proved" : "fits");
      json.key("checked_to").number(trial.checked_to);
      if (trial.proof && trial.proof->induction) write_proof_json(*trial.proof, json);
      if (!trial.proof && !trial.unproved.empty()) json.key("unproved").string(trial.unproved);
    }
    if (trial.cut_short) json.key("cut_short").boolean(true);
    json.notes(notes).close('}');
  });
}

}  // namespace

std::vector<const Law*> laws_to_show(const Patterns& patterns) {
  std::vector<const Law*> shown;
  constexpr std::size_t kShortFormula = 60;
  std::set<Quantity> proved;
  std::set<Quantity> has_formula;
  for (const Law& law : patterns.laws) {
    // An automaton is redundant after a proved law of the same subject. Any other law is redundant after a
    // short proved formula, unless it was sought as a program.
    const bool is_redundant = law.kind == "automaton"
                                  ? proved.contains(law.subject)
                                  : has_formula.contains(law.subject) && !law.is_synthesised;
    if (!is_redundant || law.quotient) shown.push_back(&law);
    if (law.evidence.automaton) proved.insert(law.subject);
    if (law.evidence.automaton && law.statement() == law.expression() &&
        law.statement().size() <= kShortFormula)
      has_formula.insert(law.subject);
  }
  return shown;
}

void write_law(const Law& law, const Domain& domain, Output& out) {
  out.line("  " + law.text);
  law.quotient ? write_quotient(*law.quotient, out) : write_formula(law, out);
  if (!law.is_proved()) {
    out.line(tr("    This fits {}. It is not proved.",
                range_text(domain, law.evidence.checked_to, law.evidence.survey)));
  } else {
    write_proof(law.evidence, "    ",
                law.evidence.checked_to == 0 ? "" : range_text(domain, law.evidence.checked_to), out);
  }
  if (const std::string terms = ClaimTerms(domain, law).in_words(); !terms.empty())
    out.line("    " + tr("This is only for {}.", terms));
}

void write_remarks(const Patterns& patterns, Output& out) {
  for (const auto& [law, reason] : patterns.doubted) {
    out.line(tr("  This fits {}, but is in doubt, since {}. No command will use it.",
                range_text(patterns.domain, law.evidence.checked_to, law.evidence.survey), reason));
    write_formula(law, out);
  }
  if (!patterns.doubt.empty() && patterns.doubted.empty())
    out.line(tr("  A law that fits is withheld: {}.", patterns.doubt));
  for (const Quantity subject : subjects_without_law(patterns)) {
    std::string range = range_text(patterns.domain, patterns.checked_to, patterns.surveyed);
    if (const std::optional<Side> mover = mover_of(patterns.domain))
      range = tr("{}, with {}", range, as_mover(*mover));
    out.line(patterns.cut_short ? tr("  The time ran out. No law had been found for the {}, for {}.",
                                     plural_noun_of(subject), range)
                                : tr("  No law fits the {}, for {}.", plural_noun_of(subject), range));
  }
  if (const std::string why = why_unproved(patterns); !why.empty())
    out.line("  " + as_sentence(printable(why)));
  if (patterns.periods) write_periods(*patterns.periods, out);
  if (patterns.cut_short) out.line("  " + as_sentence(*patterns.cut_short));
  if (patterns.laws.empty()) write_parts(patterns.parts, out);
  if (patterns.losses && patterns.laws.empty() && patterns.doubt.empty()) write_losses(*patterns.losses, out);
}

void write_finding(const Finding& finding, Output& out) {
  std::visit([&](const auto& found) { write_text(found, out); }, finding);
}

void write_finding_json(const Finding& finding, const Notes& notes, Output& out) {
  std::visit([&](const auto& found) { write_json(found, notes, out); }, finding);
}

}  // namespace nimber
