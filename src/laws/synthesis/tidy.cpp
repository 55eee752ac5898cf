// The search writes every loop in one way, and nests what it needs. These rewrites, each of them exact, give
// the form that a person would choose. A name that ends in "__" is the search's own, and loses that here.
#include "laws/formula_parts.hpp"
#include "laws/synthesis/fit.hpp"

namespace nimber {
namespace {

using Shape = Formula::Node::Kind;

bool is_same(const Formula& a, const Formula& b) { return a.last_line() == b.last_line(); }

/// The first operand, if the formula calls that function.
Formula operand_of(std::string_view function, const Formula& formula) {
  return formula && formula->kind == Shape::built_in && formula->word == function ? formula->operands[0]
                                                                                  : Formula();
}

bool is_comprehension(const Formula& formula) {
  return formula->kind == Shape::list && formula->operands.size() > 1 &&
         formula->operands[1]->kind == Shape::clause;
}

/// [item for variable in source], with any conditions after that.
struct SimpleLoop {
  static std::optional<SimpleLoop> of(const Formula& formula) {
    if (!is_comprehension(formula) || formula.own_variables().size() != 1 ||
        formula->operands[1]->operands.size() != 2)
      return std::nullopt;
    SimpleLoop loop{
        formula->operands[0], formula->operands[1]->operands[0], formula->operands[1]->operands[1], {}};
    for (const Formula& clause : std::span(formula->operands).subspan(2))
      loop.condition = joined("and", std::array{loop.condition, clause->operands[0]});
    return loop;
  }

  [[nodiscard]] Formula written() const {
    return Formula::of("[0 for {} in {}]", variable, source).listing(item, condition);
  }

