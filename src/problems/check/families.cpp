// Inputs that find faults, all inside the limits that a rule file states.
#include <set>

#include "planner/tuning.hpp"
#include "problems/check/tests.hpp"

namespace nimber {
namespace {

using Style = CaseMaker::Style;

constexpr std::size_t kMostNumbersInInput = 400'000;

std::size_t size_of(const Case& one) { return weight(one).first; }

class Families {
 public:
  Families(Problem& problem, Referee& referee, std::uint64_t seed)
      : problem_(problem),
        layout_(problem.layout),
        referee_(referee),
        maker_(referee.maker),
        budget_(problem.budget),
        dice_(seed) {}

  /// For each of a few lengths, all cases with numbers up to what fits.
  Input tiny() {
    const Word most_at_once = most_in_input() < 100 ? 1200 : 3000;
    std::map<std::tuple<std::size_t, __int128_t, Words>, Case> all;
    for (const Word length : {1, 2, 3, 4, 5, 7, 9}) {
      Input best;
      for (Word item = 1; item <= most_at_once; item += 1 + item / 2) {
        Input cases;
        const bool is_whole = maker_.each_within({length, item}, most_at_once, [&](Case one) {
          if (has_start()) cases.push_back(std::move(one));
          return cases.empty() || std::cmp_less(size_of(cases.back()), most_at_once);
        });
        const bool has_grown = cases.size() > best.size();
        if (is_whole || (all.empty() && best.empty())) best = std::move(cases);
        if (!is_whole || (!has_grown && !best.empty())) break;
      }
      for (Case& one : best) {
        auto [count, sum] = weight(one);
        Words key = key_of(one);
        all.emplace(std::tuple(count, sum, std::move(key)), std::move(one));
      }
    }
    Input cases;
    for (auto& [key, one] : all) cases.push_back(std::move(one));
    // A condition may rule out all that are tiny.
    for (Word size = 2; cases.empty() && size < INT64_MAX / 2; size *= 2) {
      if (std::optional<Case> one = draw({size, size})) cases.push_back(std::move(*one));
    }
    if (cases.empty()) refuse_layout();
    const std::uint64_t last_step = budget_.steps() + tuning::kFamilyOfCases;
    std::erase_if(cases,
                  [&](const Case& one) { return budget_.steps() > last_step || !referee_.ruling(one); });
    if (cases.empty())
      throw LimitError(tr("even the smallest cases of this problem are past the reach of the search"));
    return cases;
  }

  /// The cases of the file's `try` lines, in order.
  Input aimed() {
    Input cases;
    ExactEvaluator evaluator(budget_);
    for (const AimedCases& aim : layout_.aims) {
      const auto add = [&] {
        Case draft{std::vector<Rows>(layout_.inputs.size())};
        for (const auto& [input, node] : aim.values) {
          const std::optional<Words> words = evaluator.value(*node).words(node->type);
          if (!words) return;
          problem_.frame.set(input, Datum{words->empty() ? 0 : words->front(), *words});
          problem_.set_input(draft, input, problem_.frame.rows_of_input(input));
        }
        budget_.require_room(cases.size(), 1024);
        add_if_allowed(draft, cases);
      };
      try {
        evaluator.each_binding(aim.clauses, add);
      } catch (const Fault& fault) {
        problem_.frame.interpreter().report(fault);
      }
    }
    return cases;
  }

  /// Short lists of one number, but for the last. The numbers are small, near a power of two, or near the
  /// limit.
  Input repeats() {
    Input cases;
    const auto list = std::ranges::find_if(layout_.inputs, [](const InputField& field) {
      return field.type() == Type::list && field.shape == Shape::any && field.domains[0]->op == Op::range &&
             !field.domains[0]->uses_position;
    });
    if (list == layout_.inputs.end()) return cases;
    const Word most = problem_.frame.value(list->domains[0]->right()).number;
    Words numbers{0, 1, 2, 3};
    for (Word bit = 4; bit - 1 <= most && bit < INT64_MAX / 2; bit *= 2)
      numbers.insert(numbers.end(), {bit - 1, bit});
    if (most > 3) numbers.insert(numbers.end(), {most - 3, most - 2, most - 1, most});
    const std::uint64_t last_step = budget_.steps() + tuning::kFamilyOfCases / 4;
    for (const Word number : numbers) {
      for (const std::size_t count : {1, 2, 3, 4, 5, 8, 9}) {
        for (const Word last : {Word{0}, Word{1}, Word{2}, number - 1, number, most}) {
          Case draft{std::vector<Rows>(layout_.inputs.size())};
          Rows items{Words(count, number)};
          items[0].back() = last;
          problem_.set_input(draft, list - layout_.inputs.begin(), std::move(items));
          const std::size_t before = cases.size();
          add_if_allowed(draft, cases);
          if (cases.size() > before &&
              (budget_.steps() > last_step || referee_.ruling(cases.back()) == nullptr)) {
            cases.pop_back();
            return cases;
          }
        }
      }
    }
    return cases;
  }

