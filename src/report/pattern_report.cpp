#include "report/pattern_report.hpp"

#include <set>

#include "report/position_fields.hpp"

namespace nimber {
namespace {

std::string range_text(const Game& game, std::size_t checked_to) {
  const Vocabulary& names = game.notation->vocabulary;
  const std::string_view gaps = game.traits().has_gaps ? ", where the position exists" : "";
  if (!game.notation->has_lists())
    return fmt::format("{} from 0 to {}{}", fmt::join(names.coordinates, ", "), checked_to, gaps);
  return fmt::format("all lengths {}up to {}{}",
                     std::ranges::all_of(names.kinds, is_text) ? "" : "and numbers ", checked_to, gaps);
}

/// Indented, and broken in lists of numbers. Those stand inside brackets, so the text still pastes as code.
std::string wrapped(std::string_view formula) {
  constexpr std::size_t kWidth = 96;
  std::string text = "      ";
  while (formula.size() > kWidth) {
    std::size_t comma = formula.rfind(", ", kWidth);
    while (comma != std::string_view::npos && comma > 0 && !is_digit(formula[comma - 1]))
      comma = formula.rfind(", ", comma - 1);
    if (comma == std::string_view::npos) break;
    text += fmt::format("{}\n       ", formula.substr(0, comma + 1));
    formula.remove_prefix(comma + 2);
  }
  return text += formula;
}

void write_law(const Law& law, const Game& game, Output& out) {
  out.line("  " + law.text);
  constexpr std::size_t kLongestShown = 300;
  const std::string lead =
      law.subject == Quantity::winner ? "the mover loses when " : fmt::format("{} = ", name_of(law.subject));
  const bool has_equations = law.formula.find(") = ") != std::string::npos && law.kind != "recurrence";
  if (law.subject == Quantity::winner && (law.formula == "0" || law.formula == "1")) {
    out.line(wrapped(law.formula == "0" ? "the mover never loses" : "the mover loses everywhere"));
  } else {
    out.line(wrapped((!has_equations                    ? lead
                      : law.subject == Quantity::winner ? "with 1 for a loss: "
                                                        : "") +
                     law.formula));
  }
  if (!law.expression.empty() && law.expression != law.formula && law.expression.size() <= kLongestShown)
    out.line(wrapped(fmt::format("in all: {}{}", lead, law.expression)));
  if (law.theorem.empty())
    return out.line(fmt::format("    This fits {}. It is not proved.", range_text(game, law.checked_to)));
  out.line(fmt::format("    Proved by {}{}.", law.theorem,
                       law.checked_to == 0 ? "" : ", on " + range_text(game, law.checked_to)));
}

void write_text(const Patterns& patterns, Output& out) {
  const Game& game = *patterns.game;
  out.line(printable(game.name(Detail::brief)));
  if (game.notation->axes() > 2 || game.notation->has_lists()) {
    out.line("  Laws are sought for one or two coordinates. --try-value and --try-losing test your own.");
    return out.line("  --at seeks them along a line through the game.");
  }
  for (const Law& law : patterns.laws) write_law(law, game, out);
  if (!patterns.idle_part.empty())
    return out.line(fmt::format("  A law that fits is withheld: {}.", patterns.idle_part));
  for (const Quantity subject : std::set{patterns.subject, Quantity::winner}) {
    const bool is_implied = subject == Quantity::winner && patterns.has_law(patterns.subject);
    if (patterns.has_law(subject) || is_implied) continue;
    out.line(fmt::format("  No law fits the {}s, for {}.", name_of(subject),
                         range_text(game, patterns.checked_to)));
  }
}

void write_json(const Patterns& patterns, Notes notes, Output& out) {
  if (!patterns.idle_part.empty()) notes.push_back("a law that fits is withheld: " + patterns.idle_part);
  out << written_by([&](Output& whole) {
    JsonWriter json(whole);
    json.open('{').key("game").string(patterns.game->name(Detail::full));
    json.key("checked_to").number(static_cast<std::int64_t>(patterns.checked_to)).key("patterns").open('[');
    for (const Law& law : patterns.laws) {
      json.open('{').key("kind").string(law.kind).key("of").string(name_of(law.subject));
      json.key("status").string(law.theorem.empty() ? "fits" : "proved");
      for (const auto& [name, number] : law.facts) json.key(name).number(number);
      json.key("checked_to").number(static_cast<std::int64_t>(law.checked_to));
      json.key("text").string(law.text).key("formula").string(law.formula);
      json.key("expression");
      law.expression.empty() ? json.null() : json.string(law.expression);
      if (!law.theorem.empty()) json.key("theorem").string(law.theorem);
      json.close('}');
    }
    json.close(']').notes(notes).close('}');
  });
}

void write_text(const Trial& trial, Output& out) {
  if (!trial.counterexample)
    return out.line(
        fmt::format("The formula fits {}. It is not proved.", range_text(*trial.game, trial.checked_to)));
  const auto& [position, expected, got] = *trial.counterexample;
  out << fmt::format("The formula fails at {}: ", place_in_words(position, *trial.game->notation));
  if (trial.subject != Quantity::winner)
    return out.line(fmt::format("the {} is {}, but it gives {}.", name_of(trial.subject), expected, got));
  out.line(expected == 1 ? "the mover loses, but it is false." : "the mover does not lose, but it is true.");
}

void write_json(const Trial& trial, const Notes& notes, Output& out) {
  out << written_by([&](Output& whole) {
    JsonWriter json(whole);
    json.open('{')
        .key("game")
        .string(trial.game->name(Detail::full))
        .key("passed")
        .boolean(!trial.counterexample);
    if (const auto& wrong = trial.counterexample) {
      write_place(wrong->position, *trial.game->notation, json.key("counterexample"));
      json.key("expected").number(wrong->expected).key("got").number(wrong->got);
    } else {
      json.key("checked_to").number(static_cast<std::int64_t>(trial.checked_to));
    }
    json.notes(notes).close('}');
  });
}

}  // namespace

void write_finding(const Finding& finding, Output& out) {
  std::visit([&](const auto& found) { write_text(found, out); }, finding);
}

void write_finding_json(const Finding& finding, const Notes& notes, Output& out) {
  std::visit([&](const auto& found) { write_json(found, notes, out); }, finding);
}

}  // namespace nimber
