// A feature of a list is a summary of a view of it. A view is made in stages, any of which may be left out:
// 1 filter the items, 2 map them, 3 sort them, 4 compare neighbours, 5 take every other one, 6 map again.
#include <absl/strings/str_replace.h>

#include <unordered_set>

#include "laws/compiled_formula.hpp"
#include "laws/features/synthesis.hpp"
#include "laws/formula_parts.hpp"
#include "model/field_range.hpp"

namespace nimber::synthesis {
namespace {

/// In the text, {a} stands for the subject, {c} for a further operand, and {x} and {i} for free names.
struct Recipe {
  std::string_view text;
  int cost;
  int stage = 0;
};

constexpr int kLastStage = 6;

// clang-format off
constexpr auto kOfNumber = std::to_array<Recipe>({
    {"len(factors({a}))", 3}, {"is_prime({a})", 3}, {"min(factors({a}) + [{a}])", 4}, {"max(factors({a}) + [1])", 4},
    {"count(factors({a}), 2)", 4}, {"len(set(factors({a})))", 4}, {"len(divisors({a}))", 4},
    {"popcount({a})", 3}, {"len(digits({a}, 2))", 4}, {"sum(digits({a}))", 4}, {"isqrt({a})", 4}});

constexpr auto kOfList = std::to_array<Recipe>({
    {"len({a})", 2}, {"sum({a})", 2}, {"xor({a})", 2}, {"max({a})", 2}, {"min({a})", 2},
    {"count({a}, 0)", 2}, {"count({a}, 1)", 2}, {"count({a}, 2)", 2}, {"max({a} + [0])", 3},
    {"{a}[0]", 3}, {"{a}[-1]", 3}, {"{a}[1]", 3}, {"leading({a}, 0)", 3}, {"leading({a}, 1)", 3},
    {"count({a}, max({a}))", 3}, {"count({a}, min({a}))", 3},
    {"{a} == sorted({a})", 4}, {"{a} == reversed({a})", 4}});

constexpr auto kOfString = std::to_array<Recipe>({
    {"len({a})", 2}, {"len(set({a}))", 3}, {"{a} == reversed({a})", 3}, {"{a}[0] == {a}[-1]", 3}});
constexpr auto kOfStringAndLetter = std::to_array<Recipe>({
    {"count({a}, {c})", 2}, {"leading({a}, {c})", 3}, {"{a}[0] == {c}", 3}, {"{a}[-1] == {c}", 3},
    {"{a}[len({a}) / 2] == {c}", 4}});
constexpr auto kOfGrid = std::to_array<Recipe>({{"len({a})", 2}, {"len({a}[0])", 2}});
constexpr Recipe kOfGridAndLetter{"len(cells({a}, {c}))", 2};

constexpr auto kViews = std::to_array<Recipe>({
    {"[{x} for {x} in {a} if {x} > 0]", 1, 1}, {"[{x} for {x} in {a} if {x} > 1]", 2, 1}, {"{a}[1:]", 2, 1}, {"{a}[:-1]", 2, 1},
    {"[{x} % 2 for {x} in {a}]", 1, 2}, {"[{x} % 3 for {x} in {a}]", 1, 2}, {"[{x} / 2 for {x} in {a}]", 2, 2},
    {"sorted({a})", 1, 3}, {"set({a})", 2, 3},
    {"differences({a})", 1, 4}, {"runs({a})", 1, 4},
    {"{a}[::2]", 2, 5}, {"{a}[1::2]", 2, 5}, {"reversed({a})[::2]", 2, 5}, {"reversed({a})[1::2]", 2, 5}, {"reversed({a})", 2, 5},
    {"[{x} % 2 for {x} in {a}]", 1, 6}, {"[{x} - 1 for {x} in {a}]", 2, 6}});
constexpr auto kViewsByNumber = std::to_array<Recipe>({
    {"[{x} % {c} for {x} in {a}]", 2, 2}, {"[{x} % ({c} + 1) for {x} in {a}]", 2, 2}, {"[{x} / {c} for {x} in {a}]", 3, 2}});
/// Only for variables: they index their subject, and a view would be computed again for each index.
constexpr auto kViewsOfVariable = std::to_array<Recipe>({
    {"[{a}[{i}] - {i} for {i} in indices({a})]", 2, 2}, {"[{i} for {i} in indices({a}) if {a}[{i}] % 2 == 1]", 3, 2}});
constexpr auto kViewsOfString = std::to_array<Recipe>({{"runs({a})", 1, 4}, {"runs(sorted({a}))", 2, 4}});
constexpr auto kViewsByLetter = std::to_array<Recipe>({
    {"runs({a}, {c})", 1, 4}, {"[{x} == {c} for {x} in {a}]", 1, 4}, {"[{i} for {i} in indices({a}) if {a}[{i}] == {c}]", 2, 3}});
// clang-format on

/// A list at each example.
struct View {
  std::string text;
  int cost;
  int stage;
  std::pmr::vector<Word> rows;
};

class FeatureFinder {
 public:
  FeatureFinder(const LawTerms& terms, std::span<const Example* const> examples, const Effort& effort,
                Budget& budget)
      : terms_(terms), effort_(effort), budget_(budget), with_view_(terms.variables), features_(&budget) {
    with_view_.coordinates.push_back(view_name_);
    with_view_.kinds.push_back(FieldKind::list);
    for (const Example* example : examples)
      values_.emplace_back(values_at(example->point, terms.variables.kinds)).emplace_back();
  }