  /// Random cases that grow in length, in numbers or in both, for as long as they have answers.
  Input random() {
    // clang-format off
    constexpr std::array<Extent (*)(Word), 7> kDirections{
        [](Word s) { return Extent{2, s}; }, [](Word s) { return Extent{4, s}; }, [](Word s) { return Extent{s, s}; },
        [](Word s) { return Extent{s, 3}; }, [](Word s) { return Extent{8, s}; }, [](Word s) { return Extent{s, 3, true}; },
        [](Word s) { return Extent{static_cast<Word>(std::bit_width<std::uint64_t>(s)), s}; }};
    // clang-format on
    std::array<Input, 2> found;
    for (const auto extent_at : kDirections) add_growing_cases(extent_at, found);
    auto& [losses, others] = found;
    dice_.shuffle(others);
    others.resize(
        std::min(others.size(), std::max(losses.size() + losses.size() / 8, others.size() / 8 + 50)));
    dice_.shuffle(losses);
    losses.resize(
        std::min(losses.size(), std::max(others.size() + others.size() / 8, losses.size() / 8 + 50)));
    std::ranges::move(losses, std::back_inserter(others));
    dice_.shuffle(others);
    return others;
  }

  /// Short cases, with numbers at the ends of their ranges.
  Input ends() {
    Input cases;
    const std::uint64_t last_step = budget_.steps() + 4 * tuning::kFamilyOfCases;
    for (Word i = 0; i < 60 && (layout_.queries.empty() || budget_.steps() < last_step); ++i)
      add_with_loss(draw({1 + i % 5, INT64_MAX}, Style::ends), cases);
    return cases;
  }

  Input largest() {
    constexpr int kDrawsForLoss = 30;
    Input cases;
    const Word length = longest();
    for (const Style style : {Style::longest, Style::largest, Style::least, Style::ends})
      add_with_loss(draw({length, INT64_MAX}, style), cases);
    for (const Word item : {3, 1000}) add_with_loss(draw({length, item}, Style::longest), cases);
    const auto is_loss = [&](const Case& one) {
      return referee_.ruling(one) != nullptr && referee_.ruling(one)->is_loss();
    };
    const Ruling* const first = cases.empty() ? nullptr : referee_.ruling(cases[0]);
    const int draws = first != nullptr && first->size() == 1 ? kDrawsForLoss : 0;
    for (int i = 0; i < draws && std::ranges::count_if(cases, is_loss) < 3; ++i) {
      if (std::optional<Case> one = draw({length - i % 2, INT64_MAX}, Style::longest); one && is_loss(*one))
        cases.push_back(std::move(*one));
    }
    return cases;
  }

  /// Short cases with small numbers beside large ones, which can take far longer than any others.
  Input lopsided() {
    std::array<Input, 2> found;
    add_growing_cases([](Word scale) { return Extent{3, scale}; }, found, Style::lopsided);
    std::ranges::move(found[0], std::back_inserter(found[1]));
    return std::move(found[1]);
  }

