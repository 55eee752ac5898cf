#include "laws/logic/definitions.hpp"

namespace nimber::logic {

Term after_rounds(const Symbol& symbol, Terms operands, const Term& rounds) {
  operands.resize(symbol.operands.size());
  operands.back() = rounds;
  return symbol(std::move(operands));
}

Symbol& Definitions::unknown(std::string name, std::size_t operands) {
  Symbol& symbol = store.add({Role::unknown, std::move(name)});
  while (symbol.operands.size() < operands) symbol.operands.push_back(store.variable("i"));
  return symbol;
}

void Definitions::state(Symbol& symbol, std::string_view suffix, std::size_t given, const Terms& others,
                        Fact body) {
  Terms variables(symbol.operands.begin(), symbol.operands.begin() + static_cast<std::ptrdiff_t>(given));
  variables.insert(variables.end(), others.begin(), others.end());
  symbol.axioms.push_back(
      store.add({fmt::format("{}_{}", symbol.name, suffix), std::move(variables), body, given}));
}

std::pair<Symbol*, Terms> Definitions::defined(Symbol draft, const Terms& own_variables,
                                               absl::FunctionRef<void(Symbol&)> add_axioms) {
  Terms given = variables_in({draft.span, draft.start, draft.item}, {draft.test});
  for (const Term& own : own_variables) std::erase(given, own);
  // Placeholders 0 and 1 are kept for the index and for a fold's result so far.
  Terms old = own_variables;
  Terms renamed;
  while (renamed.size() < old.size()) renamed.push_back(store.placeholder(renamed.size()));
  for (const Term& variable : given) {
    old.push_back(variable);
    renamed.push_back(draft.operands.emplace_back(store.placeholder(2 + draft.operands.size())));
  }
  Rewriter rename(old, renamed);
  draft.index = renamed[0];
  for (Term* part : {&draft.span, &draft.start, &draft.item}) *part = rename(*part);
  draft.test = rename(draft.test);
  if (draft.has_rounds()) draft.operands.push_back(draft.index);

  Symbol*& symbol = known_[{draft.role, draft.name, {draft.span, draft.start, draft.item}, draft.test}];
  if (symbol == nullptr) {
    draft.name += fmt::format("{}", store.symbols().size());
    add_axioms(*(symbol = &store.add(std::move(draft))));
  }
  return {symbol, std::move(given)};
}

Term Definitions::least_with(const Term& index, Fact test) {
  const auto [symbol, given] =
      defined({.role = Role::first, .name = "least", .span = -1, .test = test}, {index}, [&](Symbol& own) {
        const Term found = own(own.operands);
        state(own, "passes", own.operands.size(), {},
              at_most(0, found) & Rewriter(own.index, found)(own.test));
        state(own, "is_least", own.operands.size(), {own.index},
              implies(within(own.index, found), !own.test));
      });
  return (*symbol)(given);
}

Term Definitions::first(const Term& index, const Term& span, Fact test) {
  if (test.vertex == nullptr || span == 0) return test.is(true) ? 0 : span;
  const auto [symbol, given] =
      defined({.role = Role::first, .name = "first", .span = span, .test = test}, {index}, [&](Symbol& own) {
        const Term found = own(own.operands);
        state(own, "passes", own.operands.size(), {},
              at_most(0, found) & (equal(found, 0) | at_most(found, own.span)) &
                  implies(below(found, own.span), Rewriter(own.index, found)(own.test)));
        state(own, "is_least", own.operands.size(), {own.index},
              implies(within(own.index, found), !own.test));
      });
  return (*symbol)(given);
}

Fact Definitions::any(const Term& index, const Term& span, Fact test) {
  return reads(test.vertex, index) ? below(first(index, span, test), span) : test & below(0, span);
}

/// Each variable gets a function, and together those give values that pass if any do.
Fact Definitions::exists(const Terms& variables, Fact test) {
  Terms given = variables_in({}, {test});
  for (const Term& own : variables) std::erase(given, own);
  Terms chosen;
  for (const Term& own : variables)
    chosen.push_back(store.add({Role::unknown, "some_" + own.vertex()->symbol->name, nullptr, given})(given));
  const Fact passes = Rewriter(variables, chosen)(test);
  if (!chosen.empty())
    state(store.own(*chosen[0].vertex()->symbol), "passes", given.size(), variables, implies(test, passes));
  return passes;
}

Term Definitions::best(const Term& index, const Term& span, Fact test, const Term& item) {
  const auto [symbol, given] =
      defined({.role = Role::best, .name = "best", .span = span, .item = item, .test = test}, {index},
              [&](Symbol& own) {
                Rewriter at_best(own.index, own(own.operands));
                const Fact counts = within(own.index, own.span) & own.test;
                state(own, "is_best", own.operands.size(), {own.index},
                      implies(counts, at_best(counts) & at_most(own.item, at_best(own.item))));
              });
  return (*symbol)(given);
}

/// The step holds for negative rounds too, so that any stretch is a difference of two totals.
Term Definitions::total(Role role, const Term& index, const Term& item, const Term& rounds) {
  if (item == 0 || rounds == 0) return 0;
  const bool is_sum = role == Role::sum;
  const auto [symbol, given] =
      defined({.role = role, .name = is_sum ? "sum" : "xor", .item = item}, {index}, [&](Symbol& own) {
        const auto after = [&](const Term& count) { return after_rounds(own, own.operands, count); };
        state(own, "start", own.operands.size() - 1, {}, equal(after(0), 0));
        state(own, "step", own.operands.size() - 1, {own.index},
              equal(after(own.index + 1),
                    is_sum ? after(own.index) + own.item : bit_xor(after(own.index), own.item)));
      });
  return after_rounds(*symbol, given, rounds);
}

Term Definitions::fold(const Term& index, const Term& so_far, const Term& start, const Term& step,
                       const Term& rounds) {
  const auto [symbol, given] = defined(
      {.role = Role::fold, .name = "fold", .start = start, .item = step}, {index, so_far}, [&](Symbol& own) {
        const auto after = [&](const Term& count) { return after_rounds(own, own.operands, count); };
        own.item = Rewriter(store.placeholder(1), after(own.index))(own.item);
        state(own, "start", own.operands.size() - 1, {}, equal(after(0), own.start));
        state(own, "step", own.operands.size() - 1, {own.index},
              implies(at_most(0, own.index), equal(after(own.index + 1), own.item)));
      });
  return after_rounds(*symbol, given, rounds);
}

Term Definitions::sorted_index(const Term& index, const Term& span, Fact test, const Term& item,
                               const Term& count, const Term& place) {
  const auto [symbol, given] = defined(
      {.role = Role::unknown, .name = "sorted", .span = span, .start = count, .item = item, .test = test},
      {index}, [&](Symbol& own) {
        const std::size_t fixed = own.operands.size();
        own.operands.push_back(own.index);
        Symbol& rank = unknown(own.name + "_rank", 0);
        rank.operands = own.operands;
        const Term& i = own.index;
        const Term j = store.placeholder(1);
        const auto source = [&](const Term& at) { return after_rounds(own, own.operands, at); };
        const auto rank_of = [&](const Term& at) { return after_rounds(rank, own.operands, at); };
        const auto item_at = [&](const Term& at) { return Rewriter(i, source(at))(own.item); };
        const Fact counts = within(i, own.span) & own.test;
        state(own, "from", fixed + 1, {},
              implies(within(i, own.start), Rewriter(i, source(i))(counts) & equal(rank_of(source(i)), i)));
        state(own, "onto", fixed, {i},
              implies(counts, within(rank_of(i), own.start) & equal(source(rank_of(i)), i) &
                                  equal(item_at(rank_of(i)), own.item)));
        state(own, "ascends", fixed, {i, j},
              implies(within(i, j) & below(j, own.start), at_most(item_at(i), item_at(j))));
      });
  return after_rounds(*symbol, given, place);
}

}  // namespace nimber::logic
