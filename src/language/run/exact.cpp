#include "language/run/exact.hpp"

#include <absl/cleanup/cleanup.h>

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

Word fitting(const Integer& number) {
  const std::optional<Word> own = number.to_int64();
  if (!own) checked::overflow();
  return *own;
}

/// For an exponent or a shift.
std::size_t as_count(const char* operation, const Integer& number) {
  constexpr Word kMost = 1 << 20;
  if (checked::non_negative(operation, fitting(number)) > kMost) checked::overflow();
  return saturated_size(number);
}

Integer natural(const char* operation, const Integer& number) {
  if (number < 0) checked::refuse_negative(operation, fitting(number));
  return number;
}

/// Empty for any other operation. One that has a single operand ignores `b`.
std::optional<Integer> exact_arithmetic(Op op, const Integer& a, const Integer& b) {
  if ((op == Op::divide || op == Op::modulo) && b == 0) checked::refuse_zero();
  // clang-format off
  switch (op) {
    case Op::add:         return a + b;
    case Op::subtract:    return a - b;
    case Op::multiply:    return a * b;
    case Op::divide:      return a / b;
    case Op::modulo:      return a % b;
    case Op::power:       return power(magnitude(a), as_count("**", b)) * (a < 0 && is_odd(b) ? -1 : 1);
    case Op::shift_left:  return a * power(2, as_count("<<", b));
    case Op::shift_right: return a / power(2, as_count(">>", std::min<Integer>(b, bit_length(magnitude(a)) + 1)));
    case Op::bit_and:     return a & b;
    case Op::bit_or:      return a + b - (a & b);
    case Op::bit_xor:     return a ^ b;
    case Op::min:         return std::min(a, b);
    case Op::max:         return std::max(a, b);
    case Op::gcd:         return common_divisor(magnitude(a), magnitude(b));
    case Op::abs:         return magnitude(a);
    case Op::isqrt:       return isqrt(natural("isqrt", a));
    case Op::popcount:    return count_bits(natural("popcount", a));
    case Op::ord:         return a;
    case Op::index:       return a < 0 ? checked::index(fitting(a)) : a;
    default:              return std::nullopt;
  }
  // clang-format on
}

/// Whether a letter of a signature stands for items of any type, which a function can only compare and move.
bool is_generic(char letter) { return std::string_view("TLGefP").find(letter) != std::string_view::npos; }

}  // namespace

Exact Exact::of(Datum value, Type type) {
  if (!is_list(type)) return {value.number};
  const ListView view(value.list, type);
  std::vector<Exact> items;
  for (std::size_t i = 0; i < view.size(); ++i) items.push_back(of(view.item(i), item_of(type)));
  return list(std::move(items));
}

void Exact::each_number(Type type, absl::FunctionRef<void(const Integer&)> visit) const {
  if (!is_list(type)) return visit(number);
  for (const Exact& item : items()) item.each_number(item_of(type), visit);
}

Exact Exact::mapped(Type type, absl::FunctionRef<Integer(const Integer&)> change) const {
  if (!is_list(type)) return {change(number)};
  std::vector<Exact> changed;
  for (const Exact& item : items()) changed.push_back(item.mapped(item_of(type), change));
  return list(std::move(changed));
}

std::optional<Words> Exact::words(Type type) const {
  Words flat;
  std::vector<Words> rows;
  for (const Exact& item : is_list(type) ? items() : std::span(this, 1)) {
    if (depth_of(type) > 1) {
      std::optional<Words> row = item.words(item_of(type));
      if (!row) return std::nullopt;
      rows.push_back(std::move(*row));
    } else if (const std::optional<Word> own = item.number.to_int64()) {
      flat.push_back(*own);
    } else {
      return std::nullopt;
    }
  }
  return rows.empty() ? flat : list_of_rows(rows);
}

