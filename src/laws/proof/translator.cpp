#include "laws/proof/translator.hpp"

#include <absl/cleanup/cleanup.h>

namespace nimber::automata {
namespace {

using Shapes = std::vector<Shape>;

/// A short loop is always unrolled. A longer one is unrolled only if a quantifier cannot say it.
constexpr int kShortLoop = 8;
constexpr int kLongestLoop = 4096;

Shape shape_of(Datum value, Type type) {
  if (!is_list(type)) return {value.number};
  Shape list;
  const ListView items(value.list, type);
  if (items.size() > 16 * kLongestLoop) throw BeyondLogic{tr("a list of more than 65,536 items")};
  for (std::size_t i = 0; i < items.size(); ++i)
    list.items.push_back(shape_of({depth_of(type) == 1 ? items[i][0] : 0, items[i]}, item_of(type)));
  return list;
}

bool is_claim(Op op) { return is_condition(op) || op == Op::any || op == Op::all; }

/// A branch for each item.
Symbolic one_of(const Shapes& items) {
  Symbolic branches;
  for (const Shape& item : items) branches.push_back({item});
  return branches;
}

const Node& without_let(const Node* node) {
  return node->op == Op::let ? without_let(node->operands[0]) : *node;
}

void add_factors(const Node& node, std::vector<const Node*>& factors) {
  const Node& own = without_let(&node);
  const bool is_square = own.op == Op::power && own.right().op == Op::constant && own.right().value == 2;
  if (own.op != Op::multiply && !is_square) return factors.push_back(&node);
  add_factors(own.left(), factors);
  add_factors(is_square ? own.left() : own.right(), factors);
}

std::optional<Shapes> constants_between(const Linear& first, const Linear& last, int most) {
  const Linear span = last - first;
  if (!span.is_constant() || span.constant >= most) return std::nullopt;
  Shapes all;
  for (Integer i = 0; i <= span.constant; ++i) all.push_back({first + i});
  return all;
}

}  // namespace

ClaimTranslator::ClaimTranslator(ProgramPointer program, const Layout& layout, Budget& budget)
    : algebra(layout.first_spare_track(), budget),
      program_(std::move(program)),
      layout_(layout),
      budget_(budget),
      interpreter_(program_, budget) {}

std::string ClaimTranslator::placed(std::size_t offset, std::string_view text) const {
  // TRANSLATORS: a place in a rule file, and what no proof can handle there.
  return tr("{} has {}", program_->source.place_of(offset), text);
}

Symbolic ClaimTranslator::positions(bool is_after) {
  std::vector<Symbolic> fields;
  std::size_t axis = 0;
  const auto next_axis = [&] { return Linear::of(Layout::track(axis++, is_after)); };
  for (std::size_t field = 0; field < layout_.lengths.size(); ++field) {
    const FieldKind kind = layout_.vocabulary.kinds[field];
    const auto [shortest, longest] = layout_.lengths[field];
    const Linear missing = layout_.varies(field) ? next_axis() : 0;
    Shapes items;
    while (items.size() < longest) items.push_back({next_axis()});
    Symbolic& lists = fields.emplace_back();
    for (std::size_t length = shortest; length <= longest; ++length) {
      std::vector<Claim> form{equal(missing, longest - length)};
      for (std::size_t i = length; i < longest; ++i) form.push_back(equal(items[i].number, 0));
      for (std::size_t i = 1; i < length && kind != FieldKind::list; ++i)
        form.push_back(at_most(items[i - 1].number + (kind == FieldKind::set), items[i].number));
      const Shape list{{}, {items.begin(), items.begin() + static_cast<std::ptrdiff_t>(length)}};
      lists.push_back({kind == FieldKind::number ? items[0] : list, all_of(form)});
    }
  }
  return algebra.then(fields, [](const Shapes& all) { return Algebra::list(all); });
}

Symbolic ClaimTranslator::at_any_point(Make make) {
  try {
    return algebra.then(positions(false), [&](const Shape& position) { return at(position.items, make); });
  } catch (const BeyondLogic& beyond) {
    throw Unprovable(placed(beyond.offset.value_or(algebra.offset), beyond.cause));
  }
}

Symbolic ClaimTranslator::at(const Shapes& fields, Make make) {
  const absl::Cleanup restore = [this, bindings = bindings_, lets = std::exchange(lets_, {})]() mutable {
    bindings_ = std::move(bindings);
    lets_ = std::move(lets);
  };
  for (std::size_t i = 0; i < fields.size(); ++i) bindings_[program_->coordinates[i]] = fields[i];
  return make();
}

Symbolic ClaimTranslator::bound(const Node* variable, const Shape& shape, Make body) {
  const absl::Cleanup restore = [this, variable,
                                 outer = std::exchange(bindings_[variable], shape)]() mutable {
    bindings_[variable] = std::move(outer);
  };
  return body();
}

/// A node that reads only constants is run in the interpreter, and so may use all of the language.
std::optional<Symbolic> ClaimTranslator::interpreted(const Node& node) {
  if (node.uses_position || node.type == Type::range || node.type == Type::graph) return std::nullopt;
  for (const Node* variable : node.loop_variables) {
    const Linear& number = bindings_.at(variable).number;
    if (is_list(variable->type) || variable->type == Type::graph || !number.is_constant() ||
        !number.constant.to_int64())
      return std::nullopt;
    interpreter_.set(*variable, {*number.constant.to_int64()});
  }
  try {
    return Symbolic{{shape_of(
        node.op == Op::constant ? Datum{node.value, node.items} : interpreter_.value(node), node.type)}};
  } catch (const Fault& fault) {
    return algebra.fail(fault.message);
  }
}

Symbolic ClaimTranslator::value(const Node& node) {
  constexpr std::size_t kHighest = 400;
  budget_.spend(32);
  if (node.op == Op::coordinate || node.op == Op::variable) return {{bindings_.at(&node)}};
  if (const auto known = lets_.find(&node); known != lets_.end()) return known->second;
  const absl::Cleanup restore = [this, outer = std::exchange(algebra.offset, node.offset)] {
    algebra.offset = outer;
  };
  try {
    if (std::optional<Symbolic> constant = interpreted(node)) return std::move(*constant);
    if (node.height > kHighest) throw BeyondLogic{tr("more than 400 operations that build on one another")};
    const std::size_t errors = algebra.errors.size();
    Symbolic result = compute(node);
    // An error depends on the guards that lead to it, so a `let` with one is not cached.
    if (node.op == Op::let && node.loop_variables.empty() && algebra.errors.size() == errors)
      lets_[&node] = result;
    return result;
  } catch (BeyondLogic& beyond) {
    beyond.offset = beyond.offset.value_or(node.offset);
    throw;
  }
}

Symbolic ClaimTranslator::values(std::span<const Node* const> nodes, Algebra::OfShapes then) {
  std::vector<Symbolic> all;
  for (const Node* node : nodes) all.push_back(value(*node));
  return algebra.then(all, then);
}

Symbolic ClaimTranslator::compute(const Node& node) {
  if (is_claim(node.op)) return Algebra::number_for(holds(node));
  if (node.op == Op::let) return value(node.left());
  if (node.op == Op::with) return for_any(node.clauses, [&] { return value(node.left()); });
  if (node.op == Op::list) return collect(node.clauses, node);
  if (node.op == Op::call) return call(node);
  if (is_fold(node.op)) return fold(node);
  if (node.op == Op::other || node.op == Op::as_graph)
    throw BeyondLogic{is_list(node.left().type) || node.left().type == Type::graph
                          ? tr("{} of a list that varies", quote(node.built_in->name))
                          : tr("{} of a number that varies", quote(node.built_in->name))};
  if (node.op == Op::choice)
    return algebra.choice(
        holds(node.left()), [&] { return value(node.right()); }, [&] { return value(*node.operands[2]); });
  if (node.op == Op::isqrt) {
    std::vector<const Node*> factors;
    add_factors(node.left(), factors);
    return values(factors, [&](const Shapes& all) { return algebra.root_of(all); });
  }
  const bool is_extreme = node.op == Op::least_item || node.op == Op::greatest_item;
  const Node& first = without_let(&node.left());
  if (is_extreme && node.type == Type::number && (first.op == Op::digits || !first.clauses.empty())) {
    // Such a list may have any length.
    algebra.fail(tr("an extreme of an empty list"),
                 !has_item(first, [](const Shape&) { return Claim::truth(true); }));
    return for_any_in(first, [&](const Shape& item) {
      const Claim is_beaten = has_item(first, [&](const Shape& other) {
        return algebra.compare(node.op == Op::least_item ? Op::less : Op::greater, other.number, item.number);
      });
      return algebra.where(!is_beaten, [&] { return Symbolic{{item}}; });
    });
  }
  return values(node.operands, [&](const Shapes& operands) {
    if (is_list(node.left().type)) return algebra.on_list(node.op, node.left().type, operands);
    Symbolic total =
        algebra.on_numbers(node.op, operands[0].number, operands.size() > 1 ? operands[1].number : 0);
    for (std::size_t i = 2; i < operands.size(); ++i)
      total = algebra.then(total, [&](const Shape& so_far) {
        return algebra.on_numbers(node.op, so_far.number, operands[i].number);
      });
    return total;
  });
}

Symbolic ClaimTranslator::call(const Node& node) {
  const Function& function = *node.function;
  if (function.body->reads(function.itself)) throw BeyondLogic{tr("a recursion on a number that varies")};
  return values(node.operands, [&](const Shapes& operands) {
    const auto bind_from = [&](const auto& self, std::size_t i) -> Symbolic {
      if (i == operands.size()) return value(*function.body);
      return bound(function.operands[i], operands[i], [&] { return self(self, i + 1); });
    };
    return bind_from(bind_from, 0);
  });
}

/// Its loops are unrolled: each round is the list of its variables' values.
Symbolic ClaimTranslator::fold(const Node& node) {
  Node rounds{Op::list, Type::matrix, node.id, node.offset};
  for (const Clause& clause : node.clauses) {
    if (clause.variable != nullptr) rounds.operands.push_back(clause.variable);
  }
  const std::size_t width = rounds.operands.size();
  return algebra.then(collect(node.clauses, rounds), [&](const Shape& all) {
    // A scan keeps all running values in a list, and a fold only the last.
    Symbolic so_far =
        algebra.then(value(node.left()), [](const Shape& first) { return Algebra::list({first}); });
    for (std::size_t first = 0; width > 0 && first < all.items.size(); first += width) {
      so_far = algebra.then(so_far, [&](const Shape& before) {
        const auto step = [&](const auto& self, std::size_t i) -> Symbolic {
          if (i < width)
            return bound(rounds.operands[i], all.items[first + i], [&] { return self(self, i + 1); });
          return bound(node.operands[2], before.items.back(), [&] { return value(node.right()); });
        };
        return algebra.then(step(step, 0), [&](const Shape& next) {
          Shapes longer = node.op == Op::scan ? before.items : Shapes();
          longer.push_back(next);
          return Algebra::list(std::move(longer));
        });
      });
    }
    return node.op == Op::scan
               ? so_far
               : algebra.then(so_far, [](const Shape& last) { return Symbolic{{last.items[0]}}; });
  });
}

Claim ClaimTranslator::holds(const Node& node) {
  const auto is_true = [&](const Shape& shape) { return algebra.compare(Op::unequal, shape.number, 0); };
  if (!is_claim(node.op)) return algebra.test(value(node), is_true);
  // The right side is only run where the left has not decided, so only there can it have an error.
  const auto after = [&](const Claim& left) {
    return algebra.assuming(left, [&] { return holds(node.right()); });
  };
  if (node.op == Op::both || node.op == Op::either) {
    const Claim left = holds(node.left());
    return node.op == Op::both ? left & after(left) : left | after(!left);
  }
  if (node.op == Op::negation) return !holds(node.left());
  if (node.op == Op::any) return has_item(node.left(), is_true);
  if (node.op == Op::all) return !has_item(node.left(), [&](const Shape& item) { return !is_true(item); });
  return algebra.test(value(node.left()), [&](const Shape& left) { return chain_holds(node, 0, left); });
}

/// A plain test is a chain of one link.
Claim ClaimTranslator::chain_holds(const Node& chain, std::size_t link, const Shape& left) {
  if (link + 1 == chain.operands.size()) return Claim::truth(true);
  const Op test = chain.op == Op::chain ? chain.links[link] : chain.op;
  const Node& right = *chain.operands[link + 1];
  if (test == Op::in || test == Op::not_in) {
    const Claim is_in = has_item(right, [&](const Shape& item) { return algebra.same(left, item); });
    return test == Op::in ? is_in : !is_in;
  }
  return algebra.test(value(right), [&](const Shape& own) {
    algebra.offset = chain.offset;
    const Symbolic passed =
        algebra.where(algebra.compare(test, left.number, own.number), [&] { return Symbolic{{own}}; });
    return algebra.test(passed, [&](const Shape& next) { return chain_holds(chain, link + 1, next); });
  });
}

Claim ClaimTranslator::has_item(const Node& source, absl::FunctionRef<Claim(const Shape&)> passes) {
  return Algebra::has_value(
      for_any_in(source, [&](const Shape& item) { return algebra.defined_where(passes(item)); }));
}

Symbolic ClaimTranslator::for_any(std::span<const Clause> clauses, Make body) {
  if (clauses.empty()) return body();
  const auto& [variable, source] = clauses[0];
  const auto rest = [&] { return for_any(clauses.subspan(1), body); };
  if (variable == nullptr) return algebra.where(holds(*source), rest);
  const auto with = [&, own = variable](const Shape& shape) { return bound(own, shape, rest); };
  return clauses[0].is_naming() ? algebra.then(value(*source), with) : for_any_in(*source, with);
}

Symbolic ClaimTranslator::for_any_in(const Node& source, Algebra::OfShape use) {
  const Node& own = without_let(&source);
  if (own.type == Type::range)
    return values(own.operands,
                  [&](const Shapes& ends) { return for_any_between(ends[0].number, ends[1].number, use); });
  const bool varies = own.uses_position || !own.loop_variables.empty();
  if (own.op == Op::list && !own.clauses.empty() && varies) {
    return for_any(own.clauses, [&] {
      Symbolic all;
      for (const Node* item : own.operands)
        std::ranges::move(algebra.then(value(*item), use), std::back_inserter(all));
      return all;
    });
  }
  constexpr int kLargestBase = 36;
  if (own.op == Op::digits && varies && own.right().op == Op::constant && own.right().value >= 2 &&
      own.right().value <= kLargestBase) {
    return algebra.then(value(own.left()), [&](const Shape& number) {
      algebra.fail(tr("the digits of a negative number"), algebra.compare(Op::less, number.number, 0));
      return algebra.as_variable(number.number, [&](Track whole) {
        const Track digit = algebra.new_track();
        const Claim is_digit(
            {.kind = Claim::Kind::digit, .tracks = {whole, digit}, .number = own.right().value});
        return algebra.then({{{Linear::of(digit)}, is_digit, {digit}}}, use);
      });
    });
  }
  return algebra.then(value(source),
                      [&](const Shape& list) { return algebra.then(one_of(list.items), use); });
}

Symbolic ClaimTranslator::for_any_between(const Linear& first, const Linear& last, Algebra::OfShape use) {
  const std::optional<Shapes> all = constants_between(first, last, kLongestLoop);
  if (!all || all->size() > kShortLoop) {
    const auto errors = static_cast<std::ptrdiff_t>(algebra.errors.size());
    try {
      const Track track = algebra.new_track();
      const Linear item = Linear::of(track) + (first.is_natural() ? 0 : first);
      const Claim is_inside =
          algebra.compare(Op::at_most, first, item) & algebra.compare(Op::at_most, item, last);
      return algebra.then({{{item}, is_inside, {track}}}, use);
    } catch (const BeyondLogic&) {
      if (!all) throw;
      algebra.errors.erase(algebra.errors.begin() + errors, algebra.errors.end());
    }
  }
  return algebra.then(one_of(*all), use);
}

Symbolic ClaimTranslator::collect(std::span<const Clause> clauses, const Node& list) {
  if (clauses.empty()) return values(list.operands, [](const Shapes& items) { return Algebra::list(items); });
  const auto rest = [&] { return collect(clauses.subspan(1), list); };
  const Clause& clause = clauses[0];
  if (clause.variable == nullptr)
    return algebra.choice(holds(*clause.source), rest, [] { return Algebra::list({}); });
  const auto for_each = [&](const Shapes& items) {
    std::vector<Symbolic> pieces;
    for (const Shape& item : items) pieces.push_back(bound(clause.variable, item, rest));
    return algebra.then(pieces, [](const Shapes& lists) {
      Shapes all;
      for (const Shape& piece : lists) all.insert(all.end(), piece.items.begin(), piece.items.end());
      return Algebra::list(std::move(all));
    });
  };
  const Node& source = without_let(clause.source);
  if (source.type != Type::range)
    return algebra.then(value(*clause.source), [&](const Shape& shape) {
      return for_each(clause.is_naming() ? Shapes{shape} : shape.items);
    });
  return values(source.operands, [&](const Shapes& ends) {
    const std::optional<Shapes> all = constants_between(ends[0].number, ends[1].number, kLongestLoop);
    if (!all) throw BeyondLogic{tr("a list whose length varies with the numbers")};
    return for_each(*all);
  });
}

}  // namespace nimber::automata
