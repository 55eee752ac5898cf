// Builds lists from lists, the cheapest first: by the language's functions, and by loops whose items and
// conditions are terms themselves. What can be said of each list goes into the bank as a number.
#include <numeric>
#include <unordered_set>

#include "laws/formula_parts.hpp"
#include "laws/synthesis/sheet.hpp"
#include "model/field_range.hpp"

namespace nimber::synthesis {
namespace {

/// What a list holds. A set of these is their sum.
enum Holding : std::uint8_t { kNumbers = 1, kLetters = 2, kTruths = 4 };
constexpr int kAnything = kNumbers + kLetters + kTruths;

struct ListFunction {
  std::string_view pattern;
  int cost;
  int takes;
};

struct Summary {
  std::string_view pattern;
  int cost;
  int takes;
  Word (*of)(Column items);
  /// The list must have so many items.
  std::size_t least = 0;
  /// If it may be empty: a spelling that gives 0 there.
  std::string_view of_any{};
  /// It is seldom wanted of any list but a variable.
  bool is_rare = false;
};

Word count_leading(const auto& first, const auto& last, Cell32 item) {
  return std::find_if(first, last, [&](Cell32 own) { return own != item; }) - first;
}
Word least_missing(Column items) {
  Cell32 least = 0;
  while (std::ranges::find(items, least) != items.end()) ++least;
  return least;
}

// clang-format off
constexpr auto kListFunctions = std::to_array<ListFunction>({
    {"sorted({})", 1, kNumbers + kLetters}, {"set({})", 1, kNumbers + kLetters}, {"runs({})", 1, kAnything},
    {"differences({})", 1, kNumbers}, {"runs({}, 1)", 1, kTruths}, {"runs({}, 0)", 2, kTruths},
    {"{}[::2]", 1, kNumbers + kLetters}, {"{}[1::2]", 1, kNumbers + kLetters}, {"reversed({})", 1, kNumbers + kLetters},
    {"{}[1:]", 1, kNumbers + kLetters}, {"{}[:-1]", 1, kNumbers + kLetters},
    {"{0}[:len({0}) / 2]", 2, kNumbers + kLetters}, {"{0}[len({0}) / 2:]", 2, kNumbers + kLetters},
    {"scan(t__ = 0, t__ + x__ for x__ in {})", 3, kNumbers}, {"{0}[0] == {0}[-1]", 2, kLetters}});

/// Their second operand is a variable, or a number of the rules.
constexpr auto kListFunctionsOfNumber = std::to_array<ListFunction>({
    {"{}[:{}]", 2, kNumbers + kLetters}, {"{}[{}:]", 2, kNumbers + kLetters},
    {"{0}[:max(len({0}) - {1}, 0)]", 2, kNumbers + kLetters}, {"{0}[max(len({0}) - {1}, 0):]", 2, kNumbers + kLetters},
    {"{}[{} - 1]", 3, kNumbers}, {"{}[{}]", 3, kNumbers}});

/// These would be slow in the interpreter, since each list gets them all.
constexpr auto kSummaries = std::to_array<Summary>({
    {"len({})", 2, kAnything, [](Column a) -> Word { return std::ssize(a); }},
    {"sum({})", 2, kNumbers + kTruths, [](Column a) { return std::accumulate(a.begin(), a.end(), Word{0}); }},
    {"xor({})", 2, kNumbers, [](Column a) { return std::accumulate(a.begin(), a.end(), Word{0}, std::bit_xor{}); }},
    {"max({})", 2, kNumbers, [](Column a) -> Word { return std::ranges::max(a); }, 1},
    {"min({})", 2, kNumbers, [](Column a) -> Word { return std::ranges::min(a); }, 1},
    {"max({} + [0])", 3, kNumbers, [](Column a) -> Word { return a.empty() ? 0 : std::max(std::ranges::max(a), 0); }},
    {"2 * sum({0}) - len({0})", 3, kTruths, [](Column a) { return std::accumulate(a.begin(), a.end(), Word{0}) * 2 - std::ssize(a); }},
    {"count({}, 0)", 2, kNumbers, [](Column a) -> Word { return std::ranges::count(a, 0); }},
    {"count({}, 1)", 2, kNumbers, [](Column a) -> Word { return std::ranges::count(a, 1); }},
    {"count({}, 2)", 3, kNumbers, [](Column a) -> Word { return std::ranges::count(a, 2); }},
    {"{}[0]", 2, kNumbers + kTruths, [](Column a) -> Word { return a.front(); }, 1, "({} + [0])[0]"},
    {"{}[-1]", 2, kNumbers + kTruths, [](Column a) -> Word { return a.back(); }, 1, "([0] + {})[-1]"},
    {"{}[1]", 3, kNumbers, [](Column a) -> Word { return a[1]; }, 2},
    {"{}[-2]", 3, kNumbers, [](Column a) -> Word { return a[a.size() - 2]; }, 2},
    {"{0}[len({0}) / 2]", 3, kNumbers + kTruths, [](Column a) -> Word { return a[a.size() / 2]; }, 1},
    {"{0}[(len({0}) - 1) / 2]", 4, kNumbers, [](Column a) -> Word { return a[(a.size() - 1) / 2]; }, 1},
    {"leading({}, 0)", 3, kNumbers + kTruths, [](Column a) { return count_leading(a.begin(), a.end(), 0); }},
    {"leading({}, 1)", 3, kNumbers + kTruths, [](Column a) { return count_leading(a.begin(), a.end(), 1); }},
    {"leading(reversed({}), 0)", 3, kTruths, [](Column a) { return count_leading(a.rbegin(), a.rend(), 0); }},
    {"leading(reversed({}), 1)", 3, kTruths, [](Column a) { return count_leading(a.rbegin(), a.rend(), 1); }},
    {"count({0}, max({0}))", 3, kNumbers, [](Column a) -> Word { return std::ranges::count(a, std::ranges::max(a)); }, 1},
    {"count({0}, min({0}))", 3, kNumbers, [](Column a) -> Word { return std::ranges::count(a, std::ranges::min(a)); }, 1},
    {"gcd({})", 3, kNumbers, [](Column a) { Cell32 all = 0; for (std::size_t i = 0; i < a.size() && all != 1; ++i) all = std::gcd(all, a[i]); return Word{all}; }, 0, "", true},
    {"mex({})", 3, kNumbers, least_missing, 0, "", true}});
// clang-format on

/// So many of those, after the length, are also taken of items that never become a list.
constexpr std::size_t kQuickSummaries = 4;

/// The xor of negative numbers is only a roundabout way to count them.
bool suits(const Summary& summary, Column items) {
  return !summary.pattern.starts_with("xor") || std::ranges::min(items) >= 0;
}

struct ListTerm {
  Spelling spell;
  int cost;
  Holding holding;
  Lists values;
  /// A loop made it, so another loop over it would say nothing new.
  bool is_from_loop = false;
  /// A condition chose its items, so it may be empty even if it is at no example.
  bool is_filtered = false;
};

/// A loop, with the terms that its items may be.
struct OpenLoop {
  OpenLoop(Spelling own_clauses, int own_cost, const Lists& shape, const Grammar& grammar, Budget& budget)
      : clauses(std::move(own_clauses)),
        cost(own_cost),
        starts(shape.starts, &budget),
        bank(shape.items.size(), grammar, budget) {}

