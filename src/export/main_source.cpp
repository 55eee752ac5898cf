#include "export/main_source.hpp"

namespace nimber::cpp {

MainWriter::MainWriter(UserProblem& problem, const CaseBounds& bounds, Names& names, Width& width)
    : out(*problem.layout.program, names, width, problem.budget), layout_(problem.layout), names_(names) {
  for (const InputField& field : layout_.inputs) {
    out.bind(*field.variable, inputs_.emplace_back(names.take(field.name())),
             bounds.inputs[&field - layout_.inputs.data()]);
    const Node& letters = *field.domains[0];
    if (field.is_text() && !letters.uses_position &&
        std::ranges::max(problem.frame.value(letters).list) >= 0x80)
      throw InputError(problem.frame.at_limits_of(
          inputs_.size() - 1, tr("a solution works on bytes, so its input must be ASCII")));
  }
}

std::string MainWriter::source(absl::FunctionRef<void()> decide) {
  using Cases = ProblemProgram::Cases;
  const bool is_numbered = layout_.uses(Given::case_number);
  const std::string count = names_.take(layout_.cases == Cases::counted ? layout_.count_name : "cases");
  const std::string number = names_.take("number");
  out.bind(*layout_.program->coordinates[static_cast<std::size_t>(Given::case_number)],
           layout_.cases == Cases::one ? "Number{1}" : number, {1, Bounds::kLongest});
  add_reading(0, layout_.closing_fields);
  if (layout_.closing != nullptr) out.add(fmt::format("if ({}) break;", out.test(*layout_.closing).text));
  add_reading(layout_.closing_fields, layout_.inputs.size());
  decide();
  for (const std::vector<OutputChoice>& line : layout_.outputs) add_output(line);

  Block body;
  body.add("std::ios::sync_with_stdio(false);\nstd::cin.tie(nullptr);");
  const std::string has_more = "!(std::cin >> std::ws).eof()";
  if (layout_.cases == Cases::one) {
    body.add(out.body());
  } else if (layout_.cases == Cases::counted) {
    body.add(fmt::format("Number {0};\nstd::cin >> {0};", count));
    body.add_braced(is_numbered ? fmt::format("for (Number {0} = 1; {0} <= {1}; ++{0})", number, count)
                                : fmt::format("while ({}-- > 0)", count),
                    out.body());
  } else {
    body.add_braced(is_numbered ? fmt::format("for (Number {0} = 1; {1}; ++{0})", number, has_more)
                                : fmt::format("while ({})", has_more),
                    out.body());
  }
  Block whole;
  whole.add_braced("int main()", body);
  return whole.text();
}

void MainWriter::add_reading(std::size_t first, std::size_t end) {
  while (first < end) {
    std::vector<std::string> numbers;
    for (bool is_same_line = true; is_same_line && first < end && layout_.inputs[first].is_number();
         ++first) {
      numbers.push_back(inputs_[first]);
      is_same_line = !layout_.inputs[first].ends_line;
    }
    if (!numbers.empty()) {
      out.add(
          fmt::format("Number {};\nstd::cin >> {};", fmt::join(numbers, ", "), fmt::join(numbers, " >> ")));
      continue;
    }
    const InputField& field = layout_.inputs[first];
    const std::string& name = inputs_[first];
    const auto size = [&](std::size_t level) {
      const std::string text = out.value(*field.sizes[level]).text;
      return first < layout_.closing_fields ? fmt::format("std::max<Number>({}, 0)", text) : text;
    };
    const std::string type = type_name(field.type());
    out.add(field.type() == Type::string   ? fmt::format("{} {};", type, name)
            : field.type() == Type::matrix ? fmt::format("{} {}({}, List({}));", type, name, size(0), size(1))
                                           : fmt::format("{} {}({});", type, name, size(0)));
    const auto add_words = [&](const auto& self, const std::string& place, Type own) -> void {
      if (own == Type::number || own == Type::string) return out.add(fmt::format("std::cin >> {};", place));
      const Names::Scope scope(names_);
      const std::string item = names_.take(own == Type::list ? "item" : "row");
      out.add(fmt::format("for ({}& {} : {})", type_name(item_of(own)), item, place),
              [&] { self(self, item, item_of(own)); });
    };
    const Node& length = *field.sizes.back();
    const auto add_all = [&] { add_words(add_words, name, field.type()); };
    const bool may_have_no_word = field.is_text() && length.type != Type::range &&
                                  (out.bounds_of(length).low < 1 || first < layout_.closing_fields);
    may_have_no_word ? out.add(fmt::format("if ({} > 0)", out.value(length).at(Expression::sum)), add_all)
                     : add_all();
    ++first;
  }
}

void MainWriter::give(Given given, const std::string& value, Bounds bounds) {
  if (!layout_.uses(given)) return;
  const auto index = static_cast<std::size_t>(given);
  const bool is_bool = given == Given::win || given == Given::draw;
  const std::string name = names_.take(kGivenNames[index]);
  out.add(fmt::format("const {} {} = {};", is_bool ? "bool" : "Number", name, value));
  out.bind(*layout_.program->coordinates[index], name, is_bool ? Bounds{0, 1} : std::move(bounds), is_bool);
}

/// The operands of `std::cout <<` that print the node.
std::string MainWriter::printed(const Node& text) {
  const auto is_word = [](const Node* node) {
    return node->op == Op::constant && node->type == Type::string;
  };
  if (is_word(&text)) return string_literal(text.items);
  if (text.op == Op::choice && is_word(text.operands[1]) && is_word(text.operands[2]))
    return fmt::format("({} ? {} : {})", out.test(text.left()).at(Expression::either), printed(text.right()),
                       printed(*text.operands[2]));
  if (text.op == Op::join && text.type == Type::string) {
    const std::string first = printed(text.left());
    return fmt::format("{} << {}", first, printed(text.right()));
  }
  if (text.op == Op::text && text.left().type == Type::number) return printed(text.left());
  const Expression own = out.value(text);
  return is_list(text.type) && text.type != Type::string ? fmt::format("spaced({})", own.text)
                                                         : own.at(Expression::sum);
}

void MainWriter::add_output(const std::vector<OutputChoice>& line) {
  const auto is_alike = [&](const OutputChoice& choice) {
    return choice.text->op == Op::constant && choice.text->type == line[0].text->type &&
           depth_of(choice.text->type) < 2 && choice.text->type != Type::list;
  };
  const auto print = [&](const std::string& text) {
    out.add(fmt::format("std::cout << {} << '\\n';", text));
  };
  if (line.size() == 1) return print(printed(*line[0].text));
  if (std::ranges::all_of(line, is_alike)) {
    std::string choices;
    for (const auto& [condition, text] : std::span(line).first(line.size() - 1)) {
      const auto test = [&, condition = condition] { return out.test(*condition); };
      const Expression is_chosen = choices.empty() ? test() : out.if_reached(*condition, test);
      choices += fmt::format("{} ? {} : ", is_chosen.at(Expression::either), printed(*text));
    }
    return print("(" + choices + printed(*line.back().text) + ")");
  }
  out.add_choice(
      out.test(*line[0].condition).text, [&] { print(printed(*line[0].text)); },
      [&] { add_output({line.begin() + 1, line.end()}); });
}

}  // namespace nimber::cpp
