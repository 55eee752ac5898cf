// Loops that do not depend on the heap n are run once. What is left of a statement must then be linear
// in n and in at most one more loop variable, and is compared with the definition of a take.
#include "language/analysis/recognise.hpp"

#include <set>

#include "core/text.hpp"

namespace nimber {
namespace {

/// heap * n + loop * i + constant.
struct Linear {
  Integer heap{};
  Integer loop{};
  Integer constant{};

  [[nodiscard]] bool is_constant() const { return heap == 0 && loop == 0; }
  [[nodiscard]] bool has_slopes(int of_heap, int of_loop) const { return heap == of_heap && loop == of_loop; }
  [[nodiscard]] Linear times(const Integer& factor) const {
    return {heap * factor, loop * factor, constant * factor};
  }
  Linear operator+(const Linear& other) const {
    return {heap + other.heap, loop + other.loop, constant + other.constant};
  }
  Linear operator-(const Linear& other) const { return *this + other.times(-1); }
  friend bool operator==(const Linear&, const Linear&) = default;
};

/// Thrown on the first thing that is not in a known form.
struct Unrecognised {};

void require(bool condition) {
  if (!condition) throw Unrecognised{};
}

/// The operations that a family's filter may use. Checkpoints store these spellings, so they never change.
const std::map<Op, std::string_view> kFilterSpellings{
    {Op::equal, "=="},          {Op::unequal, "!="},       {Op::less, "<"},   {Op::at_most, "<="},
    {Op::greater, ">"},         {Op::at_least, ">="},      {Op::both, "and"}, {Op::either, "or"},
    {Op::negation, "not"},      {Op::bit_and, "&"},        {Op::modulo, "%"}, {Op::chain, "<chain>"},
    {Op::is_prime, "is_prime"}, {Op::popcount, "popcount"}};

/// Whether the node can be computed for any positive number without an error, and without the heap.
bool is_safe_filter(const Node& node) {
  if (node.operands.empty()) return !node.uses_position && node.type == Type::number;
  if (node.op == Op::modulo)
    return is_safe_filter(node.left()) && node.right().op == Op::constant && node.right().value != 0;
  if (node.op == Op::popcount) return node.left().op == Op::variable;
  return kFilterSpellings.contains(node.op) &&
         std::ranges::all_of(node.operands, [](const Node* operand) { return is_safe_filter(*operand); });
}

/// A safe filter in prefix form, free of the user's names and layout.
std::string spelled(const Node& node) {
  if (node.operands.empty()) return node.op == Op::constant ? std::to_string(node.value) : "k";
  std::string text = "(" + std::string(kFilterSpellings.at(node.op));
  for (const Op link : node.links) text += kFilterSpellings.at(link);
  for (const Node* operand : node.operands) text += " " + spelled(*operand);
  return text + ")";
}

/// The amounts k^exponent that pass the conditions. Long gaps yield a take that allows nothing,
/// so that a caller who wants amounts up to some heap is never kept waiting.
Generator<Take> powers(std::shared_ptr<Interpreter> interpreter, Integer first, std::size_t exponent,
                       std::span<const Clause> clauses, Budget& budget) {
  std::size_t gap = 0;
  for (Integer k = first;; ++k) {
    budget.spend();
    interpreter->set(*clauses[0].variable, {word(k)});
    const bool passes = std::all_of(clauses.begin() + 1, clauses.end(), [&](const Clause& test) {
      return interpreter->number(*test.source) != 0;
    });
    const unsigned digit = passes ? Digit::kSubtract : 0;
    if (passes || ++gap % 1024 == 0) co_yield single_take(power(k, exponent), digit);
  }
}

class Recogniser {
 public:
  Recogniser(std::shared_ptr<Interpreter> interpreter, Budget& budget)
      : interpreter_(std::move(interpreter)),
        program_(interpreter_->program()),
        budget_(budget),
        heap_(program_.coordinates[0]) {}

