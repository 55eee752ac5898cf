#include "language/front/problem_compiler.hpp"

#include "language/front/positions.hpp"

namespace nimber {
namespace {

using syntax::Expression;
using syntax::InputItem;
using syntax::Statement;
using syntax::Token;

NameUse::Names input_names(std::span<const Statement> statements) {
  NameUse::Names names;
  for (const Statement& statement : statements) {
    for (const InputItem& item : statement.inputs) {
      if (statement.keyword.text == "input") names.emplace(item.name.text);
    }
  }
  return names;
}

/// None if there is no `cases` line.
std::span<const Statement> before_cases(std::span<const Statement> statements) {
  const auto cases =
      std::ranges::find(statements, "cases", [](const Statement& own) { return own.keyword.text; });
  return {statements.begin(), cases == statements.end() ? statements.begin() : cases};
}

bool defines_value(const Statement& statement) {
  return statement.keyword.text == "param" || statement.keyword.text == "let";
}

class ProblemCompiler {
 public:
  ProblemCompiler(const Program& game, std::span<const Statement> statements, Budget& budget)
      : game_(game),
        statements_(statements),
        input_names_(input_names(statements)),
        shared_names_(input_names(before_cases(statements))),
        names_(budget),
        program_(std::make_shared<Program>(game.source)),
        nodes_(program_, budget),
        problem_{program_} {
    game_only_.insert(game.vocabulary.coordinates.begin(), game.vocabulary.coordinates.end());
  }

  ProblemProgram compile() {
    add_givens();
    nodes_.allows_line_ends = true;
    nodes_.on_unknown_call = [this](const Expression& call) { return ask(call); };
    for (const Statement& statement : statements_) add_names_of(statement);
    const Statement& first = *std::ranges::find_if(statements_, is_problem_statement);
    if (problem_.inputs.empty()) nodes_.fail(first.keyword, tr("a problem needs an \"input\" line"));
    // These lines may stand above the inputs that they use, so they take a second pass.
    for (const Statement& statement : statements_) {
      const std::string_view keyword = statement.keyword.text;
      if (keyword == "cases") set_cases(statement);
      if (keyword == "start") set_start(statement);
      if (keyword == "output") add_output(statement);
      if (keyword == "game") set_handover(statement);
      if (keyword == "try") add_aim(statement);
    }
    if (problem_.outputs.empty()) nodes_.fail(first.keyword, tr("a problem needs an \"output\" line"));
    note_what_is_asked();
    if (!problem_.has_start() && (problem_.queries.empty() || !problem_.start.needs.empty()))
      start_at_inputs(first.keyword);
    const std::vector<bool> is_count = program_->coordinates_read(size_nodes_);
    for (InputField& input : problem_.inputs)
      input.is_count = input.type() == Type::number && is_count[input.slot];
    return std::move(problem_);
  }

 private:
  // ---- Names

  /// If the file defines a name such as `win` itself, the built-in one gets a name that cannot be typed.
  void add_givens() {
    for (const std::string_view name : kGivenNames) {
      const auto defines_it = [&](const Statement& own) {
        return defines_value(own) && own.names[0].text == name;
      };
      const bool is_taken = input_names_.contains(name) || std::ranges::any_of(statements_, defines_it);
      nodes_.add_given(
          {.text = is_taken ? program_->given_names.emplace_back(fmt::format("({})", name)) : name},
          type_of(static_cast<Given>(program_->arity())));
    }
  }

  void add_names_of(const Statement& statement) {
    const std::string_view keyword = statement.keyword.text;
    if (keyword == "input") return add_line(statement);
    if (keyword == "def") nodes_.define_function(statement);
    if (keyword == "param") add_parameter(statement);
    if (keyword == "let") {
      const Token& name = statement.names[0];
      const auto is_game_only = [&](const std::string& used) { return game_only_.contains(used); };
      if (std::ranges::any_of(names_.of(statement), is_game_only)) {
        game_only_.emplace(name.text);
      } else {
        nodes_.define(name, nodes_.cached(nodes_.value(statement.expression.value()), name.text));
      }
    }
    if (keyword == "def" || defines_value(statement)) names_.define(statement);
  }

