#include "problems/export/python/expression_writer.hpp"

namespace nimber::python {
namespace {

std::string tuple_of(const std::vector<std::string>& items) {
  return fmt::format("({}{})", fmt::join(items, ", "), items.size() == 1 ? "," : "");
}

std::string literal(Datum value, Type type) {
  if (type == Type::number) return std::to_string(value.number);
  if (type == Type::character) return literal({.list = {&value.number, 1}}, Type::string);
  if (type == Type::string) {
    std::string text = "\"";
    for (const char c : text_of(value.list))
      text += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return text + '"';
  }
  const ListView items(value.list, type);
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < items.size(); ++i) texts.push_back(literal(items.item(i), item_of(type)));
  return tuple_of(texts);
}

std::string collector_of(Type list) { return list == Type::string ? R"("".join)" : "tuple"; }

}  // namespace

std::string FunctionWriter::bind(const Node& leaf, std::string_view name) {
  return (known_[&leaf] = {names_.take(name.empty() ? "item" : name)}).text;
}

// ---- Statements

void FunctionWriter::add(const std::string& head, absl::FunctionRef<void()> body) {
  blocks_.emplace_back();
  body();
  const Block block = std::move(blocks_.back());
  blocks_.pop_back();
  blocks_.back().add_indented(head, block);
}

std::string FunctionWriter::clause_head(std::span<const Clause>& clauses) {
  const Clause clause = clauses[0];
  const Node& source = *clause.source;
  clauses = clauses.subspan(1);
  if (clause.variable == nullptr) return "if " + test(source).at(Expression::either);
  std::string items;
  if (source.op != Op::range) {
    items =
        clause.is_naming() ? fmt::format("[{}]", value(source).text) : value(source).at(Expression::either);
  } else if (const Node& last = source.right(); last.op == Op::subtract && last.right().is_constant(1)) {
    const std::string first = source.left().is_constant(0) ? "" : value(source.left()).text + ", ";
    items = fmt::format("range({}{})", first, value(last.left()).text);
  } else {
    const std::string first = value(source.left()).text;
    items = fmt::format("range({}, {})", first,
                        last.op == Op::constant ? (Integer(last.value) + 1).to_string()
                                                : value(last).at(Expression::sum) + " + 1");
  }
  // "for r, c in pairs" was compiled to a loop, a test of the pair's length, and a naming for each item.
  const Node* const test = clauses.empty() ? nullptr : clauses[0].source;
  if (test != nullptr && test->op == Op::unpack && &test->left() == clause.variable) {
    const auto count = static_cast<std::size_t>(test->right().value);
    const auto is_item = [&](const Clause& own) {
      return own.source->op == Op::item && &own.source->left() == clauses[0].variable;
    };
    if (clauses.size() > count && std::ranges::all_of(clauses.subspan(1, count), is_item)) {
      const auto names = std::exchange(clauses, clauses.subspan(count + 1)).subspan(1);
      return fmt::format(
          "for {} in {}",
          comma_separated(count,
                          [&](std::size_t i) { return bind(*names[i].variable, names[i].variable->name); }),
          items);
    }
  }
  return fmt::format("for {} in {}", bind(*clause.variable, clause.variable->name), items);
}

void FunctionWriter::add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body) {
  if (clauses.empty()) return body();
  const Names::Scope scope(names_);
  if (const auto [variable, source] = clauses[0]; clauses[0].is_naming()) {
    const std::string own = value(*source).text;
    add(fmt::format("{} = {}", bind(*variable, variable->name), own));
    return add_clauses(clauses.subspan(1), body);
  }
  const std::string head = clause_head(clauses);
  add(head, [&] { add_clauses(clauses, body); });
}

void FunctionWriter::add_return(const Node& node, bool is_test) {
  if (node.op == Op::with) return add_clauses(node.clauses, [&] { add_return(node.left(), is_test); });
  if (node.op != Op::choice) return add("return " + (is_test ? test(node) : value(node)).text);
  add("if " + test(node.left()).text, [&] { add_return(node.right(), is_test); });
  add_return(*node.operands[2], is_test);
}

