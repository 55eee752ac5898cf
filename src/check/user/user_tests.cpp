#include "check/user/user_tests.hpp"

namespace nimber {
namespace {

bool has_open_length(const InputField& field) {
  return !field.is_number() && field.sizes.back()->type == Type::range;
}

}  // namespace

UserTests::UserTests(UserProblem& problem, bool conjectures)
    : problem_(problem), layout_(problem.layout), closing_(closing_case()), referee_(problem, conjectures) {}

/// Tries cases whose numbers are all equal, or all but one. They are 0, -1, or near the file's constants.
Case UserTests::closing_case() {
  if (layout_.closing == nullptr) return {};
  std::vector<Word> numbers{0, -1};
  for (const Node& node : layout_.program->nodes) {
    if (node.op == Op::constant && node.type == Type::number)
      numbers.insert(numbers.end(), {node.value, node.value - (node.value > INT64_MIN ? 1 : 0)});
  }
  const auto closing_with = [&](absl::FunctionRef<Word(std::size_t)> number_for) -> std::optional<Case> {
    Case one;
    for (std::size_t i = 0; i < layout_.closing_fields; ++i) {
      Rows& rows = one.blocks.emplace_back(single_number(number_for(i)));
      if (!layout_.inputs[i].is_number()) {
        FieldLimits limits = problem_.frame.limits(i);
        limits.rows = std::max<Word>(limits.rows, 0);
        limits.shortest = limits.longest = std::max<Word>(limits.shortest, 0);
        if (Integer(limits.rows) * limits.longest > 1000 || conform(rows = {}, limits, Shape::any))
          return std::nullopt;
      }
      problem_.frame.set(i, rows);
    }
    return problem_.frame.value(*layout_.closing).number != 0 ? std::optional(one) : std::nullopt;
  };
  for (const Word usual : numbers) {
    for (std::size_t odd_one = 0; odd_one < layout_.closing_fields; ++odd_one) {
      for (const Word other : odd_one == 0 ? std::span<const Word>(&usual, 1) : numbers) {
        if (auto one = closing_with([&](std::size_t i) { return i == odd_one ? other : usual; }))
          return std::move(*one);
      }
    }
  }
  layout_.program->source.fail(
      layout_.closing->offset,
      tr("no closing case was found that meets this; write its numbers, as in \"cases until 0 0\""));
}

void UserTests::write_case(const Case& one, Output& out) const {
  bool is_line_open = false;
  const auto end_line = [&] {
    is_line_open = false;
    out << '\n';
  };
  for (const InputField* field = layout_.inputs.data(); const Rows& rows : one.blocks) {
    if (field->has_lines() && is_line_open) end_line();
    for (const Row& row : rows) {
      const Words items = numbers_in(row.items);
      for (std::size_t i = 0; i < (field->is_text() ? 1 : items.size()); ++i) {
        if (std::exchange(is_line_open, true)) out << ' ';
        field->is_text() ? out << text_of(items) : out.number(items[i]);
      }
      if (field->has_lines()) end_line();
    }
    if (field->ends_line && !field->has_lines()) end_line();
    ++field;
  }
}

std::string UserTests::text(const Input& input) {
  return written_by([&](Output& out) {
    if (layout_.cases == ProblemProgram::Cases::counted) out.number(std::ssize(input)) << '\n';
    for (const Case& one : input) write_case(one, out);
    write_case(closing_, out);
  });
}

std::string UserTests::text_of_case(const Case& one) const {
  return written_by([&](Output& out) { write_case(one, out); });
}

std::optional<std::string> UserTests::answer(const Case& one, std::size_t number) {
  const std::optional<CaseOutcome> outcome = referee_.outcome(one);
  if (!outcome) return std::nullopt;
  problem_.frame.enter(one);
  return written_by([&](Output& out) { problem_.write_output(*outcome, number, out); });
}

std::optional<std::pair<Position, bool>> UserTests::position(const Case& one) {
  const std::optional<CaseOutcome> outcome = referee_.outcome(one);
  if (!outcome || outcome->is_conjectured) return std::nullopt;
  problem_.frame.enter(one);
  return std::pair(problem_.position(), problem_.misere);
}

bool UserTests::make_valid(Input& input) {
  Numbers totals;
  for (Case& one : input) {
    std::optional<Case> allowed = referee_.allowed(one);
    if (!allowed) return false;
    one = std::move(*allowed);
    if (!problem_.frame.add_to_totals(one, totals)) return false;
  }
  return std::ssize(input) >= layout_.fewest_cases;
}

void UserTests::make_losing(Case& one) {
  if (std::optional<Case> loss = referee_.losing_like(one, dice_)) one = std::move(*loss);
}

void UserTests::each_number(Case& one, absl::FunctionRef<void(Integer&, std::int64_t)> visit) {
  problem_.frame.enter(one);
  for (std::size_t input = 0; input < one.blocks.size(); ++input) {
    // A count changes only together with what it counts.
    if (layout_.inputs[input].is_count) continue;
    const FieldLimits& limits = problem_.frame.limits(input);
    for (Row& row : one.blocks[input]) {
      for (std::size_t i = 0; i < row.items.size(); ++i)
        visit(row.items[i], limits.column(i).at(limits.column(i).simplest()));
    }
  }
}

/// Each count, and each string whose length is open.
std::vector<std::size_t> UserTests::lengths(const Case& one) {
  std::vector<std::size_t> all;
  for (std::size_t input = 0; input < one.blocks.size(); ++input) {
    const InputField& field = layout_.inputs[input];
    for (const Row& row : one.blocks[input]) {
      if (field.is_count) all.push_back(saturated_size(std::max<Integer>(row.items[0], 0)));
      if (has_open_length(field)) all.push_back(row.items.size());
    }
  }
  return all;
}

void UserTests::cut(Case& one, std::size_t which, std::size_t from, std::size_t to) {
  for (std::size_t input = 0; input < one.blocks.size(); ++input) {
    const InputField& field = layout_.inputs[input];
    for (Row& row : one.blocks[input]) {
      if ((field.is_count || has_open_length(field)) && which-- == 0)
        return field.is_count ? cut_count(one, input, from, to) : erase_stretch(row.items, from, to);
    }
  }
}

bool UserTests::reads(const Node* node, std::size_t input) const {
  return layout_.program->coordinates_read({&node, 1})[layout_.inputs[input].slot];
}

/// All lists of that size lose the same stretch.
void UserTests::cut_count(Case& one, std::size_t count, std::size_t from, std::size_t to) {
  problem_.frame.enter(one);
  one.blocks[count][0].items[0] -= to - from;
  for (std::size_t input = count + 1; input < one.blocks.size(); ++input) {
    const InputField& field = layout_.inputs[input];
    Rows& rows = one.blocks[input];
    if (has_edges(field.shape) && reads(field.domains[0], count)) {
      const Word first = problem_.frame.limits(input).columns[0].first;
      cut_vertices(one, input, count, first + static_cast<Word>(from), first + static_cast<Word>(to));
      continue;
    }
    if (field.has_lines() && reads(field.sizes[0], count)) erase_stretch(rows, from, to);
    if (field.is_number() || !reads(field.sizes.back(), count)) continue;
    for (Row& row : rows) erase_stretch(row.items, from, to);
  }
}

/// Removes the vertices [from, to) with their edges, and renumbers the later vertices in every input.
void UserTests::cut_vertices(Case& one, std::size_t edges, std::size_t count, Word from, Word to) {
  const auto is_cut = [&](const Integer& vertex) { return vertex >= from && vertex < to; };
  std::erase_if(one.blocks[edges],
                [&](const Row& edge) { return is_cut(edge.items[0]) || is_cut(edge.items[1]); });
  const std::optional<std::size_t> edge_count = layout_.find_input(layout_.inputs[edges].sizes[0]);
  if (edge_count && *edge_count != count) one.blocks[*edge_count][0].items[0] = one.blocks[edges].size();
  for (std::size_t input = count + 1; input < one.blocks.size(); ++input) {
    const InputField& field = layout_.inputs[input];
    if (field.is_count || (input != edges && has_edges(field.shape))) continue;
    for (std::size_t column = 0; column < field.domains.size(); ++column) {
      if (!reads(field.domains[column], count)) continue;
      for (Row& row : one.blocks[input]) {
        for (Integer& vertex :
             field.domains.size() == 1 ? std::span(row.items) : std::span(row.items).subspan(column, 1))
          vertex -= vertex >= to ? to - from : 0;
      }
    }
  }
}

}  // namespace nimber
