// From syntax to nodes: resolves names, checks kinds, and finds what need not be computed again.
#include "core/text.hpp"
#include "language/program.hpp"
#include "language/syntax.hpp"
#include "syntax/numbers.hpp"

namespace nimber {

using syntax::Expression;
using syntax::Statement;
using syntax::Token;

namespace {

char kind_of(const Node& node) { return node.is_range ? 'r' : node.is_list ? 'l' : 'n'; }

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

bool is_constant(const Node* node) { return node->op.empty(); }

/// Whether the value moves in equal steps as the variable does.
bool is_affine(const Node& node, const Node* variable) {
  if (&node == variable || !reads(node, variable)) return true;
  if (node.op == "*" && reads(*node.left, variable) && reads(*node.right, variable)) return false;
  return (node.op == "+" || node.op == "-" || node.op == "*") && is_affine(*node.left, variable) &&
         is_affine(*node.right, variable);
}

std::int64_t parse_word(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const Integer size = parse_number(text.substr(is_negative ? 1 : 0));
  const std::optional<std::int64_t> value = (is_negative ? -size : size).to_int64();
  if (!value) throw InputError(fmt::format("{} does not fit in 64 bits", quote(text)));
  return *value;
}

}  // namespace

class Compiler {
 public:
  explicit Compiler(Program& program) : program_(program), source_(program.source_) {}

