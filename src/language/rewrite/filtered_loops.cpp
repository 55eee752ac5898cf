// A long loop whose test passes few items becomes a loop over just those. The test itself stays.
#include "language/rewrite/shortcuts.hpp"

namespace nimber::rewrite {
namespace {

/// A loop of fewer items is as quick as any index.
constexpr Word kLongLoop = 32;

void add_operands_of(Op op, const Node& node, Nodes& found) {
  if (node.op != op) return found.push_back(&node);
  for (const Node* operand : node.operands) add_operands_of(op, *operand, found);
}

/// What the test says is 0, if it does.
const Node* said_to_be_zero(const Node& test) {
  if (test.op == Op::negation) return &test.left();
  if (test.op != Op::equal) return nullptr;
  return test.right().is_constant(0) ? &test.left() : test.left().is_constant(0) ? &test.right() : nullptr;
}

}  // namespace

std::vector<Clause> Shortcuts::with_short_loops(std::vector<Clause> clauses) {
  for (std::size_t i = 0; i + 1 < clauses.size(); ++i) end_at_root(clauses[i], clauses[i + 1]);
  std::vector<Clause> all;
  for (std::span<const Clause> rest = clauses; !rest.empty(); rest = rest.subspan(1)) {
    std::vector<Clause> own;
    if (rest[0].variable != nullptr && !rest[0].is_naming()) {
      algebra_.offset = rest[0].variable->offset;
      own = by_sieve(rest);
      if (own.empty()) own = by_index(rest);
    }
    own.empty() ? all.push_back(rest[0]) : void(all.insert(all.end(), own.begin(), own.end()));
  }
  return all;
}

void Shortcuts::end_at_root(Clause& loop, const Clause& filter) {
  const Node* const item = loop.variable;
  if (item == nullptr || loop.source->op != Op::range || filter.variable != nullptr) return;
  Nodes tests;
  add_operands_of(Op::both, *filter.source, tests);
  for (const Node* test : tests) {
    const bool is_reversed = test->op == Op::greater || test->op == Op::at_least;
    if (!is_reversed && test->op != Op::less && test->op != Op::at_most) continue;
    const Node& square = *test->operands[is_reversed ? 1 : 0];
    const Node* const bound = test->operands[is_reversed ? 0 : 1];
    const bool is_square = (square.op == Op::multiply && &square.right() == item) ||
                           (square.op == Op::power && square.right().is_constant(2));
    // Only a leaf is sure to have no fault where the loop is empty.
    if (!is_square || &square.left() != item || !bound->is_leaf() || bound == item) continue;
    algebra_.offset = item->offset;
    const Node* const root = call("isqrt", {algebra_.apply(Op::max, {bound, algebra_.number(0)})});
    loop.source = algebra_.apply(
        Op::range, {&loop.source->left(), algebra_.apply(Op::min, {&loop.source->right(), root})});
    return note(Rewrite::Kind::early_end);
  }
}

std::vector<Clause> Shortcuts::by_sieve(std::span<const Clause> rest) {
  const auto& [item, range] = rest[0];
  if (range->type != Type::range || rest.size() < 2 || rest[1].variable != nullptr) return {};
  const Node* const first = &range->left();
  const Node* const last = &range->right();
  if (last->op == Op::constant && last->value < kLongLoop) return {};
  Nodes tests;
  add_operands_of(Op::both, *rest[1].source, tests);
  for (const Node* test : tests) {
    if (test->op == Op::is_prime && &test->left() == item) {
      note(Rewrite::Kind::sieve);
      return {{item, call("(primes)", {first, last})}};
    }
    const Node* const zero = said_to_be_zero(*test);
    if (zero == nullptr || zero->op != Op::modulo || &zero->right() != item || zero->left().reads(item))
      continue;
    // An earlier test may be all that keeps the number from a fault.
    if (test != tests[0] && !zero->left().is_leaf()) continue;
    note(Rewrite::Kind::sieve);
    return {{nullptr, algebra_.apply(Op::at_most, {first, last})},
            {item, call("(dividing)", {&zero->left(), first, last})}};
  }
  return {};
}

/// The index is a graph, whose edges lead from a key to the places of the items that have it.
std::vector<Clause> Shortcuts::by_index(std::span<const Clause> rest) {
  const auto& [item, source] = rest[0];
  if (!source->is_steady()) return {};
  const bool is_range = source->type == Type::range;
  const Node* const length =
      is_range ? algebra_.apply(Op::subtract, {&source->right(), &source->left()}) : call("len", {source});
  const Word known_length = length->is_fixed() ? nodes_.fixed_number(*length).value_or(0) : -1;
  if (length->is_fixed() && (known_length < kLongLoop || known_length > Word{1} << 24)) return {};
  if (is_range && !length->is_fixed() && source->right().op != Op::subtract) return {};

  // 1. The names that stand for parts of the item.
  const Node* const place = is_range ? item : variable(Type::number, "place");
  std::vector<Clause> loop{
      {place, is_range
                  ? source
                  : algebra_.apply(Op::range, {algebra_.number(0),
                                               algebra_.apply(Op::subtract, {length, algebra_.number(1)})})}};
  if (!is_range) loop.push_back({item, nodes_.apply(Op::item, item->type, algebra_.offset, {source, place})});
  const std::size_t opening = loop.size();
  const auto is_named = [&](const Node* own) { return std::ranges::count(loop, own, &Clause::variable) > 0; };
  const auto is_key = [&](const Node& node) {
    return !node.changes_by_case && !node.loop_variables.empty() &&
           std::ranges::all_of(node.loop_variables, is_named);
  };
  for (rest = rest.subspan(1); !rest.empty() && rest[0].is_naming() && is_key(*rest[0].source);
       rest = rest.subspan(1))
    loop.push_back(rest[0]);
  if (rest.empty() || rest[0].variable != nullptr) return {};

  // 2. A test that one of some keys is the sought number.
  Nodes tests;
  add_operands_of(Op::both, *rest[0].source, tests);
  for (const Node* test : tests) {
    Nodes choices;
    add_operands_of(Op::either, *test, choices);
    const Node* sought = nullptr;
    Nodes edges;
    const auto number = [&](const Node* own) { return own->type == Type::number ? own : call("ord", {own}); };
    for (const Node* choice : choices) {
      if (choice->op != Op::equal) break;
      const std::size_t side = is_key(choice->left()) ? 0 : 1;
      const Node* const other = choice->operands[1 - side];
      const bool is_safe = other->is_leaf() || (test == tests[0] && known_length > 0);
      if (!is_key(*choice->operands[side]) || std::ranges::any_of(other->loop_variables, is_named) ||
          !is_safe || (sought != nullptr && other != sought))
        break;
      sought = other;
      edges.push_back(
          nodes_.apply(Op::list, Type::list, algebra_.offset, {number(choice->operands[side]), place}));
    }
    if (edges.size() < choices.size()) continue;
    const Node* const index = nodes_.apply(Op::list, Type::matrix, algebra_.offset, edges, loop);
    if (!is_faultless(*index)) return {};
    note(Rewrite::Kind::edge_index);
    loop[0].source = call("successors", {index, number(sought)});
    loop.resize(opening);
    return loop;
  }
  return {};
}

}  // namespace nimber::rewrite
