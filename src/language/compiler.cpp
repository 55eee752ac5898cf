// From syntax to nodes: resolves names, checks kinds, and finds what need not be computed again.
#include "language/compiler.hpp"

#include "language/interpreter.hpp"
#include "language/syntax.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

using syntax::Expression;
using syntax::Statement;
using syntax::Token;
using Nodes = std::vector<const Node*>;

char kind_of(const Node& node) {
  return node.type == Type::range ? 'r' : node.type == Type::list ? 'l' : 'n';
}

bool matches(std::string_view signature, std::string_view kinds) {
  if (!signature.ends_with('+')) return signature == kinds;
  return kinds.size() + 1 >= signature.size() &&
         kinds.find_first_not_of(signature[0]) == std::string_view::npos;
}

std::string in_words(std::string_view kinds) {
  std::vector<std::string_view> words;
  for (const char kind : kinds)
    words.emplace_back(kind == 'n' ? "number" : kind == 'l' ? "list" : kind == 'r' ? "range" : "...");
  return fmt::format("({})", fmt::join(words, ", "));
}

bool is_constant(const Node* node) { return node->op == Op::constant; }

/// Whether the value moves in equal steps as the variable does.
bool is_affine(const Node& node, const Node* variable) {
  if (&node == variable || !node.reads(variable)) return true;
  if (node.op == Op::multiply && node.left().reads(variable) && node.right().reads(variable)) return false;
  return (node.op == Op::add || node.op == Op::subtract || node.op == Op::multiply) &&
         is_affine(node.left(), variable) && is_affine(node.right(), variable);
}

std::int64_t parse_word(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const Integer size = parse_number(text.substr(is_negative ? 1 : 0));
  const std::optional<std::int64_t> value = (is_negative ? -size : size).to_int64();
  if (!value) throw InputError(fmt::format("{} does not fit in 64 bits", quote(text)));
  return *value;
}

class Compiler {
 public:
  Compiler(const std::shared_ptr<Program>& program, Budget& budget)
      : program_(*program), source_(program->source), budget_(budget), interpreter_(program, budget) {}

  void compile_file(const Settings& settings, std::set<std::string>& parameters, ListReader& lists) {
    for (const Statement& statement : syntax::parse_statements(source_, budget_)) {
      const std::string_view keyword = statement.keyword.text;
      if (keyword == "position") {
        if (program_.arity() > 0) fail(statement.keyword, "a rule file has one \"position\" line");
        for (const Token& name : statement.names) add_coordinate(name);
      } else if (keyword == "param") {
        parameters.emplace(statement.names[0].text);
        add_parameter(statement, settings, lists);
      } else if (keyword == "let") {
        define(statement.names[0], cached(value(statement.expression.value())));
      } else {
        add_rule(statement);
      }
    }
    if (program_.arity() == 0) source_.fail(0, "the rules need a \"position\" line, such as \"position n\"");
    if (program_.move_rules.empty()) source_.fail(0, "the rules need a \"move\" or \"split\" line");
    if (source_.form == RuleSource::Form::moves) note_doubtful_moves(program_.move_rules[0], lists);
  }

  void compile_formula(const Vocabulary& vocabulary) {
    program_.vocabulary = vocabulary;
    for (const auto& [name, constant_value] : program_.vocabulary.constants)
      names_[name] = constant(constant_value);
    for (const std::string& name : program_.vocabulary.coordinates) names_[name] = coordinate({.text = name});
    program_.formula = number(syntax::parse_formula(source_, budget_));
  }

 private:
  // ---- Statements

  /// With no statement to say so, people take the expression for an amount, and a list for a choice.
  void note_doubtful_moves(const MoveRule& rule, ListReader& lists) const {
    if (rule.is_split && std::ranges::none_of(rule.clauses, &Clause::variable)) {
      lists.note(
          fmt::format("{}: the list was read as one move, which splits the heap into these heaps; "
                      "for a choice of moves, write \"m for m in [...]\"",
                      source_.name));
    } else if (!rule.is_split && !rule.coordinates[0]->uses_position && !is_constant(rule.coordinates[0])) {
      lists.note(
          fmt::format("{}: the expression was read as what remains of the heap, not as what is taken; "
                      "to take k, write \"n - k for k in ...\"",
                      source_.name));
    }
  }

  void add_coordinate(const Token& name) {
    define(name, coordinate(name));
    program_.vocabulary.coordinates.emplace_back(name.text);
  }

