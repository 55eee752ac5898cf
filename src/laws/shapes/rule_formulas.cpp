#include "laws/shapes/rule_formulas.hpp"

#include "language/front/syntax.hpp"
#include "laws/formula_parts.hpp"

namespace nimber {
namespace {

using Part = Formula::Node::Kind;

constexpr std::size_t kLongestWrittenOut = 2000;
constexpr std::string_view kOperand = "operand__";

class RuleReader {
 public:
  explicit RuleReader(const Program& rules) : rules_(rules) {}

  /// A name or a function that is too long, or calls itself, stays a name, which no law can then use.
  void define(const syntax::Statement& statement) {
    const std::string name(statement.names[0].text);
    const Formula body = Formula::from_syntax(*statement.expression, rules_.source.text);
    std::vector<std::string> operands;
    Formula::Replacements visible = lets_;
    for (const syntax::Token& operand : std::span(statement.names).subspan(1))
      visible.erase(operands.emplace_back(operand.text));
    const Formula own = with_calls(body.with(visible));
    if (own.text().size() > kLongestWrittenOut) return;
    if (statement.keyword.text == "let") lets_[name] = own;
    if (statement.keyword.text == "def" && !body.calls(name)) functions_[name] = {std::move(operands), own};
  }

  [[nodiscard]] Formula read(const syntax::Expression& written) const {
    return with_calls(Formula::from_syntax(written, rules_.source.text).with(lets_));
  }
  [[nodiscard]] const Formula::Replacements& lets() const { return lets_; }

  /// The functions of one operand, which is then called `kOperand`.
  [[nodiscard]] std::vector<Formula> measures() const {
    std::vector<Formula> bodies;
    for (const auto& [name, function] : functions_) {
      const auto& [operands, body] = function;
      if (operands.size() == 1) bodies.push_back(body.with(operands[0], Formula::name(kOperand)));
    }
    return bodies;
  }

  /// Each coordinate as a position has it. Empty if the text does not show them.
  [[nodiscard]] std::vector<Formula> fields_in(const Formula& position) const {
    std::vector<Formula> fields = rules_.arity() == 1 ? std::vector{position} : position->operands;
    if (rules_.arity() > 1 && (position->kind != Part::list || fields.size() != rules_.arity() ||
                               !position.own_variables().empty()))
      return {};
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const FieldKind kind = rules_.vocabulary.kinds[i];
      if (kind == FieldKind::multiset || kind == FieldKind::set)
        fields[i] = Formula::applied(kind == FieldKind::set ? "set" : "sorted", {fields[i]});
    }
    return fields;
  }

  /// Its items are the gain and the position.
  [[nodiscard]] Formula as_written(const syntax::Statement& statement) const {
    const syntax::Token zero{syntax::Token::Kind::number, "0"};
    return read(
        {.kind = syntax::Expression::Kind::list,
         .token = {.text = "["},
         .operands = {statement.gain.value_or(syntax::Expression{.token = zero}), *statement.expression},
         .clauses = statement.clauses});
  }

  [[nodiscard]] Formula move_in(const Formula& written, const Formula& requirement) const {
    const std::vector<Formula> fields = fields_in(written->operands[1]);
    if (fields.empty()) return {};
    Formula::Node move{Part::list, "[", {written->operands[0]}};
    std::ranges::copy(fields, std::back_inserter(move.operands));
    std::ranges::copy(std::span(written->operands).subspan(2), std::back_inserter(move.operands));
    const auto add_condition = [&](const Formula& condition) {
      move.operands.emplace_back(Formula::Node{.kind = Part::clause, .operands = {condition}});
    };
    Formula::Replacements after;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const FieldKind kind = rules_.vocabulary.kinds[i];
      after[rules_.vocabulary.coordinates[i]] = fields[i];
      if (is_text(kind) || has_rows(kind) || rules_.vocabulary.is_signed(i) ||
          fields[i].text().find('-') == std::string::npos)
        continue;
      add_condition(Formula::of(kind == FieldKind::number ? "{} >= 0" : "min({} + [0]) >= 0", fields[i]));
    }
    if (requirement) add_condition(requirement.with(after));
    return Formula(std::move(move));
  }

 private:
  [[nodiscard]] Formula with_calls(const Formula& written) const {
    Formula formula = written.rebuilt([&](const Formula& part) { return with_calls(part); });
    const auto found = formula->kind == Part::built_in ? functions_.find(formula->word) : functions_.end();
    if (found == functions_.end() || found->second.first.size() != formula->operands.size() ||
        formula.text().size() > kLongestWrittenOut)
      return formula;
    Formula::Replacements operands;
    for (const std::string& name : found->second.first)
      operands.emplace(name, formula->operands[operands.size()]);
    return found->second.second.with(operands);
  }

  const Program& rules_;
  Formula::Replacements lets_;
  std::map<std::string, std::pair<std::vector<std::string>, Formula>> functions_;
};

int loops_in(const Formula& formula) {
  const bool is_vast = formula->word == "subsets" || formula->word == "product" ||
                       formula->word == "components" ||
                       (!formula.operands_of("*").empty() && formula->operands[0]->kind == Part::list);
  int most = 0;
  for (const Formula& part : formula->operands) most = std::max(most, loops_in(part));
  return most + static_cast<int>(formula.own_variables().size()) + (is_vast ? 2 : 0);
}

