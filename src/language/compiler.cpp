// From statements to the parts of a Program.
#include "language/compiler.hpp"

#include "language/expressions.hpp"
#include "language/typing.hpp"
#include "model/field_reader.hpp"
#include "model/ruleset.hpp"

namespace nimber {
namespace {

using syntax::Expression;
using syntax::Statement;
using syntax::Token;

/// Whether the value moves in equal steps as the variable does.
bool is_affine(const Node& node, const Node* variable) {
  if (&node == variable || !node.reads(variable)) return true;
  if (node.op == Op::multiply && node.left().reads(variable) && node.right().reads(variable)) return false;
  return (node.op == Op::add || node.op == Op::subtract || node.op == Op::multiply) &&
         is_affine(node.left(), variable) && is_affine(node.right(), variable);
}

bool ends_in_run(const MoveRule& rule) {
  if (rule.clauses.empty() || rule.clauses.back().source->type != Type::range || !rule.part_clauses.empty() ||
      rule.coordinates.size() > MoveRun::kMostWords)
    return false;
  const Node* variable = rule.clauses.back().variable;
  const auto moves_evenly = [&](const Node* node) { return is_affine(*node, variable); };
  return std::ranges::all_of(rule.coordinates, moves_evenly) &&
         (rule.gain == nullptr || !rule.gain->reads(variable));
}

/// What was typed for a parameter whose own value is `preset`.
Words read_setting(std::string_view text, Type type, WordRow preset, ListReader& lists) {
  if (type == Type::string) return read_string(text, lists);
  if (type == Type::grid) return read_grid(text, lists);
  if (type == Type::matrix) {
    const WordStates rows = rows_of(preset);
    const bool are_pairs =
        rows.start(rows.size()) == 2 * rows.size() && (rows.size() == 0 || rows[0].size() == 2);
    return read_rows(text, are_pairs, lists);
  }
  if (depth_of(type) > 1) throw InputError(fmt::format("a {} cannot be set", name_of(type)));
  Words items = read_words(text, lists);
  if (type == Type::number && items.size() != 1) throw InputError("this parameter is one number, not a list");
  return items;
}

class Compiler {
 public:
  Compiler(const std::shared_ptr<Program>& program, Budget& budget)
      : program_(*program), source_(program->source), budget_(budget), nodes_(program, budget) {}

  void compile_file(const Settings& settings, std::set<std::string>& parameters, ListReader& lists) {
    const std::vector<Statement> statements = syntax::parse_statements(source_, budget_);
    for (const Statement& statement : statements) {
      const std::string_view keyword = statement.keyword.text;
      if (keyword == "position") {
        if (program_.arity() > 0) nodes_.fail(statement.keyword, "a rule file has one \"position\" line");
        for (std::size_t i = 0; i < statement.names.size(); ++i)
          nodes_.add_coordinate(statement.names[i], statement.kinds[i]);
      } else if (keyword == "param") {
        parameters.emplace(statement.names[0].text);
        add_parameter(statement, settings, lists);
      } else if (keyword == "let") {
        nodes_.define(statement.names[0], nodes_.cached(nodes_.value(statement.expression.value())));
      } else if (keyword == "def") {
        nodes_.define_function(statement);
      } else {
        add_rule(statement);
      }
    }
    if (program_.arity() == 0) source_.fail(0, "the rules need a \"position\" line, such as \"position n\"");
    if (program_.move_rules.empty()) source_.fail(0, "the rules need a \"move\" or \"split\" line");
    if (source_.form == RuleSource::Form::moves) note_doubtful_moves(program_.move_rules[0], lists);
    for (MoveRule& rule : program_.move_rules)
      rule.ends_in_run = program_.is_all_numbers() && program_.requirements.empty() && ends_in_run(rule);
    program_.vocabulary.alphabet.assign(program_.characters.begin(), program_.characters.end());
  }

  void compile_formula(const Vocabulary& vocabulary) {
    for (std::size_t i = 0; i < vocabulary.coordinates.size(); ++i) {
      nodes_.add_coordinate({.text = names_.emplace_back(vocabulary.coordinates[i])},
                            vocabulary.kinds.empty() ? FieldKind::number : vocabulary.kinds[i]);
    }
    add_constants(vocabulary);
    program_.formulas.push_back(nodes_.number(syntax::parse_formula(source_, budget_)));
  }