  /// As many cases as one input may have: tiny ones, and then as large as the totals allow.
  std::vector<Input> most_cases(const Input& tiny) {
    const std::size_t count = std::min<std::size_t>(most_in_input(), kMostNumbersInInput / 2);
    if (count == 1) return {};
    const std::size_t each = kMostNumbersInInput / count;
    Input small;
    Input large;
    const auto few = std::ranges::partition_point(
                         tiny, [&](const Case& one) { return size_of(one) <= size_of(tiny[0]); }) -
                     tiny.begin();
    while (small.size() < count) small.push_back(tiny[small.size() % few]);
    Word length = static_cast<Word>(each);
    for (const auto& [amount, most] : layout_.totals)
      length = std::min(length, most / static_cast<Word>(count));
    Input kinds;
    for (int i = 0; i < 20; ++i) {
      if (std::optional<Case> one =
              draw({std::max<Word>(length, 1), INT64_MAX}, i % 4 == 0 ? Style::largest : Style::longest))
        kinds.push_back(std::move(*one));
    }
    while (!kinds.empty() && large.size() < count &&
           large.size() * size_of(kinds[0]) < 2 * kMostNumbersInInput)
      large.push_back(kinds[large.size() % kinds.size()]);
    std::vector<Input> inputs;
    for (Input& cases : std::array{std::move(small), std::move(large)}) {
      std::vector<Input> packed = batches(std::move(cases), SIZE_MAX);
      if (!packed.empty()) inputs.push_back(std::move(packed[0]));
    }
    return inputs;
  }

  /// Packs cases into as few inputs as the limits allow. Those with no answer go apart from the others.
  std::vector<Input> batches(Input cases, std::size_t most_numbers = kMostNumbersInInput) {
    const auto is_answered = [&](const Case& one) { return referee_.ruling(one) != nullptr; };
    if (most_numbers != SIZE_MAX) std::ranges::stable_partition(cases, is_answered);
    std::vector<Input> inputs;
    Numbers totals;
    std::size_t numbers = 0;
    for (Case& one : cases) {
      numbers += size_of(one);
      if (inputs.empty() || inputs.back().size() == most_in_input() || numbers > most_numbers ||
          !add_to_totals(one, totals) ||
          (most_numbers != SIZE_MAX && is_answered(one) != is_answered(inputs.back().back()))) {
        inputs.emplace_back();
        totals.clear();
        add_to_totals(one, totals);
        numbers = size_of(one);
      }
      inputs.back().push_back(std::move(one));
    }
    std::erase_if(inputs, [&](Input& input) { return !fill_up(input); });
    return inputs;
  }

  void thin_out(Input& cases) {
    constexpr std::size_t kMostRuns = 150;
    // It keeps the first cases, and a random choice of the rest.
    const std::size_t most = kMostRuns * std::min<std::size_t>(most_in_input(), 1000);
    for (std::size_t i = most * 2 / 3; i < most && most < cases.size(); ++i)
      std::swap(cases[i], cases[i + dice_.below(static_cast<Word>(cases.size() - i))]);
    cases.resize(std::min(cases.size(), most));
  }

  std::optional<Case> simplest;

 private:
  [[nodiscard]] std::size_t most_in_input() const {
    constexpr std::size_t kGuess = 1000;
    if (layout_.shared_inputs > 0) return 1;
    return layout_.bounds_cases() ? problem_.frame.case_counts().second : kGuess;
  }

  /// The queries of one case are within the totals already.
  bool add_to_totals(const Case& one, Numbers& totals) {
    if (layout_.totals.empty() || layout_.shared_inputs > 0) return true;
    problem_.frame.enter(one);
    return problem_.frame.add_to_totals(totals);
  }

  bool has_start() { return layout_.shared_inputs > 0 || referee_.has_start(); }

  /// Adds the draft if it is a case just as it is, apart from the inputs that it leaves empty.
  void add_if_allowed(const Case& draft, Input& cases) {
    std::optional<Case> one = referee_.allowed(draft);
    const auto is_kept = [](const Rows& wanted, const Rows& made) {
      return wanted.empty() || wanted == made;
    };
    if (one && one->blocks.size() >= draft.blocks.size() &&
        std::equal(draft.blocks.begin(), draft.blocks.end(), one->blocks.begin(), is_kept))
      cases.push_back(std::move(*one));
  }

  /// Pads the input to the fewest cases allowed. Says whether it is then within the totals.
  bool fill_up(Input& input) {
    const Word fewest = layout_.shared_inputs > 0 ? 1 : problem_.frame.case_counts().first;
    if (std::ssize(input) >= fewest) return true;
    input.resize(fewest, simplest.value_or(input[0]));
    Numbers totals;
    return std::ranges::all_of(input, [&](const Case& one) { return add_to_totals(one, totals); });
  }

  std::optional<Case> draw(Extent extent, Style style = Style::any) {
    constexpr int kTries = 20;
    for (int tries = 0; tries < kTries; ++tries) {
      std::optional<Case> one = maker_.random(extent, dice_, style);
      if (one && has_start()) return one;
    }
    return std::nullopt;
  }