  void add_parameter(const Statement& statement) {
    const Token& name = statement.names[0];
    const RuleParameter& known = *game_.find_parameter(name.text);
    const Node& value = *known.node;
    if (input_names_.contains(name.text)) {
      add_input_variable(name, value.type);
    } else if (known.is_set) {
      nodes_.define(name, nodes_.constant(value.type, {value.value, value.items}));
    } else {
      const Node* preset = nodes_.converted(nodes_.value(statement.expression.value()), value.type, name);
      nodes_.define(name, nodes_.cached(preset, name.text));
    }
  }

  const Node* add_input_variable(const Token& name, Type type) {
    Node& variable = nodes_.add_given(name, type);
    variable.changes_by_case = !shared_names_.contains(name.text);
    return &variable;
  }

  /// Throws if the node uses anything but the inputs that have been read so far.
  const Node* from_inputs(const Node* node, const Token& token) const {
    each_node({&node, 1}, [&](const Node& part) {
      if (part.op == Op::ask)
        nodes_.fail(token, tr("{} is known only in the output", quote(kGivenNames[part.value])));
    });
    const std::vector<bool> is_read = program_->coordinates_read({&node, 1});
    for (std::size_t slot = 0; slot < is_read.size(); ++slot) {
      if (!is_read[slot] || std::ranges::count(problem_.inputs, slot, &InputField::slot) > 0) continue;
      nodes_.fail(token, slot < kGivenNames.size()
                             ? tr("{} is known only in the output", quote(program_->coordinates[slot]->name))
                             : tr("{} is read only later", quote(program_->coordinates[slot]->name)));
    }
    return node;
  }

  Word constant_number(const Node& node, const Token& token) {
    if (node.uses_position || node.type != Type::number)
      nodes_.fail(token, tr("expected a number that is the same for all cases"));
    return nodes_.evaluate(node).number;
  }

  // ---- Inputs

  void add_line(const Statement& line) {
    for (const InputItem& item : line.inputs) {
      if (&item != line.inputs.data() && depth_of(problem_.inputs.back().type()) == 2)
        nodes_.fail(item.name,
                    tr("the input before this one has lines of its own, so this needs a new \"input\" line"));
      problem_.inputs.push_back(field(item));
      game_only_.erase(std::string(item.name.text));
      if (shared_names_.contains(item.name.text)) ++problem_.shared_inputs;
    }
    problem_.inputs.back().ends_line = true;
    if (line.expression)
      problem_.inputs.back().condition = from_inputs(nodes_.number(*line.expression), line.expression->token);
  }

  InputField field(const InputItem& item) {
    InputField input{nullptr, 0};
    input.offset = item.name.offset;
    input.noun = item.noun;
    for (const Expression& written : item.domains)
      input.domains.push_back(domain(written, item.domains.size() > 1));
    const bool is_text = input.domains[0]->type == Type::string;
    for (const Expression& written : item.sizes)
      input.sizes.push_back(size(
          written, &written == &item.sizes.back() ? is_text || item.has_line_lengths : item.ends_at_zero));
    const bool has_line_lengths = input.has_open_length() && !is_text;
    if ((item.has_line_lengths || item.ends_at_zero) &&
        (!has_line_lengths || item.ends_at_zero != input.ends_at_zero())) {
      nodes_.fail(item.name,
                  tr("lines that open with their lengths are written as in \"{0}[m][k in 1..9]\" or "
                     "\"{0}[1..9 until 0][k in 1..9]\"",
                     item.name.text));
    }
    if (item.shape) input.shape = shape(*item.shape);
    if (input.domains.size() > 1 || has_edges(input.shape)) add_columns(item, input);
    if (is_text && input.sizes.empty()) {
      nodes_.fail(item.name,
                  tr("a string needs its length, as in \"{0}[n]\" or \"{0}[1..100]\"", item.name.text));
    }
    if (input.shape == Shape::acyclic && (!has_line_lengths || input.domains[0]->type != Type::range))
      nodes_.fail(*item.shape,
                  tr("this shape is written as in \"{}[n][k in 0..9]: acyclic in 1..n\"", item.name.text));
    if (item.shape && input.shape < Shape::acyclic &&
        (input.sizes.size() != 1 || (is_text && input.shape == Shape::parents)))
      nodes_.fail(*item.shape, tr("only a list on one line can be so"));
    size_nodes_.insert(size_nodes_.end(), input.sizes.begin(), input.sizes.end());
    Type type = is_text ? Type::character : Type::number;
    for (std::size_t level = 0; level < input.sizes.size(); ++level) type = list_of(type);
    give_variable(input, item.name, type);
    return input;
  }

