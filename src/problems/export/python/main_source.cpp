#include "problems/export/python/main_source.hpp"

#include "problems/export/python/texts.hpp"

namespace nimber::python {
namespace {

const Helpers& helpers() {
  static const Helpers kHelpers(kOwnHelpers, &BuiltIn::python, "#");
  return kHelpers;
}

}  // namespace

bool is_reserved(std::string_view name) {
  constexpr std::string_view kWords =
      "False None True and as assert async await break class continue def del elif else except finally for "
      "from global if "
      "import in is lambda nonlocal not or pass raise return try while with yield abs all any bin chr dict "
      "enumerate Exception "
      "filter int isinstance iter len list locals map max min next ord range reversed set sorted str sum "
      "tuple zip functools heapq "
      "itertools math operator sys threading types main words lines";
  return mentions(kWords, name) || helpers().has(name);
}

MainWriter::MainWriter(const ProblemProgram& layout, Names& names, Budget& budget)
    : layout_(layout), once_(names, budget), each_(names, budget, &once_) {
  for (const InputField& field : layout_.inputs)
    inputs_.push_back((field.variable->changes_by_case ? each_ : once_).bind(*field.variable, field.name()));
}

std::string MainWriter::source(const std::string& functions, bool recurses, Ask ask) {
  using Cases = ProblemProgram::Cases;
  const std::vector<const Node*>& givens = layout_.program->coordinates;
  const std::string number = each_.bind(*givens[static_cast<std::size_t>(Given::case_number)], "case");
  each_.on_ask = [&](const Node& node) {
    return ask(layout_.queries.at(node.id), static_cast<Given>(node.value));
  };
  once_.add("words = sys.stdin.buffer.read().split()[::-1]\nlines = []");
  add_reading(once_, 0, layout_.shared_inputs);
  const std::string count = layout_.cases == Cases::one       ? "1"
                            : layout_.cases == Cases::counted ? "int(words.pop())"
                            : layout_.cases == Cases::given   ? once_.value(*layout_.case_count).text
                                                              : "";
  if (count.empty()) each_.add("if not words", [&] { each_.add("break"); });
  const std::size_t closing_fields = std::max(layout_.closing_fields, layout_.shared_inputs);
  add_reading(each_, layout_.shared_inputs, closing_fields);
  if (layout_.closing != nullptr)
    each_.add("if " + each_.test(*layout_.closing).text, [&] { each_.add("break"); });
  add_reading(each_, closing_fields, layout_.inputs.size());
  if (after_input_ && after_input_->first >= layout_.shared_inputs) each_.add(after_input_->second);
  for (std::size_t slot = 0; slot < static_cast<std::size_t>(Given::case_number); ++slot) {
    if (!layout_.start.needs.has(static_cast<Given>(slot))) continue;
    const std::string answer = ask(layout_.start, static_cast<Given>(slot)).text;
    each_.add(fmt::format("{} = {}", each_.bind(*givens[slot], kGivenNames[slot]), answer));
  }
  for (const OutputLine& line : layout_.outputs) add_output(line);

  Block body = once_.body();
  if (after_input_ && after_input_->first < layout_.shared_inputs) body.add(after_input_->second);
  if (layout_.cases == Cases::one && !layout_.uses(Given::case_number)) {
    body.add(each_.body());
  } else {
    body.add_indented(count.empty() ? fmt::format("for {} in itertools.count(1)", number)
                                    : fmt::format("for {} in range(1, {} + 1)", number, count),
                      each_.body());
  }
  body.add(R"(sys.stdout.buffer.write("".join(line + "\n" for line in lines).encode()))");
  Block main;
  main.add_indented("def main()", body);

  const bool is_deep = recurses || !layout_.program->functions.empty();
  std::string code = fmt::format("{}\n\n{}\n\n{}", functions, main.text(), is_deep ? kDeepStack : "main()\n");
  std::string definitions;
  for (const std::string_view definition : helpers().needed_by(code))
    definitions += fmt::format("{}\n\n\n", definition);
  code.insert(0, definitions);
  std::string imports;
  for (const std::string_view module : {"bisect", "collections", "functools", "heapq", "itertools", "math",
                                        "operator", "sys", "threading", "types"}) {
    if (mentions(code_of(code, "#"), module)) imports += fmt::format("import {}\n", module);
  }
  return imports + "\n\n" + code;
}

void MainWriter::add_reading(FunctionWriter& out, std::size_t first, std::size_t end) {
  for (std::size_t input = first; input < end; ++input) {
    const InputField& field = layout_.inputs[input];
    const std::string& name = inputs_[input];
    const std::string length = field.is_number() || field.has_open_length()
                                   ? "int(words.pop())"
                                   : out.value(*field.sizes.back()).text;
    const bool has_word = field.has_open_length() ||
                          (!field.is_number() && field.sizes.back()->op == Op::constant && length != "0");
    const std::string line = field.is_number()  ? length
                             : !field.is_text() ? fmt::format("read_numbers(words, {})", length)
                             : has_word ? "words.pop().decode()"
                                        : fmt::format(R"(words.pop().decode() if ({}) > 0 else "")", length);
    if (field.ends_at_zero()) {
      out.add(fmt::format("{} = tuple(iter(lambda: {}, ()))", name, line));
    } else if (field.has_lines()) {
      out.add(
          fmt::format("{} = tuple([{} for _ in range({})])", name, line, out.value(*field.sizes[0]).text));
    } else {
      out.add(fmt::format("{} = {}", name, line));
    }
  }
}

void MainWriter::add_output(const OutputLine& line) {
  each_.add_clauses(line.clauses, [&] {
    std::string text;
    for (const auto& [condition, node] : line.choices) {
      const std::string test = condition == nullptr ? "" : each_.test(*condition).at(Expression::either);
      const Expression own = each_.value(*node);
      text += line.manner == OutputLine::Manner::one_of
                  ? fmt::format("spaced({}[0])", own.at(Expression::tight))
              : node->type == Type::string ? own.at(Expression::either)
                                           : fmt::format("spaced({})", own.text);
      if (condition != nullptr) text += fmt::format(" if {} else ", test);
    }
    each_.add(fmt::format("lines.append({})", text));
  });
}

}  // namespace nimber::python