  std::pmr::vector<Feature> find() {
    const Vocabulary& variables = terms_.variables;
    std::vector<std::string> numbers;
    for (const Word number : terms_.numbers) moduli_.push_back(std::to_string(number));
    for (std::size_t i = 0; i < variables.kinds.size(); ++i) {
      if (variables.kinds[i] == FieldKind::number) moduli_.push_back(variables.coordinates[i]);
      if (variables.kinds[i] == FieldKind::number && i < terms_.position_fields)
        numbers.push_back(variables.coordinates[i]);
    }
    for (std::size_t i = 0; i < variables.kinds.size(); ++i)
      add_variable(variables.coordinates[i], variables.kinds[i]);
    // Several numbers are a short list too.
    if (numbers.size() > 1)
      add_view(fmt::format("[{}]", fmt::join(numbers, ", ")), numbers.size() > 2 ? 1 : 3, 1);
    for (const std::string& text : terms_.own_features) add_feature(text, 3);
    while (!open_views_.empty()) follow(open_views_.extract(open_views_.begin()).mapped());
    return std::move(features_);
  }

 private:
  void add_variable(const std::string& name, FieldKind kind) {
    const auto add_features = [&](std::span<const Recipe> recipes, std::string_view operand = {}) {
      for (const Recipe& recipe : recipes) add_feature(filled(recipe, name, operand), recipe.cost);
    };
    const auto add_views = [&](std::span<const Recipe> recipes, std::string_view operand = {}) {
      for (const Recipe& recipe : recipes) add_view(filled(recipe, name, operand), recipe.cost, recipe.stage);
    };
    if (kind == FieldKind::number) {
      add_feature(name, 1, true);
      return add_features(kOfNumber);
    }
    if (kind == FieldKind::matrix) {
      add_view(fmt::format("[x for row in {} for x in row]", name), 1, 0);
      return add_feature(fmt::format("len({})", name), 2);
    }
    if (!is_text(kind)) {
      add_view(name, 0, 0);
      return add_views(kViewsOfVariable);
    }
    constexpr std::size_t kMostLetters = 4;
    Words letters = letters_of(terms_.variables);
    letters.resize(std::min(letters.size(), kMostLetters));
    if (kind == FieldKind::grid) {
      for (const Word letter : letters) add_features({&kOfGridAndLetter, 1}, string_literal({&letter, 1}));
      return add_features(kOfGrid);
    }
    add_features(kOfString);
    add_views(kViewsOfString);
    for (const Word letter : letters) {
      add_features(kOfStringAndLetter, string_literal({&letter, 1}));
      add_views(kViewsByLetter, string_literal({&letter, 1}));
      for (const Word next : letters)
        add_feature(filled(kOfStringAndLetter[0], name, string_literal(Words{letter, next})), 3);
    }
  }