  /// The largest length at which there are cases. A total or the memory may bind before a range does.
  Word longest() {
    Word length = INT32_MAX;
    for (const auto& [amount, most] : layout_.totals) length = std::min(length, most);
    const auto has_cases = [&](Word most) {
      return maker_.random({most, 3}, dice_, Style::longest).has_value();
    };
    for (int tries = 0; length > 1 && !has_cases(length); ++tries)
      length = tries % 4 == 3 ? length * 3 / 4 : length;
    return length;
  }

  void add_with_loss(std::optional<Case> one, Input& cases) {
    if (!one) return;
    if (std::optional<Case> loss = referee_.losing_like(*one, dice_); loss && loss != one)
      cases.push_back(std::move(*loss));
    if (std::ranges::count(cases, *one) == 0) cases.push_back(std::move(*one));
  }

  /// Draws ever larger cases. Adds the losses to `found[0]`, and the rest to `found[1]`.
  void add_growing_cases(Extent (*extent_at)(Word), std::array<Input, 2>& found, Style style = Style::any) {
    constexpr std::size_t kMostNumbers = 100'000;
    const std::uint64_t last_step = budget_.steps() + tuning::kFamilyOfCases / 2;
    std::size_t numbers = 0;
    Extent reached;
    int misses = 0;
    for (Word scale = 3, last_growth = 3;
         scale < INT64_MAX / 4 && scale / 16 <= last_growth && misses < 2 && numbers < kMostNumbers;
         scale += scale < 64 ? 1 + scale / 5 : scale) {
      for (int draws = scale < 64 ? 16 : 6;
           draws > 0 && misses < 2 && budget_.steps() < last_step && numbers < kMostNumbers; --draws) {
        std::optional<Case> one = draw(extent_at(scale), style);
        const Ruling* const ruling = one ? referee_.ruling(*one) : nullptr;
        misses += one && ruling == nullptr ? 1 : 0;
        if (ruling == nullptr) continue;
        if (!reached.covers(maker_.extent_of(*one))) last_growth = scale;
        reached.include(maker_.extent_of(*one));
        numbers += std::max(size_of(*one), ruling->size());
        const bool is_loss = ruling->is_loss();
        if (std::optional<Case> loss = is_loss ? std::nullopt : referee_.losing_like(*one, dice_))
          found[0].push_back(std::move(*loss));
        found[is_loss ? 0 : 1].push_back(std::move(*one));
      }
    }
  }

  [[noreturn]] void refuse_layout() {
    if (!maker_.nearest({})) throw InputError(maker_.why_none());
    try {
      if (layout_.has_start()) problem_.position();
    } catch (const NoSuchPosition& error) {
      throw InputError(tr("no case has a start that exists: {}", error.what()));
    }
    throw InputError(problem_.frame.at_limits_of(0, tr("no case that meets these limits could be made")));
  }

  Problem& problem_;
  const ProblemProgram& layout_;
  Referee& referee_;
  CaseMaker& maker_;
  Budget& budget_;
  Dice dice_;
};

}  // namespace

Generator<Input> Tests::inputs(std::uint64_t seed) {
  Families families(problem_, referee, seed);
  const Input tiny = families.tiny();
  families.simplest = tiny[0];
  referee.tolerates_errors = true;
  std::set<Words> seen;
  std::vector<Input> first = families.batches({tiny[0]});
  if (first.empty())
    layout_.program->source.fail(layout_.cases_offset,
                                 tr("no input can meet this: even the fewest cases are past a total"));
  co_yield std::move(first[0]);
  for (const auto family : {&Families::tiny, &Families::aimed, &Families::random, &Families::repeats,
                            &Families::ends, &Families::largest, &Families::lopsided}) {
    Input cases = family == &Families::tiny ? tiny : (families.*family)();
    std::erase_if(cases, [&](const Case& one) { return !seen.insert(key_of(one)).second; });
    families.thin_out(cases);
    std::size_t unanswered = 0;
    for (Input& input : families.batches(std::move(cases))) {
      constexpr std::size_t kEnoughUnanswered = 8;
      if (referee.ruling(input[0]) || ++unanswered <= kEnoughUnanswered) co_yield std::move(input);
    }
  }
  for (Input& input : families.most_cases(tiny)) co_yield std::move(input);
}

}  // namespace nimber
