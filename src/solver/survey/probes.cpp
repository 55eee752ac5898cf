#include "solver/survey/probes.hpp"

#include "laws/expression.hpp"
#include "laws/features/fit.hpp"
#include "model/field_range.hpp"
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
        game_(population.game),
        list_(population.variables.coordinates[0]),
        item_(free_name("x", population.variables)),
        index_(free_name("i", population.variables)),
        steps_(steps),
        budget_(budget) {}

  std::vector<std::string> features() {
    const FieldKind kind = population_.variables.kinds[0];
    if (population_.has_many_games) {
      if (kind != FieldKind::string) add_for_items_across_parameters();
      return std::move(features_);
    }
    if (kind != FieldKind::string) add_for_parts(list_, [](Word item) { return Words{item}; });
    if (kind == FieldKind::list) add_for_places(0, 1, fmt::format("{}[{}] % 2 == 1", list_, index_));
    // A lone run splits, so its values have a long period, which takes many of them to show.
    if (kind == FieldKind::string) steps_ *= 4;
    const Words letters = kind == FieldKind::string ? letters_of(game_->notation->vocabulary) : Words();
    for (const Word letter : std::span(letters).first(std::min<std::size_t>(letters.size(), 2))) {
      const std::string literal = string_literal({&letter, 1});
      add_for_parts(fmt::format("runs({}, {})", list_, literal),
                    [&](Word length) { return Words(length, letter); });
      if (letters.size() == 2)
        add_for_places(letters[0] + letters[1] - letter, letter,
                       fmt::format("{}[{}] == {}", list_, index_, literal));
    }
    return std::move(features_);
  }

 private:
  /// A position that does not exist counts as nothing.
  Word value_of(const Words& words) {
    const Numbers state(words.begin(), words.end());
    budget_.spend(32 + state.size());
    if (!game_->rules->exists(state)) return 0;
    return cell_of(Position::of_one(game_, state), {.max_moves = 0, .ask = Ask::value}, budget_).number();
  }

  void probe(absl::FunctionRef<void()> work) try {
    is_in_reach(steps_, budget_, work);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): what was found before the error remains
  }

  void add_for_parts(const std::string& parts, absl::FunctionRef<Words(Word)> lone_part) {
    Words values;
    probe([&] {
      while (values.size() < kLongestProbe) values.push_back(value_of(lone_part(std::ssize(values))));
    });
    add_xor(law_of(values, item_), parts);
  }

  void add_xor(const std::string& law, const std::string& parts) {
    if (!law.empty() && law != item_)
      features_.push_back(fmt::format("xor([{} for {} in {}])", as_condition(law), item_, parts));
  }

  void add_for_items_across_parameters() {
    constexpr Word kGames = 60;
    constexpr Word kItems = 40;
    const Vocabulary& variables = population_.variables;
    LawTerms terms{{{item_}, {}, {FieldKind::number}}, Quantity::value, 1};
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
    add_xor(fit_expression(terms, examples, 1, budget_), list_);
  }

  /// One token at each place of a list that is otherwise blank. `has_token` is the test for one.
  void add_for_places(Word blank, Word token, const std::string& has_token) {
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
    for (const std::string& place : {index_, fmt::format("len({}) - 1 - {}", list_, index_)}) {
      const std::string loop = fmt::format("for {} in indices({})", index_, list_);
      if (const std::string law = law_of(values, index_); !law.empty())
        features_.push_back(fmt::format("xor([{} {} if {}])", as_condition(substituted(law, index_, place)),
                                        loop, has_token));
      // Where a token is worth 1 or nothing, a place may count with all of its tokens.
      if (const std::optional<Period> period = short_period(values);
          period && blank == 0 && period->preperiod == 0) {
        Words counting;
        for (std::size_t i = 0; i < period->length; ++i) {
          if (values[i] != 0) counting.push_back(static_cast<Word>(i));
        }
        const std::string remainder = fmt::format("{} % {}", bracketed(place), period->length);
        if (!counting.empty())
          features_.push_back(
              fmt::format("xor([{}[{}] {} if {}])", list_, index_, loop, among(remainder, counting)));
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

  std::string law_of(const Words& values, const std::string& name) {
    if (values.size() < kShortestProbe) return "";
    std::vector<Example> examples;
    for (const Word value : values) examples.push_back({{std::ssize(examples)}, value});
    std::string best =
        fit_expression({{{name}, {}, {FieldKind::number}}, Quantity::value, 1}, examples, 1, budget_);
    const auto consider = [&](const std::string& law) {
      if (!law.empty() && (best.empty() || law.size() < best.size())) best = law;
    };
    for (const Law& law : fit_laws({Quantity::value, {name}, values.size(), values, budget_}))
      consider(law.expression);
    if (const std::optional<Period> period = short_period(values))
      consider(fmt::format("{}[{} % {}]", list_text(std::span(values).first(period->length)), name,
                           period->length));
    return best;
  }

  const Population& population_;
  /// The one that is being probed.
  GamePointer game_;
  std::string list_;
  std::string item_;
  std::string index_;
  std::uint64_t steps_;
  Budget& budget_;
  std::vector<std::string> features_;
};

}  // namespace

std::vector<std::string> probed_features(const Population& population, std::uint64_t steps, Budget& budget) {
  const Vocabulary& own = population.game->notation->vocabulary;
  const Vocabulary& variables = population.variables;
  const bool is_one_list =
      own.kinds.size() == 1 && own.kinds[0] != FieldKind::number && own.kinds[0] != FieldKind::grid;
  if (!is_one_list || variables.coordinates[0] != own.coordinates[0] || variables.kinds[0] != own.kinds[0])
    return {};
  return Prober(population, steps, budget).features();
}

}  // namespace nimber