/// The parts that no loop's variable occurs in, and that are quick to compute.
void add_terms_in(const Formula& formula, std::vector<std::string> bound, std::vector<Seed>& terms) {
  const auto is_read = [&](const std::string& name) { return formula.reads(name); };
  const bool is_term =
      !formula->operands.empty() && formula->kind != Part::clause && formula.operands_of("..").empty();
  if (is_term && std::ranges::none_of(bound, is_read) && loops_in(formula) <= 1)
    terms.push_back({formula, formula.operands_of(":").empty() ? 2 : 1});
  std::ranges::copy(formula.own_variables(), std::back_inserter(bound));
  for (const Formula& part : formula->operands) add_terms_in(part, bound, terms);
}

void add_words_in(const Formula& formula, std::set<std::string>& words) {
  if (formula->kind == Part::operation || formula->kind == Part::built_in) words.insert(formula->word);
  for (const Formula& part : formula->operands) add_words_in(part, words);
}

/// A few of the small numbers in the rules, and those beside them.
Words numbers_in(const Program& rules) {
  constexpr Word kLargest = 100;
  constexpr std::size_t kMost = 4;
  std::set<Word> numbers;
  for (const Node& node : rules.nodes) {
    if (node.op != Op::constant || node.type != Type::number || node.value > kLargest || node.value < 3)
      continue;
    numbers.insert({node.value, node.value + 1, node.value > 5 ? node.value - 1 : node.value});
  }
  Words few(numbers.begin(), numbers.end());
  few.resize(std::min(few.size(), kMost));
  return few;
}

}  // namespace

RuleFormulas::RuleFormulas(const Program& rules, bool is_at_start, bool is_misere, Budget& budget)
    : coordinates(rules.vocabulary.coordinates),
      lead_when_stuck(rules.has_scores() ? 0
                      : is_misere        ? 1
                                         : -1),
      numbers_(numbers_in(rules)) {
  RuleReader reader(rules);
  std::vector<Formula> lines;
  Formula requirement;
  for (const std::string& name : coordinates) start.push_back(Formula::name(name));
  if (is_at_start)
    start = reader.fields_in(rules.arity() == 1 ? start[0] : Formula({Part::list, "[", start}));
  for (const syntax::Statement& statement : syntax::parse_statements(rules.source, budget)) {
    const std::string_view keyword = statement.keyword.text;
    if (keyword == "let" || keyword == "def") reader.define(statement);
    if (keyword == "move" || keyword == "split") lines.push_back(reader.as_written(statement));
    if (keyword == "start" && is_at_start) start = reader.fields_in(reader.read(*statement.expression));
    if (keyword == "require")
      requirement = joined("and", std::array{requirement, reader.read(*statement.expression)});
    if (keyword == "win" || keyword == "lose" || keyword == "draw")
      ends.emplace_back(reader.read(*statement.expression), keyword == "draw"  ? 0
                                                            : keyword == "win" ? -lead_when_stuck
                                                                               : lead_when_stuck);
  }
  for (const auto& [name, body] : reader.lets()) {
    if (loops_in(body) <= 1) terms_.push_back({body, 1});
  }
  std::ranges::copy_if(reader.measures(), std::back_inserter(measures_),
                       [](const Formula& body) { return loops_in(body) <= 1; });
  for (const auto& [condition, lead] : ends)
    add_terms_in(condition, {}, terms_), add_words_in(condition, words_);
  for (const Formula& line : lines) {
    add_words_in(line, words_);
    for (const Formula& part : line->operands) add_terms_in(part, line.own_variables(), terms_);
    moves.push_back(reader.move_in(line, requirement));
    if (const Formula choices = line.listing(1); loops_in(choices) == 1 && choices->operands.size() > 2)
      counts_of_moves_.push_back(Formula::of("len({})", choices));
  }
  if (rules.has_splits() || rules.is_partizan() || !std::ranges::all_of(moves, &Formula::operator bool))
    moves.clear();
}

Formula RuleFormulas::at_start(const Formula& formula) const {
  Formula::Replacements fields;
  for (std::size_t i = 0; i < start.size(); ++i) fields[coordinates[i]] = start[i];
  return start.empty() ? Formula() : formula.with(fields);
}

void RuleFormulas::add_to(Task& task, absl::FunctionRef<bool(const Formula&)> is_quick) const {
  constexpr std::size_t kMostTerms = 24;
  task.numbers = numbers_;
  task.words = words_;
  if (start.empty()) return;
  for (const Formula& field : start) task.seeds.push_back({field, 1});
  for (const auto& [term, cost] : std::span(terms_).first(std::min(terms_.size(), kMostTerms)))
    task.seeds.push_back({at_start(term), cost});
  const auto add_if_quick = [&](const Formula& term, int cost) {
    if (is_quick(term)) task.seeds.push_back({term, cost});
  };
  for (const Formula& measure : measures_) {
    for (std::size_t i = 0; i < task.variables.kinds.size(); ++i)
      add_if_quick(at_start(measure).with(kOperand, task.variable(i)), 1);
  }
  for (const Formula& count : counts_of_moves_) {
    add_if_quick(at_start(count), 2);
    // A number that starts at 0 may say whose turn it is.
    for (std::size_t i = 0; i < start.size(); ++i) {
      if (start[i].is(0) && count.reads(coordinates[i]))
        add_if_quick(at_start(count.with(coordinates[i], 1)), 2);
    }
  }
  for (const auto& [condition, lead] : ends) task.margins.push_back(at_start(condition));
}

}  // namespace nimber