  HeapRule recognise() {
    // An empty heap has no moves in any case.
    for (const EndRule& end : program_.end_rules) {
      const Test test = comparison(*end.condition);
      require(test.op == Op::equal
                  ? test.form == Linear{1, 0, 0}
                  : test.op == Op::at_least && test.form.has_slopes(-1, 0) && test.form.constant <= 0);
    }
    for (const MoveRule& rule : program_.move_rules) {
      require(rule.part_clauses.empty() && (rule.coordinates.size() == 1 || rule.coordinates.size() == 2));
      for (const auto& [variable, source] : rule.clauses)
        require(variable == nullptr || (variable->type == Type::number && source->type != Type::number));
      if (std::optional<HeapRule> family = as_family(rule))
        return listed_if_possible(rule, std::move(*family));
      add_statement(rule);
    }
    return finish();
  }

 private:
  /// form >= 0, form == 0 or form != 0.
  struct Test {
    Linear form;
    Op op;
  };

  static constexpr std::size_t kMostTakes = 1'000'000;
  /// Stands for the end of a range that only the heap cuts off.
  static inline const Integer kEndless = power(2, 200);

  Linear linear(const Node& node) {
    budget_.spend();
    require(++steps_ < 20 * kMostTakes);
    if (!node.uses_position && !node.reads(loop_)) return {.constant = interpreter_->number(node)};
    if (&node == heap_) return {.heap = 1};
    if (&node == loop_) return {.loop = 1};
    if (node.op == Op::let) return linear(node.left());
    require(node.op == Op::add || node.op == Op::subtract || node.op == Op::multiply);
    const Linear a = linear(node.left());
    const Linear b = linear(node.right());
    if (node.op != Op::multiply) return node.op == Op::add ? a + b : a - b;
    require(a.is_constant() || b.is_constant());
    return a.is_constant() ? b.times(a.constant) : a.times(b.constant);
  }

  Test comparison(const Node& condition) {
    const Node& node = condition.without_lets();
    require(is_comparison(node.op) && node.op != Op::in && node.op != Op::not_in);
    const Linear difference = linear(node.left()) - linear(node.right());
    if (node.op == Op::equal || node.op == Op::unequal)
      return {difference.heap < 0 ? difference.times(-1) : difference, node.op};
    const bool is_upper_bound = node.op == Op::less || node.op == Op::at_most;
    const bool is_strict = node.op == Op::less || node.op == Op::greater;
    return {difference.times(is_upper_bound ? -1 : 1) - Linear{.constant = is_strict ? 1 : 0}, Op::at_least};
  }

  /// "move n - k*k for k in 1..isqrt(n)" and its kin, as the only statement.
  std::optional<HeapRule> as_family(const MoveRule& rule) {
    const std::span<const Clause> clauses = rule.clauses;
    if (program_.move_rules.size() > 1 || rule.coordinates.size() > 1 || clauses.empty() ||
        clauses[0].source->type != Type::range)
      return std::nullopt;
    const Node& target = *rule.coordinates[0];
    const Node* k = clauses[0].variable;
    const Node& first = clauses[0].source->left();
    const Node& last = clauses[0].source->right().without_lets();
    if (target.op != Op::subtract || &target.left() != heap_ || first.op != Op::constant || first.value < 1 ||
        first.value > 1 << 30)
      return std::nullopt;

    const auto degree = [&](const auto& self, const Node& node) -> std::int64_t {
      if (node.op == Op::multiply)
        return std::min<std::int64_t>(self(self, node.left()) + self(self, node.right()), 99);
      if (node.op == Op::power && &node.left() == k && node.right().op == Op::constant &&
          node.right().value > 0)
        return std::min<std::int64_t>(node.right().value, 99);
      return &node == k ? 1 : 99;
    };
    const std::int64_t exponent = degree(degree, target.right());
    const bool reaches_all =
        &last == heap_ || (exponent >= 2 && last.op == Op::isqrt && &last.left() == heap_);
    const auto is_filter = [](const Clause& clause) {
      return clause.variable == nullptr && is_safe_filter(*clause.source);
    };
    if (!reaches_all || exponent > 3 || (exponent == 1 && clauses.size() == 1) ||
        !std::all_of(clauses.begin() + 1, clauses.end(), is_filter)) {
      return std::nullopt;
    }
    HeapRule family;
    family.family = [interpreter = interpreter_, &budget = budget_, start = first.value, exponent, clauses] {
      return powers(interpreter, start, static_cast<std::size_t>(exponent), clauses, budget);
    };
    // Checkpoints of format 1 treat the empty takes of `powers` as moves, so they hold only up to the first.
    const auto first_gap_mark = [takes = family.family](std::size_t count) {
      for (const Take& take : takes()) {
        if (take.least >= count || take.digit.bits == 0) return std::min(saturated_size(take.least), count);
      }
      return count;
    };
    if (clauses.size() > 1) family.valid_count_in_format_1 = first_gap_mark;
    family.family_name = fmt::format("k^{} from {}", exponent, first.value);
    for (const Clause& filter : clauses.subspan(1)) family.family_name += " if " + spelled(*filter.source);
    return family;
  }

