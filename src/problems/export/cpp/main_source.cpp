#include "problems/export/cpp/main_source.hpp"

namespace nimber::cpp {

MainWriter::MainWriter(Problem& problem, const CaseBounds& bounds, Names& names, Width& width)
    : recurses(!problem.layout.program->functions.empty()),
      layout_(problem.layout),
      names_(names),
      once_(*layout_.program, names, width, problem.budget),
      each_(*layout_.program, names, width, problem.budget, &once_) {
  for (const InputField& field : layout_.inputs) {
    const Bounds& own = bounds.inputs[inputs_.size()];
    each_.bind(*field.variable, inputs_.emplace_back(names.take(field.name())), own);
    once_.bind(*field.variable, inputs_.back(), own);
    const Node& letters = *field.domains[0];
    if (field.is_text() && !letters.uses_position &&
        std::ranges::max(problem.frame.value(letters).list) >= 0x80)
      throw InputError(problem.frame.at_limits_of(
          inputs_.size() - 1, tr("a solution works on bytes, so its input must be ASCII")));
  }
}

std::string MainWriter::source(Ask ask, const Bounds& numbers) {
  using Cases = ProblemProgram::Cases;
  const std::vector<const Node*>& givens = layout_.program->coordinates;
  const auto is_bool = [](Given given) { return given == Given::win || given == Given::draw; };
  const auto bounds_for = [&](Given given) {
    return is_bool(given) ? Bounds{0, 1}
           : given == Given::value || given == Given::score
               ? numbers
               : Bounds{given == Given::length ? -1 : 0, Bounds::kLongest, Bounds::kLongest};
  };
  each_.assume_answers([&](const Node& node) { return bounds_for(static_cast<Given>(node.value)); });
  each_.on_ask = [&](const Node& node) {
    const auto given = static_cast<Given>(node.value);
    const Query& query = layout_.queries.at(node.id);
    return each_.in_statements(node, [&] {
      const std::string text = ask(query)(given);
      return Expression{text, is_bool(given) ? Expression::comparison : Expression::tight, is_bool(given),
                        is_bool(given)};
    });
  };
  const bool is_numbered = layout_.uses(Given::case_number);
  const std::string count = names_.take(layout_.cases == Cases::counted ? layout_.count_name : "cases");
  const std::string number = names_.take("number");
  each_.bind(*givens[static_cast<std::size_t>(Given::case_number)],
             layout_.cases == Cases::one ? "Number{1}" : number, {1, Bounds::kLongest});

  once_.add("std::ios::sync_with_stdio(false);\nstd::cin.tie(nullptr);");
  add_reading(once_, 0, layout_.shared_inputs);
  if (layout_.cases == Cases::counted) once_.add(fmt::format("Number {0};\nstd::cin >> {0};", count));
  if (layout_.cases == Cases::given)
    once_.add(fmt::format("Number {} = {};", count, once_.value(*layout_.case_count).text));
  const std::size_t closing_fields = std::max(layout_.closing_fields, layout_.shared_inputs);
  add_reading(each_, layout_.shared_inputs, closing_fields);
  if (layout_.closing != nullptr) each_.add(fmt::format("if ({}) break;", each_.test(*layout_.closing).text));
  add_reading(each_, closing_fields, layout_.inputs.size());
  if (after_input_) (after_input_->first < layout_.shared_inputs ? once_ : each_).add(after_input_->second);

  const Answer of_start = layout_.start.needs.empty() ? nullptr : ask(layout_.start);
  for (std::size_t slot = 0; slot < static_cast<std::size_t>(Given::case_number); ++slot) {
    const auto given = static_cast<Given>(slot);
    if (!layout_.start.needs.has(given)) continue;
    const std::string value = of_start(given);
    const std::string name = names_.take(kGivenNames[slot]);
    each_.add(
        fmt::format("const {} {} = {};", is_bool(given) ? "bool" : type_name(type_of(given)), name, value));
    each_.bind(*givens[slot], name, bounds_for(given), is_bool(given));
  }
  for (const OutputLine& line : layout_.outputs)
    each_.add_clauses(line.clauses,
                      [&] { add_output(line.choices, line.manner == OutputLine::Manner::one_of); });

  Block body;
  if (recurses) body.add("allow_deep_recursion();");
  body.add(once_.body());
  const std::string has_more = "!(std::cin >> std::ws).eof()";
  if (layout_.cases == Cases::one) {
    body.add(each_.body());
  } else if (layout_.bounds_cases()) {
    body.add_braced(is_numbered ? fmt::format("for (Number {0} = 1; {0} <= {1}; ++{0})", number, count)
                                : fmt::format("while ({}-- > 0)", count),
                    each_.body());
  } else {
    body.add_braced(is_numbered ? fmt::format("for (Number {0} = 1; {1}; ++{0})", number, has_more)
                                : fmt::format("while ({})", has_more),
                    each_.body());
  }
  Block whole;
  whole.add_braced("int main()", body);
  return whole.text();
}

void MainWriter::add_reading(FunctionWriter& out, std::size_t first, std::size_t end) {
  while (first < end) {
    std::vector<std::string> numbers;
    for (bool is_same_line = true; is_same_line && first < end && layout_.inputs[first].is_number();
         ++first) {
      numbers.push_back(inputs_[first]);
      is_same_line = !layout_.inputs[first].ends_line;
    }
    numbers.empty() ? add_list_reading(out, first++)
                    : out.add(fmt::format("Number {};\nstd::cin >> {};", fmt::join(numbers, ", "),
                                          fmt::join(numbers, " >> ")));
  }
}

void MainWriter::add_list_reading(FunctionWriter& out, std::size_t input) {
  const InputField& field = layout_.inputs[input];
  const std::string& name = inputs_[input];
  const bool may_close = input >= layout_.shared_inputs && input < layout_.closing_fields;
  const auto size = [&](std::size_t level) {
    const std::string text = out.value(*field.sizes[level]).text;
    return may_close ? fmt::format("std::max<Number>({}, 0)", text) : text;
  };
  const auto add_words = [&](const auto& self, const std::string& place, Type own) -> void {
    if (own == Type::number || own == Type::string) return out.add(fmt::format("std::cin >> {};", place));
    const Names::Scope scope(names_);
    const std::string item = names_.take(own == Type::list ? "item" : "row");
    out.add(fmt::format("for ({}& {} : {})", type_name(item_of(own)), item, place),
            [&] { self(self, item, item_of(own)); });
  };
  const std::string type = type_name(field.type());
  if (field.has_line_lengths()) {
    const std::string more =
        field.ends_at_zero()
            ? ""
            : fmt::format("len({}) < {} && ", name, out.value(*field.sizes[0]).at(Expression::sum));
    out.add(fmt::format("{} {};", type, name));
    const Names::Scope scope(names_);
    const std::string length = names_.take("length");
    return out.add(
        fmt::format("for (Number {0}; {1}std::cin >> {0}{2};)", length, more,
                    field.ends_at_zero() ? " && " + length + " > 0" : ""),
        [&] { add_words(add_words, fmt::format("{}.emplace_back({})", name, length), Type::list); });
  }
  out.add(field.type() == Type::string   ? fmt::format("{} {};", type, name)
          : field.type() == Type::matrix ? fmt::format("{} {}({}, List({}));", type, name, size(0), size(1))
                                         : fmt::format("{} {}({});", type, name, size(0)));
  const Node& length = *field.sizes.back();
  const auto add_all = [&] { add_words(add_words, name, field.type()); };
  const bool may_have_no_word =
      field.is_text() && !field.has_open_length() && (out.bounds_of(length).low < 1 || may_close);
  may_have_no_word ? out.add(fmt::format("if ({} > 0)", out.value(length).at(Expression::sum)), add_all)
                   : add_all();
}

/// The operands of `std::cout <<` that print the node.
std::string MainWriter::printed(const Node& text) {
  const auto is_word = [](const Node* node) {
    return node->op == Op::constant && node->type == Type::string;
  };
  if (is_word(&text)) return string_literal(text.items);
  if (text.op == Op::choice && is_word(text.operands[1]) && is_word(text.operands[2]))
    return fmt::format("({} ? {} : {})", each_.test(text.left()).at(Expression::either),
                       printed(text.right()), printed(*text.operands[2]));
  if (text.op == Op::join && text.type == Type::string) {
    const std::string first = printed(text.left());
    return fmt::format("{} << {}", first, printed(text.right()));
  }
  if (text.op == Op::text && text.left().type == Type::number) return printed(text.left());
  const Expression own = each_.value(text);
  return is_list(text.type) && text.type != Type::string ? fmt::format("spaced({})", own.text)
                                                         : own.at(Expression::sum);
}

void MainWriter::add_output(std::span<const OutputLine::Choice> line, bool is_one_of) {
  const auto is_alike = [&](const OutputLine::Choice& choice) {
    return choice.text->op == Op::constant && choice.text->type == line[0].text->type &&
           depth_of(choice.text->type) < 2 && choice.text->type != Type::list;
  };
  const auto print = [&](const std::string& text) {
    each_.add(fmt::format("std::cout << {} << '\\n';", text));
  };
  const auto print_first = [&] {
    print(is_one_of ? fmt::format("spaced(from_end({}, 0))", each_.value(*line[0].text).text)
                    : printed(*line[0].text));
  };
  if (line.size() == 1) return print_first();
  if (std::ranges::all_of(line, is_alike)) {
    std::string choices;
    for (const auto& [condition, text] : line.first(line.size() - 1)) {
      const auto test = [&, condition = condition] { return each_.test(*condition); };
      const Expression is_chosen = choices.empty() ? test() : each_.if_reached(*condition, test);
      choices += fmt::format("{} ? {} : ", is_chosen.at(Expression::either), printed(*text));
    }
    return print("(" + choices + printed(*line.back().text) + ")");
  }
  each_.add_choice(each_.test(*line[0].condition).text, print_first,
                   [&] { add_output(line.subspan(1), is_one_of); });
}

}  // namespace nimber::cpp