  /// Adds the features of a view, and the views that build on it.
  void follow(const View& view) {
    if (!views_seen_.insert(fingerprint(view.rows)).second) return;
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i].back().list = rows_of(view.rows)[i];
    for (const Recipe& recipe : kOfList) {
      const int cost =
          recipe.cost + view.cost * (recipe.text.find("{a}") == recipe.text.rfind("{a}") ? 1 : 2);
      if (cost <= effort_.highest_view_cost + 3)
        add_feature(filled(recipe, view.text), cost, false, filled(recipe, view_name_));
    }
    const auto extend = [&](const Recipe& recipe, std::string_view operand) {
      const bool repeats_change = recipe.stage == kLastStage && view.stage == 2;
      if (recipe.stage <= view.stage || repeats_change || view.cost + recipe.cost > effort_.highest_view_cost)
        return;
      add_view(filled(recipe, view.text, operand), view.cost + recipe.cost, recipe.stage,
               filled(recipe, view_name_, operand));
    };
    for (const Recipe& recipe : kViews) extend(recipe, {});
    for (const std::string& modulus : moduli_) {
      for (const Recipe& recipe :
           std::span(kViewsByNumber).first(is_digit(modulus[0]) ? 1 : kViewsByNumber.size()))
        extend(recipe, modulus);
    }
  }

  // `on_view` is the text with `view_name_` for the view that is being followed, which saves computing that.

  void add_feature(std::string text, int cost, bool is_variable = false, const std::string& on_view = {}) {
    Column column;
    const std::string& computed = on_view.empty() ? text : on_view;
    const auto keep = [&](std::size_t i, Datum value) {
      column[i] = static_cast<std::int32_t>(value.number);
      return fits_column(value.number);
    };
    if (!evaluate(computed, keep)) return;
    for (std::size_t i = values_.size(); i < kExamplesSeen; ++i) column[i] = column[i - values_.size()];
    const Node& root = *formulas_.at(computed).program().formulas[0];
    features_.push_back(
        {std::move(text), cost, is_variable, root.op == Op::equal || root.op == Op::is_prime, column});
  }

  void add_view(std::string text, int cost, int stage, const std::string& on_view = {}) {
    ListBuilder rows(budget_);
    if (!evaluate(on_view.empty() ? text : on_view,
                  [&](std::size_t /*i*/, Datum value) { return rows.add_item(value.list), true; }))
      return;
    const WordRow all = rows.finish();
    const std::pair rank(cost, text.size());
    open_views_.emplace(rank, View{std::move(text), cost, stage, {all.begin(), all.end(), &budget_}});
  }

  bool evaluate(const std::string& text, absl::FunctionRef<bool(std::size_t, Datum)> keep) {
    CompiledFormula& formula = formulas_.try_emplace(text, text, with_view_, budget_).first->second;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const std::optional<Datum> value = formula.at(values_[i]);
      if (!value || !keep(i, *value)) return false;
    }
    return true;
  }

  [[nodiscard]] std::string filled(const Recipe& recipe, std::string_view subject,
                                   std::string_view operand = {}) const {
    return absl::StrReplaceAll(std::string(recipe.text), {{"{a}", std::string(subject)},
                                                          {"{c}", std::string(operand)},
                                                          {"{x}", item_name_},
                                                          {"{i}", index_name_}});
  }

  const LawTerms& terms_;
  const Effort& effort_;
  Budget& budget_;
  std::string item_name_ = free_name("x", terms_.variables);
  std::string index_name_ = free_name("i", terms_.variables);
  std::string view_name_ = free_name("view", terms_.variables);
  Vocabulary with_view_;
  /// At each example: the variables, and then the view that is being followed.
  std::vector<FieldValues> values_;
  std::vector<std::string> moduli_;
  std::map<std::string, CompiledFormula> formulas_;
  /// The cheapest and shortest first.
  std::multimap<std::pair<int, std::size_t>, View> open_views_;
  std::unordered_set<std::size_t> views_seen_;
  std::pmr::vector<Feature> features_;
};

}  // namespace

std::pmr::vector<Feature> find_features(const LawTerms& terms, std::span<const Example* const> examples,
                                        const Effort& effort, Budget& budget) {
  return FeatureFinder(terms, examples, effort, budget).find();
}

}  // namespace nimber::synthesis
