#include "check/known/generate.hpp"

#include <absl/functional/function_ref.h>

#include <bit>

#include "core/dice.hpp"

namespace nimber {
namespace {

/// Picks a number for a field. `build` takes one for counts, and one for the other numbers.
using Choose = absl::FunctionRef<std::int64_t(const Field&)>;

/// Each family of cases takes at most this many runs of the program.
constexpr std::size_t kRunsPerFamily = 120;
constexpr std::size_t kCasesPerFamily = 5000;

bool is_within(const Integer& number, const Field& field) {
  return number >= field.least && number <= field.most;
}

bool has_valid_shape(const Layout& layout, const Case& one) {
  for (std::size_t i = 0; i < layout.blocks.size(); ++i) {
    const Block& block = layout.blocks[i];
    if (!is_within(one.blocks[i].size(), block.rows)) return false;
    for (const Row& row : one.blocks[i]) {
      if (block.list && !is_within(row.items.size(), block.list->count)) return false;
    }
  }
  bool is_in_limits = true;
  each_number(layout, one, [&](const Integer& number, const Field& field) {
    is_in_limits = is_in_limits && is_within(number, field);
  });
  return is_in_limits && item_count(one) <= static_cast<std::size_t>(layout.total_items) &&
         !(layout.repeat == Repeat::until_zero && one.blocks[0][0].is_zero());
}

class CaseMaker {
 public:
  CaseMaker(const Problem& problem, std::uint64_t seed, JudgeContext& context)
      : problem_(problem), context_(context), dice_(seed) {}

  /// Every case whose numbers and counts are within some distance of their least, for as far as fits.
  Input small() {
    Input best;
    for (std::int64_t reach = 1; reach <= 4096; reach += 1 + reach / 8) {
      std::optional<Input> cases = all_within(reach, std::min<std::int64_t>((reach + 1) / 2, 3));
      if (!cases) break;
      best = std::move(*cases);
    }
    std::ranges::stable_sort(best, {}, [](const Case& one) { return weight(one); });
    return best;
  }

  Input traps() {
    Input cases;
    if (problem_.game.traps == nullptr) return cases;
    for (Row& row : problem_.game.traps(problem_.layout.blocks[0])) add({{{std::move(row)}}}, cases);
    return cases;
  }

  Input limits() {
    return many(200, [&] {
      return build([&](const Field& count) { return std::min(count.most, count.least + below(5)); },
                   [&](const Field& field) {
                     return std::array{field.least, field.least + 1, field.most - 1, field.most}[below(4)];
                   });
    });
  }

  /// Each case has a size of its own for its numbers and counts, so that all magnitudes occur.
  Input random() {
    return many(1500, [&] {
      const std::int64_t longest = std::int64_t{2} << below(below(4) == 0 ? 7 : 3);
      const std::int64_t scale = below(3) == 0 ? 1000 : below(1000);
      return build(
          [&](const Field& count) {
            return count.least + below(std::min(count.most - count.least + 1, longest));
          },
          [&](const Field& field) {
            const std::int64_t span = field.most - field.least + 1;
            const auto bits = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(span)));
            return field.least + below(std::min(span, std::int64_t{2} << (bits * scale / 1000)));
          });
    });
  }

  /// The longest lists: of random numbers, of the largest, and of tiny ones beside the largest fields.
  Input large() {
    Input cases;
    if (!problem_.layout.blocks[0].list) return cases;
    const bool is_graph = problem_.layout.blocks[0].repeat != Repeat::once;
    const auto longest = [&](const Field& count) {
      return is_graph && count.least == 0 ? below(100) : count.most;
    };
    const auto is_item = [&](const Field& field) {
      return is_graph || &field == &problem_.layout.blocks.back().list->item;
    };
    const Case any =
        build(longest, [&](const Field& field) { return field.least + below(field.most - field.least + 1); });
    add_losing(any, cases, false);
    add(any, cases);
    add(build(longest, [](const Field& field) { return field.most; }), cases);
    add_losing(build(longest,
                     [&](const Field& field) {
                       return is_item(field) ? field.least + below(std::min<std::int64_t>(field.most, 1000))
                                             : field.most;
                     }),
               cases, false);
    return cases;
  }

  void thin_out(Input& cases) { keep_at_most(kRunsPerFamily * problem_.layout.cases.most, cases, dice_); }

 private:
  std::int64_t below(std::int64_t end) { return dice_.below(end); }

  [[nodiscard]] Case build(Choose count, Choose number) const {
    Case one;
    for (const Block& block : problem_.layout.blocks) {
      for (Row& row : one.blocks.emplace_back(block.repeat == Repeat::once ? 1 : count(block.rows))) {
        for (const Field& field : block.fields) row.fields.emplace_back(number(field));
        if (!block.list) continue;
        for (std::int64_t left = count(block.list->count); left > 0; --left)
          row.items.emplace_back(number(block.list->item));
      }
    }
    return one;
  }