  void give_variable(InputField& input, const Token& name, Type type) {
    input.parameter = game_.find_parameter(name.text);
    input.sets_rules = input.parameter != nullptr && input.parameter->is_in_rules;
    const auto known = std::ranges::find(program_->coordinates, name.text, &Node::name);
    input.slot = static_cast<std::size_t>(known - program_->coordinates.begin());
    if (input.parameter == nullptr ||
        std::ranges::count(problem_.inputs, input.slot, &InputField::slot) > 0) {
      input.variable = add_input_variable(name, type);
      return;
    }
    if (known == program_->coordinates.end())
      nodes_.fail(name, tr("the \"param\" line of this input must come before it"));
    input.variable = *known;
    if (input.type() != type) {
      nodes_.fail(name, tr("this input is a {}, but the parameter that it sets is a {}", name_of(type),
                           name_of(input.type())));
    }
  }

  const Node* size(const Expression& written, bool may_vary) {
    const Node* node = from_inputs(nodes_.value(written), written.token);
    if (node->type == Type::range && !may_vary)
      nodes_.fail(written.token,
                  tr("only the length of a string can be left open; read this one as a number first"));
    if (node->type != Type::range) node = nodes_.converted(node, Type::number, written.token);
    if (!node->uses_position && nodes_.evaluate(node->type == Type::range ? node->left() : *node).number < 0)
      nodes_.fail(written.token, tr("a size cannot be negative"));
    return nonempty(node, written.token);
  }

  const Node* domain(const Expression& written, bool is_column) {
    const bool spans_letters =
        written.kind == Expression::Kind::range && written.operands[0].kind == Expression::Kind::string;
    const Node* node = spans_letters ? letters(written) : from_inputs(nodes_.value(written), written.token);
    if (node->type == Type::character) node = nodes_.converted(node, Type::string, written.token);
    if (node->type != Type::range && node->type != Type::list && (is_column || node->type != Type::string)) {
      nodes_.fail(
          written.token,
          is_column
              ? tr("expected a range such as 1..100 or a list, not a {}", name_of(node->type))
              : tr("expected a range such as 1..100, a list, or a string of the characters allowed, not a {}",
                   name_of(node->type)));
    }
    if (node->type == Type::string && !node->uses_position &&
        std::ranges::count(nodes_.evaluate(*node).list, ' ') > 0)
      nodes_.fail(written.token, tr("a string of the input is one word, so it cannot hold a space"));
    return nonempty(node, written.token);
  }

  /// "a".."z".
  const Node* letters(const Expression& range) {
    const auto end = [&](std::size_t i) {
      const Node* letter = nodes_.value_of_type(Type::character, range.operands[i]);
      return constant_number(*nodes_.operation("ord", range.token, {letter}), range.operands[i].token);
    };
    Words all;
    for (Word letter = end(0), last = end(1); letter <= last; ++letter) all.push_back(letter);
    return nodes_.constant(Type::string, {.list = all});
  }

  const Node* nonempty(const Node* node, const Token& token) {
    if (node->uses_position || node->type == Type::number) return node;
    if (node->type != Type::range) {
      if (nodes_.evaluate(*node).list.empty())
        nodes_.fail(token, tr("this is empty, so no input can meet it"));
      return node;
    }
    const Word least = nodes_.evaluate(node->left()).number;
    const Word most = nodes_.evaluate(node->right()).number;
    if (least > most)
      nodes_.fail(token, tr("the range {}..{} is empty, so no input can meet it", least, most));
    return node;
  }

  [[nodiscard]] Shape shape(const Token& word) const {
    const auto* const found = std::ranges::find(kShapeNames, word.text);
    if (found != kShapeNames.end()) return static_cast<Shape>(found - kShapeNames.begin());
    const std::vector<std::string> names(kShapeNames.begin() + 1, kShapeNames.end());
    nodes_.fail(word, tr("expected a shape ({}), found {}{}", fmt::join(names, ", "), quote(word.text),
                         suggestion(word.text, names)));
  }