  /// A filter such as "k != 2" lets all large takes pass, or none. Such a family has a period theorem.
  HeapRule listed_if_possible(const MoveRule& rule, HeapRule family) {
    try {
      add_statement(rule);
      HeapRule listed = finish();
      listed.family_name = std::move(family.family_name);
      listed.valid_count_in_format_1 = std::move(family.valid_count_in_format_1);
      return listed;
    } catch (const Unrecognised&) {
      return family;
    }
  }

  /// Whether taking `amount` passes a condition that compares the take with constants.
  /// Adds the amounts at which the result may change to `breakpoints`.
  bool passes(const Node& condition, const Linear& take, const Integer& amount,
              std::set<Integer>& breakpoints) {
    const Node& node = condition.without_lets();
    if (node.op == Op::negation) return !passes(node.left(), take, amount, breakpoints);
    if (node.op == Op::both || node.op == Op::either) {
      const bool left = passes(node.left(), take, amount, breakpoints);
      const bool right = passes(node.right(), take, amount, breakpoints);
      return node.op == Op::both ? left && right : left || right;
    }
    // The sign of a linear form that is a multiple of the take, plus a constant.
    const auto sign = [&](const Linear& form) {
      const Integer slope = form.loop * take.loop;
      const Linear rest = form - take.times(slope);
      require(rest.is_constant() && ++steps_ < 20 * kMostTakes);
      if (slope != 0) breakpoints.insert({-rest.constant / slope, -rest.constant / slope + 1});
      return slope * amount + rest.constant <=> 0;
    };
    const auto holds = [&](Op test, const Node& left, const Node& right) {
      const Linear number = linear(left);
      if (right.type == Type::number) {
        const auto order = sign(number - linear(right));
        return order == 0 ? test == Op::equal || test == Op::at_most || test == Op::at_least
                          : test == Op::unequal || (order < 0 ? test == Op::less || test == Op::at_most
                                                              : test == Op::greater || test == Op::at_least);
      }
      bool is_member = false;
      if (right.type == Type::range) {
        const bool is_above = sign(number - linear(right.left())) >= 0;
        is_member = sign(number - linear(right.right())) <= 0 && is_above;
      } else {
        require(!right.uses_position && !right.reads(loop_));
        for (const std::int64_t item : interpreter_->list(right))
          is_member = sign(number - Linear{.constant = item}) == 0 || is_member;
      }
      return is_member == (test == Op::in);
    };
    require(node.op == Op::chain || is_comparison(node.op));
    bool all_hold = true;
    for (std::size_t i = 1; i < node.operands.size(); ++i) {
      require(node.operands[i - 1]->type == Type::number);
      all_hold = holds(node.op == Op::chain ? node.links[i - 1] : node.op, *node.operands[i - 1],
                       *node.operands[i]) &&
                 all_hold;
    }
    return all_hold;
  }

  /// Adds the stretches of a range of takes that pass the filters.
  void add_filtered(const Take& range, const Linear& take, std::span<const Node* const> filters) {
    std::set<Integer> breakpoints{range.least};
    const auto is_allowed = [&](const Integer& amount) {
      bool all_pass = true;
      for (const Node* filter : filters) all_pass = passes(*filter, take, amount, breakpoints) && all_pass;
      return all_pass;
    };
    is_allowed(range.least);
    for (auto at = breakpoints.find(range.least); at != breakpoints.end() && *at <= range.most; ++at) {
      const auto next = std::next(at);
      if (is_allowed(*at))
        add_take(*at, next == breakpoints.end() ? range.most : std::min(*next - 1, range.most), range.digit);
    }
  }

