#include "problems/cases/case_maker.hpp"

#include <bit>
#include <numeric>

namespace nimber {
namespace {

/// In one input of one case.
constexpr Word kMostItemsMade = 8'000'000;

std::pair<Word, Word> lengths_within(const FieldLimits& limits, Extent extent) {
  return {limits.shortest,
          std::clamp(extent.length, limits.shortest, std::max(limits.shortest, limits.longest))};
}

Word breached_total(const Numbers& totals, const ProblemProgram& layout) {
  std::size_t i = 0;
  while (totals[i] <= layout.totals[i].most) ++i;
  return layout.totals[i].most;
}

/// For lines whose number is left open.
std::pair<Word, Word> rows_within(const FieldLimits& limits, Extent extent) {
  const Word fewest = std::clamp<Word>(limits.fewest_rows, 0, limits.rows);
  return {fewest, std::clamp(extent.length, fewest, limits.rows)};
}

}  // namespace

/// Chance does not spell a word, so a string that fails the condition gives way to one that it names.
bool CaseMaker::meet_condition(Rows& rows, std::size_t input) {
  const InputField& field = frame_.layout.inputs[input];
  if (frame_.value(*field.condition).number != 0) return true;
  if (field.type() != Type::string) return false;
  std::vector<Words> words;
  each_node({&field.condition, 1}, [&](const Node& node) {
    if (node.op == Op::constant && node.type == Type::string) words.push_back(node.items);
  });
  const auto first = static_cast<std::size_t>(std::accumulate(rows[0].begin(), rows[0].end(), Word{0}));
  for (std::size_t i = 0; i < words.size(); ++i) {
    rows = {words[(first + i) % words.size()]};
    if (conform(rows, frame_.limits(input, is_for_law_), field.shape)) continue;
    frame_.set(input, rows);
    if (frame_.value(*field.condition).number != 0) return true;
  }
  return false;
}

std::optional<std::string> CaseMaker::add_block(Case& one, std::size_t input, Fill fill) {
  const InputField& field = frame_.layout.inputs[input];
  const FieldLimits& limits = frame_.limits(input, is_for_law_);
  if (Integer(limits.fewest_rows) * std::max<Word>(limits.shortest, 1) > kMostItemsMade)
    return tr("this would have more than {} items", kMostItemsMade);
  const bool can_fill = limits.rows >= 0 && limits.shortest >= 0 && limits.shortest <= limits.longest &&
                        std::ranges::none_of(limits.columns, &Allowed::empty);
  Rows rows = can_fill ? fill(one.blocks.size(), limits) : Rows();
  if (auto reason = conform(rows, limits, field.shape)) return reason;
  frame_.budget.spend(32 + 8 * rows.size() + (rows.empty() ? 0 : rows.size() * rows[0].size()));
  frame_.set(input, one.blocks.emplace_back(std::move(rows)));
  if (field.condition != nullptr && !meet_condition(one.blocks.back(), input))
    return tr("the condition on this line fails");
  if (input + 1 == frame_.layout.closing_fields && frame_.value(*frame_.layout.closing).number != 0)
    return tr("this would close the input");
  return std::nullopt;
}

bool CaseMaker::add_blocks(Case& one, std::size_t first, std::size_t end, Fill fill) {
  for (std::size_t input = first; input < end; ++input) {
    if (std::optional<std::string> reason = add_block(one, input, fill)) {
      failure_ = {input, std::move(*reason)};
      return false;
    }
  }
  return true;
}

std::optional<Case> CaseMaker::build(Fill fill, CountQueries count_queries, int tries) {
  const ProblemProgram& layout = frame_.layout;
  const std::size_t shared = layout.shared_inputs;
  Case one;
  if (!add_blocks(one, 0, shared, fill)) return std::nullopt;
  const auto [fewest, most] = shared == 0 ? std::pair<Word, Word>(1, 1) : frame_.case_counts();
  if (fewest > std::min(most, kMostItemsMade)) {
    failure_ = {shared, tr("the range {}..{} is empty", fewest, most)};
    return std::nullopt;
  }
  Numbers totals;
  const auto add_query = [&] {
    if (!add_blocks(one, shared, layout.inputs.size(), fill)) return false;
    if (Numbers more = totals; !is_for_law_) {
      if (!frame_.add_to_totals(more)) {
        failure_ = {layout.inputs.size() - 1,
                    tr("one case is past the total of {}", breached_total(more, layout))};
        return false;
      }
      if (shared > 0 && allows_query && !allows_query()) return false;
      totals = std::move(more);
    }
    return true;
  };
  const Word wanted =
      is_for_law_ || fewest == most ? fewest : std::clamp(count_queries(fewest, most), fewest, most);
  Word made = 0;
  for (int failures = 0; made < wanted && failures < (shared == 0 ? 1 : tries);) {
    const std::size_t before = one.blocks.size();
    const bool is_made = add_query();
    made += is_made ? 1 : 0;
    failures = is_made ? 0 : failures + 1;
    if (!is_made) one.blocks.resize(before);
  }
  if (made < fewest) return std::nullopt;
  if (shared > 0 && made > 0) frame_.enter_query(one, 0);
  return one;
}

bool CaseMaker::grows_as_length(const InputField& field) const {
  return field.is_count || (is_for_law_ && field.parameter != nullptr && field.is_number());
}

std::pair<Word, Word> CaseMaker::choices_for(const InputField& field, const Allowed& allowed,
                                             Extent extent) const {
  // An item that another input limits, such as a vertex in 1..n, gets its whole range if that is small.
  const Node& domain = *field.domains[0];
  if (field.shape == Shape::parents ||
      (!field.is_count && domain.type == Type::range && domain.right().uses_position &&
       allowed.count() <= 2 * std::min<Word>(extent.length, INT32_MAX)))
    return {allowed.first, allowed.last};
  return allowed.within(grows_as_length(field) ? extent.length
                        : field.is_text()      ? std::max(extent.item, extent.length / 2)
                                               : extent.item);
}

/// It counts through all choices like an odometer.
bool CaseMaker::each_within(Extent extent, std::size_t most, absl::FunctionRef<bool(Case)> visit) {
  Words choices;
  Words last_choices;
  const auto choose = [&](std::pair<Word, Word> range) {
    last_choices.push_back(range.second - range.first);
    if (choices.size() < last_choices.size()) choices.push_back(0);
    return range.first + choices[last_choices.size() - 1];
  };
  const auto fill = [&](std::size_t block, const FieldLimits& limits) {
    const InputField& field = field_of(block);
    Rows rows(field.ends_at_zero() ? choose(rows_within(limits, extent)) : limits.rows);
    for (Word row = 0; row < std::ssize(rows); ++row) {
      Words& items = rows[row];
      for (Word i = 0, length = choose(lengths_within(limits, extent)); i < length; ++i) {
        const Allowed& allowed = limits.column(i);
        std::pair range = choices_for(field, allowed, extent);
        if (field.shape == Shape::parents) range.second = std::min(range.second, range.first + i);
        if (has_edges(field.shape) && i < 2) range = {allowed.first, allowed.last};
        // Each vertex of a tree hangs from one before it.
        if (field.shape == Shape::tree && i < 2)
          range = {allowed.first + i * (row + 1), allowed.first + row + i};
        items.emplace_back(allowed.at(choose(range)));
      }
    }
    return rows;
  };
  const auto count_queries = [&](Word fewest, Word /*most*/) { return choose({fewest, fewest + 1}); };
  for (; most > 0; --most) {
    last_choices.clear();
    if (std::optional<Case> one = build(fill, count_queries); one && !visit(std::move(*one))) return false;
    while (!choices.empty() && choices.back() == last_choices[choices.size() - 1]) choices.pop_back();
    if (choices.empty()) return true;
    ++choices.back();
  }
  return false;
}

std::optional<Case> CaseMaker::random(Extent extent, Dice& dice, Style style) {
  const auto size_in = [&](std::pair<Word, Word> range) {
    return style > Style::ends ? range.second
                               : dice.between(range.first + (range.second - range.first) / 2, range.second);
  };
  const auto items_in = [&](Word count, std::pair<Word, Word> range) {
    const auto [first, last] = range;
    if (style == Style::any || style == Style::longest)
      return random_items(count, first, last, extent.is_sparse && count > 1, dice);
    Words items(count, style == Style::least ? first : last);
    const std::array ends{first, first + (first < last ? 1 : 0), last - (first < last ? 1 : 0), last};
    for (Word& item : items) {
      if (style == Style::ends) item = dice.pick(ends);
      if (style != Style::lopsided) continue;
      const auto width = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
      const auto most = static_cast<Word>(std::min<std::uint64_t>(width, INT64_MAX / 2));
      item = first +
             dice.between(0, most >> dice.between(0, static_cast<Word>(std::bit_width<std::uint64_t>(most))));
    }
    return items;
  };
  const Word first_letter = is_for_law_ ? dice.below(INT32_MAX) : 0;
  // A parameter may be the size of a board, but also a modulus, which costs nothing.
  const bool has_large_parameters = is_for_law_ && dice.one_in(3);
  const auto fill = [&](std::size_t block, const FieldLimits& limits) {
    const InputField& field = field_of(block);
    if (has_large_parameters && !field.is_count && grows_as_length(field)) {
      const Allowed& allowed = limits.columns[0];
      const Extent large{std::max(extent.length, extent.item), extent.item};
      return single_number(allowed.at(items_in(1, choices_for(field, allowed, large))[0]));
    }
    if (field.is_count) {
      const Allowed& allowed = limits.columns[0];
      if (style != Style::lopsided)
        return single_number(allowed.at(size_in(choices_for(field, allowed, extent))));
      // A count that another input limits, such as that of a graph's edges, may go up to that limit.
      const Node& domain = *field.domains[0];
      const bool is_bound = domain.type == Type::range && domain.right().uses_position;
      const Word length = std::min<Word>(extent.length, INT32_MAX);
      const auto [first, last] = allowed.within(is_bound ? length * length : length);
      return single_number(allowed.at(is_bound && dice.one_in(3) ? last : dice.between(first, last)));
    }
    Rows rows(field.ends_at_zero() ? size_in(rows_within(limits, extent)) : limits.rows);
    for (const Allowed& allowed : limits.columns) {
      // Columns with ranges of their own are drawn one by one. Otherwise each row is drawn whole.
      const bool has_columns = limits.columns.size() > 1;
      const Words column = items_in(has_columns ? limits.rows : 0, choices_for(field, allowed, extent));
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const Word length = has_columns ? 1
                                        : std::min(size_in(lengths_within(limits, extent)),
                                                   kMostItemsMade / std::ssize(rows));
        for (const Word choice :
             has_columns ? Words{column[row]} : items_in(length, choices_for(field, allowed, extent)))
          rows[row].emplace_back(allowed.at(choice));
      }
    }
    // A small case has few letters, and those should not always be the first.
    if (is_for_law_ && field.is_text()) {
      const Allowed& allowed = limits.columns[0];
      for (Words& row : rows) {
        for (Word& letter : row)
          letter = allowed.at((allowed.choice_of(letter) + first_letter) % allowed.count());
      }
    }
    if (has_edges(field.shape)) scatter_edges(rows, limits.columns[0], field.shape, dice);
    return rows;
  };
  constexpr int kTriesForQuery = 20;
  constexpr Word kMostQueries = 200'000;
  return build(
      fill,
      [&](Word fewest, Word most) {
        return size_in({fewest, std::clamp(std::min(extent.length, kMostQueries), fewest, most)});
      },
      kTriesForQuery);
}

std::optional<Case> CaseMaker::nearest(Case draft) {
  draft.blocks.resize(std::max(draft.blocks.size(), frame_.layout.inputs.size()));
  const auto fill = [&](std::size_t block, const FieldLimits& /*limits*/) {
    return block < draft.blocks.size() ? std::move(draft.blocks[block]) : Rows();
  };
  return build(fill, [&](Word /*fewest*/, Word /*most*/) {
    return static_cast<Word>(queries_in(draft, frame_.layout));
  });
}

Extent CaseMaker::extent_of(const Case& one) const {
  Extent extent;
  for (std::size_t block = 0; block < one.blocks.size(); ++block) {
    const InputField& field = field_of(block);
    if (field.has_lines()) extent.include({std::ssize(one.blocks[block])});
    for (const Words& row : one.blocks[block]) {
      if (!field.is_number() && field.domains.size() == 1) extent.include({std::ssize(row)});
      for (const Word item : field.is_text() ? WordSpan() : row) {
        const Word size = std::abs(std::max(item, -INT64_MAX));
        extent.include(grows_as_length(field) ? Extent{size} : Extent{0, size});
      }
    }
  }
  return extent;
}

}  // namespace nimber