  /// Each item is a line with a number for each range. An edge has two.
  void add_columns(const InputItem& item, InputField& input) {
    if (input.sizes.size() != 1)
      nodes_.fail(item.name, tr("expected only the number of lines here, as in \"{}[m]\"", item.name.text));
    if (input.domains.size() == 1) input.domains.push_back(input.domains[0]);
    if (has_edges(input.shape)) {
      if (input.domains[0]->type != Type::range)
        nodes_.fail(item.domains[0].token, tr("the vertices are a range, such as 1..n"));
      size_nodes_.push_back(input.domains[0]);
    }
    input.sizes.push_back(nodes_.constant(Type::number, {std::ssize(input.domains)}));
  }

  // ---- The other lines

  void set_cases(const Statement& statement) {
    using Cases = ProblemProgram::Cases;
    if (problem_.cases != Cases::one)
      nodes_.fail(statement.keyword, tr("a rule file has at most one \"cases\" line"));
    if (problem_.shared_inputs == problem_.inputs.size())
      nodes_.fail(statement.keyword,
                  tr("a case needs an \"input\" line below this one; those above it are read once"));
    problem_.cases = !statement.inputs.empty()  ? Cases::counted
                     : statement.manner.empty() ? Cases::given
                     : statement.expression     ? Cases::until_closing
                                                : Cases::until_end;
    problem_.cases_offset = statement.keyword.offset;
    if (problem_.cases == Cases::until_closing) set_closing(*statement.expression);
    if (problem_.cases == Cases::counted) set_counted(statement.inputs[0]);
    if (problem_.cases == Cases::given) {
      const Token& name = statement.expression->token;
      if (!shared_names_.contains(name.text))
        nodes_.fail(name,
                    tr("expected the limits of {0}, as in \"{0} in 1..100\", or an input {0} above this line",
                       name.text));
      problem_.case_count = size_nodes_.emplace_back(nodes_.number(*statement.expression));
    }
    for (const Expression& total : statement.totals) {
      problem_.totals.push_back(
          {from_inputs(nodes_.number(total.operands[0]), total.token),
           constant_number(*nodes_.number(total.operands[1]), total.operands[1].token)});
    }
  }

  void set_counted(const InputItem& count) {
    const Token& token = count.domains[0].token;
    const Node* range = domain(count.domains[0], false);
    if (range->type != Type::range || count.domains.size() > 1 || !count.sizes.empty() || count.shape)
      nodes_.fail(count.name, tr("the number of cases is written as in \"cases t in 1..100\""));
    if (range->changes_by_case) nodes_.fail(token, tr("expected a number that is the same for all cases"));
    if (!range->uses_position && constant_number(range->right(), token) < 1)
      nodes_.fail(token, tr("an input needs at least one case"));
    problem_.count_name = count.name.text;
    problem_.case_count = range;
  }

  /// The closing case ends with the last line that the condition needs.
  void set_closing(const Expression& written) {
    const std::vector<InputField>& inputs = problem_.inputs;
    problem_.closing = written.kind == Expression::Kind::tuple
                           ? closing_line(written)
                           : from_inputs(nodes_.number(written), written.token);
    const std::vector<bool> is_read = program_->coordinates_read({&problem_.closing, 1});
    std::size_t& count = problem_.closing_fields;
    for (std::size_t i = 0; i < inputs.size(); ++i) count = is_read[inputs[i].slot] ? i + 1 : count;
    if (count <= problem_.shared_inputs)
      nodes_.fail(written.token, tr("this needs an input, as in \"cases until n == 0\""));
    while (!inputs[count - 1].ends_line) ++count;
  }

  const Node* closing_line(const Expression& numbers) {
    const Node* all = nullptr;
    for (std::size_t i = 0; i < numbers.operands.size(); ++i) {
      const Token& token = numbers.operands[i].token;
      const std::size_t input = problem_.shared_inputs + i;
      if (input >= problem_.inputs.size() || problem_.inputs[input].type() != Type::number)
        nodes_.fail(token, tr("a case does not start with so many numbers"));
      const Node* same = nodes_.operation(
          "==", token, {problem_.inputs[input].variable, nodes_.number(numbers.operands[i])});
      all = all == nullptr ? same : nodes_.operation("and", token, {all, same});
    }
    return all;
  }

  /// A built-in game reads the numbers of the fields in a row, as it would on the command line.
  Query query_for(const Expression& position, std::size_t offset) {
    if (game_.arity() > 0) return {PositionCompiler(game_, nodes_).start(position), offset};
    Query query{{}, offset};
    for (const Expression& field :
         position.kind == Expression::Kind::tuple ? std::span(position.operands) : std::span(&position, 1))
      query.nodes.push_back(whole_value(field));
    return query;
  }

