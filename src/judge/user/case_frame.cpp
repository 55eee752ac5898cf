#include "judge/user/case_frame.hpp"

namespace nimber {

CaseFrame::CaseFrame(const ProblemProgram& problem, Budget& own_budget)
    : layout(problem),
      budget(own_budget),
      interpreter_(problem.program, budget),
      values_(problem.program->arity()),
      limits_(problem.inputs.size()) {
  while (lists_.size() < problem.inputs.size()) lists_.emplace_back(budget);
}

void CaseFrame::set(std::size_t input, const Rows& rows) {
  const InputField& field = layout.inputs[input];
  has_changed_ = true;
  if (field.is_number()) {
    values_[field.slot].number = number_in(rows[0].items[0]);
    return;
  }
  ListBuilder& list = lists_[input];
  list.clear();
  for (const Row& row : rows) {
    budget.spend(1 + row.items.size() / 4);
    std::ranges::transform(row.items, list.words.extend(row.items.size()), number_in);
    if (field.has_lines()) list.end_item();
  }
  values_[field.slot].list = list.finish();
}

void CaseFrame::set(Given given, Word number) {
  values_[static_cast<std::size_t>(given)].number = number;
  has_changed_ = true;
}

void CaseFrame::enter(const Case& one) {
  for (std::size_t i = 0; i < one.blocks.size(); ++i) set(i, one.blocks[i]);
}

Datum CaseFrame::value(const Node& node) {
  if (node.op == Op::constant) return {node.value, node.items};
  if (std::exchange(has_changed_, false)) interpreter_.enter_values(values_);
  return interpreter_.evaluate(node);
}

const FieldLimits& CaseFrame::limits(std::size_t input, bool is_open) {
  constexpr Word kLongList = 10;
  constexpr Word kLargeNumber = 100;
  const InputField& field = layout.inputs[input];
  FieldLimits& limits = limits_[input];
  if (field.has_lines()) limits.rows = value(*field.sizes[0]).number;
  if (!field.is_number()) {
    const Node& length = *field.sizes.back();
    // An empty string could not be told from a missing one.
    const bool may_vary = length.type == Type::range;
    limits.longest = value(may_vary ? length.right() : length).number;
    limits.shortest = may_vary ? std::max<Word>(value(length.left()).number, 1) : limits.longest;
  }
  limits.columns.resize(field.domains.size());
  for (std::size_t i = 0; i < field.domains.size(); ++i)
    evaluate(*field.domains[i],
             !is_open || has_edges(field.shape) ? std::nullopt
                                                : std::optional(field.is_count ? kLongList : kLargeNumber),
             limits.columns[i]);
  return limits;
}

void CaseFrame::evaluate(const Node& domain, std::optional<Word> open_from, Allowed& allowed) {
  if (domain.type == Type::range) {
    allowed.first = value(domain.left()).number;
    allowed.last = value(domain.right()).number;
    if (open_from && !domain.right().uses_position && allowed.last >= *open_from) allowed.last = INT64_MAX;
  } else if (domain.uses_position || allowed.items.empty()) {
    const WordRow items = value(domain).list;
    Words& kept = allowed.items = {items.begin(), items.end()};
    sort_unique(kept);
    allowed.first = 0;
    allowed.last = std::ssize(kept) - 1;
  }
}

bool CaseFrame::add_to_totals(const Case& one, Numbers& totals) {
  totals.resize(layout.totals.size());
  if (!totals.empty()) enter(one);
  bool is_within = true;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    totals[i] += value(*layout.totals[i].amount).number;
    is_within = is_within && totals[i] <= layout.totals[i].most;
  }
  return is_within;
}

std::string CaseFrame::at_limits_of(std::size_t input, std::string_view message) const {
  return layout.program->source.point_at(layout.inputs[input].offset, message);
}

}  // namespace nimber