  void compile_file(const Settings& settings, std::set<std::string>& parameters, ListReader& lists) {
    for (const Statement& statement : syntax::parse_statements(source_)) {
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
    if (program_.move_rules_.empty()) source_.fail(0, "the rules need a \"move\" or \"split\" line");
  }

  void compile_formula(const Vocabulary& vocabulary) {
    program_.vocabulary_ = vocabulary;
    for (const auto& [name, constant_value] : program_.vocabulary_.constants)
      names_[name] = constant(constant_value);
    for (const std::string& name : program_.vocabulary_.coordinates) {
      names_[name] = program_.coordinates_.emplace_back(make(name, 0));
      program_.coordinates_.back()->uses_position = true;
    }
    program_.formula_ = number(syntax::parse_formula(source_));
  }

 private:
  // ---- Statements

  void add_coordinate(const Token& name) {
    Node* coordinate = make(name.text, name.offset);
    coordinate->uses_position = true;
    define(name, coordinate);
    program_.coordinates_.push_back(coordinate);
    program_.vocabulary_.coordinates.emplace_back(name.text);
  }

  void add_parameter(const Statement& statement, const Settings& settings, ListReader& lists) {
    const std::string name(statement.names[0].text);
    Node* preset = value(statement.expression.value());
    if (preset->uses_position)
      fail(statement.names[0], "a parameter cannot depend on the position; use \"let\"");
    Node* parameter = constant(0);
    parameter->is_list = preset->is_list;
    if (const auto setting = settings.find(name); setting != settings.end()) {
      at_place([&] { return "--set " + name; },
               [&] {
                 lists.each_item(setting->second, [&](std::string_view item, std::size_t /*line*/) {
                   parameter->items.push_back(parse_word(item));
                 });
                 if (!parameter->is_list && parameter->items.size() != 1)
                   throw InputError("this parameter is one number, not a list");
               });
    } else {
      const std::vector<std::int64_t> items = evaluate_now({&preset, 1});
      parameter->items.assign(items.begin(), items.end());
    }
    if (!parameter->is_list) program_.vocabulary_.constants[name] = parameter->stored = parameter->items[0];
    define(statement.names[0], parameter);
  }

  void add_rule(const Statement& statement) {
    const std::string_view keyword = statement.keyword.text;
    if (program_.arity() == 0)
      fail(statement.keyword, "a \"position\" line, such as \"position n\", must come before this one");
    if (keyword == "start") {
      set_start(statement);
    } else if (keyword == "lose" || keyword == "win") {
      program_.end_rules_.push_back({number(statement.expression.value()), keyword == "win"});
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
    if (program_.start_) fail(statement.keyword, "a rule file has at most one \"start\" line");
    std::vector<Node*> coordinates;
    append_position(statement.expression.value(), coordinates);
    if (std::ranges::any_of(coordinates, &Node::uses_position))
      fail(statement.keyword, "the start cannot depend on the position");
    const std::vector<std::int64_t> start = evaluate_now(coordinates);
    if (std::ranges::min(start) < 0) fail(statement.keyword, "the start has a negative coordinate");
    program_.start_.emplace(start.begin(), start.end());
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
      if (!rule.list->is_list || program_.arity() > 1)
        fail(target.token, "\"split\" needs a list of positions, in [square brackets]");
    } else if (!target.clauses.empty()) {
      rule.list = list(target, true);
    } else {
      for (const Expression& part : target.operands) append_position(part, rule.coordinates);
    }
    if (statement.gain) rule.gain = number(*statement.gain);
    close_clauses(rule.clauses);

    if (!rule.clauses.empty() && rule.clauses.back().source->is_range && rule.list == nullptr) {
      const Node* variable = rule.clauses.back().variable;
      if (std::ranges::all_of(rule.coordinates,
                              [&](const Node* node) { return is_affine(*node, variable); }) &&
          (rule.gain == nullptr || !reads(*rule.gain, variable))) {
        rule.run = rule.clauses.back();
        rule.clauses.pop_back();
      }
    }
    program_.target_.resize(std::max(program_.target_.size(), rule.coordinates.size()));
    program_.steps_.resize(program_.target_.size());
    program_.move_rules_.push_back(std::move(rule));
  }

  void append_position(const Expression& position, std::vector<Node*>& coordinates) {
    const bool is_tuple = position.kind == Expression::Kind::tuple;
    const bool is_choice = position.kind == Expression::Kind::operation && position.token.text == "if";
    if (is_choice && program_.arity() > 1) {
      std::vector<Node*> both;
      append_position(position.operands[1], both);
      append_position(position.operands[2], both);
      Node* condition = number(position.operands[0]);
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

  std::vector<std::int64_t> evaluate_now(std::span<Node* const> nodes) {
    std::vector<std::int64_t> values;
    try {
      for (Node* node : nodes) {
        if (node->is_list) std::ranges::copy(node->list(), std::back_inserter(values));
        if (!node->is_list) values.push_back(node->number());
      }
    } catch (const Fault& fault) {
      program_.report(fault, false);
    }
    return values;
  }

  // ---- Names

  void define(const Token& name, Node* node) {
    if (!names_.emplace(name.text, node).second)
      fail(name, fmt::format("{} is already defined", quote(name.text)));
  }

  Node* look_up(const Token& name) {
    const auto loop =
        std::ranges::find(loop_variables_.rbegin(), loop_variables_.rend(), name.text, &Node::op);
    if (loop != loop_variables_.rend()) return *loop;
    if (const auto found = names_.find(name.text); found != names_.end()) return found->second;
    std::vector<std::string> known;
    for (const auto& [defined, node] : names_) known.emplace_back(defined);
    for (const Node* variable : loop_variables_) known.emplace_back(variable->op);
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
      Node* source = value(expression[0]);
      if (kind_of(*source) == 'n') fail(expression[0].token, "\"for\" needs a list, or a range such as 1..n");
      Node* variable = make(name->text, name->offset);
      variable->loop_variables = {variable};
      loop_variables_.push_back(variable);
      opened.push_back({variable, source});
    }
    return opened;
  }

  void close_clauses(const std::vector<Clause>& clauses) {
    loop_variables_.resize(loop_variables_.size() -
                           static_cast<std::size_t>(std::ranges::count_if(clauses, &Clause::variable)));
  }

  // ---- Expressions

  Node* number(const Expression& expression) {
    Node* node = value(expression);
    if (kind_of(*node) != 'n') fail(expression.token, "expected a number here, not a list");
    return node;
  }

  Node* value(const Expression& expression) {
    using Kind = Expression::Kind;
    const Token& token = expression.token;
    program_.runtime_.budget.spend();
    if (expression.kind == Kind::number) return constant(token.number);
    if (expression.kind == Kind::name) return look_up(token);
    if (expression.kind == Kind::list) return list(expression, false);
    if (expression.kind == Kind::tuple)
      fail(token, "a tuple can only be a position, after \"move\", \"start\" or in a \"split\"");
    std::vector<Node*> operands;
    for (const Expression& operand : expression.operands) operands.push_back(value(operand));
    if (expression.kind == Kind::comparison) return chain(expression.operators, operands);
    const bool is_sign = operands.size() == 1 && (token.text == "-" || token.text == "+");
    if (is_sign) operands.insert(operands.begin(), constant(0));
    static const std::map<std::string_view, std::string_view> kSynonyms{
        {"//", "/"}, {"&&", "and"}, {"||", "or"}, {"!", "not"}};
    return operation(kSynonyms.contains(token.text) ? kSynonyms.at(token.text) : token.text, token, operands);
  }

  Node* chain(const std::vector<Token>& links, const std::vector<Node*>& operands) {
    const auto name_of = [](const Token& link) { return link.text == "not" ? "not in" : link.text; };
    if (links.size() == 1) return operation(name_of(links[0]), links[0], operands);
    Node* node = bind("<chain>", "", links[0], operands);
    for (std::size_t i = 0; i < links.size(); ++i) {
      const auto stand_in = [&](Node* operand) {
        return kind_of(*operand) == 'n' ? make("<link>", 0) : operand;
      };
      // Not simplified: the stand-ins look like constants, but change.
      const std::string kinds{kind_of(*operands[i]), kind_of(*operands[i + 1])};
      node->tests.push_back(
          bind(name_of(links[i]), kinds, links[i], {stand_in(operands[i]), stand_in(operands[i + 1])}));
    }
    return node;
  }

  Node* list(const Expression& expression, bool of_positions) {
    const std::vector<Clause> clauses = open_clauses(expression.clauses);
    std::vector<Node*> items;
    for (const Expression& item : expression.operands)
      of_positions ? append_position(item, items) : items.push_back(number(item));
    close_clauses(clauses);
    Node* node = bind("[]", "", expression.token, items);
    node->clauses = clauses;
    for (const Clause& clause : clauses) inherit(*node, *clause.source);
    node->height += clauses.size();
    for (const Clause& clause : clauses) std::erase(node->loop_variables, clause.variable);
    return simplified(node);
  }

  Node* operation(std::string_view name, const Token& token, const std::vector<Node*>& operands) {
    std::string kinds;
    for (const Node* operand : operands) kinds += kind_of(*operand);
    return simplified(bind(name, kinds, token, operands));
  }

  Node* bind(std::string_view name, std::string_view kinds, const Token& token,
             const std::vector<Node*>& operands) {
    const auto found = std::ranges::find_if(operations(), [&](const Operation& known) {
      return known.name == name && matches(known.signature, kinds);
    });
    if (found == operations().end()) refuse_operation(name, kinds, token);
    Node* node = make(found->name, token.offset);
    node->compute = found->compute;
    node->compute_list = found->compute_list;
    node->compute_row = found->compute_row;
    node->is_list = found->compute_list != nullptr;
    node->is_range = name == "..";
    node->operands = operands;
    node->left = operands.empty() ? nullptr : operands[0];
    node->right = operands.size() < 2 ? nullptr : operands[1];
    for (const Node* operand : operands) inherit(*node, *operand);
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
      if (!reads(node, variable)) node.loop_variables.push_back(variable);
    }
    node.height = std::max(node.height, operand.height + 1);
    if (node.height > 4 * syntax::kMaxHeight) {
      throw LimitError(
          source_.point_at(node.offset, "past the limit of nesting: too many names build on one another"));
    }
  }

  /// Plain arithmetic on constants is done now. Any other constant is computed once, if it is ever used.
  Node* simplified(Node* node) {
    if (node->uses_position || !node->loop_variables.empty() || node->is_range) return node;
    if (node->is_list || !std::ranges::all_of(node->operands, is_constant)) return cached(node);
    try {
      return constant(node->number());
    } catch (const Fault&) {
      return node;
    }
  }

  Node* cached(Node* node) {
    if (node->op == "<let>" || (node->compute == nullptr && node->compute_list == nullptr)) return node;
    return bind("<let>", node->is_list ? "l" : "n", {.offset = node->offset}, {node});
  }

  Node* constant(std::int64_t value) {
    Node* node = make("", 0);
    node->stored = value;
    return node;
  }

  Node* make(std::string_view op, std::size_t offset) {
    return &program_.nodes_.emplace_back(program_.runtime_, op, offset);
  }

  [[noreturn]] void fail(const Token& token, std::string_view message) const {
    source_.fail(token.offset, message);
  }

  Program& program_;
  const RuleSource& source_;
  std::map<std::string_view, Node*> names_;
  std::vector<Node*> loop_variables_;
};

Program::Program(RuleSource source, const Settings& settings, std::set<std::string>& parameters,
                 ListReader& lists, Budget& budget)
    : source_(std::move(source)), runtime_(budget) {
  Compiler(*this).compile_file(settings, parameters, lists);
}

Program::Program(RuleSource source, const Vocabulary& vocabulary, Budget& budget)
    : source_(std::move(source)), runtime_(budget) {
  Compiler(*this).compile_formula(vocabulary);
}

}  // namespace nimber