  Formula item;
  Formula variable;
  Formula source;
  Formula condition;
};

Formula replaced(const Formula& formula, const Formula& part, const Formula& replacement) {
  if (!formula) return formula;
  if (formula->kind == part->kind && is_same(formula, part)) return replacement;
  // An inner loop may have a variable of the same name.
  const auto is_hidden = [&](const std::string& name) { return part.reads(name); };
  if (formula->kind == Shape::let || std::ranges::any_of(formula.own_variables(), is_hidden)) return formula;
  return formula.rebuilt([&](const Formula& operand) { return replaced(operand, part, replacement); });
}

Formula plain_loop(const Formula& formula) {
  std::optional<SimpleLoop> loop = SimpleLoop::of(formula);
  if (!loop) return formula;
  const Formula item = Formula::name("x__");
  if (const Formula list = operand_of("indices", loop->source); list && !formula.reads("x__")) {
    const Formula indexed = Formula::of("{}[{}]", list, loop->variable);
    const SimpleLoop by_item{replaced(loop->item, indexed, item), item, list,
                             replaced(loop->condition, indexed, item)};
    if (!by_item.item.reads(loop->variable->word) && !by_item.condition.reads(loop->variable->word))
      loop = by_item;
  }
  if (const std::optional<SimpleLoop> inner = SimpleLoop::of(loop->source);
      inner && !formula.reads(inner->variable->word)) {
    const auto fused = [&](const Formula& part) { return part.with(loop->variable->word, inner->item); };
    loop = {fused(loop->item), inner->variable, inner->source,
            joined("and", std::array{inner->condition, fused(loop->condition)})};
  }
  const bool is_copy =
      !loop->condition && is_same(loop->item, loop->variable) && loop->source.operands_of("..").empty();
  return is_copy ? loop->source : loop->written();
}

/// For a list whose order does not matter.
Formula in_any_order(const Formula& list) {
  for (const std::string_view order : {"sorted", "reversed"}) {
    if (const Formula inner = operand_of(order, list)) return in_any_order(inner);
  }
  std::optional<SimpleLoop> loop = SimpleLoop::of(list);
  if (!loop) return list;
  loop->source = in_any_order(loop->source);
  return loop->written();
}

Formula plain_call(Formula call) {
  static const std::set<std::string_view> kBlind{"sum",   "xor", "min", "max", "len",
                                                 "count", "gcd", "mex", "set", "sorted"};
  const std::string name = call->word;
  std::vector<Formula> operands = call->operands;
  if (operands.empty()) return call;
  if (kBlind.contains(name) && operands.size() == (name == "count" ? 2 : 1) &&
      (name != "count" || operands[1]->word.size() < 2 || operands[1]->kind != Shape::string))
    operands[0] = in_any_order(operands[0]);
  if (const Formula inner = operand_of("reversed", operands[0]); inner && name == "reversed") return inner;
  const std::optional<SimpleLoop> loop = SimpleLoop::of(operands[0]);
  if (!loop || loop->condition || !loop->source.operands_of("..").empty())
    return Formula::applied(name, operands);
  if (name == "len") return Formula::applied(name, {loop->source});
  if (name == "reversed")
    return SimpleLoop{loop->item, loop->variable, Formula::applied(name, {loop->source}), {}}.written();
  const std::span<const Formula> sides = loop->item.operands_of("==");
  const bool seeks_item =
      !sides.empty() && is_same(sides[0], loop->variable) && !sides[1].reads(loop->variable->word);
  if (seeks_item && name == "sum") return Formula::applied("count", {loop->source, sides[1]});
  if (seeks_item && (name == "leading" || name == "runs") && operands.size() == 2 && operands[1].is(1))
    return Formula::applied(name, {loop->source, sides[1]});
  return Formula::applied(name, operands);
}

Formula plain_item(const Formula& list, const Formula& place) {
  const bool is_last = place.last_line() == "-1";
  if (const Formula inner = operand_of("sorted", list); inner && (place.is(0) || is_last))
    return Formula::applied(is_last ? "max" : "min", {inner});
  const std::optional<SimpleLoop> loop = SimpleLoop::of(list);
  // A loop over one item gives it a name.
  const bool is_naming = loop && loop->source->kind == Shape::list && loop->source->operands.size() == 1;
  if (loop && !is_naming && !loop->condition && loop->source.operands_of("..").empty() && !place.reads("i__"))
    return loop->item.with(loop->variable->word, Formula::of("{}[{}]", loop->source, place));
  return Formula::of("{}[{}]", list, place);
}

/// A slice of a loop's items is a loop over the slice.
Formula plain_slice(const Formula& slice) {
  std::optional<SimpleLoop> loop = SimpleLoop::of(slice->operands[0]);
  if (!loop || loop->condition || !loop->source.operands_of("..").empty()) return slice;
  Formula::Node node = *slice.operator->();
  node.operands[0] = loop->source;
  loop->source = Formula(std::move(node));
  return loop->written();
}

/// Whether it can only be 0 or 1. The shapes call their own tests "lost" and "drawn".
bool is_truth(const Formula& formula) {
  static const std::set<std::string_view> kTruths{"and", "or",       "not",    "any",
                                                  "all", "is_prime", "lost__", "drawn__"};
  return formula->kind == Shape::comparison ||
         (formula->kind != Shape::name && formula->kind != Shape::string && kTruths.contains(formula->word));
}

/// The number and its remainder, in a test such as "n % 2 == 1".
std::optional<std::pair<Formula, Word>> parity_in(const Formula& test) {
  const std::span<const Formula> sides = test.operands_of("==");
  const std::span<const Formula> division = sides.empty() ? sides : sides[0].operands_of("%");
  if (division.empty() || !division[1].is(2) || (!sides[1].is(0) && !sides[1].is(1))) return std::nullopt;
  return std::pair(division[0], sides[1]->numbers[0]);
}

/// Whether two such tests agree, as one test. Empty if they are of another kind.
Formula parity_of_both(const Formula& first, const Formula& second, bool agree) {
  const auto a = parity_in(first);
  const auto b = parity_in(second);
  return a && b ? Formula::of("({} + {}) % 2 == {}", a->first, b->first,
                              (a->second + b->second + (agree ? 0 : 1)) % 2)
                : Formula();
}

/// Like terms are put together, and the constant is the one without a factor.
void collect(const Formula& formula, Word times, std::vector<Addend>& addends) {
  const std::vector<Formula>& parts = formula->operands;
  const bool is_operation = formula->kind == Shape::operation;
  if (is_operation && (formula->word == "+" || formula->word == "-") &&
      std::ranges::none_of(parts, [](const Formula& part) { return part->kind == Shape::list; })) {
    if (parts.size() == 2) collect(parts[0], times, addends);
    return collect(parts.back(), formula->word == "+" ? times : -times, addends);
  }
  if (is_operation && formula->word == "*" && parts[0]->kind == Shape::number && std::abs(times) == 1)
    return collect(parts[1], times * parts[0]->numbers[0], addends);
  const bool is_number = formula->kind == Shape::number;
  const auto like = std::ranges::find(addends, is_number ? "" : formula.last_line(),
                                      [](const Addend& own) { return own.second.last_line(); });
  (like != addends.end() ? *like : addends.emplace_back(0, is_number ? Formula() : formula)).first +=
      is_number ? times * formula->numbers[0] : times;
}

/// What is added comes first, and the constant last.
Formula sum_of(std::vector<Addend> addends) {
  std::ranges::stable_sort(addends, {}, [](const Addend& own) {
    return own.second ? (own.first > 0 ? 0 : 2) : own.first > 0 ? 1 : 3;
  });
  if (addends.size() > 2 && addends[0].second && addends[0].first > 0)
    std::ranges::stable_partition(addends, [](const Addend& own) { return static_cast<bool>(own.second); });
  return linear_sum(addends);
}

bool has_difference(const Formula& formula) {
  return !formula.operands_of("-").empty() || std::ranges::any_of(formula.operands_of("+"), has_difference);
}

/// Nothing is subtracted on either side.
Formula plain_comparison(const Formula& test) {
  static const std::map<std::string_view, std::string_view> kMirrored{
      {"==", "=="}, {"!=", "!="}, {"<", ">"}, {"<=", ">="}, {">", "<"}, {">=", "<="}};
  const std::vector<Formula>& sides = test->operands;
  std::string link = test->links[0];
  if (sides.size() > 2 || !kMirrored.contains(link)) return test;
  if (const Formula tests = operand_of("sum", sides[0]); tests && sides[1].is(0) && is_comprehension(tests) &&
                                                         tests->operands[0]->kind == Shape::comparison &&
                                                         (link == "==" || link == "!=" || link == ">"))
    return Formula::of(link == "==" ? "not any({})" : "any({})", tests);
  if (sides[0]->kind == Shape::number && sides[1]->kind == Shape::number)
    return test.at({}, {}).value() == 0 ? 0 : 1;
  if (is_truth(sides[0]) && sides[1].is(0) && (link == "==" || link == "!="))
    return link == "!=" ? sides[0] : Formula::of("not {}", sides[0]);
  if (Formula both =
          link == "==" || link == "!=" ? parity_of_both(sides[0], sides[1], link == "==") : Formula())
    return both;
  if (!has_difference(sides[0]) && !has_difference(sides[1]) &&
      (sides[0].operands_of("+").empty() || sides[1]->kind != Shape::number))
    return test;
  std::vector<Addend> addends{{0, Formula()}};
  collect(sides[0], 1, addends);
  collect(sides[1], -1, addends);
  if (std::ranges::none_of(std::span(addends).subspan(1), [](const Addend& own) { return own.first > 0; })) {
    for (Addend& own : addends) own.first = -own.first;
    link = kMirrored.at(link);
  }
  std::array<std::vector<Addend>, 2> moved;
  for (const auto& [times, factor] : std::span(addends).subspan(1))
    moved[times > 0 ? 0 : 1].emplace_back(std::abs(times), factor);
  Word constant = -addends[0].first;
  // "a <= b - 1" is "a < b".
  if ((constant == -1 && (link == "<=" || link == ">")) || (constant == 1 && (link == ">=" || link == "<"))) {
    link = link.size() == 2 ? link.substr(0, 1) : link + "=";
    constant = 0;
  }
  moved[1].emplace_back(constant, Formula());
  return Formula::of(fmt::format("{{}} {} {{}}", link), linear_sum(moved[0]), linear_sum(moved[1]));
}

Formula plain_negation(const Formula& test) {
  static const std::map<std::string_view, std::string_view> kOpposite{
      {"==", "!="}, {"!=", "=="}, {"<", ">="},      {"<=", ">"},
      {">", "<="},  {">=", "<"},  {"in", "not in"}, {"not", "in"}};
  if (const std::span<const Formula> inner = test.operands_of("not"); inner.size() == 1) return inner[0];
  if (test->kind == Shape::number) return test.is(0) ? 1 : 0;
  if (const auto parity = parity_in(test))
    return Formula::of("{} % 2 == {}", parity->first, 1 - parity->second);
  if (test->kind != Shape::comparison || test->links.size() > 1) return Formula::of("not {}", test);
  return Formula::of(fmt::format("{{}} {} {{}}", kOpposite.at(test->links[0])), test->operands[0],
                     test->operands[1]);
}

Formula plain_choice(const Formula& choice) {
  const auto& [test, yes, no] = std::tie(choice->operands[0], choice->operands[1], choice->operands[2]);
  if (test->kind == Shape::number) return test.is(0) ? no : yes;
  if (is_truth(yes) && no.is(0)) return Formula::of("{} and {}", test, yes);
  if (Formula both = is_same(plain_negation(yes), no) ? parity_of_both(test, yes, true) : Formula())
    return both;
  const std::span<const Formula> opposite = test.operands_of("not");
  return opposite.size() != 1 ? choice : Formula::of("{} if {} else {}", no, opposite[0], yes);
}

Formula simplified(const Formula& whole) {
  Formula formula = whole.rebuilt(simplified);
  const std::vector<Formula>& parts = formula->operands;
  if (formula->kind == Shape::list) return plain_loop(formula);
  if (formula->kind == Shape::built_in) return plain_call(formula);
  if (formula->kind == Shape::comparison) {
    const Formula plain = plain_comparison(formula);
    return plain.operands_of("not").size() != 1 ? plain : plain_negation(plain->operands[0]);
  }
  if (formula->kind != Shape::operation) return formula;
  if (formula->word == "[") return plain_item(parts[0], parts[1]);
  for (std::size_t i = 0; i < parts.size() && (formula->word == "and" || formula->word == "or"); ++i) {
    if (parts[i]->kind == Shape::number && is_truth(parts[1 - i]))
      return parts[i].is(0) == (formula->word == "or") ? parts[1 - i] : Formula(parts[i].is(0) ? 0 : 1);
  }
  if (formula->word == "*" && parts[1]->kind == Shape::number && parts[0]->kind != Shape::list)
    return Formula::of("{} * {}", parts[1], parts[0]);
  if (formula->word == ":") return plain_slice(formula);
  if (formula->word == "if") return plain_choice(formula);
  if (formula->word == "not") return plain_negation(parts[0]);
  const auto ends_in_number = [](const Formula& sum) {
    return !sum.operands_of("+").empty() && sum->operands.back()->kind == Shape::number;
  };
  const bool adds_two_numbers = ends_in_number(formula) && ends_in_number(parts[0]);
  if ((!has_difference(formula) && !adds_two_numbers) || parts.size() == 1) return formula;
  std::vector<Addend> addends;
  collect(formula, 1, addends);
  return sum_of(std::move(addends));
}

class Namer {
 public:
  explicit Namer(Vocabulary variables) : taken_(std::move(variables)) {}