  void add_parameter(const Statement& statement, const Settings& settings, ListReader& lists) {
    const std::string name(statement.names[0].text);
    const Node* preset = value(statement.expression.value());
    if (preset->uses_position)
      fail(statement.names[0], "a parameter cannot depend on the position; use \"let\"");
    std::pmr::vector<std::int64_t> items(&budget_);
    if (const auto setting = settings.find(name); setting != settings.end()) {
      at_place([&] { return "--set " + name; },
               [&] {
                 lists.each_item(setting->second,
                                 [&](std::string_view item) { items.push_back(parse_word(item)); });
                 if (preset->type == Type::number && items.size() != 1)
                   throw InputError("this parameter is one number, not a list");
                 if (setting->second.empty())
                   lists.note(
                       fmt::format("{} is set to the empty list; a list starts straight after \"=\"", name));
               });
    } else {
      items = evaluate_now({&preset, 1});
    }
    Node& parameter = make(Op::constant, preset->type, 0);
    if (preset->type == Type::number) program_.vocabulary.constants[name] = parameter.value = items[0];
    if (preset->type == Type::list) {
      lists.keep(items.size() * sizeof(std::int64_t));
      parameter.items.assign(items.begin(), items.end());
    }
    define(statement.names[0], &parameter);
  }

  void add_rule(const Statement& statement) {
    const std::string_view keyword = statement.keyword.text;
    if (program_.arity() == 0)
      fail(statement.keyword, "a \"position\" line, such as \"position n\", must come before this one");
    if (keyword == "start") {
      set_start(statement);
    } else if (keyword == "lose" || keyword == "win") {
      program_.end_rules.push_back({number(statement.expression.value()), keyword == "win"});
    } else {
      add_move_rule(statement);
    }
    if (program_.has_splits() && (program_.has_scores() || program_.has_wins())) {
      fail(statement.keyword,
           "a game with \"gain\" or \"win if\" has no Grundy value, so it cannot \"split\"");
    }
    if (program_.has_scores() && program_.has_wins()) {
      fail(statement.keyword,
           "the score decides a game with \"gain\", so it cannot have \"win if\"; \"lose if\" ends it");
    }
  }

  void set_start(const Statement& statement) {
    if (program_.start) fail(statement.keyword, "a rule file has at most one \"start\" line");
    Nodes coordinates;
    append_position(statement.expression.value(), coordinates);
    if (std::ranges::any_of(coordinates, &Node::uses_position))
      fail(statement.keyword, "the start cannot depend on the position");
    const auto start = evaluate_now(coordinates);
    if (std::ranges::min(start) < 0) fail(statement.keyword, "the start has a negative coordinate");
    program_.start.emplace(start.begin(), start.end());
  }

  void add_move_rule(const Statement& statement) {
    MoveRule rule;
    rule.is_split = statement.keyword.text == "split";
    rule.clauses = open_clauses(statement.clauses);
    const Expression& target = statement.expression.value();
    if (!rule.is_split) {
      append_position(target, rule.coordinates);
    } else if (target.kind != Expression::Kind::list) {
      rule.list = value(target);
      if (rule.list->type != Type::list || program_.arity() > 1)
        fail(target.token, "\"split\" needs a list of positions, in [square brackets]");
    } else if (!target.clauses.empty()) {
      rule.list = list(target, true);
    } else {
      for (const Expression& part : target.operands) append_position(part, rule.coordinates);
    }
    if (statement.gain) rule.gain = number(*statement.gain);
    close_clauses(rule.clauses);

    if (!rule.clauses.empty() && rule.clauses.back().source->type == Type::range && rule.list == nullptr) {
      const Node* variable = rule.clauses.back().variable;
      const auto moves_evenly = [&](const Node* node) { return is_affine(*node, variable); };
      rule.ends_in_run = std::ranges::all_of(rule.coordinates, moves_evenly) &&
                         (rule.gain == nullptr || !rule.gain->reads(variable));
    }
    program_.move_rules.push_back(std::move(rule));
  }

  void append_position(const Expression& position, Nodes& coordinates) {
    const bool is_tuple = position.kind == Expression::Kind::tuple;
    const bool is_choice = position.kind == Expression::Kind::operation && position.token.text == "if";
    if (is_choice && program_.arity() > 1) {
      Nodes both;
      append_position(position.operands[1], both);
      append_position(position.operands[2], both);
      const Node* condition = number(position.operands[0]);
      for (std::size_t i = 0; i < program_.arity(); ++i) {
        coordinates.push_back(
            operation("if", position.token, {condition, both[i], both[program_.arity() + i]}));
      }
      return;
    }
    const std::span<const Expression> given =
        is_tuple ? std::span(position.operands) : std::span(&position, 1);
    if (given.size() != program_.arity()) {
      fail(position.token, fmt::format("a position has {}, but this one has {}",
                                       counted(program_.arity(), "coordinate"), given.size()));
    }
    for (const Expression& coordinate : given) coordinates.push_back(number(coordinate));
  }