  /// A character on its own is a string here.
  const Node* whole_value(const Expression& written) {
    const Node* node = nodes_.value(written);
    return node->type == Type::character ? nodes_.converted(node, Type::string, written.token) : node;
  }

  void set_start(const Statement& statement) {
    if (problem_.has_start())
      nodes_.fail(statement.keyword, tr("a rule file has at most one \"start\" line"));
    problem_.start = query_for(statement.expression.value(), statement.keyword.offset);
    for (const Node* node : problem_.start.nodes) from_inputs(node, statement.keyword);
  }

  void set_handover(const Statement& statement) {
    if (problem_.handover) nodes_.fail(statement.keyword, tr("a rule file has at most one \"game\" line"));
    const Token& name = statement.names[0];
    const Node* parameter =
        statement.expression ? from_inputs(whole_value(*statement.expression), name) : nullptr;
    problem_.handover = {name.text, parameter, !statement.manner.empty(), name.offset};
    if (parameter == nullptr) return;
    const std::vector<bool> is_read = program_->coordinates_read({&parameter, 1});
    for (InputField& input : problem_.inputs) input.sets_rules = is_read[input.slot];
  }

  void add_aim(const Statement& statement) {
    AimedCases& aim = problem_.aims.emplace_back();
    Nodes all;
    aim.clauses = nodes_.within(statement.clauses, [&] {
      for (const Token& name : statement.names) {
        const auto input = std::ranges::find(problem_.inputs, name.text, &InputField::name);
        if (input == problem_.inputs.end()) nodes_.fail(name, tr("{} is no input", quote(name.text)));
        aim.values[input - problem_.inputs.begin()] =
            all.emplace_back(nodes_.value_of_type(input->type(), statement.expression->operands[all.size()]));
      }
    });
    for (const Clause& clause : aim.clauses) all.push_back(clause.source);
    if (std::ranges::any_of(all, &Node::uses_position))
      nodes_.fail(statement.keyword, tr("this line gives the inputs their values, so it cannot read them"));
  }

  /// Without a `start`, the inputs that have the coordinates' names are the position.
  void start_at_inputs(const Token& place) {
    if (game_.arity() == 0) nodes_.fail(place, tr("a file with a \"game\" line needs a \"start\" line"));
    Expression position{Expression::Kind::tuple, place};
    for (const Node* coordinate : game_.coordinates) {
      if (!input_names_.contains(coordinate->name))
        nodes_.fail(place,
                    tr("a problem needs a \"start\" line, or an input named {}", quote(coordinate->name)));
      position.operands.push_back(
          {Expression::Kind::name, {Token::Kind::name, coordinate->name, place.offset}});
    }
    const Needs needs = problem_.start.needs;
    set_start({.keyword = place, .expression = game_.arity() == 1 ? position.operands[0] : position});
    problem_.start.needs = needs;
  }

  // ---- Outputs

  /// The branches of a choice may differ in type, since all become text.
  void add_output(const Statement& statement) {
    using Manner = OutputLine::Manner;
    OutputLine line{statement.manner.empty()       ? Manner::plain
                    : statement.manner == "one of" ? Manner::one_of
                                                   : Manner::any_order,
                    statement.keyword.offset};
    const auto text = [&](const Expression& written) {
      const Node* node = in_output(whole_value(written), written.token);
      const bool is_only_answer =
          line.manner == Manner::one_of && (!is_list(node->type) || node->type == Type::string);
      return is_only_answer ? nodes_.apply(Op::list, list_of(node->type), node->offset, {node}) : node;
    };
    line.clauses = nodes_.within(statement.clauses, [&] {
      const Expression* rest = &statement.expression.value();
      for (; rest->kind == Expression::Kind::operation && rest->token.text == "if"; rest = &rest->operands[2])
        line.choices.push_back(
            {in_output(nodes_.number(rest->operands[0]), rest->token), text(rest->operands[1])});
      line.choices.push_back({nullptr, text(*rest)});
    });
    for (const Clause& clause : line.clauses) in_output(clause.source, statement.keyword);
    problem_.outputs.push_back(std::move(line));
  }

  const Node* in_output(const Node* node, const Token& token) {
    const std::vector<bool> is_read = program_->coordinates_read({&node, 1});
    for (std::size_t slot = 0; slot < kGivenNames.size(); ++slot) {
      if (is_read[slot]) expect_defined(static_cast<Given>(slot), token);
    }
    return output_nodes_.emplace_back(node);
  }

