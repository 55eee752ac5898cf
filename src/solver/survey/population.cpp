#include "solver/survey/population.hpp"

#include "games/user/rule_game.hpp"
#include "language/built_ins/checked.hpp"
#include "laws/formula_parts.hpp"
#include "model/field_range.hpp"

namespace nimber {
namespace {

using StateTest = std::function<bool(WordSpan)>;

Vocabulary with_kinds(Vocabulary vocabulary) {
  vocabulary.kinds.resize(vocabulary.coordinates.size(), FieldKind::number);
  return vocabulary;
}

/// Makes the specimens of one game. Their points end in the values of some parameters.
struct Breeder : std::enable_shared_from_this<Breeder> {
  Breeder(Domain own, StateTest test, Words values = {})
      : domain(std::move(own)),
        vocabulary(with_kinds(domain.vocabulary())),
        belongs(std::move(test)),
        parameters(std::move(values)) {}

  std::optional<Specimen> operator()(StateView numbers) const {
    if (!std::ranges::all_of(numbers, is_word)) return std::nullopt;
    Words point = words_in(numbers);
    if (belongs && !belongs(point)) return std::nullopt;
    if (domain.line) return Specimen{std::move(point), {}};
    const GamePointer& game = domain.game;
    State storage;
    const StateView state = game->notation->state_at(numbers, storage);
    if (!game->rules->exists(state)) return std::nullopt;
    if (!parameters.empty()) {
      std::vector<FieldKind> kinds = vocabulary.kinds;
      kinds.push_back(FieldKind::number);
      const Words fields = std::exchange(point, {});
      for (std::size_t i = 0; const WordSpan field : fields_of(WordSpan(fields), vocabulary.kinds))
        append_field(field, kinds, i++, point);
      point.insert(point.end(), parameters.begin(), parameters.end());
    }
    Specimen specimen{std::move(point), Position::of_one(game, state)};
    if (state.size() == numbers.size())
      specimen.moved = [self = shared_from_this()](StateView next) { return (*self)(next); };
    return specimen;
  }

  void each_within(Extent extent, absl::FunctionRef<void(Specimen)> visit, Budget& budget) const {
    each_state_in({0, extent.item, static_cast<std::size_t>(extent.length)}, vocabulary,
                  [&](StateView state) {
                    budget.spend(16);
                    if (std::optional<Specimen> specimen = (*this)(state)) visit(std::move(*specimen));
                  });
  }

  std::optional<Specimen> of_words(const Words& state) const {
    return (*this)(Numbers(state.begin(), state.end()));
  }

  /// Its lists may be out of order, and its numbers negative.
  std::optional<Specimen> of_any_words(WordSpan state) const {
    std::vector<Words> fields = fields_in(state, vocabulary.kinds);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (vocabulary.kinds[i] == FieldKind::multiset) std::ranges::sort(fields[i]);
      if (vocabulary.kinds[i] == FieldKind::set) sort_unique(fields[i]);
    }
    return checked::has_negative({state.data(), state.size()})
               ? std::nullopt
               : of_words(joined_fields(fields, vocabulary.kinds));
  }

  Domain domain;
  Vocabulary vocabulary;
  StateTest belongs;
  Words parameters;
};

/// `adapt` changes a random state into one that is likely to belong.
Population some_positions(const Domain& domain, std::string where, StateTest belongs,
                          std::function<void(Words&)> adapt, Budget& budget) {
  const auto breed = std::make_shared<Breeder>(domain, std::move(belongs));
  return {.domain = domain,
          .variables = breed->vocabulary,
          .each_within = [breed, &budget](Extent extent,
                                          auto visit) { breed->each_within(extent, visit, budget); },
          .draw =
              [breed, adapt = std::move(adapt)](Extent extent, Dice& dice) {
                Words state = random_state(breed->vocabulary, extent, dice);
                if (adapt) adapt(state);
                return breed->of_words(state);
              },
          .at = [breed](const Words& point) { return breed->of_any_words(point); },
          .where = std::move(where),
          .speaks_of_inputs = domain.line != nullptr};
}

bool holds_numbers(FieldKind kind) { return kind != FieldKind::number && !is_text(kind) && !has_rows(kind); }

/// Beside a list, numbers mostly keep track of play, and a problem asks only about their first values.
Population with_first_numbers(const GamePointer& game, Budget& budget) {
  const Vocabulary& names = game->notation->vocabulary;
  std::map<std::size_t, Word> first;
  std::vector<std::string> tests;
  const bool has_start = game->program && game->program->start && game->program->start->size() == 1;
  for (std::size_t i = 0; i < names.kinds.size(); ++i) {
    if (names.kinds[i] != FieldKind::number) continue;
    first[i] = has_start ? cell_code(fields_of((*game->program->start)[0], names.kinds)[i][0]) : 0;
    tests.push_back(fmt::format("{} == {}", names.coordinates[i], first[i]));
  }
  const auto adapt = [first, kinds = names.kinds](Words& state) {
    const auto fields = fields_of(WordSpan(state), kinds);
    for (const auto& [i, number] : first) state[fields[i].data() - state.data()] = number;
  };
  const auto belongs = [adapt](WordSpan state) {
    Words adapted(state.begin(), state.end());
    adapt(adapted);
    return std::ranges::equal(adapted, state);
  };
  return some_positions(game, fmt::to_string(fmt::join(tests, " and ")), belongs, adapt, budget);
}

/// Rules often leave open what an empty heap is.
Population without_zeros(const GamePointer& game, Budget& budget) {
  const Vocabulary& names = game->notation->vocabulary;
  std::vector<std::string> tests;
  for (std::size_t i = 0; i < names.kinds.size(); ++i) {
    if (holds_numbers(names.kinds[i])) tests.push_back("0 not in " + names.coordinates[i]);
  }
  const auto belongs = [kinds = names.kinds](WordSpan state) {
    const auto fields = fields_of(state, kinds);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (holds_numbers(kinds[i]) && std::ranges::count(fields[i], 0) > 0) return false;
    }
    return true;
  };
  return some_positions(game, fmt::to_string(fmt::join(tests, " and ")), belongs, nullptr, budget);
}

}  // namespace