  std::pmr::vector<std::int64_t> evaluate_now(std::span<const Node* const> nodes) {
    std::pmr::vector<std::int64_t> values(&budget_);
    try {
      for (const Node* node : nodes) {
        if (node->type == Type::list) std::ranges::copy(interpreter_.list(*node), std::back_inserter(values));
        if (node->type == Type::number) values.push_back(interpreter_.number(*node));
      }
    } catch (const Fault& fault) {
      interpreter_.report(fault);
    }
    return values;
  }

  // ---- Names

  void define(const Token& name, const Node* node) {
    if (!names_.emplace(name.text, node).second)
      fail(name, fmt::format("{} is already defined", quote(name.text)));
  }

  const Node* look_up(const Token& name) {
    const auto loop =
        std::ranges::find(loop_variables_.rbegin(), loop_variables_.rend(), name.text, &Node::name);
    if (loop != loop_variables_.rend()) return *loop;
    if (const auto found = names_.find(name.text); found != names_.end()) return found->second;
    std::vector<std::string> known;
    for (const auto& [defined, node] : names_) known.emplace_back(defined);
    for (const Node* variable : loop_variables_) known.emplace_back(variable->name);
    std::string hint = suggestion(name.text, known);
    if (hint.empty() && known.size() < 10)
      hint = fmt::format("; the names here are: {}", fmt::join(known, ", "));
    fail(name, fmt::format("{} is not defined{}", quote(name.text), known.empty() ? "" : hint));
  }

  std::vector<Clause> open_clauses(const std::vector<syntax::Clause>& clauses) {
    std::vector<Clause> opened;
    for (const auto& [name, expression] : clauses) {
      if (!name) {
        opened.push_back({nullptr, number(expression[0])});
        continue;
      }
      const Node* source = value(expression[0]);
      if (kind_of(*source) == 'n') fail(expression[0].token, "\"for\" needs a list, or a range such as 1..n");
      Node& variable = make(Op::variable, Type::number, name->offset);
      variable.name = name->text;
      variable.loop_variables = {&variable};
      loop_variables_.push_back(&variable);
      opened.push_back({&variable, source});
    }
    return opened;
  }

  void close_clauses(const std::vector<Clause>& clauses) {
    loop_variables_.resize(loop_variables_.size() -
                           static_cast<std::size_t>(std::ranges::count_if(clauses, &Clause::variable)));
  }

  // ---- Expressions

  const Node* number(const Expression& expression) {
    const Node* node = value(expression);
    if (kind_of(*node) != 'n') fail(expression.token, "expected a number here, not a list");
    return node;
  }

  const Node* value(const Expression& expression) {
    using Kind = Expression::Kind;
    const Token& token = expression.token;
    budget_.spend();
    if (expression.kind == Kind::number) return constant(token.number);
    if (expression.kind == Kind::name) return look_up(token);
    if (expression.kind == Kind::list) return list(expression, false);
    if (expression.kind == Kind::tuple)
      fail(token, "a tuple can only be a position, after \"move\", \"start\" or in a \"split\"");
    Nodes operands;
    for (const Expression& operand : expression.operands) operands.push_back(value(operand));
    if (expression.kind == Kind::comparison) return chain(expression.operators, operands);
    const bool is_sign = operands.size() == 1 && (token.text == "-" || token.text == "+");
    if (is_sign) operands.insert(operands.begin(), constant(0));
    static const std::map<std::string_view, std::string_view> kSynonyms{
        {"//", "/"}, {"&&", "and"}, {"||", "or"}, {"!", "not"}};
    return operation(kSynonyms.contains(token.text) ? kSynonyms.at(token.text) : token.text, token, operands);
  }

  const Node* chain(const std::vector<Token>& links, const Nodes& operands) {
    const auto test_of = [](const Token& link) { return link.text == "not" ? "not in" : link.text; };
    if (links.size() == 1) return operation(test_of(links[0]), links[0], operands);
    Node& node = combine(Op::chain, Type::number, links[0].offset, operands);
    for (std::size_t i = 0; i < links.size(); ++i)
      node.links.push_back(resolve(test_of(links[i]), links[i], std::span(operands).subspan(i, 2)).op);
    return &node;
  }