  Spelling clauses;
  int cost;
  std::pmr::vector<Cell32> starts;
  TermBank bank;
  std::vector<const Term*> atoms;
  std::optional<Tests> tests;
  bool is_filtered = false;
};

class ListFinder {
 public:
  ListFinder(Sheet& sheet, std::size_t most_lists, TermBank& bank)
      : sheet_(sheet), budget_(sheet.budget), bank_(bank), most_lists_(most_lists), column_(sheet.size()) {}

  void find() {
    const Sources sources(sheet_);
    for (const auto& [formula, cost] : sources.seeds) {
      // A number comes before the lists that could give it in a roundabout way.
      const Node* const root = sheet_.root_of(formula.text());
      plan(root != nullptr && root->type == Type::number ? std::min(cost, kOwnCost) : cost,
           [&, own = &formula, cost] {
             add_result(own->text(), {}, [own = *own] { return own; }, cost, false);
           });
    }
    for (const Loop& loop : sources.loops) plan(loop.cost + 1, [&] { open(loop); });
    // The variables are seeds too, so they must not be crowded out.
    while (!agenda_.empty() && (seen_.size() < most_lists_ || agenda_.begin()->first <= kOwnCost))
      agenda_.extract(agenda_.begin()).mapped()();
    add_equalities();
  }

 private:
  static constexpr int kOwnCost = 1;

  void plan(int cost, std::function<void()> work) { agenda_.emplace(cost, std::move(work)); }