  void add_statement(const MoveRule& rule) {
    const std::span<const Clause> clauses = rule.clauses;
    // The last loop stays symbolic if it is a range that is long, or that depends on the heap.
    const auto last_loop = std::ranges::find_if(clauses.rbegin(), clauses.rend(), &Clause::variable);
    const bool stays_open = last_loop != clauses.rend() && last_loop->source->type == Type::range &&
                            (rule.ends_in_run || last_loop->source->uses_position);
    loop_ = stays_open ? last_loop->variable : nullptr;
    std::vector<Clause> closed;
    std::vector<const Node*> guards;
    for (const Clause& clause : clauses) {
      const bool is_open = clause.source->uses_position || clause.source->reads(loop_);
      if (clause.variable != nullptr && clause.variable == loop_) continue;
      require(!is_open || clause.variable == nullptr);
      is_open ? guards.push_back(clause.source) : closed.push_back(clause);
    }
    std::size_t steps = 0;
    for (const Clause& clause : closed) {
      if (clause.source->type == Type::range)
        steps += saturated_size(std::max<Integer>(
            linear(clause.source->right()).constant - linear(clause.source->left()).constant, 0));
      require(steps < 100 * kMostTakes);
    }
    const auto add = [&] {
      require(takes_.size() < kMostTakes);
      const Node* range = stays_open ? last_loop->source : nullptr;
      if (rule.coordinates.size() == 1) return add_subtraction(linear(*rule.coordinates[0]), range, guards);
      std::vector<Test> tests;
      for (const Node* guard : guards) tests.push_back(comparison(*guard));
      add_split(rule, range, tests);
    };
    each_binding(closed, add);
  }

  void each_binding(std::span<const Clause> clauses, absl::FunctionRef<void()> body) {
    if (clauses.empty()) return body();
    const auto [variable, source] = clauses[0];
    if (variable == nullptr) {
      if (interpreter_->number(*source) != 0) each_binding(clauses.subspan(1), body);
      return;
    }
    const bool is_range = source->type == Type::range;
    const WordSpan items = is_range ? WordSpan() : WordSpan(interpreter_->list(*source));
    const std::int64_t first = is_range ? interpreter_->number(source->left()) : 0;
    const std::int64_t last = is_range ? interpreter_->number(source->right()) : std::ssize(items) - 1;
    for (std::int64_t i = first; i <= last; ++i) {
      budget_.spend();
      interpreter_->set(*variable, {is_range ? i : items[static_cast<std::size_t>(i)]});
      each_binding(clauses.subspan(1), body);
      if (i == INT64_MAX) break;
    }
  }

  void add_subtraction(const Linear& target, const Node* range, const std::vector<const Node*>& guards) {
    const Linear take = Linear{.heap = 1} - target;
    std::vector<Test> tests;
    std::vector<const Node*> filters;
    for (const Node* guard : guards) {
      try {
        std::set<Integer> breakpoints;
        require(range != nullptr);
        passes(*guard, take, 0, breakpoints);
        filters.push_back(guard);
      } catch (const Unrecognised&) {
        tests.push_back(comparison(*guard));
      }
    }
    if (target == Linear{} && range == nullptr && tests.size() == 1 && tests[0].op == Op::equal &&
        tests[0].form.has_slopes(1, 0)) {
      return add_take(-tests[0].form.constant, -tests[0].form.constant, {1, false});
    }
    // The least heap that a move may leave: 0 or 1.
    Integer least_rest = 0;
    for (const auto& [form, op] : tests) {
      require(op == Op::at_least && (form - target).is_constant());
      least_rest = std::max(least_rest, (target - form).constant);
    }
    Integer least = take.constant;
    Integer most = take.constant;
    if (range == nullptr) {
      require(take.is_constant());
    } else {
      require(take.loop == 1 || take.loop == -1);
      const auto take_at = [&](const Node& end) {
        return Linear{take.heap, 0, take.constant} + linear(end).times(take.loop);
      };
      const Linear low = take_at(take.loop == 1 ? range->left() : range->right());
      require(low.is_constant());
      least = low.constant;
      most = kEndless;
      // The other end is a constant, or the heap, or the smaller of the two.
      const Node& far = (take.loop == 1 ? range->right() : range->left()).without_lets();
      for (const Node* end :
           far.op == (take.loop == 1 ? Op::min : Op::max) ? far.operands : std::vector{&far}) {
        const Linear high = take_at(*end);
        require(high.is_constant() || high.has_slopes(1, 0));
        if (high.is_constant()) most = std::min(most, high.constant);
        if (!high.is_constant()) least_rest = std::max(least_rest, -high.constant);
      }
    }
    require(least_rest <= 1);
    add_filtered({least, most, {least_rest == 0 ? Digit::kSubtract : 2U, false}}, take, filters);
  }

