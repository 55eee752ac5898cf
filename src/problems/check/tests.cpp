#include "problems/check/tests.hpp"

namespace nimber {

std::optional<std::size_t> right_lines(std::span<const Stretch> expected, std::span<const std::string> got) {
  std::size_t done = 0;
  for (const auto& [forms, is_in_any_order] : expected) {
    std::optional<std::size_t> longest;
    for (const std::string& form : forms) {
      // A line of the output may be blank, and those at its end have been dropped.
      std::vector<std::string> right = lines_of(form + '.');
      right.pop_back();
      std::vector<std::string> own(right.size());
      for (std::size_t i = 0; i < own.size() && done + i < got.size(); ++i) own[i] = got[done + i];
      if (is_in_any_order) std::ranges::sort(right), std::ranges::sort(own);
      if (own == right) longest = std::max(longest.value_or(0), right.size());
    }
    if (!longest) return std::nullopt;
    done += *longest;
  }
  return done;
}

Tests::Tests(Problem& problem, std::unique_ptr<CaseLaw> law)
    : referee(problem, std::move(law)), problem_(problem), layout_(problem.layout) {
  if (layout_.closing == nullptr) return;
  Case closing = closing_case();
  const std::string whole = text_of(closing, layout_);
  closing.blocks.resize(layout_.shared_inputs);
  closing_ = whole.substr(text_of(closing, layout_).size());
}

/// Tries cases whose numbers are all equal, or all but one. They are 0, -1, or near the file's constants.
Case Tests::closing_case() {
  std::vector<Word> numbers{0, -1};
  each_node({&layout_.closing, 1}, [&](const Node& node) {
    if (node.op == Op::constant && node.type == Type::number)
      numbers.insert(numbers.end(), {node.value, node.value - (node.value > INT64_MIN ? 1 : 0)});
  });
  Case head = layout_.shared_inputs == 0 ? Case() : referee.maker.nearest({}).value_or(Case());
  head.blocks.resize(std::min(head.blocks.size(), layout_.shared_inputs));
  const auto closing_with = [&](absl::FunctionRef<Word(std::size_t)> number_for) -> std::optional<Case> {
    Case one = head;
    for (std::size_t i = head.blocks.size(); i < layout_.closing_fields; ++i) {
      Rows& rows = one.blocks.emplace_back(single_number(number_for(i)));
      if (!layout_.inputs[i].is_number()) {
        FieldLimits limits = problem_.frame.limits(i);
        limits.rows = std::max<Word>(limits.fewest_rows, 0);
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

std::string Tests::text(const Input& input) const {
  const bool has_count = layout_.cases == ProblemProgram::Cases::counted && layout_.shared_inputs == 0;
  std::string all = has_count ? fmt::format("{}\n", input.size()) : "";
  for (const Case& one : input) all += text_of(one, layout_);
  return all + closing_;
}

std::optional<std::vector<Stretch>> Tests::answer(const Case& one, std::size_t number) {
  const Ruling* const ruling = referee.ruling(one);
  if (ruling == nullptr) return std::nullopt;
  std::vector<Stretch> stretches;
  std::size_t reply = 0;
  const auto as_before = [&](const Asked& /*asked*/) {
    // Without other questions, each query has one reply, and an overflow may ask for it again.
    return (*ruling)[layout_.queries.empty() ? reply : reply++];
  };
  problem_.frame.enter(one);
  for (std::size_t query = 0; query < queries_in(one, layout_); ++query) {
    if (query > 0) problem_.frame.enter_query(one, query);
    referee.printer.text(number + query, as_before, &stretches);
    if (layout_.queries.empty()) ++reply;
  }
  return stretches;
}

std::optional<std::pair<Position, bool>> Tests::position(const Case& one) {
  const Ruling* const ruling = referee.ruling(one);
  if (ruling == nullptr || ruling->is_conjectured() || ruling->size() == 0) return std::nullopt;
  // The shrinker has left as few questions as it could, so the last is the one that went wrong.
  problem_.frame.enter(one);
  problem_.frame.enter_query(one, queries_in(one, layout_) - 1);
  std::optional<Position> last;
  if (layout_.queries.empty()) last = problem_.position();
  const auto note = [&](const Asked& asked) {
    return last = problem_.case_game.position(asked), problem_.solve(asked);
  };
  if (!last) referee.printer.text(1, note);
  if (!last) return std::nullopt;
  return std::pair(std::move(*last), problem_.misere);
}

bool Tests::make_valid(Input& input) {
  Numbers totals;
  for (Case& one : input) {
    std::optional<Case> allowed = referee.allowed(one);
    if (!allowed || (layout_.shared_inputs == 0 && !problem_.frame.add_to_totals(totals))) return false;
    one = std::move(*allowed);
  }
  return std::ssize(input) >= (layout_.shared_inputs == 0 ? problem_.frame.case_counts().first : 1);
}

void Tests::make_losing(Case& one) {
  if (std::optional<Case> loss = referee.losing_like(one, dice_)) one = std::move(*loss);
}

void Tests::each_number(Case& one, absl::FunctionRef<void(Word&, Word)> visit) {
  for (std::size_t block = 0; block < one.blocks.size(); ++block) {
    const std::size_t input = input_of(block, layout_);
    problem_.frame.set(input, one.blocks[block]);
    // A count changes only together with what it counts.
    if (layout_.inputs[input].is_count) continue;
    const FieldLimits& limits = problem_.frame.limits(input);
    for (Words& row : one.blocks[block]) {
      for (std::size_t i = 0; i < row.size(); ++i)
        visit(row[i], limits.column(i).at(limits.column(i).simplest()));
    }
  }
}

// ---- Making lists shorter

/// The queries, each count, and whatever has an open length.
void Tests::each_list(Case& one, absl::FunctionRef<void(std::size_t, Cut)> visit) {
  if (layout_.shared_inputs > 0 && layout_.cases != ProblemProgram::Cases::given)
    visit(queries_in(one, layout_), [&](std::size_t from, std::size_t to) { cut_queries(one, from, to); });
  for (std::size_t block = 0; block < one.blocks.size(); ++block) {
    const InputField& field = layout_.inputs[input_of(block, layout_)];
    Rows& rows = one.blocks[block];
    if (field.is_count)
      visit(std::max<Word>(rows[0][0], 0),
            [&](std::size_t from, std::size_t to) { cut_count(one, block, from, to); });
    if (field.ends_at_zero())
      visit(rows.size(), [&](std::size_t from, std::size_t to) { erase_stretch(rows, from, to); });
    for (std::size_t i = 0; field.has_open_length() && i < rows.size(); ++i)
      visit(rows[i].size(), [&](std::size_t from, std::size_t to) { erase_stretch(rows[i], from, to); });
  }
}

std::vector<std::size_t> Tests::lengths(Case& one) {
  std::vector<std::size_t> all;
  each_list(one, [&](std::size_t length, Cut /*cut*/) { all.push_back(length); });
  return all;
}

void Tests::cut(Case& one, std::size_t which, std::size_t from, std::size_t to) {
  each_list(one, [&](std::size_t /*length*/, Cut own) {
    if (which-- == 0) own(from, to);
  });
}

bool Tests::reads(const Node* node, std::size_t input) const {
  return layout_.program->coordinates_read({&node, 1})[layout_.inputs[input].slot];
}

std::size_t Tests::end_of_scope(const Case& one, std::size_t block) const {
  return block < layout_.shared_inputs ? one.blocks.size()
                                       : block + layout_.inputs.size() - input_of(block, layout_);
}

void Tests::cut_queries(Case& one, std::size_t from, std::size_t to) const {
  const std::size_t width = inputs_in_query(layout_);
  erase_stretch(one.blocks, layout_.shared_inputs + from * width, layout_.shared_inputs + to * width);
}

/// All lists of that size lose the same stretch.
void Tests::cut_count(Case& one, std::size_t count_block, std::size_t from, std::size_t to) {
  const std::size_t count = input_of(count_block, layout_);
  problem_.frame.enter(one);
  one.blocks[count_block][0][0] -= static_cast<Word>(to - from);
  if (layout_.cases == ProblemProgram::Cases::given && reads(layout_.case_count, count))
    cut_queries(one, from, to);
  for (std::size_t block = count_block + 1; block < end_of_scope(one, count_block); ++block) {
    const std::size_t input = input_of(block, layout_);
    const InputField& field = layout_.inputs[input];
    Rows& rows = one.blocks[block];
    if (field.shape >= Shape::acyclic && reads(field.domains[0], count)) {
      const Word first = problem_.frame.limits(input).columns[0].first;
      cut_vertices(one, block, count_block, first + static_cast<Word>(from), first + static_cast<Word>(to));
      if (has_edges(field.shape)) continue;
    }
    if (field.has_lines() && reads(field.sizes[0], count)) erase_stretch(rows, from, to);
    if (field.is_number() || field.has_line_lengths() || !reads(field.sizes.back(), count)) continue;
    for (Words& row : rows) erase_stretch(row, from, to);
  }
}

/// Removes the vertices [from, to) with their edges, and renumbers the later vertices in every input.
void Tests::cut_vertices(Case& one, std::size_t edges, std::size_t count_block, Word from, Word to) {
  const std::size_t count = input_of(count_block, layout_);
  const InputField& graph = layout_.inputs[input_of(edges, layout_)];
  const auto is_cut = [&](Word vertex) { return vertex >= from && vertex < to; };
  if (has_edges(graph.shape)) {
    std::erase_if(one.blocks[edges], [&](const Words& edge) { return is_cut(edge[0]) || is_cut(edge[1]); });
    const std::optional<std::size_t> edge_count = layout_.find_input(graph.sizes[0]);
    if (edge_count && *edge_count != count) {
      const std::size_t shift = *edge_count < layout_.shared_inputs ? 0 : edges - input_of(edges, layout_);
      one.blocks[*edge_count + shift][0][0] = std::ssize(one.blocks[edges]);
    }
  } else {
    for (Words& targets : one.blocks[edges]) std::erase_if(targets, is_cut);
  }
  for (std::size_t block = count_block + 1; block < end_of_scope(one, count_block); ++block) {
    const InputField& field = layout_.inputs[input_of(block, layout_)];
    if (field.is_count || (block != edges && field.shape >= Shape::acyclic)) continue;
    for (std::size_t column = 0; column < field.domains.size(); ++column) {
      if (!reads(field.domains[column], count)) continue;
      for (Words& row : one.blocks[block]) {
        for (Word& vertex : field.domains.size() == 1 ? std::span(row) : std::span(row).subspan(column, 1))
          vertex -= vertex >= to ? to - from : 0;
      }
    }
  }
}

}  // namespace nimber
