// Expressions. Arithmetic is that of the rule language, and is checked wherever it may overflow.
#include "problems/export/cpp/function_writer.hpp"

namespace nimber::cpp {
namespace {

Expression boolean(std::string text, Expression::Level level) { return {std::move(text), level, true, true}; }

Expression as_number(const std::string& text) { return {fmt::format("Number{{{}}}", text)}; }

Op opposite_of(Op test) {
  static const std::map<Op, Op> kOpposites{{Op::equal, Op::unequal},   {Op::unequal, Op::equal},
                                           {Op::less, Op::at_least},   {Op::at_least, Op::less},
                                           {Op::at_most, Op::greater}, {Op::greater, Op::at_most},
                                           {Op::in, Op::not_in},       {Op::not_in, Op::in}};
  return kOpposites.at(test);
}

bool is_ascii(WordRow characters) {
  return std::ranges::all_of(characters, [](Word code) { return code < 0x80; });
}

}  // namespace

Expression FunctionWriter::value(const Node& node) {
  budget_.spend(16);
  if (const auto known = known_.find(&node); known != known_.end()) {
    used_.insert(&node);
    return known->second;
  }
  facts_.bounds_of(node);
  if (node.op == Op::constant) return constant(node);
  if (node.op == Op::let) return named(node);
  if (node.op == Op::list) return list(node);
  if (is_fold(node.op)) return fold(node);
  if (node.op == Op::call) return call(node);
  if (node.op == Op::ask) return on_ask(node);
  if (node.op == Op::index || node.op == Op::unpack) return value(node.left());
  if (node.op == Op::with) {
    return in_statements(node, [&] {
      Expression result;
      add_clauses(node.clauses, [&] { result = value(node.left()); });
      return result;
    });
  }
  if (is_comparison(node.op)) return comparison(node.op, node.left(), node.right());
  if (is_arithmetic(node.op)) return arithmetic(node);
  if (node.op == Op::choice || is_condition(node.op)) return logic(node);
  const bool can_fold =
      (node.op >= Op::sum && node.op <= Op::all) || node.op == Op::length ||
      (node.op == Op::count && node.right().op == Op::constant && !is_list(node.right().type));
  return can_fold && node.left().op == Op::list && !node.left().clauses.empty() ? total_of_items(node)
                                                                                : built_in(node);
}

Expression FunctionWriter::wide(const Node& node) {
  Expression own = value(node);
  if (!own.is_narrow) return own;
  if (node.op == Op::constant && !is_wide_) return {own.text + "LL", own.level};
  return as_number(own.text);
}

Expression FunctionWriter::constant(const Node& node) {
  if (node.type == Type::number)
    return {.text = number_literal(node.value),
            .level = node.value < 0 ? Expression::sum : Expression::tight,
            .is_narrow = is_wide_ || (node.value >= -INT32_MAX && node.value <= INT32_MAX)};
  if (node.type != Type::character) return table(node, node.items);
  if (!is_ascii({&node.value, 1}))
    throw InputError(tr("a solution works on bytes, so it cannot have the character {} on its own",
                        spell({node.value}, node.type, Detail::brief)));
  return {string_literal({&node.value, 1}, '\'')};
}

Expression FunctionWriter::test(const Node& node) {
  if (node.op == Op::constant) return boolean(node.value != 0 ? "true" : "false", Expression::tight);
  const Expression own = value(node);
  return own.is_bool ? own : boolean(own.at(Expression::sum) + " != 0", Expression::comparison);
}

Expression FunctionWriter::negated(const Node& node) {
  if (is_comparison(node.op)) return comparison(opposite_of(node.op), node.left(), node.right());
  if (node.op == Op::negation) return test(node.left());
  const Expression own = value(node);
  return own.is_bool ? boolean("!" + own.at(Expression::tight), Expression::comparison)
                     : boolean(own.at(Expression::sum) + " == 0", Expression::comparison);
}

Expression FunctionWriter::arithmetic(const Node& node) {
  const Node& left = node.left();
  const Node& right = node.right();
  const auto by_helper = [&](std::string_view name) {
    const std::string first = value(left).text;
    return Expression{fmt::format("{}({}, {})", name, first, value(right).text)};
  };
  const bool is_plain = facts_.is_natural(left) && facts_.is_natural(right);
  static const std::map<Op, std::string_view> kChecked{{Op::add, "checked_add"},
                                                       {Op::subtract, "checked_subtract"},
                                                       {Op::multiply, "checked_multiply"},
                                                       {Op::power, "checked_power"},
                                                       {Op::shift_left, "checked_shift"}};
  // C++17 has no shift of a negative number.
  if (facts_.may_overflow(node) || (node.op == Op::shift_left && !is_plain))
    return by_helper(kChecked.at(node.op));
  if (node.op == Op::power) return by_helper("power");
  if (node.op == Op::divide && !is_plain) return by_helper("floor_div");
  if (node.op == Op::modulo && !is_plain) return by_helper("floor_mod");
  if (node.op == Op::shift_right && (right.op != Op::constant || right.value > 62))
    return by_helper("shifted_right");
  if (node.op == Op::subtract && left.is_constant(0))
    return {"-" + wide(right).at(Expression::tight), Expression::sum};
  Expression first = node.op == Op::shift_left || node.op == Op::shift_right ? wide(left) : value(left);
  const Expression second = value(right);
  if (first.is_narrow && second.is_narrow) first = as_number(first.text);
  const std::string_view sign = node.op == Op::bit_xor ? "^" : name_of(node.op);
  if (node.op > Op::power)
    return {fmt::format("{} {} {}", first.at(Expression::tight), sign, second.at(Expression::tight)),
            Expression::choice};
  const Expression::Level level = node.op <= Op::subtract ? Expression::sum : Expression::product;
  return {
      fmt::format("{} {} {}", first.at(level), sign, second.at(static_cast<Expression::Level>(level + 1))),
      level};
}

Expression FunctionWriter::comparison(Op op, const Node& left, const Node& right) {
  if (op == Op::in || op == Op::not_in) return membership(left, right, op == Op::not_in);
  if (left.op == Op::compare) return comparison(op, left.left(), left.right());
  Expression first = value(left);
  Expression second = value(right);
  // Compilers warn of a bool beside a number.
  if (first.is_bool != second.is_bool || (first.is_bool && op > Op::unequal)) {
    if (first.is_bool) first = as_number(first.text);
    if (second.is_bool) second = as_number(second.text);
  }
  return boolean(fmt::format("{} {} {}", first.at(Expression::sum), name_of(op), second.at(Expression::sum)),
                 Expression::comparison);
}

Expression FunctionWriter::membership(const Node& item, const Node& list, bool is_negated) {
  constexpr std::size_t kFewChoices = 12;
  const Expression own = value(item);
  if (list.op == Op::range) {
    const std::string first = wide(list.left()).at(Expression::sum);
    const std::string last = if_reached(list.right(), [&] { return wide(list.right()); }).at(Expression::sum);
    const std::string number = own.is_bool ? as_number(own.text).text : own.at(Expression::sum);
    return is_negated
               ? boolean(fmt::format("{0} < {1} || {0} > {2}", number, first, last), Expression::either)
               : boolean(fmt::format("{1} <= {0} && {0} <= {2}", number, first, last), Expression::both);
  }
  const std::optional<Words> choices = list.type == Type::list ? literal_items(list) : std::nullopt;
  if (choices && choices->size() <= kFewChoices)
    return boolean(fmt::format("{}is_one_of<Number>({}, {})", is_negated ? "!" : "", own.text,
                               braced_items(*choices, list.type)),
                   is_negated ? Expression::comparison : Expression::tight);
  return boolean(fmt::format("count_of({}, {}) {} 0", value(list).text, own.text, is_negated ? "==" : ">"),
                 Expression::comparison);
}

Expression FunctionWriter::logic(const Node& node) {
  if (node.op == Op::negation) return negated(node.left());
  if (node.op == Op::chain) {
    std::vector<std::string> links;
    for (std::size_t i = 0; i < node.links.size(); ++i) {
      const auto link = [&] { return comparison(node.links[i], *node.operands[i], *node.operands[i + 1]); };
      links.push_back((i == 0 ? link() : if_reached(node, link)).at(Expression::both));
    }
    return boolean(fmt::to_string(fmt::join(links, " && ")), Expression::both);
  }
  const Expression first = test(node.left());
  if (node.op == Op::choice) {
    const auto branch = [&](const Node& own) { return if_reached(own, [&] { return value(own); }); };
    const Expression yes = branch(node.right());
    const Expression no = branch(*node.operands[2]);
    return {fmt::format("{} ? {} : {}", first.at(Expression::either), yes.at(Expression::either),
                        no.at(Expression::either)),
            Expression::choice, yes.is_bool && no.is_bool, yes.is_narrow && no.is_narrow};
  }
  const Expression second = if_reached(node.right(), [&] { return test(node.right()); });
  const Expression::Level level = node.op == Op::both ? Expression::both : Expression::either;
  const auto side = [&](const Expression& own) {
    return own.at(own.level == level ? level : Expression::comparison);
  };
  return boolean(fmt::format("{} {} {}", side(first), node.op == Op::both ? "&&" : "||", side(second)),
                 level);
}

Expression FunctionWriter::built_in(const Node& node) {
  const Node& subject = node.left();
  if (node.op == Op::as_string && subject.op == Op::constant)
    return {string_literal({&subject.value, 1}) + "s"};
  std::string pattern(node.built_in->cpp.call);
  std::vector<Expression> operands;
  for (const Node* operand : node.operands)
    operands.push_back(pattern.find('#') != std::string::npos ? wide(*operand) : value(*operand));

  // A part of a temporary must be copied before that is gone.
  if (node.op == Op::item && is_list(node.type) && !operands[0].is_lvalue) pattern = "from_end($0, $1)";
  if (node.op == Op::sum && facts_.may_overflow(node)) pattern = "checked_sum($0)";
  if (node.op == Op::slice && node.operands[2]->is_constant(INT64_MAX)) pattern = "slice($0, $1)";
  if (node.op == Op::join && node.type == Type::string)
    return {fmt::format("{} + {}", operands[0].at(Expression::sum), operands[1].at(Expression::product)),
            Expression::sum};
  if (!is_wide_) pattern = narrowed(pattern);

  const auto operand = [&](char mark, std::size_t i) {
    return mark == '@' ? operands[i].at(Expression::tight) : operands[i].text;
  };
  while (node.built_in->takes_pairs() && operands.size() > 2) {
    operands[1] = {filled(pattern, operand)};
    operands.erase(operands.begin());
  }
  if (node.built_in->result() == 'b')
    return boolean(filled(pattern, operand),
                   has_operator(pattern) ? Expression::comparison : Expression::tight);
  return {.text = filled(pattern, operand), .is_lvalue = node.op == Op::item && operands[0].is_lvalue};
}

}  // namespace nimber::cpp