  /// The parts are i + c and the rest of m = n - take.
  void add_split(const MoveRule& rule, const Node* range, const std::vector<Test>& tests) {
    Linear small = linear(*rule.coordinates[0]);
    Linear large = linear(*rule.coordinates[1]);
    if (small.heap != 0) std::swap(small, large);
    require(range != nullptr && small.has_slopes(0, 1) && large.has_slopes(1, -1));
    const Integer take = -(small + large).constant;
    const Linear first = linear(range->left());
    require(first.is_constant() && first.constant + small.constant <= 1);
    const bool allows_empty = first.constant + small.constant <= 0;
    bool unequal = false;

    // The first part runs up to m + excess, or to half of that.
    const Node& last = range->right().without_lets();
    const bool halves = last.op == Op::divide && linear(last.right()) == Linear{.constant = 2};
    const Linear end = linear(halves ? last.left() : last);
    require(end.has_slopes(1, 0));
    const Integer excess = end.constant + small.constant * (halves ? 2 : 1) + take;
    if (halves) {
      unequal = excess == -1;
      require(allows_empty ? excess >= 0 : excess == 0 || unequal);
    } else {
      require(allows_empty ? excess >= 0 : excess == -1);
    }
    for (const auto& [form, op] : tests) {
      const bool is_implied =
          op == Op::at_least && form.has_slopes(1, 0) && form.constant + take + (allows_empty ? 0 : 2) >= 0;
      require(is_implied || (op == Op::unequal && form == large - small && !allows_empty));
      unequal = unequal || !is_implied;
    }
    add_take(take, take, {allows_empty ? 7U : 4U, unequal});
  }

  void add_take(const Integer& least, const Integer& most, Digit digit) {
    if (least > most) return;
    require(least >= (digit.bits == 4 ? 0 : 1));
    takes_.push_back({least, most, digit});
  }

  HeapRule finish() {
    HeapRule rule = merge_takes(std::move(takes_));
    if (rule.listed.empty() || rule.listed.back().most != kEndless) return rule;
    require(is_word(rule.listed.back().least));
    rule.tail = {rule.listed.back().digit};
    rule.tail_start = saturated_size(rule.listed.back().least);
    rule.listed.pop_back();
    return rule;
  }

  std::shared_ptr<Interpreter> interpreter_;
  const Program& program_;
  Budget& budget_;
  const Node* heap_;
  const Node* loop_ = nullptr;
  std::vector<Take> takes_;
  std::size_t steps_ = 0;
};

}  // namespace

bool fits_one_heap(const Program& program) {
  return program.arity() == 1 && program.is_all_numbers() && program.requirements.empty() &&
         !program.vocabulary.has_signs() && !program.has_scores() && !program.has_other_ends() &&
         !program.is_partizan();
}

std::optional<HeapRule> recognise_heap_rule(const std::shared_ptr<Interpreter>& interpreter, Budget& budget) {
  const Program& program = interpreter->program();
  if (!fits_one_heap(program)) return std::nullopt;
  try {
    return Recogniser(interpreter, budget).recognise();
  } catch (const Unrecognised&) {
    return std::nullopt;
  } catch (const Fault&) {
    // The interpreter reports it, if play ever gets there.
    return std::nullopt;
  }
}

}  // namespace nimber
