#include "laws/induction/reader.hpp"

#include <absl/cleanup/cleanup.h>

namespace nimber::induction {
namespace {

Fact is_true(const Value& value) { return !equal(value.number, 0); }

Fact compare(Op test, const Term& a, const Term& b) {
  if (test == Op::equal || test == Op::unequal) return test == Op::equal ? equal(a, b) : !equal(a, b);
  return test == Op::less      ? below(a, b)
         : test == Op::at_most ? at_most(a, b)
         : test == Op::greater ? below(b, a)
                               : at_most(b, a);
}

}  // namespace

Reader::Reader(ProgramPointer program, Workspace& workspace)
    : program_(std::move(program)), work_(workspace), lists_(workspace.lists) {}

std::string Reader::placed(const Beyond& beyond) const {
  return tr("{} has {}", program_->source.place_of(beyond.offset.value_or(offset)), beyond.cause);
}

void Reader::fail(Fact where, std::string_view cause) {
  if (const Fact own = all_of(work_.path) & where; !own.is(false))
    work_.hazards.push_back({own, placed({std::string(cause)})});
}

Term Reader::not_below_zero(const Term& term) { return follows(at_most(0, term)) ? term : greatest(term, 0); }

Value Reader::where(Fact condition, absl::FunctionRef<Value()> read) {
  const absl::Cleanup leave = [&, before = work_.path.size()] { work_.path.resize(before); };
  work_.path.push_back(condition);
  return read();
}

Value Reader::bound(const Node* variable, Value own, absl::FunctionRef<Value()> read) {
  const absl::Cleanup restore = [&, outer = std::exchange(bindings_[variable], std::move(own))] {
    bindings_[variable] = outer;
  };
  return read();
}

Value Reader::blank(Type type) { return is_list(type) ? lists_.of_items({}, blank(item_of(type))) : Value(); }

Value Reader::constant(Datum datum, Type type) {
  constexpr std::size_t kLongest = 1000;
  if (!is_list(type)) return {datum.number};
  const ListView view(datum.list, type);
  if (view.size() > kLongest) throw Beyond{tr("a list of more than 1,000 constants")};
  Values items;
  for (std::size_t i = 0; i < view.size(); ++i) items.push_back(constant(view.item(i), item_of(type)));
  return lists_.of_items(items, blank(item_of(type)));
}

Value Reader::value(const Node& node) {
  constexpr std::size_t kHighest = 200;
  work_.store.budget.spend(32);
  if (node.op == Op::coordinate || node.op == Op::variable) return bindings_.at(&node);
  if (node.op == Op::constant) return constant({node.value, node.items}, node.type);
  const absl::Cleanup restore = [this, outer = std::exchange(offset, node.offset)] { offset = outer; };
  try {
    if (node.height > kHighest) throw Beyond{tr("more than 200 operations that build on one another")};
    if (node.is_fixed() && node.type != Type::graph) {
      if (!interpreter_) interpreter_ = std::make_unique<Interpreter>(program_, work_.store.budget);
      return constant(interpreter_->value(node), node.type);
    }
    Value result = compute(node);
    if (node.op == Op::item || node.op == Op::item_from_end || node.op == Op::fold ||
        (!node.operands.empty() && is_list(node.left().type)))
      result.number = work_.context.plainest(result.number);
    return result;
  } catch (const Fault& fault) {
    fail(Fact::truth(true), fault.message);
    return blank(node.type);
  } catch (Beyond& beyond) {
    beyond.offset = beyond.offset.value_or(node.offset);
    throw;
  }
}

Value Reader::compute(const Node& node) {
  if (is_condition(node.op)) return {number_for(holds(node))};
  if (node.op == Op::let) return value(node.left());
  if (node.op == Op::list) return comprehension(node.clauses, node);
  if (node.op == Op::call) return call(node);
  if (is_fold(node.op)) return fold(node);
  if (node.op == Op::with) {
    const auto from = [&](const auto& self, std::size_t i) -> Value {
      if (i == node.clauses.size()) return value(node.left());
      return bound(node.clauses[i].variable, value(*node.clauses[i].source),
                   [&] { return self(self, i + 1); });
    };
    return from(from, 0);
  }
  if (node.op == Op::choice) {
    const Fact test = holds(node.left());
    if (test.vertex == nullptr) return value(*node.operands[test.is(true) ? 1 : 2]);
    const Value yes = where(test, [&] { return value(node.right()); });
    return chosen(test, yes, where(!test, [&] { return value(*node.operands[2]); }));
  }
  Values operands;
  for (const Node* operand : node.operands) operands.push_back(value(*operand));
  if (node.op == Op::range) {
    const Term& first = operands[0].number;
    return lists_.made(not_below_zero(operands[1].number - first + 1),
                       [&](const Term& i) { return Value{first + i}; });
  }
  if (node.op == Op::other || node.op == Op::as_string || node.op == Op::text) return by_name(node, operands);
  if (operands[0].list) return of_list(node, operands);
  Term total =
      of_numbers(node, operands[0].number, operands[std::min<std::size_t>(operands.size() - 1, 1)].number);
  for (std::size_t i = 2; i < operands.size(); ++i) total = of_numbers(node, total, operands[i].number);
  return {total};
}

Fact Reader::passes(Op test, const Value& left, const Node& right) {
  if (test != Op::in && test != Op::not_in) return compare(test, left.number, number(right));
  const Fact is_in =
      lists_.any(*value(right).list, [&](const Value& item) { return lists_.same(item, left); });
  return test == Op::in ? is_in : !is_in;
}

/// The right side is run only where the left has not decided, so only there can it have an error.
Fact Reader::holds(const Node& node) {
  if (!is_condition(node.op)) return is_true(value(node));
  if (node.op == Op::negation) return !holds(node.left());
  const auto after = [&](Fact so_far, absl::FunctionRef<Fact()> next) {
    return so_far.is(false) ? so_far : is_true(where(so_far, [&] { return Value{number_for(next())}; }));
  };
  if (node.op == Op::both || node.op == Op::either) {
    const Fact left = holds(node.left());
    const Fact right = after(node.op == Op::both ? left : !left, [&] { return holds(node.right()); });
    return node.op == Op::both ? left & right : left | right;
  }
  if (const Node& lists = node.left().without_lets();
      lists.op == Op::compare && (node.op == Op::equal || node.op == Op::unequal)) {
    const Value left = value(lists.left());
    const Fact are_same = lists_.same(left, value(lists.right()));
    return node.op == Op::equal ? are_same : !are_same;
  }
  Fact all = Fact::truth(true);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const Op test = node.op == Op::chain ? node.links[i - 1] : node.op;
    all = all & after(all, [&] { return passes(test, value(*node.operands[i - 1]), *node.operands[i]); });
  }
  return all;
}