  void expect_defined(Given given, const Token& token) const {
    if (given == Given::score && !game_.has_scores())
      nodes_.fail(token, tr("this uses \"score\", but no move has a \"gain\""));
    if (given == Given::value && (game_.has_scores() || game_.has_other_ends()))
      nodes_.fail(
          token,
          tr("this uses \"value\", but a game with \"gain\", \"win if\" or \"draw if\" has no Grundy value"));
    if (given == Given::best_moves && game_.arity() == 0)
      nodes_.fail(token, tr("this uses \"best_moves\", but only a file's own rules can name their moves"));
  }

  /// A call such as win(POSITION), or else null.
  const Node* ask(const Expression& call) {
    const auto* const name = std::ranges::find(kGivenNames, call.token.text);
    const auto given = static_cast<Given>(name - kGivenNames.begin());
    if (given >= Given::case_number) return nullptr;
    expect_defined(given, call.token);
    if (call.operands.empty()) nodes_.fail(call.token, tr("{} needs a position", quote(call.token.text)));
    Query query =
        query_for(call.operands.size() == 1 ? call.operands[0]
                                            : Expression{Expression::Kind::tuple, call.token, call.operands},
                  call.token.offset);
    query.needs.add(given);
    for (const RuleParameter& parameter : game_.parameters) {
      if (parameter.is_in_rules && nodes_.is_loop_variable(parameter.name))
        nodes_.fail(call.token, tr("the loop over {0} does not change the parameter {0} of the rules; make "
                                   "it a coordinate, or give the loop another name",
                                   parameter.name));
    }
    Node& node = nodes_.combine(Op::ask, type_of(given), call.token.offset, query.nodes);
    node.value = static_cast<Word>(given);
    node.uses_position = node.changes_by_case = true;
    all_queries_.emplace(node.id, std::move(query));
    return &node;
  }

  void note_what_is_asked() {
    bool reads_input = false;
    each_node(output_nodes_, [&](const Node& node) {
      if (node.op == Op::ask)
        problem_.needs.add(problem_.queries.insert(all_queries_.extract(node.id)).position->second.needs);
      if (node.op != Op::coordinate) return;
      const auto given = static_cast<Given>(std::min<Word>(node.value, kGivenNames.size()));
      reads_input = reads_input || given > Given::case_number;
      if (given <= Given::case_number) problem_.needs.add(given);
      if (given < Given::case_number) problem_.start.needs.add(given);
    });
    problem_.prints_only_winner = !reads_input && problem_.queries.empty() &&
                                  problem_.needs.is_winner_only() && !problem_.needs.empty();
  }

  const Program& game_;
  std::span<const Statement> statements_;
  NameUse::Names input_names_;
  NameUse::Names shared_names_;
  /// The coordinates that are not inputs so far, and the names that depend on them.
  NameUse::Names game_only_;
  NameUse names_;
  std::shared_ptr<Program> program_;
  ExpressionCompiler nodes_;
  ProblemProgram problem_;
  Nodes size_nodes_;
  Nodes output_nodes_;
  /// Also those of names that no output uses.
  std::map<std::uint32_t, Query> all_queries_;
};

}  // namespace

bool is_problem_statement(const Statement& statement) {
  const std::string_view keyword = statement.keyword.text;
  return keyword == "cases" || keyword == "input" || keyword == "output" || keyword == "game" ||
         keyword == "try";
}

NameUse::Names case_names(std::span<const Statement> statements) {
  if (std::ranges::none_of(statements, is_problem_statement)) return {};
  NameUse::Names names = input_names(statements);
  for (const std::string_view name : kGivenNames) names.insert({std::string(name), std::string(name) + "()"});
  for (const Statement& statement : statements) {
    if (statement.keyword.text == "def") names.erase(std::string(statement.names[0].text) + "()");
    if (!defines_value(statement) && statement.keyword.text != "position") continue;
    for (const Token& name : statement.names) names.erase(std::string(name.text));
  }
  return names;
}

std::shared_ptr<const ProblemProgram> compile_problem(const Program& game,
                                                      std::span<const Statement> statements, Budget& budget) {
  return std::make_shared<ProblemProgram>(ProblemCompiler(game, statements, budget).compile());
}

}  // namespace nimber
