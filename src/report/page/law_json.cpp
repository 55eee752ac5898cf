#include "report/page/page_json.hpp"

#include "report/json_writer.hpp"

namespace nimber {
namespace {

void write_drawing(const AutomatonFacts& automaton, JsonWriter& json) {
  json.open('{').key("base").string(automaton.base_in_words).list_if_any("tracks", automaton.tracks);
  json.key("states").open('[');
  for (const auto& [accepts, arrows] : automaton.drawing) {
    json.open('{').key("accepts").boolean(accepts).key("arrows").open('{');
    for (const auto& [to, columns] : arrows) json.list_if_any(std::to_string(to), columns);
    json.close('}').close('}');
  }
  json.close(']').close('}');
}

void write_shown_law(std::string_view status, std::string_view text, const Law* law, JsonWriter& json) {
  json.open('{').key("status").string(status).key("text").string(text);
  if (law != nullptr)
    json.key("of").string(name_of(law->subject)).key("expression").string(law->expression());
  if (law != nullptr && law->evidence.automaton && !law->evidence.automaton->drawing.empty())
    write_drawing(*law->evidence.automaton, json.key("automaton"));
  json.close('}');
}

}  // namespace

void write_shown_laws_json(const Finding& finding, const Notes& notes, Output& out) {
  JsonWriter json(out);
  json.open('{').notes(notes).key("laws").open('[');
  const Patterns* patterns = std::get_if<Patterns>(&finding);
  if (const Trial* trial = std::get_if<Trial>(&finding)) {
    write_shown_law(trial->counterexample ? "fails"
                    : trial->proof        ? "proved"
                                          : "fits",
                    written_by([&](Output& text) { write_finding(finding, text); }), nullptr, json);
  } else {
    for (const Law* law : laws_to_show(*patterns))
      write_shown_law(law->is_proved() ? "proved" : "fits",
                      written_by([&](Output& text) { write_law(*law, patterns->domain, text); }), law, json);
  }
  json.close(']').key("remarks");
  json.string(patterns == nullptr ? "" : written_by([&](Output& text) { write_remarks(*patterns, text); }));
  json.close('}');
}

}  // namespace nimber
