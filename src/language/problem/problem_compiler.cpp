#include "language/problem/problem_compiler.hpp"

#include "language/positions.hpp"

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

bool defines_value(const Statement& statement) {
  return statement.keyword.text == "param" || statement.keyword.text == "let";
}

class ProblemCompiler {
 public:
  ProblemCompiler(const Program& game, std::span<const Statement> statements, Budget& budget)
      : game_(game),
        statements_(statements),
        input_names_(input_names(statements)),
        names_(budget),
        program_(std::make_shared<Program>(game.source)),
        nodes_(program_, budget),
        problem_{program_} {
    game_only_.insert(game.vocabulary.coordinates.begin(), game.vocabulary.coordinates.end());
  }

  ProblemProgram compile() {
    add_givens();
    for (const Statement& statement : statements_) add_names_of(statement);
    const Statement& first = *std::ranges::find_if(statements_, is_problem_statement);
    if (problem_.inputs.empty()) nodes_.fail(first.keyword, tr("a problem needs an \"input\" line"));
    // These lines may stand above the inputs that they use, so they take a second pass.
    for (const Statement& statement : statements_) {
      const std::string_view keyword = statement.keyword.text;
      if (keyword == "cases") set_cases(statement);
      if (keyword == "start") set_start(statement);
      if (keyword == "output") add_output(statement);
    }
    if (problem_.outputs.empty()) nodes_.fail(first.keyword, tr("a problem needs an \"output\" line"));
    if (problem_.start.nodes.empty()) start_at_inputs(first.keyword);
    problem_.is_used = program_->coordinates_read(output_nodes_);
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
          Type::number);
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
      nodes_.add_given(name, value.type);
    } else if (known.is_set) {
      nodes_.define(name, nodes_.constant(value.type, {value.value, value.items}));
    } else {
      const Node* preset = nodes_.converted(nodes_.value(statement.expression.value()), value.type, name);
      nodes_.define(name, nodes_.cached(preset, name.text));
    }
  }

  /// Throws if the node uses anything but the inputs that have been read so far.
  const Node* from_inputs(const Node* node, const Token& token) const {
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
    }
    problem_.inputs.back().ends_line = true;
    if (line.expression)
      problem_.inputs.back().condition = from_inputs(nodes_.number(*line.expression), line.expression->token);
  }

  InputField field(const InputItem& item) {
    InputField input{nullptr, 0};
    input.offset = item.name.offset;
    for (const Expression& written : item.domains)
      input.domains.push_back(domain(written, item.domains.size() > 1));
    const bool is_text = input.domains[0]->type == Type::string;
    for (const Expression& written : item.sizes)
      input.sizes.push_back(size(written, is_text && &written == &item.sizes.back()));
    if (item.shape) input.shape = shape(*item.shape);
    if (input.domains.size() > 1 || has_edges(input.shape)) add_columns(item, input);
    if (is_text && input.sizes.empty()) {
      nodes_.fail(item.name,
                  tr("a string needs its length, as in \"{0}[n]\" or \"{0}[1..100]\"", item.name.text));
    }
    if (item.shape && !has_edges(input.shape) &&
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
    const auto known = std::ranges::find(program_->coordinates, name.text, &Node::name);
    input.slot = static_cast<std::size_t>(known - program_->coordinates.begin());
    if (input.parameter == nullptr ||
        std::ranges::count(problem_.inputs, input.slot, &InputField::slot) > 0) {
      input.variable = nodes_.add_given(name, type);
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
    const auto is_earlier = [&](const InputField& input) { return input.offset < statement.keyword.offset; };
    if (const auto input = std::ranges::find_if(problem_.inputs, is_earlier); input != problem_.inputs.end())
      program_->source.fail(
          input->offset,
          tr("every input is read once for each case, so \"cases\" must stand above this line"));
    problem_.cases = !statement.inputs.empty() ? Cases::counted
                     : statement.expression    ? Cases::until_closing
                                               : Cases::until_end;
    problem_.cases_offset = statement.keyword.offset;
    if (statement.expression) set_closing(*statement.expression);
    for (const InputItem& count : statement.inputs) {
      const Token& token = count.domains[0].token;
      const Node* range = domain(count.domains[0], false);
      if (range->type != Type::range || count.domains.size() > 1 || !count.sizes.empty() || count.shape)
        nodes_.fail(count.name, tr("the number of cases is written as in \"cases t in 1..100\""));
      problem_.count_name = count.name.text;
      problem_.fewest_cases = std::max<Word>(constant_number(range->left(), token), 1);
      problem_.most_cases = constant_number(range->right(), token);
      if (problem_.most_cases < 1) nodes_.fail(token, tr("an input needs at least one case"));
    }
    for (const Expression& total : statement.totals) {
      problem_.totals.push_back(
          {from_inputs(nodes_.number(total.operands[0]), total.token),
           constant_number(*nodes_.number(total.operands[1]), total.operands[1].token)});
    }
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
    if (count == 0) nodes_.fail(written.token, tr("this needs an input, as in \"cases until n == 0\""));
    while (!inputs[count - 1].ends_line) ++count;
  }

  const Node* closing_line(const Expression& numbers) {
    const Node* all = nullptr;
    for (std::size_t i = 0; i < numbers.operands.size(); ++i) {
      const Token& token = numbers.operands[i].token;
      if (i >= problem_.inputs.size() || problem_.inputs[i].type() != Type::number)
        nodes_.fail(token, tr("a case does not start with so many numbers"));
      const Node* same =
          nodes_.operation("==", token, {problem_.inputs[i].variable, nodes_.number(numbers.operands[i])});
      all = all == nullptr ? same : nodes_.operation("and", token, {all, same});
    }
    return all;
  }

  void set_start(const Statement& statement) {
    problem_.start = PositionCompiler(game_, nodes_).start(statement.expression.value());
    problem_.start_offset = statement.keyword.offset;
    for (const Node* node : problem_.start.nodes) from_inputs(node, statement.keyword);
  }

  /// Without a `start`, the inputs that have the coordinates' names are the position.
  void start_at_inputs(const Token& place) {
    Expression position{Expression::Kind::tuple, place};
    for (const Node* coordinate : game_.coordinates) {
      if (!input_names_.contains(coordinate->name))
        nodes_.fail(place,
                    tr("a problem needs a \"start\" line, or an input named {}", quote(coordinate->name)));
      position.operands.push_back(
          {Expression::Kind::name, {Token::Kind::name, coordinate->name, place.offset}});
    }
    set_start({.keyword = place, .expression = game_.arity() == 1 ? position.operands[0] : position});
  }

  /// The branches of a choice may differ in type, since all become text.
  void add_output(const Statement& statement) {
    std::vector<OutputChoice>& choices = problem_.outputs.emplace_back();
    const Expression* rest = &statement.expression.value();
    for (; rest->kind == Expression::Kind::operation && rest->token.text == "if"; rest = &rest->operands[2])
      choices.push_back(
          {in_output(nodes_.number(rest->operands[0]), rest->token), output_text(rest->operands[1])});
    choices.push_back({nullptr, output_text(*rest)});
  }

  const Node* output_text(const Expression& written) {
    const Node* node = in_output(nodes_.value(written), written.token);
    return node->type == Type::character ? nodes_.converted(node, Type::string, written.token) : node;
  }

  const Node* in_output(const Node* node, const Token& token) {
    const std::vector<bool> is_read = program_->coordinates_read({&node, 1});
    if (is_read[static_cast<std::size_t>(Given::score)] && !game_.has_scores())
      nodes_.fail(token, tr("this uses \"score\", but no move has a \"gain\""));
    if (is_read[static_cast<std::size_t>(Given::value)] && (game_.has_scores() || game_.has_wins()))
      nodes_.fail(token,
                  tr("this uses \"value\", but a game with \"gain\" or \"win if\" has no Grundy value"));
    return output_nodes_.emplace_back(node);
  }

  const Program& game_;
  std::span<const Statement> statements_;
  NameUse::Names input_names_;
  /// The coordinates that are not inputs so far, and the names that depend on them.
  NameUse::Names game_only_;
  NameUse names_;
  std::shared_ptr<Program> program_;
  ExpressionCompiler nodes_;
  ProblemProgram problem_;
  Nodes size_nodes_;
  Nodes output_nodes_;
};

}  // namespace

bool is_problem_statement(const Statement& statement) {
  const std::string_view keyword = statement.keyword.text;
  return keyword == "cases" || keyword == "input" || keyword == "output";
}

NameUse::Names case_names(std::span<const Statement> statements) {
  if (std::ranges::none_of(statements, is_problem_statement)) return {};
  NameUse::Names names = input_names(statements);
  for (const std::string_view name : kGivenNames) names.emplace(name);
  for (const Statement& statement : statements) {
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
