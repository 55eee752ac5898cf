// Where the items or runs of a list are games of their own, its value is the xor of theirs. Each one's value
// is fitted to lists that have just one such part.
#include "laws/shapes/shapes.hpp"
#include "model/field_range.hpp"
#include "planner/portfolio.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLongestProbe = 1024;
constexpr std::size_t kShortestProbe = 8;

class Prober {
 public:
  Prober(const Puzzle& puzzle, const shapes::Points& points, std::span<const Example> examples, Steps steps,
         Budget& budget)
      : puzzle_(puzzle),
        points_(points),
        examples_(examples),
        variable_(points.lone_row.value()),
        list_(puzzle.task.variable(variable_)),
        fields_(points.fields_in(examples[0].point)),
        steps_(steps),
        budget_(budget) {}

  std::vector<Seed> seeds() {
    const FieldKind kind = puzzle_.task.variables.kinds[variable_];
    if (!points_.numbers.empty()) {
      if (kind != FieldKind::string) add_for_items_across_parameters();
      return std::move(seeds_);
    }
    if (kind != FieldKind::string) add_for_parts(list_, [](Word item) { return Words{item}; });
    if (puzzle_.task.has_order(variable_))
      add_for_places(0, 1, Formula::of("{}[{}] % 2 == 1", list_, index_));
    // A lone run splits, so its values have a long period, which takes many of them to show.
    if (kind == FieldKind::string) steps_ *= 4;
    const Words letters = kind == FieldKind::string ? letters_of(puzzle_.task.variables) : Words();
    for (const Word letter : std::span(letters).first(std::min<std::size_t>(letters.size(), 2))) {
      const Formula literal = Formula::parse(string_literal({&letter, 1}));
      add_for_parts(Formula::of("runs({}, {})", list_, literal),
                    [&](Word length) { return Words(length, letter); });
      if (letters.size() == 2)
        add_for_places(letters[0] + letters[1] - letter, letter,
                       Formula::of("{}[{}] == {}", list_, index_, literal));
    }
    return std::move(seeds_);
  }

 private:
  [[nodiscard]] Task task_of(const Formula& part) const {
    return shapes::step_of(puzzle_.task, {{part.text(), FieldKind::number}}, points_.numbers,
                           Quantity::value);
  }

  /// A position that does not exist counts as nothing.
  Word value_of(const Words& items) {
    fields_[variable_] = items;
    return puzzle_.solve(points_.point_of(fields_), Quantity::value).value_or(0);
  }

  void add_for_parts(const Formula& parts, absl::FunctionRef<Words(Word)> lone_part) {
    Words values;
    is_in_reach(steps_, budget_, [&] {
      while (values.size() < kLongestProbe) values.push_back(value_of(lone_part(std::ssize(values))));
    });
    add_xor(law_of(values, item_), parts);
  }

  void add_xor(const Formula& law, const Formula& parts) {
    if (law && law.text() != item_.text())
      seeds_.push_back({Formula::of("xor([{} for {} in {}])", law, item_, parts), 3});
  }

  void add_for_items_across_parameters() {
    constexpr std::size_t kGames = 60;
    constexpr Word kItems = 40;
    std::vector<Example> found;
    std::set<Words> games;
    is_in_reach(steps_, budget_, [&] {
      for (std::size_t i = 0; i < examples_.size() && games.size() < kGames; ++i) {
        fields_ = points_.fields_in(examples_[examples_.size() - 1 - i].point);
        Words point{0};
        for (const std::size_t number : points_.numbers) point.push_back(fields_[number][0]);
        for (const bool is_new = games.insert(point).second; is_new && point[0] < kItems; ++point[0])
          found.push_back({point, value_of({point[0]})});
      }
    });
    add_xor(fit_formula(task_of(item_), found, 1, budget_), list_);
  }

  /// One token at each place of a list that is otherwise blank. `has_token` is the test for one.
  void add_for_places(Word blank, Word token, const Formula& has_token) {
    Words values;
    is_in_reach(steps_, budget_, [&] {
      for (std::size_t length = kShortestProbe; length <= kLongestProbe / 8; length += length / 2) {
        Words longer;
        for (Words state(length, blank); longer.size() < length; state[longer.size() - 1] = blank) {
          state[longer.size()] = token;
          longer.push_back(value_of(state));
        }
        values = std::move(longer);
      }
    });
    for (const Formula& place : {index_, Formula::of("len({}) - 1 - {}", list_, index_)}) {
      const auto add_xor_where = [&](const Formula& item, const Formula& test) {
        if (const Formula all =
                Formula::of("xor([{} for {} in indices({}) if {}])", item, index_, list_, test))
          seeds_.push_back({all, 3});
      };
      add_xor_where(law_of(values, index_).with(index_.text(), place), has_token);
      // Where a token is worth 1 or nothing, a place may count with all of its tokens.
      if (const std::size_t period = short_period(values); period > 0 && blank == 0) {
        Words counting;
        for (std::size_t i = 0; i < period; ++i) {
          if (values[i] != 0) counting.push_back(static_cast<Word>(i));
        }
        add_xor_where(Formula::of("{}[{}]", list_, index_),
                      among(Formula::of("{} % {}", place, period), counting));
      }
      std::ranges::reverse(values);
    }
  }

  /// 0 for none. These are only guesses, so two periods are enough.
  static std::size_t short_period(const Words& values) {
    for (std::size_t length = 1; length <= values.size() / 2 && length <= 2 * kShortestProbe; ++length) {
      if (std::equal(values.begin() + static_cast<std::ptrdiff_t>(length), values.end(), values.begin()))
        return length;
    }
    return 0;
  }

  Formula law_of(const Words& values, const Formula& variable) {
    if (values.size() < kShortestProbe) return {};
    const std::string name = variable.text();
    std::vector<Example> examples;
    for (const Word value : values) examples.push_back({{std::ssize(examples)}, value});
    Formula best = fit_formula(task_of(variable), examples, 1, budget_);
    const auto consider = [&](const Formula& law) {
      if (!law.text().empty() && (!best || law.text().size() < best.text().size()))
        best = Formula::parse(law.text());
    };
    for (const Law& law : fit_laws({Quantity::value, {name}, values.size(), values, budget_}))
      consider(law.formula);
    if (const std::size_t period = short_period(values); period > 0)
      consider(Formula::of("{}[{} % {}]", Formula::list(std::span(values).first(period)), variable, period));
    return best;
  }

  const Puzzle& puzzle_;
  const shapes::Points& points_;
  std::span<const Example> examples_;
  std::size_t variable_;
  Formula list_;
  Formula item_ = Formula::name("x__");
  Formula index_ = Formula::name("i__");
  /// Of the game that is being probed.
  shapes::Fields fields_;
  Steps steps_;
  Budget& budget_;
  std::vector<Seed> seeds_;
};

}  // namespace

std::vector<Seed> seeds_of_parts(const Puzzle& puzzle, std::span<const Example> examples, Steps steps,
                                 Budget& budget) {
  const shapes::Points points(puzzle.task, examples);
  return puzzle.has_values && points.lone_row && !examples.empty()
             ? Prober(puzzle, points, examples, steps, budget).seeds()
             : std::vector<Seed>();
}

}  // namespace nimber
