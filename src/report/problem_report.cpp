#include "report/report.hpp"

#include "report/json_writer.hpp"

namespace nimber {

void write_solution_json(const ExportedSolution& solution, Output& out) {
  JsonWriter json(out);
  json.open('{').key("method").string(solution.is_by_law ? "law" : "search").certainty(solution.is_proved);
  json.key("source").string(solution.source).notes(solution.notes).close('}');
}

void write_judged_json(std::string_view output, bool is_conjectured, const Notes& notes, Output& out) {
  JsonWriter(out).open('{').key("output").string(output).certainty(!is_conjectured).notes(notes).close('}');
}

}  // namespace nimber