  /// Runs a formula whose result may be a number or a list.
  void add_result(const std::string& text, Sheet::Operands operands, Spelling spell, int cost,
                  bool is_filtered) {
    std::optional<Lists> values = sheet_.values_of(text, operands);
    if (!values) return;
    const Node& root = *sheet_.root_of(text);
    if (root.type == Type::number) {
      const Term* const term = bank_.add({.spell = std::move(spell),
                                          .cost = cost,
                                          .is_test = is_condition(root.op),
                                          .is_plain = cost == 1,
                                          .is_amount = operands.list == nullptr},
                                         values->items);
      if (term != nullptr && !term->is_test && cost == 1) variables_.push_back(term);
    } else if (is_list(root.type)) {
      const bool has_tests = root.op == Op::list && !root.clauses.empty() && is_condition(root.left().op);
      add({std::move(spell), cost,
           root.type == Type::string ? kLetters
           : has_tests               ? kTruths
                                     : kNumbers,
           std::move(*values), false, is_filtered});
    }
  }

  void add(ListTerm fresh) {
    budget_.spend(fresh.values.items.size() / 4);
    if (fresh.values.items.empty() ||
        !seen_.insert(3 * fingerprint(fresh.values.items) + fingerprint(fresh.values.starts)).second)
      return;
    const ListTerm& list = lists_.emplace_back(std::move(fresh));
    summarise(list);
    for (const ListFunction& function : kListFunctions) plan_function(function, list, nullptr);
    if (list.holding == kLetters) return plan_letters(list);
    if (!list.is_from_loop) plan(list.cost + 1, [this, &list] { open(list); });
  }

  void plan_function(const ListFunction& function, const ListTerm& list, const Term* number) {
    if ((function.takes & list.holding) == 0) return;
    // A number that the rules name is likely to cut a variable.
    const int cost =
        list.cost + function.cost - (list.cost == 0 && number != nullptr && number->is_constant() ? 1 : 0);
    plan(cost, [=, this, &list] {
      const std::string text =
          fmt::format(fmt::runtime(function.pattern), list.holding == kLetters ? Sheet::kText : Sheet::kList,
                      Sheet::kNumber);
      add_result(
          text, {&list.values, number == nullptr ? Column() : number->values},
          [=, &list] {
            return Formula::of(function.pattern, list.spell(), number == nullptr ? 0 : number->spell());
          },
          cost, list.is_filtered);
    });
    if (&function != kListFunctions.data() || list.cost > kOwnCost) return;
    // The variables are known by then.
    plan(2 * list.cost + 1, [this, &list] {
      for (const Term* own : with_constants_of_rules()) {
        for (const ListFunction& other : kListFunctionsOfNumber) plan_function(other, list, own);
      }
    });
  }

  [[nodiscard]] std::vector<const Term*> with_constants_of_rules() const {
    std::vector<const Term*> all = variables_;
    const std::vector<Cell32> ones(sheet_.size(), 1);
    for (const Word number : sheet_.task.numbers)
      all.push_back(bank_.with_fingerprint(fingerprint(ones) * number));
    return all;
  }

  /// A string becomes lists of numbers.
  void plan_letters(const ListTerm& text) {
    const auto plan_pattern = [&](std::string_view pattern, int cost, const Formula& operand) {
      plan(cost, [=, this, &text] {
        add_result(
            Formula::of(pattern, Formula::name(Sheet::kText), operand).text(), {&text.values},
            [=, &text] { return Formula::of(pattern, text.spell(), operand); }, cost, text.is_filtered);
      });
    };
    const std::vector<Formula> letters = likely_letters(sheet_.task.variables);
    for (const Formula& letter : letters) {
      plan_pattern("[x__ == {1} for x__ in {0}]", text.cost, letter);
      for (std::size_t i = 0; i < letters.size() && text.cost == 0; ++i)
        plan_pattern("count({}, {})", 3,
                     Formula({Formula::Node::Kind::string, letter->word + letters[i]->word}));
    }
    const Words alphabet = letters_of(sheet_.task.variables);
    const bool has_digits =
        std::ranges::any_of(alphabet, [](Word letter) { return letter >= '0' && letter <= '9'; });
    if (alphabet.size() > 2 || sheet_.task.variables.alphabet.empty())
      plan_pattern("[ord(x__) - {1} for x__ in {0}]", text.cost + (has_digits ? 0 : 2),
                   has_digits ? Word{'0'} : Word{'a'});
  }