  const Node* list(const Expression& expression, bool of_positions) {
    const std::vector<Clause> clauses = open_clauses(expression.clauses);
    Nodes items;
    for (const Expression& item : expression.operands)
      of_positions ? append_position(item, items) : items.push_back(number(item));
    close_clauses(clauses);
    Node& node = combine(Op::list, Type::list, expression.token.offset, items);
    node.clauses = clauses;
    for (const Clause& clause : clauses) inherit(node, *clause.source);
    node.height += clauses.size();
    for (const Clause& clause : clauses) std::erase(node.loop_variables, clause.variable);
    return simplified(&node);
  }

  const Node* operation(std::string_view name, const Token& token, const Nodes& operands) {
    const Operation& found = resolve(name, token, operands);
    return simplified(&combine(found.op, found.result, token.offset, operands));
  }

  [[nodiscard]] const Operation& resolve(std::string_view name, const Token& token,
                                         std::span<const Node* const> operands) const {
    std::string kinds;
    for (const Node* operand : operands) kinds += kind_of(*operand);
    const auto found = std::ranges::find_if(operations(), [&](const Operation& known) {
      return known.name == name && matches(known.signature, kinds);
    });
    if (found == operations().end()) refuse_operation(name, kinds, token);
    return *found;
  }

  Node& combine(Op op, Type type, std::size_t offset, const Nodes& operands) {
    Node& node = make(op, type, offset);
    node.operands = operands;
    for (const Node* operand : operands) inherit(node, *operand);
    return node;
  }

  [[noreturn]] void refuse_operation(std::string_view name, std::string_view kinds,
                                     const Token& token) const {
    std::vector<std::string> forms;
    std::vector<std::string> functions;
    for (const Operation& known : operations()) {
      if (known.name == name) forms.push_back(in_words(known.signature));
      if (is_letter(known.name[0])) functions.emplace_back(known.name);
    }
    if (name == "range") fail(token, "a range is written A..B, and includes both ends");
    if (forms.empty())
      fail(token, fmt::format("there is no function {}{}", quote(name), suggestion(name, functions)));
    fail(token,
         fmt::format("{} takes {}, not {}", quote(token.text), fmt::join(forms, " or "), in_words(kinds)));
  }

  void inherit(Node& node, const Node& operand) const {
    node.uses_position = node.uses_position || operand.uses_position;
    for (const Node* variable : operand.loop_variables) {
      if (!node.reads(variable)) node.loop_variables.push_back(variable);
    }
    node.height = std::max(node.height, operand.height + 1);
    if (node.height > 4 * syntax::kMaxHeight) {
      throw LimitError(
          source_.point_at(node.offset, "past the limit of nesting: too many names build on one another"));
    }
  }

  /// Plain arithmetic on constants is done now. Any other constant is computed once, if it is ever used.
  const Node* simplified(const Node* node) {
    if (node->uses_position || !node->loop_variables.empty() || node->type == Type::range) return node;
    if (node->type == Type::list || !std::ranges::all_of(node->operands, is_constant)) return cached(node);
    try {
      return constant(interpreter_.number(*node));
    } catch (const Fault&) {
      return node;
    }
  }

  const Node* cached(const Node* node) {
    if (node->op == Op::let || node->op == Op::constant || node->op == Op::coordinate) return node;
    return &combine(Op::let, node->type, node->offset, {node});
  }

  const Node* constant(std::int64_t value) {
    Node& node = make(Op::constant, Type::number, 0);
    node.value = value;
    return &node;
  }

  const Node* coordinate(const Token& name) {
    Node& node = make(Op::coordinate, Type::number, name.offset);
    node.name = name.text;
    node.uses_position = true;
    return program_.coordinates.emplace_back(&node);
  }

  Node& make(Op op, Type type, std::size_t offset) {
    return program_.nodes.emplace_back(
        Node{op, type, static_cast<std::uint32_t>(program_.nodes.size()), offset});
  }

  [[noreturn]] void fail(const Token& token, std::string_view message) const {
    source_.fail(token.offset, message);
  }

  Program& program_;
  const RuleSource& source_;
  Budget& budget_;
  /// For constants.
  Interpreter interpreter_;
  std::map<std::string_view, const Node*> names_;
  Nodes loop_variables_;
};

}  // namespace

ProgramPointer compile_rules(RuleSource source, const Settings& settings, std::set<std::string>& parameters,
                             ListReader& lists, Budget& budget) {
  auto program = std::make_shared<Program>(std::move(source));
  Compiler(program, budget).compile_file(settings, parameters, lists);
  return program;
}

ProgramPointer compile_formula(RuleSource source, const Vocabulary& vocabulary, Budget& budget) {
  auto program = std::make_shared<Program>(std::move(source));
  Compiler(program, budget).compile_formula(vocabulary);
  return program;
}

}  // namespace nimber