Extent Population::extent_of(WordSpan point) const {
  Extent extent;
  const auto fields = fields_of(point, variables.kinds);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Extent own = nimber::extent_of(fields[i], {&variables.kinds[i], 1});
    extent.include(std::ranges::count(parameters, i) > 0 ? Extent{std::max(own.length, own.item)} : own);
  }
  return extent;
}

std::vector<Population> populations_of(const Domain& domain, Budget& budget) {
  std::vector<Population> all{some_positions(domain, "", nullptr, nullptr, budget)};
  if (domain.line) return all;
  const GamePointer& game = domain.game;
  const std::vector<FieldKind>& kinds = game->notation->vocabulary.kinds;
  if (game->notation->has_lists() && std::ranges::count(kinds, FieldKind::number) > 0)
    all.push_back(with_first_numbers(game, budget));
  if (std::ranges::any_of(kinds, holds_numbers)) all.push_back(without_zeros(game, budget));
  return all;
}

Population across_parameters(const GamePointer& game, const std::vector<std::string>& names,
                             ParameterDraw draw, Budget& budget) {
  if (!draw) {
    draw = [count = names.size()](Word size, Dice& dice) {
      Words values(count);
      for (Word& value : values) value = dice.between(1, std::max<Word>(size, 1));
      return std::optional(values);
    };
  }
  const auto made = std::make_shared<std::map<Words, std::shared_ptr<Breeder>>>();
  const auto breeder_for = [=, &budget](const Words& values) {
    if (const auto known = made->find(values); known != made->end()) return known->second;
    budget.spend(2000);
    ParameterValues set;
    for (std::size_t i = 0; i < names.size(); ++i) set[names[i]] = Words{values[i]};
    return (*made)[values] = std::make_shared<Breeder>(with_parameters(*game, set, budget), nullptr, values);
  };
  const Vocabulary own = with_kinds(game->notation->vocabulary);
  Population population{.domain = game, .variables = own};
  for (const std::string& name : names) {
    population.parameters.push_back(population.variables.kinds.size());
    population.variables.add_parameter(name);
  }
  population.each_within = [=, &budget](Extent extent, auto visit) {
    constexpr int kDraws = 30;
    Dice dice(1);
    std::set<Words> tried;
    for (int i = 0; i < kDraws; ++i) {
      const std::optional<Words> values = draw(extent.length, dice);
      if (values && tried.insert(*values).second) breeder_for(*values)->each_within(extent, visit, budget);
    }
  };
  population.draw = [=](Extent extent, Dice& dice) {
    const std::optional<Words> values = draw(extent.length, dice);
    return values ? breeder_for(*values)->of_words(random_state(own, extent, dice)) : std::nullopt;
  };
  population.at = [=, kinds = population.variables.kinds](const Words& point) {
    std::vector<Words> fields = fields_in(point, kinds);
    const Words values(point.end() - std::ssize(names), point.end());
    fields.resize(own.kinds.size());
    return breeder_for(values)->of_any_words(joined_fields(fields, own.kinds));
  };
  // Only `draw` knows which other values are allowed.
  population.within_limits = [made, count = std::ssize(names)](const Words& point) {
    return made->contains({point.end() - count, point.end()}) ? std::optional(point) : std::nullopt;
  };
  return population;
}

}  // namespace nimber