  void summarise(const ListTerm& list) {
    std::size_t shortest = list.is_filtered ? 0 : SIZE_MAX;
    for (std::size_t i = 0; i < sheet_.size(); ++i) shortest = std::min(shortest, list.values[i].size());
    for (const Summary& summary : kSummaries) {
      const bool needs_guard = shortest < summary.least;
      if ((summary.takes & list.holding) == 0 || (needs_guard && summary.of_any.empty())) continue;
      if (!suits(summary, list.values.items)) continue;
      budget_.spend(sheet_.size() / 2 + list.values.items.size() / 16);
      for (std::size_t i = 0; i < sheet_.size(); ++i) {
        const Word value = needs_guard && list.values[i].empty() ? 0 : summary.of(list.values[i]);
        column_[i] = static_cast<Cell32>(std::clamp(value, -kColumnBound, kColumnBound));
      }
      const std::string_view pattern = needs_guard ? summary.of_any : summary.pattern;
      const Term* const term = bank_.add(
          {.spell = [&list, pattern] { return Formula::of(pattern, list.spell()); },
           .cost = list.cost + summary.cost + (needs_guard || (summary.is_rare && list.cost > 0) ? 1 : 0),
           .is_test = list.holding == kTruths && summary.least > 0,
           .is_amount = &summary < &kSummaries[2]},
          column_);
      if (term != nullptr && term->cost <= 2 && summary.pattern[0] != 'c') extremes_.push_back(term);
    }
  }

  void add_equalities() {
    constexpr std::size_t kMostCompared = 48;
    const std::deque<ListTerm>& lists = lists_;
    for (std::size_t second = 0; second < std::min({lists.size(), kMostCompared, most_lists_ / 4});
         ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const ListTerm& a = lists[first];
        const ListTerm& b = lists[second];
        if (a.holding != b.holding) continue;
        budget_.spend(sheet_.size() / 2);
        for (std::size_t i = 0; i < sheet_.size(); ++i)
          column_[i] = std::ranges::equal(a.values[i], b.values[i]) ? 1 : 0;
        bank_.add(
            {[&a, &b] { return Formula::of("{} == {}", a.spell(), b.spell()); }, a.cost + b.cost + 2, true},
            column_);
      }
    }
  }

  void open(const Loop& source) {
    OpenLoop* loop = nullptr;
    for (const auto& [atom, cost] : source.atoms) {
      const std::optional<Lists> values = sheet_.values_of(source.clauses.listing(atom).text(), {});
      if (!values || values->items.empty()) continue;
      if (loop == nullptr)
        loop = &loops_.emplace_back([own = source.clauses] { return own; }, source.cost, *values,
                                    sheet_.grammar, budget_);
      loop->atoms.push_back(loop->bank.add({[own = atom] { return own; }, cost, false, true}, values->items));
    }
    if (loop != nullptr) plan_items(*loop, true);
  }

  void open(const ListTerm& list) {
    OpenLoop& loop =
        loops_.emplace_back([&list] { return Formula::of("[0 for i__ in indices({})]", list.spell()); },
                            list.cost, list.values, sheet_.grammar, budget_);
    loop.is_filtered = list.is_filtered;
    loop.atoms.push_back(loop.bank.add(
        {[&list] { return Formula::of("{}[i__]", list.spell()); }, 1, list.holding == kTruths, true},
        list.values.items));
    std::vector<Cell32> places(list.values.items.size());
    for (std::size_t i = 0; i < list.values.size(); ++i)
      std::iota(places.data() + loop.starts[i], places.data() + loop.starts[i + 1], 0);
    if (list.cost <= 1)
      loop.atoms.push_back(loop.bank.add({[] { return Formula::name("i__"); }, 2, false, true}, places));
    plan_items(loop, false);
  }