// ---- Expressions

Expression FunctionWriter::value(const Node& node) {
  budget_.spend(16);
  if (const auto known = known_.find(&node); known != known_.end()) {
    used_.insert(&node);
    return known->second;
  }
  if (node.op == Op::constant && node.items.size() <= 16)
    return {literal({node.value, node.items}, node.type),
            node.value < 0 ? Expression::sum : Expression::tight};
  if (node.is_free_to_reuse())
    return outer_ != nullptr && !node.changes_by_case ? outer_->value(node) : named(node);
  if (node.op == Op::with)
    return {fmt::format("[{}][0]", generator(node.clauses, [&] { return value(node.left()).text; }))};
  if (node.op == Op::list) return list(node);
  if (node.op == Op::call) return call(node);
  if (node.op == Op::ask) return on_ask(node);
  if (node.op == Op::index || node.op == Op::unpack) return value(node.left());
  if (is_fold(node.op)) return fold(node);
  if (is_arithmetic(node.op)) return arithmetic(node);
  if (node.op == Op::chain || is_comparison(node.op)) return comparison(node);
  return is_condition(node.op) || node.op == Op::choice ? logic(node) : built_in(node);
}

Expression FunctionWriter::test(const Node& node) {
  const Expression own = value(node);
  return own.is_bool ? own : Expression{own.at(Expression::sum) + " != 0", Expression::comparison, true};
}

std::string FunctionWriter::generator(std::span<const Clause> clauses,
                                      absl::FunctionRef<std::string()> item) {
  const Names::Scope scope(names_);
  std::string heads;
  // A generator must open with a loop.
  while (!clauses.empty())
    heads +=
        (heads.empty() && clauses[0].variable == nullptr ? " for _ in [0] " : " ") + clause_head(clauses);
  return item() + heads;
}

/// Defines a `let`, or a long constant, before the statement that first needs it.
Expression FunctionWriter::named(const Node& let) {
  const bool is_constant = let.op == Op::constant;
  if (!is_constant && let.name.empty() && let.height <= 3 && literal_items(let)) return value(let.left());
  const std::string name = scope_.take(let.name.empty() ? "fixed" : let.name);
  const std::string own = is_constant ? literal({.list = let.items}, let.type) : value(let.left()).text;
  const bool is_now = is_constant || ranges_.is_total(let.left());
  blocks_.front().add(is_now ? fmt::format("{} = {}", name, own)
                             : fmt::format("{} = once(lambda: {})", name, own));
  return known_[&let] = {is_now ? name : name + "()"};
}

Expression FunctionWriter::list(const Node& node) {
  const auto items = [&] {
    std::vector<std::string> texts;
    for (const Node* item : node.operands) texts.push_back(value(*item).text);
    return node.clauses.empty() ? tuple_of(texts) : texts[0];
  };
  if (node.clauses.empty() && node.type != Type::string) return {items()};
  return {fmt::format("{}({})", collector_of(node.type), generator(node.clauses, items))};
}

Expression FunctionWriter::fold(const Node& node) {
  const std::string first = value(node.left()).text;
  const std::string steps = generator(node.clauses, [&] {
    const std::string running = bind(*node.operands[2], node.operands[2]->name);
    return fmt::format("(lambda {}: {})", running, value(node.right()).text);
  });
  return {fmt::format("{}({}, ({}))", node.op == Op::fold ? "fold" : "scan", first, steps)};
}

Expression FunctionWriter::call(const Node& node) {
  const Function& function = *node.function;
  if (!functions_.contains(&function)) {
    const std::string name = functions_[&function] = scope_.take(function.name);
    const Names::Scope scope(names_);
    const std::string operands = comma_separated(function.operands.size(), [&](std::size_t i) {
      return bind(*function.operands[i], function.operands[i]->name);
    });
    blocks_.emplace_back();
    add_return(*function.body, false);
    blocks_.front().add_indented(fmt::format("def {}({})", name, operands), blocks_.back());
    blocks_.pop_back();
  }
  return {fmt::format(
      "{}({})", functions_[&function],
      comma_separated(node.operands.size(), [&](std::size_t i) { return value(*node.operands[i]).text; }))};
}