Value Reader::comprehension(std::span<const Clause> clauses, const Node& list) {
  if (clauses.empty()) {
    Values items;
    for (const Node* item : list.operands) items.push_back(value(*item));
    return lists_.of_items(items, blank(item_of(list.type)));
  }
  const auto rest = [&] { return comprehension(clauses.subspan(1), list); };
  const Clause& clause = clauses[0];
  if (clause.variable == nullptr) {
    const Fact test = holds(*clause.source);
    return test.is(false) ? blank(list.type) : chosen(test, where(test, rest), blank(list.type));
  }
  if (clause.is_naming()) return bound(clause.variable, value(*clause.source), rest);

  const bool has_one_item =
      list.operands.size() == 1 && std::ranges::all_of(clauses.subspan(1), [](const Clause& own) {
        return own.variable == nullptr || own.is_naming();
      });
  const auto mapped = [&](const auto& self, const List& source) -> Value {
    const Term index =
        work_.store.variable(clause.source->type == Type::range ? std::string(clause.variable->name) : "i");
    const Fact has = logic::Rewriter(source.index, index)(source.has);
    const Value item = source.at(index);
    const Value inner = where(within(index, source.span) & has, [&] {
      return source.is_nested ? self(self, *item.list) : bound(clause.variable, item, rest);
    });
    List own = has_one_item && !source.is_nested
                   ? List{index, source.span, inner.list->at(0), has & below(0, inner.list->span)}
                   : List{index, source.span, inner, has, true};
    if (source.bag) own.bag = self(self, *source.bag).list;
    return as_value(std::move(own));
  };
  return mapped(mapped, *value(*clause.source).list);
}

/// A step that only adds to the result is a sum, of which more is known.
Value Reader::fold(const Node& node) {
  const Node& source = node.clauses[0].source->without_lets();
  if (node.is_from_prelude && source.op == Op::distinct) return {lists_.mex(*value(source.left()).list)};
  if (is_list(node.left().type)) throw Beyond{tr("a fold whose result is a list")};
  const Term start = number(node.left());
  const Term so_far = work_.store.variable("t");
  Node steps{Op::list, Type::list, node.id, node.offset, {&node.right()}};
  const std::size_t first_hazard = work_.hazards.size();
  const Value rounds = bound(node.operands[2], {so_far}, [&] { return comprehension(node.clauses, steps); });
  const List& list = node.op == Op::scan || rounds.list->is_nested ? Lists::dense(rounds) : *rounds.list;
  const Term step = choice(list.has, list.item.number, so_far);

  const auto after = [&](const Term& count) {
    const Term added = choice(list.has, list.item.number - so_far, 0);
    if (!reads(added, so_far))
      return start + work_.definitions.total(logic::Symbol::Role::sum, list.index, added, count);
    const Term flipped = choice(list.has, shortest_xor(Terms{list.item.number, so_far}), 0);
    if (!reads(flipped, so_far))
      return bit_xor(start,
                     work_.definitions.total(logic::Symbol::Role::xor_sum, list.index, flipped, count));
    return work_.definitions.fold(list.index, so_far, start, step, count);
  };
  logic::Rewriter known(so_far, after(list.index));
  for (Hazard& hazard : std::span(work_.hazards).subspan(first_hazard)) hazard.where = known(hazard.where);
  if (node.op == Op::fold) return {after(list.span)};
  return lists_.made(list.span + 1, [&](const Term& count) { return Value{after(count)}; });
}