  Formula named(Formula formula) {
    note_names(formula);
    formula = with_own_names(formula);
    note_uses(formula);
    // A part may get its name only after it has come up without one.
    with_lets(formula, false);
    return with_lets(formula, false);
  }

 private:
  static bool is_own(const std::string& name) { return name.ends_with("__"); }

  std::string take(const std::string& wanted) {
    return taken_.coordinates.emplace_back(free_name(wanted, taken_));
  }

  void note_names(const Formula& formula) {
    if (formula->kind == Shape::name && !is_own(formula->word)) taken_.coordinates.push_back(formula->word);
    for (const Formula& part : formula->operands) note_names(part);
    if (formula->closed_form) note_names(formula->closed_form);
  }

  Formula with_own_names(const Formula& formula) {
    Formula::Node node =
        *formula.rebuilt([&](const Formula& part) { return with_own_names(part); }).operator->();
    const auto rename = [&](std::string& name) {
      if (!is_own(name)) return;
      const auto [entry, is_new] = own_names_.try_emplace(name);
      name = is_new ? entry->second = take(name.substr(0, name.size() - 2)) : entry->second;
    };
    if (node.kind != Shape::string) rename(node.word);
    std::ranges::for_each(node.links, rename);
    return Formula(std::move(node));
  }

  /// Whether it goes through a list, and so takes time.
  static bool is_slow(const Formula& formula) {
    static const std::set<std::string_view> kQuick{"len",   "indices",  "abs",    "ord",
                                                   "isqrt", "popcount", "degree", "distance"};
    const bool is_of_numbers = formula->operands.size() > 1 &&
                               (formula->word == "min" || formula->word == "max" || formula->word == "gcd");
    return formula->kind == Shape::fold || is_comprehension(formula) || !formula.operands_of(":").empty() ||
           (formula->kind == Shape::built_in && !kQuick.contains(formula->word) && !is_of_numbers);
  }