  void compile_position(const Vocabulary& vocabulary) {
    add_constants(vocabulary);
    nodes_.has_open_names = true;
    const Expression position = syntax::parse_formula(source_, budget_);
    for (const Expression& field : fields_written(position)) program_.formulas.push_back(nodes_.value(field));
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
    } else if (!rule.is_split && !rule.coordinates[0]->uses_position &&
               rule.coordinates[0]->op != Op::constant) {
      lists.note(
          fmt::format("{}: the expression was read as what remains of the heap, not as what is taken; "
                      "to take k, write \"n - k for k in ...\"",
                      source_.name));
    }
  }

  void add_constants(const Vocabulary& vocabulary) {
    for (const auto& [name, number] : vocabulary.constants)
      nodes_.define({.text = names_.emplace_back(name)}, nodes_.constant(Type::number, {number}));
  }

  void add_parameter(const Statement& statement, const Settings& settings, ListReader& lists) {
    const std::string name(statement.names[0].text);
    const Node* preset = nodes_.value(statement.expression.value());
    if (preset->uses_position)
      nodes_.fail(statement.names[0], "a parameter cannot depend on the position; use \"let\"");
    if (preset->type == Type::character) preset = nodes_.converted(preset, Type::string, statement.names[0]);
    const Type type = preset->type;
    const auto setting = settings.find(name);
    Datum value = setting == settings.end() || type == Type::matrix ? nodes_.evaluate(*preset) : Datum();
    Words items;
    if (setting != settings.end()) {
      items = at_place([&] { return "parameter " + name; },
                       [&] { return read_setting(setting->second, type, value.list, lists); });
      if (setting->second.empty())
        lists.note(fmt::format("{} is set to the empty list; a list starts straight after \"=\"", name));
      value = {type == Type::number ? items[0] : 0, items};
    }
    if (type == Type::number) program_.vocabulary.constants[name] = value.number;
    lists.keep(value.list.size() * sizeof(Word));
    nodes_.define(statement.names[0], nodes_.constant(type, value));
  }

  void add_rule(const Statement& statement) {
    const std::string_view keyword = statement.keyword.text;
    if (program_.arity() == 0)
      nodes_.fail(statement.keyword,
                  "a \"position\" line, such as \"position n\", must come before this one");
    if (keyword == "start") {
      set_start(statement);
    } else if (keyword == "lose" || keyword == "win") {
      program_.end_rules.push_back({nodes_.number(statement.expression.value()), keyword == "win"});
    } else if (keyword == "require") {
      program_.requirements.emplace_back(nodes_.number(statement.expression.value()),
                                         statement.keyword.offset);
    } else {
      (keyword == "symmetry" ? program_.symmetries : program_.move_rules).push_back(move_rule(statement));
    }
    if (program_.has_splits() && (program_.has_scores() || program_.has_wins())) {
      nodes_.fail(statement.keyword,
                  "a game with \"gain\" or \"win if\" has no Grundy value, so it cannot \"split\"");
    }
    if (program_.has_scores() && program_.has_wins()) {
      nodes_.fail(
          statement.keyword,
          "the score decides a game with \"gain\", so it cannot have \"win if\"; \"lose if\" ends it");
    }
  }

  void set_start(const Statement& statement) {
    if (program_.start) nodes_.fail(statement.keyword, "a rule file has at most one \"start\" line");
    const Nodes fields = closed_position(statement.expression.value());
    if (std::ranges::any_of(fields, &Node::uses_position))
      nodes_.fail(statement.keyword, "the start cannot depend on the position");
    Numbers& start = program_.start.emplace();
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Datum value = nodes_.evaluate(*fields[i]);
      const WordRow field = is_list(fields[i]->type) ? value.list : WordRow(&value.number, 1);
      if (checked::has_negative(field))
        throw NoSuchPosition(source_.point_at(statement.keyword.offset, "the start has a negative number"));
      append_field(field, program_.vocabulary.kinds, i, start);
    }
  }

  MoveRule move_rule(const Statement& statement) {
    MoveRule rule;
    rule.is_split = statement.keyword.text == "split";
    rule.offset = statement.keyword.offset;
    const Expression& target = statement.expression.value();
    std::vector<Clause> namings;
    rule.clauses = nodes_.within(statement.clauses, [&] {
      rule.is_split ? add_parts(target, rule, namings) : add_position(target, rule.coordinates, namings);
      if (statement.gain) rule.gain = nodes_.number(*statement.gain);
      if (statement.label) rule.name = nodes_.value(*statement.label);
    });
    rule.clauses.insert(rule.clauses.end(), namings.begin(), namings.end());
    return rule;
  }

  // ---- Positions. Their fields may need namings, which the caller puts around them.

