// Interval arithmetic on a program's tree. Each built-in's own rule is in its entry of the table.
#include "language/analysis/ranges.hpp"

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

Bounds bounds_of_constant(Datum value, Type type) {
  if (!is_list(type)) return {value.number, value.number};
  const ListView items(value.list, type);
  Bounds all = items.size() == 0 ? Bounds() : bounds_of_constant(items.item(0), item_of(type));
  for (std::size_t i = 1; i < items.size(); ++i)
    all = all.with(bounds_of_constant(items.item(i), item_of(type)));
  all.length = std::max<Integer>(all.length, items.size());
  return all;
}

}  // namespace

const Integer& Width::most() const {
  static const std::array kMost{Integer(INT64_MAX),
                                Integer::parse("170141183460469231731687303715884105727")};
  return kMost[is_wide ? 1 : 0];
}

std::optional<Words> literal_items(const Node& node) {
  const Node& list = node.without_lets();
  if (list.op == Op::constant) return list.items;
  if (list.op != Op::list || !list.clauses.empty()) return std::nullopt;
  Words numbers;
  std::vector<Words> rows;
  for (const Node* item : list.operands) {
    std::optional<Words> row = is_list(item->type) ? literal_items(*item) : std::nullopt;
    if (!row && item->op != Op::constant) return std::nullopt;
    row ? rows.push_back(std::move(*row)) : numbers.push_back(item->value);
  }
  return rows.empty() ? numbers : list_of_rows(rows);
}

// ---- Bounds

Integer Ranges::enter(std::span<const Clause> clauses) {
  Integer bindings = 1;
  for (const Clause& clause : clauses) {
    const Bounds source = bounds_of(*clause.source);
    if (clause.variable == nullptr) continue;
    const bool has_length = is_list(clause.variable->type) || clause.variable->type == Type::graph;
    assume(*clause.variable, {source.low, source.high, has_length ? source.length : 0});
    if (!clause.is_naming()) bindings = std::min<Integer>(bindings * source.length, Bounds::kLongest);
  }
  return bindings;
}

Bounds Ranges::bounds_of(const Node& node) {
  if (const auto known = bounds_.find(&node); known != bounds_.end()) return known->second;
  const Bounds own = compute(node);
  const Integer& most = width_.most();
  const bool is_vast_shift = node.op == Op::shift_left && bounds_of(node.right()).high >= width_.bits();
  // A loop counts one past its end.
  if (own.size() > most || is_vast_shift || (node.op == Op::range && own.high == most)) {
    overflowing_.insert(&node);
    width_.is_exceeded = true;
  }
  const bool is_one = node.type == Type::number || node.type == Type::character;
  computed_.push_back(&node);
  return bounds_[&node] = {std::clamp(own.low, -most, most), std::clamp(own.high, -most, most),
                           is_one ? 0 : std::clamp<Integer>(own.length, 0, Bounds::kLongest)};
}

Bounds Ranges::compute(const Node& node) {
  if (node.op == Op::constant) return bounds_of_constant({node.value, node.items}, node.type);
  const Integer bindings = enter(node.clauses);
  if (is_fold(node.op)) assume(*node.operands[2], of_running_value(node, bindings));
  std::optional<Bounds> all;
  for (const Node* operand : node.operands) all = all ? all->with(bounds_of(*operand)) : bounds_of(*operand);
  switch (node.op) {
    case Op::let:
    case Op::with:
    case Op::fold:
      return *all;
    case Op::list:
      return all ? Bounds{all->low, all->high, std::max(all->length, bindings * node.operands.size())}
                 : Bounds();
    case Op::scan:
      return {all->low, all->high, std::max(all->length, bindings + 1)};
    case Op::chain:
      return {0, 1};
    case Op::call: {
      // One analysis of the body serves all calls, so its operands and its own results may be anything.
      if (!open_functions_.insert(node.function).second) return width_.anything();
      const Bounds result = bounds_of(*node.function->body);
      open_functions_.erase(node.function);
      return result;
    }
    case Op::ask:
      return assumed_answer ? assumed_answer(node) : width_.anything();
    default:
      return node.built_in == nullptr ? width_.anything() : of_built_in(node);
  }
}

