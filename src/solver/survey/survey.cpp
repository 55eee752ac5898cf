#include "solver/survey/survey.hpp"

#include "laws/formula_parts.hpp"
#include "planner/tuning.hpp"
#include "solver/solve.hpp"
#include "solver/survey/timing.hpp"

namespace nimber {

Survey::Survey(const Population& population, Quantity subject, bool misere, Budget& budget)
    : population_(population), subject_(subject), misere_(misere), budget_(budget) {
  // clang-format off
  if (!population.has_lists()) {
    directions_ = {{[](Word s) { return Extent{4, 4 * s}; }}, {[](Word s) { return Extent{s, 6 * s}; }},
                   {[](Word s) { return Extent{s, s}; }}};
  } else if (std::ranges::all_of(population.variables.kinds, is_text)) {
    directions_ = {{[](Word s) { return Extent{s, 1}; }}, {[](Word s) { return Extent{2 * s, 1, true}; }}};
  } else {
    directions_ = {{[](Word s) { return Extent{2, 3 * s}; }}, {[](Word s) { return Extent{3, 2 * s}; }},
                   {[](Word s) { return Extent{5, s}; }},     {[](Word s) { return Extent{s, s + 1}; }},
                   {[](Word s) { return Extent{s, 6}; }},     {[](Word s) { return Extent{s, 3}; }},
                   {[](Word s) { return Extent{s, 2}; }},     {[](Word s) { return Extent{2 * s, 3, true}; }}};
  }
  // clang-format on
}

void Survey::grow(std::uint64_t steps) {
  if (round_ == 0) add_tiny();
  failures_.clear();
  for (Direction& direction : directions_) advance(direction, steps / directions_.size());
  vary(hard_points.empty() ? steps / 2 : steps);
  ++round_;
}

void Survey::add_tiny() {
  constexpr std::array<Extent, 5> kExtents{{{2, 2}, {3, 4}, {4, 3}, {6, 1}, {2, 7}}};
  for (const Extent extent : kExtents)
    is_in_reach(tuning::kTinyPositions, budget_,
                [&] { population_.each_within(extent, [&](const Specimen& one) { add(one); }); });
}

void Survey::advance(Direction& direction, std::uint64_t steps) {
  constexpr int kDrawsAtScale = 6;
  const Word largest_scale = 8 + 4 * round_ * (round_ + 1);
  const std::uint64_t last_step = budget_.steps() + steps;
  bool may_grow = true;
  for (int draws = 1; draws <= 200 * (round_ + 1) && budget_.steps() < last_step; ++draws) {
    const Word scale = may_grow ? direction.scale : dice_.between((direction.scale + 1) / 2, direction.scale);
    const bool is_solved = try_one((last_step - budget_.steps()) / 2 + 1,
                                   [&] {
                                     const Extent extent = direction.extent(scale);
                                     budget_.spend(32 + extent.length);
                                     return population_.draw(extent, dice_);
                                   },
                                   true);
    if (!is_solved && may_grow) direction.scale = std::max<Word>(direction.scale - 1, 2);
    may_grow = may_grow && is_solved && direction.scale < largest_scale;
    if (may_grow && draws % kDrawsAtScale == 0) direction.scale += 1 + direction.scale / 8;
  }
}

bool Survey::try_one(std::uint64_t steps, absl::FunctionRef<std::optional<Specimen>()> make,
                     bool heeds_failures) {
  // The fit needs memory too.
  return budget_.memory_used() < 0.5 &&
         is_in_reach(
             steps, budget_,
             [&] {
               // Rules may be written for small positions only.
               rules_fail_in([&] {
                 const std::optional<Specimen> specimen = make();
                 if (!specimen) return;
                 const Words& point = specimen->point;
                 const Size own{population_.extent_of(point),
                                std::ssize(point) - std::ranges::count(point, 0)};
                 if (answers_.contains(point) || (heeds_failures && !is_worth_a_try(own))) return;
                 if (!heeds_failures) return add_with_reply(*specimen);
                 failures_.push_back(own);
                 add_with_reply(*specimen);
                 failures_.pop_back();
               });
             });
}

/// A rare outcome is most often found beside another, and a law is most often wrong there.
void Survey::vary(std::uint64_t steps, const Guess& guess) {
  constexpr int kMostChanges = 12;
  const std::uint64_t last_step = budget_.steps() + steps;
  const auto kind_of = [&](Word answer) { return std::min<std::uint64_t>(answer, by_answer_.size() - 1); };
  for (std::size_t tries = 0; tries < steps / 300 && tries < 6000 && budget_.steps() < last_step; ++tries) {
    const std::size_t kind = tries % by_answer_.size();
    const std::vector<std::size_t>& alike = by_answer_[kind];
    if (alike.empty()) continue;
    const auto walk = [&]() -> std::optional<Specimen> {
      // Of two, the later is mostly the larger.
      const std::size_t first = dice_.pick(alike);
      Words point = !hard_points.empty() && dice_.one_in(2)
                        ? dice_.pick(hard_points)
                        : examples_[std::max(first, dice_.pick(alike))].point;
      for (int changes = 0; changes < kMostChanges; ++changes) {
        budget_.spend(64 + 4 * point.size());
        std::optional<Words> next = varied_state(point, population_.variables, dice_);
        if (population_.within_limits) next = population_.within_limits(*next);
        if (!next) continue;
        const bool is_wanted =
            guess ? kind_of(guess(*next).value_or(static_cast<Word>(kind))) == kind : !dice_.one_in(3);
        if (is_wanted && !answers_.contains(*next)) return population_.at(*next);
        if (is_wanted || dice_.one_in(2)) point = std::move(*next);
      }
      return std::nullopt;
    };
    try_one(steps / 64 + 1, walk, false);
  }
}

bool Survey::find_miss(const Guess& guess) {
  constexpr std::uint64_t kFewChanges = 3000;
  const bool has_graphs = !population_.graphs.empty();
  const Steps steps = tuning::kChallengeWithoutMoves / (has_graphs ? 1 : 2);
  const std::uint64_t most_draws = has_graphs ? 1500 : 4000;
  const auto [least, most] = has_graphs ? std::pair<Word, Word>(7, 24) : std::pair<Word, Word>(3, 64);
  Words scales(has_graphs ? 1 : directions_.size(), least);
  const std::uint64_t last_step = budget_.steps() + steps;
  for (std::uint64_t draws = 1; draws <= most_draws && budget_.steps() < last_step; ++draws) {
    const std::size_t known = examples_.size();
    if (draws % 8 == 0) vary(has_graphs ? 8 * steps / most_draws : kFewChanges, guess);
    // Each direction keeps to the scale at which it can afford its share of the draws.
    Word& scale = scales[draws % scales.size()];
    // Small graphs have few shapes, so a rare outcome shows best among those.
    const bool is_small = has_graphs && draws % 2 == 1;
    const Word size = is_small ? std::min<Word>(scale, dice_.between(8, 12)) : scale;
    const Extent extent = has_graphs ? Extent{size, dice_.between(2, size + 1)}
                                     : directions_[draws % scales.size()].extent(scale);
    const std::uint64_t before = budget_.steps();
    try_one(steps / 128, [&] { return population_.draw(extent, dice_); }, false);
    if (!is_small)
      scale = std::clamp(scale + (budget_.steps() - before < 2 * steps / most_draws ? 1 : -1), least, most);
    for (const Example& example : examples().subspan(known)) {
      if (guess(example.point) != example.answer) return true;
    }
  }
  return false;
}

void Survey::add_around(const Specimen& specimen) {
  is_in_reach(tuning::kPointOfShape * (round_ + 1), budget_, [&] {
    rules_fail_in([&] {
      add(specimen);
      for (const Move& move : specimen.position.moves({})) {
        for (const State& state : move.after) {
          if (const std::optional<Specimen> next = specimen.moved(state)) add(*next);
        }
      }
    });
  });
}

/// A failure costs many steps, so it goes beyond what it has solved only a little at a time.
bool Survey::is_worth_a_try(Size size) const {
  const auto is_near = [](Word own, Word known) { return own <= known + 1 + known / 2; };
  // A list that is mostly zeros may be a small game, however long it is.
  const auto is_as_hard_as = [&](Size failed) {
    return size.extent.covers(failed.extent) && 2 * size.nonzeros >= failed.nonzeros;
  };
  return is_near(size.extent.length, extent_.length) && is_near(size.extent.item, extent_.item) &&
         std::ranges::count_if(failures_, is_as_hard_as) < 2;
}

/// Random positions are nearly all won, but a winning move leads to one that is lost.
void Survey::add_with_reply(const Specimen& specimen) {
  const Word lost = subject_ == Quantity::winner ? 1 : 0;
  const std::optional<Word> own = add(specimen);
  if (!own || own == lost || subject_ == Quantity::score || !specimen.moved) return;
  for (const Move& move : specimen.position.moves({})) {
    budget_.spend(16);
    const std::optional<Specimen> next =
        move.after.size() == 1 ? specimen.moved(move.after[0]) : std::nullopt;
    if (next && answer(*next) == lost) return void(add(*next));
  }
}

std::optional<Word> Survey::add(const Specimen& specimen) {
  const std::optional<Word> found = answer(specimen);
  if (!found) return found;
  const auto [known, is_new] = answers_.try_emplace(specimen.point, *found);
  // Then the answer depends on more than the variables.
  if (known->second != *found) has_other_cells_ = true;
  if (!is_new) return found;
  budget_.require_room(examples_.size(), 256);
  by_answer_[std::min<std::uint64_t>(*found, by_answer_.size() - 1)].push_back(examples_.size());
  examples_.push_back({specimen.point, *found});
  extent_.include(population_.extent_of(specimen.point));
  return found;
}

std::optional<Cell> Survey::cell_for(const Specimen& specimen, Quantity subject) {
  budget_.spend(32);
  const Question question{.misere = misere_,
                          .max_moves = 0,
                          .ask = subject == Quantity::winner ? Ask::winner : Ask::value,
                          .may_prove = false};
  const Line* line = population_.domain.line.get();
  const auto find_cell = [&](const Position& position) { return cell_of(position, question, budget_); };
  return line != nullptr ? line->cell_at(specimen.point, find_cell) : find_cell(specimen.position);
}

std::optional<Word> Survey::answer(const Specimen& specimen) {
  const std::optional<Cell> cell = cell_for(specimen, subject_);
  if (cell && cell->quantity != subject_) has_other_cells_ = true;
  return cell && cell->quantity == subject_ ? std::optional(answer_for(subject_, cell->code)) : std::nullopt;
}

Puzzle Survey::puzzle() {
  Puzzle puzzle{{.variables = population_.variables,
                 .subject = subject_,
                 .graphs = population_.graphs,
                 .unordered = population_.unordered}};
  puzzle.is_quick = [this](const Formula& formula) { return is_quick(formula, population_, budget_); };
  const Game& game = *population_.domain.game;
  if (game.program && !game.program->hands_over()) {
    puzzle.rules =
        std::make_shared<RuleFormulas>(*game.program, population_.speaks_of_inputs, misere_, budget_);
    // A slow term would displace a quick one, even where the limits allow it.
    Population with_long_lists = population_;
    if (population_.has_lists() && std::ranges::none_of(population_.variables.kinds, has_rows))
      with_long_lists.limits.include({1'000'000});
    puzzle.rules->add_to(puzzle.task,
                         [&](const Formula& term) { return is_quick(term, with_long_lists, budget_); });
  }
  puzzle.has_values = !misere_ && game.traits().quantity == Quantity::value && !game.traits().is_partizan;
  puzzle.solve = [this](const Words& point, Quantity subject) {
    std::optional<Cell> cell;
    rules_fail_in([&] {
      if (const std::optional<Specimen> specimen = population_.at(point)) cell = cell_for(*specimen, subject);
    });
    return cell && cell->quantity == subject ? std::optional(answer_for(subject, cell->code)) : std::nullopt;
  };
  return puzzle;
}

std::string Survey::in_words() const {
  return tr("{}, with {}",
            population_.has_cases ? counted(examples_.size(), "{} case", "{} cases")
                                  : counted(examples_.size(), "{} position", "{} positions"),
            extent_in_words(extent_, population_));
}

std::string extent_in_words(Extent extent, const Population& population) {
  std::vector<std::string> growing;
  if (population.has_lists()) growing.push_back(tr("lengths"));
  for (const std::size_t i : population.parameters) growing.push_back(population.variables.coordinates[i]);
  std::vector<std::string> parts;
  if (!growing.empty())
    parts.push_back(
        tr("{} up to {}", fmt::join(growing, translated_in("between items", ", ")), extent.length));
  if (extent.item > 0 || parts.empty()) parts.push_back(tr("numbers up to {}", extent.item));
  return fmt::to_string(fmt::join(parts, translated_in("between clauses", " and ")));
}

}  // namespace nimber