Exact ExactEvaluator::value(const Node& node) {
  constexpr std::size_t kDeepest = 1500;
  budget_.spend(8);
  if (node.op == Op::constant) return Exact::of({node.value, node.items}, node.type);
  if (const auto known = values_.find(&node); known != values_.end()) return known->second;
  const absl::Cleanup leave = [&] { --depth_; };
  try {
    if (++depth_ > kDeepest) checked::overflow();
    return node.op == Op::let ? values_[&node] = value(node.left()) : compute(node);
  } catch (Fault& fault) {
    fault.offset = fault.offset.value_or(node.offset);
    throw;
  }
}

void ExactEvaluator::each_binding(std::span<const Clause> clauses, absl::FunctionRef<void()> body) {
  if (clauses.empty()) return body();
  const auto [variable, source] = clauses[0];
  if (variable == nullptr) return holds(*source) ? each_binding(clauses.subspan(1), body) : void();
  // A recursion may have an outer value there.
  const absl::Cleanup restore = [&, own = variable, outer = values_[variable]] { values_[own] = outer; };
  const auto bind = [&, own = variable](Exact item) {
    budget_.spend(8);
    values_[own] = std::move(item);
    each_binding(clauses.subspan(1), body);
  };
  if (source->type == Type::range) {
    const Integer last = value(source->right()).number;
    for (Integer item = value(source->left()).number; item <= last; ++item) bind({item});
  } else if (const Exact own = value(*source); clauses[0].is_naming()) {
    bind(own);
  } else {
    std::ranges::for_each(own.items(), bind);
  }
}

Exact ExactEvaluator::compute(const Node& node) {
  if (node.op == Op::choice) return value(*node.operands[holds(node.left()) ? 1 : 2]);
  if (node.op == Op::both) return {holds(node.left()) && holds(node.right())};
  if (node.op == Op::either) return {holds(node.left()) || holds(node.right())};
  if (node.op == Op::negation) return {!holds(node.left())};
  if (is_condition(node.op)) {
    Exact left = value(node.left());
    for (std::size_t i = 1; i < node.operands.size(); ++i) {
      if (!passes(node.op == Op::chain ? node.links[i - 1] : node.op, Exact(left), *node.operands[i], left))
        return {0};
    }
    return {1};
  }

  std::vector<Exact> items;
  const auto add = [&](Exact item) {
    budget_.require_room(items.size(), 4 * sizeof(Exact));
    items.push_back(std::move(item));
  };
  if (is_fold(node.op)) {
    const Node* running = node.operands[2];
    const absl::Cleanup restore = [&, outer = values_[running]] { values_[running] = outer; };
    add(value(node.left()));
    each_binding(node.clauses, [&] {
      values_[running] = items.back();
      if (node.op == Op::fold) items.clear();
      add(value(node.right()));
    });
    return node.op == Op::fold ? items[0] : Exact::list(std::move(items));
  }
  each_binding(node.clauses, [&] {
    for (const Node* operand : node.operands) add(value(*operand));
  });
  if (node.op == Op::list) return Exact::list(std::move(items));
  if (node.op == Op::with || node.op == Op::as_graph) return items[0];
  if (node.op == Op::ask) return oracle(node, items);
  return node.op == Op::call ? call(node, items) : of_built_in(node, items);
}

bool ExactEvaluator::passes(Op test, const Exact& left, const Node& right, Exact& value_of_right) {
  const Integer& a = left.number;
  if (right.type == Type::range)
    return (value(right.left()).number <= a && a <= value(right.right()).number) == (test == Op::in);
  value_of_right = value(right);
  if (is_list(right.type))
    return (std::ranges::count(value_of_right.items(), a, &Exact::number) > 0) == (test == Op::in);
  const Integer& b = value_of_right.number;
  if (a == b) return test == Op::equal || test == Op::at_most || test == Op::at_least;
  return test == Op::unequal || (test != Op::equal && (a < b) == (test == Op::less || test == Op::at_most));
}

Exact ExactEvaluator::call(const Node& node, std::span<const Exact> operands) {
  std::vector<Exact> others(operands.begin(), operands.end());
  const auto exchange = [&] {
    for (std::size_t i = 0; i < others.size(); ++i) std::swap(values_[node.function->operands[i]], others[i]);
  };
  exchange();
  const absl::Cleanup restore = exchange;
  return value(*node.function->body);
}