  /// The cheaper the loop, the more terms it gets.
  void plan_items(OpenLoop& loop, bool lists_atoms) {
    constexpr std::size_t kMostExtremes = 7;
    std::erase(loop.atoms, nullptr);
    std::vector<Cell32> spread(loop.bank.rows());
    const auto add_outer = [&](const Term& outer) {
      for (std::size_t i = 0; i < sheet_.size(); ++i)
        std::fill(spread.data() + loop.starts[i], spread.data() + loop.starts[i + 1], outer.values[i]);
      loop.bank.add({[&outer] { return outer.spell(); }, outer.cost, false, outer.is_plain, false}, spread);
    };
    for (const Term* variable : variables_) add_outer(*variable);
    for (std::size_t i = 0; loop.cost == 0 && i < std::min(extremes_.size(), kMostExtremes); ++i)
      add_outer(*extremes_[i]);
    const std::size_t share = most_lists_ >> std::min(2 + 3 * loop.cost, 10);
    loop.bank.grow(4 + share, loop.cost == 0);
    std::vector<const Term*> terms = loop.bank.in_order();
    std::erase_if(terms, [](const Term* term) { return !term->varies; });
    if (terms.empty()) return;
    for (const Term* term : terms) {
      if (term->is_test || (!lists_atoms && term == loop.atoms[0])) continue;
      const int cost = loop.cost + std::max(term->cost - 1, lists_atoms ? 0 : 1);
      if (loop.cost <= 1) add_totals(loop, [term] { return term->spell(); }, term->values, cost, false);
      plan(cost, [this, &loop, term, cost] { add(items_of(loop, term, nullptr, false, cost)); });
    }
    std::vector<const Term*> tested = loop.bank.in_order();
    tested.resize(std::min(tested.size(), 12 + share));
    std::size_t planned = 0;
    for (const Test& test : loop.tests.emplace(tested, sheet_.task.numbers, nullptr, budget_).all()) {
      if (!test.term->varies && (test.other == nullptr || !test.other->varies)) continue;
      const int cost = loop.cost + std::max(test.cost - 1, 1);
      for (const bool is_negated : {false, true}) {
        if (loop.cost > 0) break;
        for (std::size_t i = 0; i < spread.size(); ++i) spread[i] = test.holds_in(i) != is_negated ? 1 : 0;
        add_totals(loop, [&test, is_negated] { return test.formula(is_negated); }, spread, cost, true);
      }
      if (planned++ > 6 + share / 4) continue;
      plan(cost, [this, &loop, &test, cost] { add(items_of(loop, nullptr, &test, false, cost)); });
      for (std::size_t i = 0; i < loop.atoms.size(); ++i) {
        const int dearer = cost + loop.atoms[i]->cost;
        for (const bool is_negated : {true, false}) {
          if (!loop.atoms[i]->is_test)
            plan(dearer,
                 [=, this, &loop, &test] { add(items_of(loop, loop.atoms[i], &test, is_negated, dearer)); });
        }
      }
    }
  }

  /// A loop over a variable has too many items for each to become a list, but a total is quick.
  void add_totals(const OpenLoop& loop, const Spelling& item, Column values, int cost, bool is_test) {
    budget_.spend(values.size() / 4);
    for (const Summary& summary : std::span(kSummaries).subspan(1, is_test ? 1 : kQuickSummaries)) {
      if (!suits(summary, values) ||
          (summary.least > 0 && (loop.is_filtered || loop.cost > 0 ||
                                 std::ranges::adjacent_find(loop.starts) != loop.starts.end())))
        continue;

      for (std::size_t i = 0; i < sheet_.size(); ++i)
        column_[i] = static_cast<Cell32>(
            std::clamp(summary.of(values.subspan(loop.starts[i], loop.starts[i + 1] - loop.starts[i])),
                       -kColumnBound, kColumnBound));
      bank_.add(
          {[&loop, item, &summary] { return Formula::of(summary.pattern, loop.clauses().listing(item())); },
           cost + summary.cost},
          column_);
    }
  }

  /// The term where the test holds. Without a term, the test itself.
  ListTerm items_of(const OpenLoop& loop, const Term* term, const Test* test, bool is_negated, int cost) {
    const bool is_filter = term != nullptr && test != nullptr;
    Lists values = sheet_.no_lists();
    budget_.spend(loop.bank.rows() / 2);
    for (std::size_t i = 0; i < sheet_.size(); ++i) {
      for (auto row = static_cast<std::size_t>(loop.starts[i]); std::cmp_less(row, loop.starts[i + 1]);
           ++row) {
        if (!is_filter || test->holds_in(row) != is_negated)
          values.items.push_back(term != nullptr ? term->values[row] : test->holds_in(row) ? 1 : 0);
      }
      values.starts.push_back(static_cast<Cell32>(values.items.size()));
    }
    const auto spell = [=, &loop] {
      return loop.clauses().listing(term != nullptr ? term->spell() : test->formula(false),
                                    is_filter ? test->formula(is_negated) : Formula());
    };
    return {spell,
            cost,
            term != nullptr ? kNumbers : kTruths,
            std::move(values),
            true,
            is_filter || loop.is_filtered};
  }

  Sheet& sheet_;
  Budget& budget_;
  TermBank& bank_;
  std::size_t most_lists_;
  std::deque<ListTerm> lists_;
  std::deque<OpenLoop> loops_;
  /// By cost, and then in the order of planning.
  std::multimap<int, std::function<void()>> agenda_;
  std::unordered_set<std::uint64_t> seen_;
  /// The numbers that an item may be combined with: variables, and the first facts of lists.
  std::vector<const Term*> variables_;
  std::vector<const Term*> extremes_;
  std::vector<Cell32> column_;
};

}  // namespace

std::shared_ptr<void> add_facts_of_lists(Sheet& sheet, std::size_t most_lists, TermBank& bank) {
  const auto finder = std::make_shared<ListFinder>(sheet, most_lists, bank);
  finder->find();
  return finder;
}

}  // namespace nimber::synthesis
