#include "judge/user/case_maker.hpp"

#include <bit>

namespace nimber {
namespace {

/// In one input of one case.
constexpr Word kMostItemsMade = 8'000'000;

std::pair<Word, Word> lengths_within(const FieldLimits& limits, Extent extent) {
  return {limits.shortest,
          std::clamp(extent.length, limits.shortest, std::max(limits.shortest, limits.longest))};
}

}  // namespace

std::optional<Case> UserCaseMaker::build(Fill fill) {
  const std::vector<InputField>& inputs = frame_.layout.inputs;
  Case one;
  const auto add = [&](std::size_t i) -> std::optional<std::string> {
    const FieldLimits& limits = frame_.limits(i, is_for_law_);
    if (Integer(limits.rows) * std::max<Word>(limits.shortest, 1) > kMostItemsMade)
      return tr("this would have more than {} items", kMostItemsMade);
    const bool can_fill = limits.rows >= 0 && limits.shortest >= 0 && limits.shortest <= limits.longest &&
                          std::ranges::none_of(limits.columns, &Allowed::empty);
    Rows& rows = one.blocks.emplace_back(can_fill ? fill(i, limits) : Rows());
    if (auto reason = conform(rows, limits, inputs[i].shape)) return reason;
    frame_.budget.spend(32 + 8 * rows.size() + (rows.empty() ? 0 : rows.size() * rows[0].items.size()));
    frame_.set(i, rows);
    if (inputs[i].condition != nullptr && frame_.value(*inputs[i].condition).number == 0)
      return tr("the condition on this line fails");
    if (i + 1 == frame_.layout.closing_fields && frame_.value(*frame_.layout.closing).number != 0)
      return tr("this would close the input");
    return i + 1 == inputs.size() && !is_for_law_ ? breach_of_totals() : std::nullopt;
  };
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (std::optional<std::string> reason = add(i)) {
      failure_ = {i, std::move(*reason)};
      return std::nullopt;
    }
  }
  return one;
}

std::optional<std::string> UserCaseMaker::breach_of_totals() {
  for (const auto& [amount, most] : frame_.layout.totals) {
    if (frame_.value(*amount).number > most) return tr("one case is past the total of {}", most);
  }
  return std::nullopt;
}

bool UserCaseMaker::grows_as_length(const InputField& field) const {
  return field.is_count || (is_for_law_ && field.parameter != nullptr && field.is_number());
}

std::pair<Word, Word> UserCaseMaker::choices_for(const InputField& field, const Allowed& allowed,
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
bool UserCaseMaker::each_within(Extent extent, std::size_t most, absl::FunctionRef<bool(Case)> visit) {
  Words choices;
  Words last_choices;
  const auto choose = [&](std::pair<Word, Word> range) {
    last_choices.push_back(range.second - range.first);
    if (choices.size() < last_choices.size()) choices.push_back(0);
    return range.first + choices[last_choices.size() - 1];
  };
  const auto fill = [&](std::size_t input, const FieldLimits& limits) {
    const InputField& field = frame_.layout.inputs[input];
    Rows rows(limits.rows);
    for (Word row = 0; row < limits.rows; ++row) {
      Numbers& items = rows[row].items;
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
  for (; most > 0; --most) {
    last_choices.clear();
    if (std::optional<Case> one = build(fill); one && !visit(std::move(*one))) return false;
    while (!choices.empty() && choices.back() == last_choices[choices.size() - 1]) choices.pop_back();
    if (choices.empty()) return true;
    ++choices.back();
  }
  return false;
}

std::optional<Case> UserCaseMaker::random(Extent extent, Dice& dice, Style style) {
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
  return build([&](std::size_t input, const FieldLimits& limits) {
    const InputField& field = frame_.layout.inputs[input];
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
    Rows rows(limits.rows);
    for (const Allowed& allowed : limits.columns) {
      // Columns with ranges of their own are drawn one by one. Otherwise each row is drawn whole.
      const bool has_columns = limits.columns.size() > 1;
      const Words column = items_in(has_columns ? limits.rows : 0, choices_for(field, allowed, extent));
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const Word length =
            has_columns ? 1 : std::min(size_in(lengths_within(limits, extent)), kMostItemsMade / limits.rows);
        for (const Word choice :
             has_columns ? Words{column[row]} : items_in(length, choices_for(field, allowed, extent)))
          rows[row].items.emplace_back(allowed.at(choice));
      }
    }
    if (has_edges(field.shape)) scatter_edges(rows, limits.columns[0], field.shape, dice);
    return rows;
  });
}

std::optional<Case> UserCaseMaker::nearest(Case draft) {
  draft.blocks.resize(frame_.layout.inputs.size());
  return build(
      [&](std::size_t input, const FieldLimits& /*limits*/) { return std::move(draft.blocks[input]); });
}

Extent UserCaseMaker::extent_of(const Case& one) const {
  Extent extent;
  for (const Rows* rows = one.blocks.data(); const InputField& field : frame_.layout.inputs) {
    if (field.has_lines()) extent.include({std::ssize(*rows)});
    for (const Row& row : *rows++) {
      if (!field.is_number() && field.domains.size() == 1) extent.include({std::ssize(row.items)});
      for (const Integer& item : field.is_text() ? NumberSpan() : row.items) {
        const Word size = number_in(std::min<Integer>(magnitude(item), INT64_MAX));
        extent.include(grows_as_length(field) ? Extent{size} : Extent{0, size});
      }
    }
  }
  return extent;
}

}  // namespace nimber