  /// Counts through all choices like an odometer. Empty if they are too many.
  std::optional<Input> all_within(std::int64_t reach, std::int64_t count_reach) {
    Input cases;
    std::vector<std::int64_t> choices;
    std::vector<std::int64_t> last_choices;
    for (std::size_t tried = 0; tried < kCasesPerFamily; ++tried) {
      last_choices.clear();
      const auto choose = [&](const Field& field, std::int64_t span) {
        last_choices.push_back(std::min(field.most - field.least, span));
        if (choices.size() < last_choices.size()) choices.push_back(0);
        return field.least + choices[last_choices.size() - 1];
      };
      add(build([&](const Field& field) { return choose(field, count_reach); },
                [&](const Field& field) { return choose(field, reach); }),
          cases);
      while (!choices.empty() && choices.back() == last_choices[choices.size() - 1]) choices.pop_back();
      if (choices.empty()) return cases;
      ++choices.back();
    }
    return reach == 1 ? std::optional(cases) : std::nullopt;
  }

  /// Random cases are nearly all won. For each, this adds two that are lost and one a step from a loss.
  template <typename Make>
  Input many(std::size_t count, Make make) {
    constexpr std::size_t kMostItems = 200'000;
    Input cases;
    for (std::size_t i = 0, items = 0;
         i < count && items < kMostItems && cases.size() < kRunsPerFamily * problem_.layout.cases.most; ++i) {
      const Case one = make();
      items += 4 * item_count(one);
      add(one, cases);
      add_losing(one, cases, true);
      add_losing(make(), cases, false);
    }
    return cases;
  }

  void add(Case one, Input& cases) const {
    context_.budget.spend(item_count(one) + 16);
    if (make_valid(problem_, one)) cases.push_back(std::move(one));
  }

  void add_losing(Case one, Input& cases, bool with_neighbour) {
    if (!make_valid(problem_, one)) return;
    if (problem_.game.make_losing != nullptr) problem_.game.make_losing(one, context_);
    add(one, cases);
    if (!with_neighbour) return;
    std::vector<Integer*> numbers;
    each_number(problem_.layout, one,
                [&](Integer& number, const Field& /*field*/) { numbers.push_back(&number); });
    *numbers[below(2) == 0 ? 0 : below(std::ssize(numbers))] += below(4) == 0 ? -1 : 1;
    add(std::move(one), cases);
  }

  const Problem& problem_;
  JudgeContext& context_;
  Dice dice_;
};

/// Packs cases into as few inputs as the limits allow.
std::vector<Input> batches(const Layout& layout, Input cases, std::size_t most_items) {
  std::vector<Input> inputs;
  std::size_t items = 0;
  for (Case& one : cases) {
    items += item_count(one);
    if (inputs.empty() || std::ssize(inputs.back()) == layout.cases.most || items > most_items) {
      inputs.emplace_back();
      items = item_count(one);
    }
    inputs.back().push_back(std::move(one));
  }
  return inputs;
}

}  // namespace

std::size_t item_count(const Case& one) {
  std::size_t count = 0;
  for (const std::vector<Row>& block : one.blocks) {
    for (const Row& row : block) count += row.items.size();
  }
  return count;
}

bool make_valid(const Problem& problem, Case& one) {
  if (!has_valid_shape(problem.layout, one)) return false;
  if (problem.game.repair == nullptr) return true;
  problem.game.repair(one);
  return has_valid_shape(problem.layout, one);
}

Generator<Input> generate_inputs(const Problem& problem, std::uint64_t seed, JudgeContext& context) {
  const Layout& layout = problem.layout;
  CaseMaker maker(problem, seed, context);
  const Input small = maker.small();
  co_yield Input(1, small[0]);
  for (const auto family :
       {&CaseMaker::small, &CaseMaker::traps, &CaseMaker::limits, &CaseMaker::random, &CaseMaker::large}) {
    Input cases = family == &CaseMaker::small ? small : (maker.*family)();
    maker.thin_out(cases);
    const std::size_t most_items = std::min<std::size_t>(layout.total_items, 400'000);
    for (Input& input : batches(layout, std::move(cases), most_items)) co_yield std::move(input);
  }
  // As many cases as one input may have, each as short as can be.
  Input most_cases;
  for (std::size_t i = 0; std::ssize(most_cases) < layout.cases.most; ++i) {
    const Case& one = small[i % small.size()];
    if (item_count(one) == item_count(small[0])) most_cases.push_back(one);
  }
  if (layout.cases.most > 1) co_yield std::move(most_cases);
}

}  // namespace nimber