  void note_uses(const Formula& formula) {
    if (is_slow(formula) && uses_[formula.last_line()]++ > 0) return;
    for (const Formula& part : formula->operands) note_uses(part);
  }

  /// What does not change within a loop gets a name, and so does anything long that comes twice.
  Formula with_lets(const Formula& formula, bool is_repeated) {
    constexpr std::size_t kLongestRepeated = 24;
    if (formula->kind == Shape::let)
      return Formula::let(formula->word, with_lets(formula->closed_form, false));
    const auto is_read = [&](const std::string& name) { return formula.reads(name) || formula.calls(name); };
    if (is_slow(formula) && std::ranges::none_of(bound_, is_read)) {
      const std::string text = formula.last_line();
      if (const auto known = lets_.find(text); known != lets_.end()) return known->second;
      if (is_repeated || (uses_[text] > 1 && text.size() > kLongestRepeated)) {
        const Formula body = parts_with_lets(formula, false);
        return lets_[text] = Formula::let(take(name_for(formula)), body);
      }
    }
    return parts_with_lets(formula, is_repeated);
  }

  Formula parts_with_lets(const Formula& formula, bool is_repeated) {
    Formula::Node node = *formula.operator->();
    const std::size_t outer = bound_.size();
    const std::vector<std::string> variables = formula.own_variables();
    // A fold's start, and the source of a first clause, are computed once.
    const auto first_clause =
        std::ranges::find(node.operands, Shape::clause, [](const Formula& part) { return part->kind; });
    const auto is_outside = [&](const Formula& part) {
      return variables.empty() || &part == &*first_clause ||
             (node.kind == Shape::fold && &part == &node.operands[1]);
    };
    for (Formula& part : node.operands) {
      if (is_outside(part)) part = with_lets(part, is_repeated);
    }
    std::ranges::copy(variables, std::back_inserter(bound_));
    for (Formula& part : node.operands) {
      if (!is_outside(part)) part = with_lets(part, true);
    }
    if (node.kind == Shape::def) {
      std::ranges::copy(node.links, std::back_inserter(bound_));
      bound_.push_back(node.word);
      node.closed_form = with_lets(node.closed_form, true);
    }
    bound_.resize(outer);
    return Formula(std::move(node));
  }

  [[nodiscard]] std::string name_for(const Formula& formula) const {
    static const std::map<std::string_view, std::string_view> kNames{
        {"sorted", "order"},     {"reversed", "order"}, {"set", "distinct"},
        {"max", "most"},         {"min", "least"},      {"sum", "total"},
        {"xor", "bits"},         {"gcd", "common"},     {"runs", "lengths"},
        {"differences", "gaps"}, {"scan", "sums"},      {"count", "many"},
        {"[", "items"},          {":", "part"}};
    const std::string name(kNames.contains(formula->word) ? kNames.at(formula->word) : "fact");
    std::string numbered = name;
    for (int number = 2; free_name(numbered, taken_) != numbered; ++number)
      numbered = name + std::to_string(number);
    return numbered;
  }

  Vocabulary taken_;
  std::map<std::string, std::string> own_names_;
  std::map<std::string, int> uses_;
  std::map<std::string, Formula> lets_;
  /// The variables of the loops and functions around the part at hand, and those functions.
  std::vector<std::string> bound_;
};

}  // namespace

Formula tidied(const Formula& formula, const Vocabulary& variables) {
  return formula ? Namer(variables).named(simplified(simplified(formula))) : formula;
}

}  // namespace nimber