Exact ExactEvaluator::of_built_in(const Node& node, std::span<const Exact> operands) {
  const Exact& first = operands[0];
  const std::span<const Exact> items = first.items();
  const auto total = [&](Op op, Integer so_far, std::span<const Exact> rest) {
    for (const Exact& item : rest) so_far = *exact_arithmetic(op, so_far, item.number);
    return Exact{std::move(so_far)};
  };
  if (node.built_in->takes_pairs()) return total(node.op, first.number, operands.subspan(1));
  if (std::optional<Integer> number = exact_arithmetic(node.op, first.number, operands.back().number))
    return {std::move(*number)};
  if (node.op == Op::sum || node.op == Op::xor_of_items)
    return total(node.op == Op::sum ? Op::add : Op::bit_xor, 0, items);
  if (node.op == Op::length) return {items.size()};
  if (node.op == Op::item)
    return items[checked::place_in(items.size(), checked::index(fitting(operands[1].number)))];
  if (node.op == Op::any || node.op == Op::all) {
    const auto zeros = std::ranges::count(items, 0, &Exact::number);
    return {node.op == Op::any ? zeros < std::ssize(items) : zeros == 0};
  }
  if (node.op == Op::text && node.left().type == Type::number)
    return Exact::of({.list = characters_of(first.number.to_string())}, Type::string);
  if (node.op == Op::differences) {
    std::vector<Exact> steps(items.begin(), items.end());
    for (std::size_t i = 1; i < items.size(); ++i) steps[i].number -= items[i - 1].number;
    return Exact::list(std::move(steps));
  }
  if (node.op == Op::digits) {
    if (operands[1].number < 2) checked::refuse_base(fitting(operands[1].number));
    std::vector<Exact> digits;
    for (Integer rest = natural("digits", first.number); digits.empty() || rest > 0;
         rest = rest / operands[1].number)
      digits.push_back({rest % operands[1].number});
    return Exact::list({digits.rbegin(), digits.rend()});
  }
  return on_words(node, operands);
}

/// Runs the function itself. Items that it only compares and moves are replaced by their ranks, and so fit.
Exact ExactEvaluator::on_words(const Node& node, std::span<const Exact> operands) {
  const std::string_view letters = node.built_in->operands();
  const auto type_of = [&](std::size_t i) {
    return letters[i] == 'g' ? Type::matrix : node.operands[i]->type;
  };
  const auto is_ranked = [&](char letter) { return is_generic(letter) && node.op != Op::text; };
  Numbers ranked;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (is_ranked(letters[i]))
      operands[i].each_number(type_of(i), [&](const Integer& own) { ranked.push_back(own); });
  }
  sort_unique(ranked);
  const auto rank_of = [&](const Integer& own) {
    return Integer(std::ranges::lower_bound(ranked, own) - ranked.begin());
  };

  std::array<Words, 4> words;
  std::array<Datum, 4> given{};
  std::unique_ptr<Graph> graph;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    std::optional<Words> own =
        (is_ranked(letters[i]) ? operands[i].mapped(type_of(i), rank_of) : operands[i]).words(type_of(i));
    if (!own) checked::overflow();
    words[i] = std::move(*own);
    budget_.spend(8 * words[i].size());
    // A number is also a row of one.
    given[i] = {is_list(type_of(i)) ? 0 : words[i][0], words[i]};
    if (letters[i] != 'g') continue;
    (graph = std::make_unique<Graph>(budget_))->assign(words[i]);
    given[i].number = std::bit_cast<Word>(graph.get());
  }
  ListBuilder result(budget_);
  Exact found = Exact::of(node.built_in->run({type_of(0), given[0], given[1], given[2], given[3], result,
                                              graph, factoriser_, budget_}),
                          node.type);
  if (!is_ranked(node.built_in->result())) return found;
  return found.mapped(node.type, [&](const Integer& rank) { return ranked[saturated_size(rank)]; });
}

}  // namespace nimber