Bounds Ranges::of_built_in(const Node& node) {
  constexpr Word kQuickToFactor = 100'000'000'000'000;
  const BuiltIn& built_in = *node.built_in;
  const Bounds first = bounds_of(node.left());
  OperandBounds of{first, first, bounds_of(*node.operands.back()), first, width_.most()};
  for (const Node* operand : node.operands) of.all = of.all.with(bounds_of(*operand));
  width_.is_slow = width_.is_slow || (built_in.factors && first.high > kQuickToFactor);
  if (built_in.bounds == nullptr) return built_in.result() == 'b' ? Bounds{0, 1} : width_.anything();
  if (node.operands.size() > 1) of.b = bounds_of(node.right());
  for (std::size_t i = 2; built_in.takes_pairs() && i < node.operands.size(); ++i) {
    of.a = built_in.bounds(of);
    of.b = bounds_of(*node.operands[i]);
  }
  return built_in.bounds(of);
}

/// A running sum grows by its terms. Anything else gets a few rounds to settle, and may then be anything.
Bounds Ranges::of_running_value(const Node& fold, const Integer& bindings) {
  constexpr int kRounds = 3;
  const Node& step = fold.right();
  const Node* running = fold.operands[2];
  Bounds so_far = bounds_of(fold.left());
  if (step.op == Op::add && &step.left() == running && !step.right().reads(running)) {
    const Bounds added = bounds_of(step.right()).times({0, bindings});
    return {std::max(so_far.low + added.low, -width_.most()),
            std::min(so_far.high + added.high, width_.most())};
  }
  const Width before = width_;
  for (int round = 0;; ++round) {
    const std::size_t kept = computed_.size();
    assume(*running, so_far);
    Bounds next = so_far.with(bounds_of(step));
    for (; computed_.size() > kept; computed_.pop_back()) {
      bounds_.erase(computed_.back());
      overflowing_.erase(computed_.back());
    }
    width_ = before;
    if (next == so_far) return so_far;
    if (round >= kRounds) {
      if (next.low < so_far.low) next.low = -width_.most();
      if (next.high > so_far.high) next.high = width_.most();
      if (next.length > so_far.length) next.length = Bounds::kLongest;
    }
    so_far = next;
  }
}

// ---- Faults

bool Ranges::is_total(const Node& node) {
  const auto known = total_.find(&node);
  return known != total_.end() ? known->second : total_.emplace(&node, compute_is_total(node)).first->second;
}

bool Ranges::compute_is_total(const Node& node) {
  const auto has_items = [](const Node* list) {
    return list->without_lets().op == Op::list && list->without_lets().clauses.empty();
  };
  bool is_safe = !may_overflow(node) && node.op != Op::call && node.op != Op::ask &&
                 (node.built_in == nullptr || !node.built_in->may_fail);
  if (node.op == Op::divide || node.op == Op::modulo || node.op == Op::digits || node.op == Op::subsets) {
    is_safe = bounds_of(node.right()).low > 0;
  } else if (node.op == Op::least_item || node.op == Op::greatest_item) {
    is_safe = has_items(&node.left()) ||
              (node.left().op == Op::join && std::ranges::any_of(node.left().operands, has_items));
  } else if (node.op == Op::item) {
    is_safe = is_index_of(node.right(), node.left());
  }
  for (const auto& [variable, source] : node.clauses) sources_[variable] = source;
  return is_safe &&
         std::ranges::all_of(node.clauses, [&](const Clause& clause) { return is_total(*clause.source); }) &&
         std::ranges::all_of(node.operands, [&](const Node* operand) { return is_total(*operand); });
}

/// As in a loop over the indices, or a table for each remainder.
bool Ranges::is_index_of(const Node& index, const Node& list) {
  if (index.op == Op::modulo && index.right().op == Op::constant && list.type == Type::list) {
    const std::optional<Words> items = literal_items(list);
    return items && index.right().value > 0 && index.right().value <= std::ssize(*items);
  }
  const auto loop = sources_.find(&index);
  if (loop == sources_.end() || loop->second->op != Op::range || !is_natural(loop->second->left()))
    return false;
  const Node& last = loop->second->right();
  return last.op == Op::subtract && last.left().op == Op::length && &last.left().left() == &list &&
         last.right().op == Op::constant && last.right().value > 0;
}

}  // namespace nimber