  void add_parts(const Expression& parts, MoveRule& rule, std::vector<Clause>& namings) {
    if (nodes_.expand_call(parts, namings, [&](const Expression& body) { add_parts(body, rule, namings); }))
      return;
    if (parts.kind == Expression::Kind::list) {
      std::vector<Clause> own;
      rule.part_clauses = nodes_.within(parts.clauses, [&] {
        for (const Expression& part : parts.operands)
          add_position(part, rule.coordinates, parts.clauses.empty() ? namings : own);
      });
      rule.part_clauses.insert(rule.part_clauses.end(), own.begin(), own.end());
      return;
    }
    const Node* list = nodes_.value(parts);
    const Type wanted = list_of(program_.arity() > 1 ? Type::list : program_.coordinates[0]->type);
    if (parts.kind == Expression::Kind::tuple || !converts(*list, wanted))
      nodes_.fail(parts.token, "\"split\" needs a list of positions, in [square brackets]");
    list = nodes_.converted(list, wanted, parts.token);
    add_fields_of(nodes_.add_loop(list, {.offset = parts.token.offset}, rule.part_clauses), parts.token,
                  rule.coordinates, rule.part_clauses);
  }

  void add_position(const Expression& position, Nodes& fields, std::vector<Clause>& namings) {
    const Token& token = position.token;
    const std::size_t arity = program_.arity();
    const bool is_lone_list = arity == 1 && !program_.is_all_numbers();
    if (position.kind == Expression::Kind::tuple && !is_lone_list) {
      expect_arity(position.operands.size(), token);
      for (std::size_t i = 0; i < arity; ++i)
        fields.push_back(as_field(nodes_.value(position.operands[i]), i, position.operands[i].token));
    } else if (arity > 1 && position.kind == Expression::Kind::operation && token.text == "if") {
      const Nodes chosen = closed_position(position.operands[1]);
      const Nodes other = closed_position(position.operands[2]);
      const Node* condition = nodes_.number(position.operands[0]);
      for (std::size_t i = 0; i < arity; ++i)
        fields.push_back(nodes_.operation("if", token, {condition, chosen[i], other[i]}));
    } else if (arity == 1 || !nodes_.expand_call(position, namings, [&](const Expression& body) {
                 add_position(body, fields, namings);
               })) {
      if (arity > 1 && position.kind == Expression::Kind::list && position.clauses.empty())
        expect_arity(position.operands.size(), token);
      add_fields_of(nodes_.value(position), token, fields, namings);
    }
  }

  Nodes closed_position(const Expression& position) {
    Nodes fields;
    std::vector<Clause> namings;
    add_position(position, fields, namings);
    for (const Node*& field : fields) field = nodes_.with(namings, field);
    return fields;
  }

  /// A list of numbers can stand for several coordinates.
  void add_fields_of(const Node* node, const Token& token, Nodes& fields, std::vector<Clause>& namings) {
    if (program_.arity() == 1) return fields.push_back(as_field(node, 0, token));
    if (node->type != Type::list || !program_.is_all_numbers()) expect_arity(1, token);
    std::ranges::copy(nodes_.unpack(node, program_.arity(), token, namings), std::back_inserter(fields));
  }

  const Node* as_field(const Node* node, std::size_t index, const Token& token) {
    const FieldKind kind = program_.vocabulary.kinds[index];
    node = nodes_.converted(node, type_of(kind), token);
    if (node == program_.coordinates[index] || (kind != FieldKind::multiset && kind != FieldKind::set))
      return node;
    return nodes_.operation(kind == FieldKind::set ? "set" : "sorted", token, {node});
  }

  void expect_arity(std::size_t given, const Token& token) const {
    if (given == program_.arity()) return;
    nodes_.fail(token, fmt::format("a position has {}, but this one has {}",
                                   counted(program_.arity(), "coordinate"), given));
  }

  static std::span<const Expression> fields_written(const Expression& position) {
    return position.kind == Expression::Kind::tuple ? std::span(position.operands) : std::span(&position, 1);
  }

  Program& program_;
  const RuleSource& source_;
  Budget& budget_;
  ExpressionCompiler nodes_;
  std::deque<std::string>& names_ = program_.given_names;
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

ProgramPointer compile_position(const RuleSource& source, const Vocabulary& vocabulary, Budget& budget) {
  auto program = std::make_shared<Program>(source);
  Compiler(program, budget).compile_position(vocabulary);
  if (program->arity() > 0) return program;
  // The usual name for what varies may also be a parameter's.
  Vocabulary others = vocabulary;
  if (others.constants.erase("n") == 0) source.fail(0, "nothing varies here; write n for a number that does");
  return compile_position(source, others, budget);
}

}  // namespace nimber