Expression FunctionWriter::arithmetic(const Node& node) {
  if (node.op == Op::subtract && node.left().is_constant(0))
    return {"-" + value(node.right()).at(Expression::tight), Expression::sum};
  const Expression left = value(node.left());
  const Expression right = value(node.right());
  const std::string_view sign = node.op == Op::bit_xor  ? "^"
                                : node.op == Op::divide ? "//"
                                                        : node.built_in->name;
  if (node.op >= Op::power) {
    return {fmt::format("{} {} {}", left.at(Expression::tight), sign, right.at(Expression::tight)),
            node.op == Op::power ? Expression::product : Expression::choice,
            node.op >= Op::bit_and && left.is_bool && right.is_bool};
  }
  const Expression::Level level = node.op <= Op::subtract ? Expression::sum : Expression::product;
  return {fmt::format("{} {} {}", left.at(level), sign, right.at(static_cast<Expression::Level>(level + 1))),
          level};
}

Expression FunctionWriter::comparison(const Node& node) {
  const Node& operands = node.left().op == Op::compare ? node.left() : node;
  std::string text = value(operands.left()).at(Expression::sum);
  for (std::size_t i = 1; i < operands.operands.size(); ++i) {
    const Node& right = *operands.operands[i];
    const std::string first = right.type == Type::range ? value(right.left()).text : "";
    text += fmt::format(" {} {}", name_of(node.op == Op::chain ? node.links[i - 1] : node.op),
                        right.type == Type::range ? fmt::format("range({}, {} + 1)", first,
                                                                value(right.right()).at(Expression::sum))
                                                  : value(right).at(Expression::sum));
  }
  return {text, Expression::comparison, true};
}

Expression FunctionWriter::logic(const Node& node) {
  const Expression first = test(node.left());
  if (node.op == Op::negation) return {"not " + first.at(Expression::negation), Expression::negation, true};
  if (node.op == Op::choice) {
    const Expression yes = value(node.right());
    const Expression no = value(*node.operands[2]);
    return {
        fmt::format("{} if {} else {}", yes.at(Expression::either), first.at(Expression::either), no.text),
        Expression::choice, yes.is_bool && no.is_bool};
  }
  const Expression::Level level = node.op == Op::both ? Expression::both : Expression::either;
  return {fmt::format("{} {} {}", first.at(level), node.built_in->name, test(node.right()).at(level)), level,
          true};
}

Expression FunctionWriter::built_in(const Node& node) {
  const Node& subject = node.left();
  const std::string_view pattern = node.built_in->python.call;
  // These stop at the first item that decides, or need no list.
  const bool takes_generator = node.op >= Op::sum && node.op <= Op::greatest_item && subject.op == Op::list &&
                               !subject.clauses.empty();
  std::vector<Expression> operands;
  for (const Node* operand : node.operands) {
    if (takes_generator) {
      operands.push_back({generator(subject.clauses, [&] { return value(subject.left()).text; })});
    } else {
      const bool is_open_end =
          node.op == Op::slice && operand->is_constant(operands.size() == 1 ? 0 : INT64_MAX);
      operands.push_back(is_open_end ? Expression() : value(*operand));
    }
  }
  const auto operand = [&](char mark, std::size_t i) {
    if (mark == '~') return collector_of(subject.type);
    // A comparison gives True or False, which must not be printed so.
    if (mark == '#')
      return node.operands[i]->op == Op::constant ? operands[i].text
                                                  : fmt::format("int({})", operands[i].text);
    return mark == '@' ? operands[i].at(Expression::tight) : operands[i].text;
  };
  while (node.built_in->takes_pairs() && operands.size() > 2) {
    operands[1] = {filled(pattern, operand)};
    operands.erase(operands.begin());
  }
  const bool is_bool = node.built_in->result() == 'b';
  return {filled(pattern, operand),
          !has_operator(pattern) ? Expression::tight
          : is_bool              ? Expression::comparison
                                 : Expression::sum,
          is_bool};
}

}  // namespace nimber::python
