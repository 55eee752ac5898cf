#include "laws/induction/givens.hpp"

namespace nimber::induction {
namespace {

using logic::Symbol;

/// The value at these indices of the lists around it. A flat list has 0 before its start, which no rule can
/// see.
Value value_within(const std::string& name, Type type, const Terms& places, Symbol& items, Workspace& work) {
  if (!is_list(type)) return {items(places)};
  Symbol& length =
      work.definitions.unknown(fmt::format("len({}{})", name, places.empty() ? "" : "[]"), places.size());
  work.definitions.state(length, "natural", places.size(), {}, at_most(0, length(length.operands)));
  if (places.empty() && depth_of(type) == 1) {
    items.span = length({});
    work.definitions.state(items, "begins", 1, {},
                           implies(below(items.operands[0], 0), equal(items(items.operands), 0)));
  }
  return work.lists.made(length(places), [&](const Term& index) {
    Terms inner = places;
    inner.push_back(index);
    return value_within(name, item_of(type), inner, items, work);
  });
}

/// Its symbol, and the fact that the symbol's operands are inside its lists.
std::pair<Symbol*, Fact> items_of(const Value& value, Workspace& work) {
  const Value* inner = &value;
  while (inner->list) inner = &inner->list->item;
  Symbol& items = work.store.own(*inner->number.vertex()->symbol);
  Fact is_inside = Fact::truth(true);
  Value own = value;
  for (const Term& place : items.operands) {
    is_inside = is_inside & within(place, own.list->span);
    own = own.list->at(place);
  }
  return {&items, is_inside};
}

/// "True" if it cannot be read, or might mean something else.
Fact if_readable(Workspace& work, absl::FunctionRef<Fact()> read) {
  const std::size_t hazards = work.hazards.size();
  Fact fact = Fact::truth(true);
  try {
    fact = read();
  } catch (const Beyond&) {  // NOLINT(bugprone-empty-catch): it stays "true"
  }
  if (work.hazards.size() == hazards) return fact;
  work.hazards.resize(hazards);
  return Fact::truth(true);
}

Fact is_allowed(const Term& number, const Node& domain, Reader& reader, Workspace& work) {
  constexpr int kLarge = 200;
  return if_readable(work, [&] {
    if (domain.op != Op::range) return reader.passes(Op::in, {number}, domain);
    const Term least = reader.value(domain.left()).number;
    const Term most = reader.value(domain.right()).number;
    const auto is_far = [](const Term& end) {
      return Fact::truth(end.is_constant() && magnitude(end.constant) > kLarge);
    };
    return ((is_far(least) & below(least, 0)) | at_most(least, number)) &
           (is_far(most) | at_most(number, most));
  });
}

/// Each edge leads from its first vertex to its second. Gives the function of heights.
const Symbol* describe_graph(Value& edges, bool is_tree, Workspace& work) {
  logic::Definitions& definitions = work.definitions;
  const Symbol& items = *items_of(edges, work).first;
  Symbol& leads = definitions.unknown(items.name + "_leads", 2);
  Symbol& end = definitions.unknown(items.name + "_vertices", 0);
  definitions.state(end, "natural", 0, {}, at_most(0, end({})));
  leads.span = end({});
  const auto has_edge = [&](const Term& from, const Term& to) { return !equal(leads({from, to}), 0); };
  const Term& row = items.operands[0];
  definitions.state(*items_of(edges, work).first, "edge", 1, {},
                    implies(within(row, edges.list->span), has_edge(items({row, 0}), items({row, 1}))));
  List own = *edges.list;
  own.leads = &leads;
  edges = as_value(std::move(own));

  Symbol& height = definitions.unknown(items.name + "_height", is_tree ? 2 : 1);
  const Term& here = height.operands[0];
  const Term next = work.store.variable("u");
  const Fact goes_on = is_tree
                           ? (has_edge(here, next) | has_edge(next, here)) & !equal(next, height.operands[1])
                           : has_edge(here, next);
  definitions.state(height, "natural", height.operands.size(), {}, at_most(0, height(height.operands)));
  definitions.state(
      height, "falls", height.operands.size(), {next},
      implies(goes_on, below(is_tree ? height({next, here}) : height({next}), height(height.operands))));
  return &height;
}

}  // namespace

Value any_value(const std::string& name, Type type, bool is_natural, Workspace& work) {
  Symbol& items = work.definitions.unknown(name, static_cast<std::size_t>(depth_of(type)));
  if (is_natural)
    work.definitions.state(items, "natural", items.operands.size(), {}, at_most(0, items(items.operands)));
  return value_within(name, type, {}, items, work);
}

void Givens::add_parameter(const std::string& name, Workspace& work) {
  if (!values.contains(name)) values[name] = any_value(name, Type::number, false, work);
}

Reader Givens::reader_of(const ProblemProgram& problem, Workspace& work) const {
  Reader reader(problem.program, work);
  for (const InputField& input : problem.inputs)
    reader.bind(input.variable, values.at(std::string(input.name())));
  return reader;
}

void Givens::add_inputs(const ProblemProgram& problem, Workspace& work) {
  for (const InputField& input : problem.inputs) {
    Value& value = values[std::string(input.name())] =
        any_value(std::string(input.name()), input.type(), false, work);
    const Node& vertices = *input.domains[0];
    if ((input.shape == Shape::tree || input.shape == Shape::dag) && vertices.op == Op::range &&
        vertices.left().op == Op::constant && vertices.left().value >= 0)
      heights.push_back(describe_graph(value, input.shape == Shape::tree, work));
  }
  Reader reader = reader_of(problem, work);
  for (const InputField& input : problem.inputs) {
    const Value& value = values.at(std::string(input.name()));
    const auto [items, is_inside] = items_of(value, work);
    const Terms& places = items->operands;
    const Term item = (*items)(places);
    const auto has_size = [&](const List& list, const Node& size) {
      return size.type == Type::range
                 ? is_allowed(list.span, size, reader, work)
                 : if_readable(work, [&] { return equal(list.span, reader.value(size).number); });
    };
    Facts each;
    for (std::size_t column = 0; column < input.domains.size(); ++column) {
      const Fact is_there = input.domains.size() == 1 ? Fact::truth(true) : equal(places.back(), column);
      each.push_back(implies(is_there, is_allowed(item, *input.domains[column], reader, work)));
    }
    if (input.shape == Shape::sorted || input.shape == Shape::increasing) {
      const Term earlier = work.store.variable("j");
      work.definitions.state(
          *items, "ascends", 1, {earlier},
          implies(is_inside & within(earlier, places[0]),
                  at_most((*items)({earlier}) + (input.shape == Shape::increasing), item)));
    }
    if (input.is_number()) {
      limits.push_back(each[0]);
    } else {
      work.definitions.state(*items, "limits", places.size(), {}, implies(is_inside, all_of(each)));
      limits.push_back(has_size(*value.list, *input.sizes[0]));
    }
    if (input.has_lines()) {
      const Value row = value.list->at(places[0]);
      Symbol& width = work.store.own(*row.list->span.vertex()->symbol);
      work.definitions.state(width, "limits", 1, {},
                             logic::Rewriter(places[0], width.operands[0])(implies(
                                 within(places[0], value.list->span), has_size(*row.list, *input.sizes[1]))));
    }
    if (input.condition != nullptr)
      limits.push_back(if_readable(work, [&] { return reader.holds(*input.condition); }));
  }
}

}  // namespace nimber::induction
