
#include "laws/features/fit.hpp"
#include "laws/formula_parts.hpp"
#include "model/field_range.hpp"
#include "planner/portfolio.hpp"
#include "solver/solve.hpp"
#include "solver/survey/survey.hpp"

namespace nimber {
namespace {

constexpr std::size_t kLongestProbe = 1024;
constexpr std::size_t kShortestProbe = 8;

class Prober {
 public:
  Prober(const Population& population, std::uint64_t steps, Budget& budget)
      : population_(population),
        game_(population.domain.game),
        list_(Formula::name(population.variables.coordinates[0])),
        item_(Formula::name(free_name("x", population.variables))),
        index_(Formula::name(free_name("i", population.variables))),
        steps_(steps),
        budget_(budget) {}

  std::vector<std::string> features() {
    const FieldKind kind = population_.variables.kinds[0];
    if (population_.has_many_games) {
      if (kind != FieldKind::string) add_for_items_across_parameters();
      return std::move(features_);
    }
    if (kind != FieldKind::string) add_for_parts(list_, [](Word item) { return Words{item}; });
    if (kind == FieldKind::list) add_for_places(0, 1, Formula::of("{}[{}] % 2 == 1", list_, index_));
    // A lone run splits, so its values have a long period, which takes many of them to show.
    if (kind == FieldKind::string) steps_ *= 4;
    const Words letters = kind == FieldKind::string ? letters_of(game_->notation->vocabulary) : Words();
    for (const Word letter : std::span(letters).first(std::min<std::size_t>(letters.size(), 2))) {
      const Formula literal = Formula::parse(string_literal({&letter, 1}));
      add_for_parts(Formula::of("runs({}, {})", list_, literal),
                    [&](Word length) { return Words(length, letter); });
      if (letters.size() == 2)
        add_for_places(letters[0] + letters[1] - letter, letter,
                       Formula::of("{}[{}] == {}", list_, index_, literal));
    }
    return std::move(features_);
  }

 private:
  /// A position that does not exist counts as nothing.
  Word value_of(const Words& words) {
    const Numbers state(words.begin(), words.end());
    budget_.spend(32 + state.size());
    if (!game_->rules->exists(state)) return 0;
    return cell_of(Position::of_one(game_, state), {.max_moves = 0, .ask = Ask::value, .may_prove = false},
                   budget_)
        .number();
  }

  /// What was found before a fault remains.
  void probe(absl::FunctionRef<void()> work) {
    rules_fail_in([&] { is_in_reach(steps_, budget_, work); });
  }

  void add_for_parts(const Formula& parts, absl::FunctionRef<Words(Word)> lone_part) {
    Words values;
    probe([&] {
      while (values.size() < kLongestProbe) values.push_back(value_of(lone_part(std::ssize(values))));
    });
    add_xor(law_of(values, item_), parts);
  }

  void add_xor(const Formula& law, const Formula& parts) {
    if (law && law.text() != item_.text())
      features_.push_back(Formula::of("xor([{} for {} in {}])", law, item_, parts).text());
  }

  void add_for_items_across_parameters() {
    constexpr Word kGames = 60;
    constexpr Word kItems = 40;
    const Vocabulary& variables = population_.variables;
    LawTerms terms{{{item_.text()}, {}, {FieldKind::number}}, Quantity::value, 1};
    for (const std::size_t i : population_.parameters) {
      terms.variables.coordinates.push_back(variables.coordinates[i]);
      terms.variables.kinds.push_back(FieldKind::number);
    }
    std::vector<Example> examples;
    Dice dice(1);
    probe([&] {
      for (Word games = 0; games < kGames; ++games) {
        const std::optional<Specimen> specimen = population_.draw({2 + games / 6, 2}, dice);
        if (!specimen) continue;
        game_ = specimen->position.parts[0].game;
        Words point{0};
        for (const std::size_t i : population_.parameters)
          point.push_back(fields_of(WordSpan(specimen->point), variables.kinds)[i][0]);
        for (; point[0] < kItems; ++point[0]) examples.push_back({point, value_of({point[0]})});
      }
    });
    add_xor(fit_formula(terms, examples, 1, budget_), list_);
  }

  /// One token at each place of a list that is otherwise blank. `has_token` is the test for one.
  void add_for_places(Word blank, Word token, const Formula& has_token) {
    Words values;
    probe([&] {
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
        const Formula all = Formula::of("xor([{} for {} in indices({}) if {}])", item, index_, list_, test);
        if (all) features_.push_back(all.text());
      };
      add_xor_where(law_of(values, index_).with(index_.text(), place), has_token);
      // Where a token is worth 1 or nothing, a place may count with all of its tokens.
      if (const std::optional<Period> period = short_period(values);
          period && blank == 0 && period->preperiod == 0) {
        Words counting;
        for (std::size_t i = 0; i < period->length; ++i) {
          if (values[i] != 0) counting.push_back(static_cast<Word>(i));
        }
        add_xor_where(Formula::of("{}[{}]", list_, index_),
                      among(Formula::of("{} % {}", place, period->length), counting));
      }
      std::ranges::reverse(values);
    }
  }

  /// These are only guesses, so two periods are enough.
  static std::optional<Period> short_period(const Words& values) {
    for (std::size_t length = 1; length <= values.size() / 2 && length <= 2 * kShortestProbe; ++length) {
      if (std::equal(values.begin() + static_cast<std::ptrdiff_t>(length), values.end(), values.begin()))
        return Period{0, length, 0};
    }
    return std::nullopt;
  }

  Formula law_of(const Words& values, const Formula& variable) {
    if (values.size() < kShortestProbe) return {};
    const std::string name = variable.text();
    std::vector<Example> examples;
    for (const Word value : values) examples.push_back({{std::ssize(examples)}, value});
    Formula best = fit_formula({{{name}, {}, {FieldKind::number}}, Quantity::value, 1}, examples, 1, budget_);
    const auto consider = [&](const Formula& law) {
      if (!law.text().empty() && (!best || law.text().size() < best.text().size())) best = law;
    };
    for (const Law& law : fit_laws({Quantity::value, {name}, values.size(), values, budget_}))
      consider(law.formula);
    if (const std::optional<Period> period = short_period(values))
      consider(Formula::of("{}[{} % {}]", Formula::list(std::span(values).first(period->length)), variable,
                           period->length));
    return best;
  }

  const Population& population_;
  /// The one that is being probed.
  GamePointer game_;
  Formula list_;
  Formula item_;
  Formula index_;
  std::uint64_t steps_;
  Budget& budget_;
  std::vector<std::string> features_;
};

}  // namespace

std::vector<std::string> probed_features(const Population& population, std::uint64_t steps, Budget& budget) {
  const Vocabulary& own = population.domain.vocabulary();
  const Vocabulary& variables = population.variables;
  const bool is_one_list =
      own.kinds.size() == 1 && own.kinds[0] != FieldKind::number && !has_rows(own.kinds[0]);
  if (!is_one_list || variables.coordinates[0] != own.coordinates[0] || variables.kinds[0] != own.kinds[0])
    return {};
  return Prober(population, steps, budget).features();
}

}  // namespace nimber