Value Reader::call(const Node& node) {
  const Function& function = *node.function;
  Values operands;
  for (const Node* operand : node.operands) operands.push_back(value(*operand));
  if (function.body->reads(function.itself)) {
    if (is_list(node.type) ||
        std::ranges::any_of(operands, [](const Value& own) { return own.list != nullptr; }))
      throw Beyond{tr("a recursion on lists")};
    Terms numbers;
    for (const Value& operand : operands) numbers.push_back(operand.number);
    return {recursive_call(node, numbers)};
  }
  const auto from = [&](const auto& self, std::size_t i) -> Value {
    return i == operands.size() ? value(*function.body)
                                : bound(function.operands[i], operands[i], [&] { return self(self, i + 1); });
  };
  return from(from, 0);
}

/// The function is defined where no operand is negative. Its body is read twice: first to see if it is known.
Term Reader::recursive_call(const Node& node, const Terms& operands) {
  const Function& function = *node.function;
  const auto are_natural = [](const Terms& terms) {
    Facts all;
    for (const Term& term : terms) all.push_back(at_most(0, term));
    return all_of(all);
  };
  fail(!are_natural(operands), tr("a recursion on a negative number"));
  if (const auto open = open_functions_.find(&function); open != open_functions_.end()) {
    open->second.calls.emplace_back(all_of(work_.path), operands);
    return (*open->second.symbol)(operands);
  }
  if (!open_functions_.empty()) throw Beyond{tr("a recursion within another")};

  const logic::Symbol*& stand_in = work_.stand_ins[operands.size()];
  if (stand_in == nullptr) stand_in = &work_.definitions.unknown("itself", operands.size());
  const auto read_body = [&](const logic::Symbol& symbol) {
    const absl::Cleanup leave = [&, outer = std::exchange(work_.path, {are_natural(symbol.operands)})] {
      work_.path = outer;
      open_functions_.clear();
    };
    open_functions_[&function] = {&symbol};
    for (std::size_t i = 0; i < operands.size(); ++i) bind(function.operands[i], {symbol.operands[i]});
    const Term body = number(*function.body);
    if (symbol.role == logic::Symbol::Role::defined) work_.recursions.push_back(open_functions_[&function]);
    return body;
  };
  const std::size_t hazards = work_.hazards.size();
  const Term outline = read_body(*stand_in);
  work_.hazards.resize(hazards);
  for (const Term& variable : logic::variables_in({outline})) {
    if (std::ranges::count(stand_in->operands, variable) == 0)
      throw Beyond{tr("a recursion that reads the position")};
  }
  const logic::Symbol*& known = work_.functions[{operands.size(), outline}];
  if (known == nullptr) {
    logic::Symbol& symbol = work_.store.add({logic::Symbol::Role::defined, std::string(function.name)});
    for (const Node* operand : function.operands)
      symbol.operands.push_back(work_.store.variable(std::string(operand->name)));
    symbol.item = read_body(symbol);
    work_.definitions.state(
        symbol, "body", operands.size(), {},
        implies(are_natural(symbol.operands), equal(symbol(symbol.operands), symbol.item)));
    known = &symbol;
  }
  return (*known)(operands);
}

void Reader::choose(std::span<const Clause> clauses, Terms& variables) {
  for (const Clause& clause : clauses) {
    if (clause.variable == nullptr) {
      work_.path.push_back(holds(*clause.source));
    } else {
      bind(clause.variable, clause.is_naming()
                                ? value(*clause.source)
                                : choose_from(*clause.source, clause.variable->name, variables));
    }
  }
}

Value Reader::choose_from(const Node& source, std::string_view name, Terms& variables) {
  const Node& own = source.without_lets();
  if (own.op == Op::range) {
    const Term first = number(own.left());
    const Term last = number(own.right());
    const Term& item = variables.emplace_back(work_.store.variable(std::string(name)));
    work_.path.push_back(at_most(first, item) & at_most(item, last));
    return {item};
  }
  if (own.op == Op::with || (own.op == Op::list && own.operands.size() == 1 && !own.is_fixed())) {
    choose(own.clauses, variables);
    return own.op == Op::with ? choose_from(own.left(), name, variables) : value(own.left());
  }
  if (own.op == Op::subsets && own.right().op != Op::constant) {
    const Value all = value(own.left());
    List subset = Lists::dense(all);
    subset.bag = nullptr;
    subset.has = guessed_subset ? guessed_subset(subset.index)
                                : !equal(work_.definitions.unknown("is_chosen", 1)({subset.index}), 0);
    has_chosen_subset = true;
    const Term size = work_.context.plainest(lists_.length(subset));
    work_.path.push_back(equal(size, number(own.right())));
    return as_value(std::move(subset));
  }
  for (Value list = value(own);;) {
    const List items = list.list->in_any_order();
    const Term& index = variables.emplace_back(work_.store.variable(items.index.vertex()->symbol->name));
    work_.path.push_back(within(index, items.span) & logic::Rewriter(items.index, index)(items.has));
    list = items.at(index);
    if (!items.is_nested) return list;
  }
}

}  // namespace nimber::induction
