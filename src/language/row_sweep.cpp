#include "language/row_sweep.hpp"

#include <numeric>

#include "search/goal.hpp"

namespace nimber {

bool RowSweep::suits(const Program& program) {
  return program.move_rules().size() <= 64 &&
         std::ranges::all_of(program.move_rules(), [](const MoveRule& rule) {
           return !rule.is_split && !rule.run && std::ranges::none_of(rule.clauses, &Clause::variable);
         });
}

bool RowSweep::sweep(WordSpan position, std::int64_t first, std::int64_t last, WordSpan sides,
                     std::uint64_t* cells, std::size_t row) {
  for (std::size_t i = 0; i < position.size(); ++i) program_.coordinates()[i]->stored = position[i];
  for (; first <= last; first += kLength) {
    const std::size_t count = std::min(static_cast<std::size_t>(last - first + 1), kLength);
    try {
      list_moves(first, count, sides);
    } catch (const Fault&) {
      return false;
    }
    const std::span<const Options> statements = options_;
    for (std::size_t i = 0; i < count; ++i) {
      std::uint64_t& own = cells[row + static_cast<std::size_t>(first) + i];
      std::int64_t best = INT64_MIN;
      bool is_open = own != 0;
      for (const Options& options : statements) {
        const std::int64_t to = options.cells[i];
        if (to == kNoMove) continue;
        std::int64_t lead = 0;
        is_open = is_open || to == kOutside || cells[to] <= 1 ||
                  __builtin_sub_overflow(options.gains[i], score_in(cells[to]), &lead) || lead <= kInProgress;
        best = std::max(best, lead);
      }
      if (!is_open) own = cell_with(best == INT64_MIN ? 0 : best);
    }
  }
  return true;
}

void RowSweep::list_moves(std::int64_t first, std::size_t count, WordSpan sides) {
  Row all;
  std::iota(all.begin(), all.end(), first);
  std::span<std::int64_t> playing(all.data(), count);
  for (const EndRule& end : program_.end_rules()) playing = keep(*end.condition, false, playing);

  Options* options = options_.data();
  for (const MoveRule& rule : program_.move_rules()) {
    Row kept;
    std::span<std::int64_t> ends(kept.begin(), std::ranges::copy(playing, kept.begin()).out);
    for (const Clause& clause : rule.clauses) ends = keep(*clause.source, true, ends);

    // Each coordinate in turn drops the moves that make it negative, and adds itself to the others' cells.
    Row numbers;
    Row targets;
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
      evaluate(*rule.coordinates[axis], ends, numbers.data());
      const std::int64_t side = sides[axis];
      std::size_t moves = 0;
      for (std::size_t i = 0; i < ends.size(); ++i) {
        if (numbers[i] < 0) continue;
        const std::int64_t before = axis == 0 ? 0 : targets[i];
        targets[moves] = numbers[i] >= side || before == kOutside ? kOutside : before * side + numbers[i];
        ends[moves++] = ends[i];
      }
      ends = ends.first(moves);
    }
    rule.gain != nullptr ? evaluate(*rule.gain, ends, numbers.data()) : numbers.fill(0);
    if (ends.size() < count) options->cells.fill(kNoMove);
    for (std::size_t i = 0; i < ends.size(); ++i) {
      options->cells[ends[i] - first] = targets[i];
      options->gains[ends[i] - first] = numbers[i];
    }
    ++options;
  }
}

std::span<std::int64_t> RowSweep::keep(Node& condition, bool wanted, std::span<std::int64_t> ends) {
  Row holds;
  evaluate(condition, ends, holds.data());
  std::size_t count = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if ((holds[i] != 0) == wanted) ends[count++] = ends[i];
  }
  return ends.first(count);
}

void RowSweep::evaluate(Node& node, WordSpan ends, std::int64_t* results) {
  constexpr std::size_t kDeepest = 32;
  Node& last = *program_.coordinates().back();
  node.runtime.budget.spend(ends.size());
  if (&node == &last) {
    std::ranges::copy(ends, results);
  } else if (node.compute == nullptr) {
    std::fill_n(results, ends.size(), node.stored);
  } else if (node.compute_row != nullptr && node.height <= kDeepest &&
             !(node.left->is_list && node.left->uses_position)) {
    Row lefts;
    if (!node.left->is_list) evaluate(*node.left, ends, lefts.data());
    evaluate(*node.right, ends, results);
    if (!ends.empty()) node.compute_row(node, lefts.data(), {results, ends.size()});
  } else {
    for (const std::int64_t end : ends) {
      last.stored = end;
      ++node.runtime.position_number;
      *results++ = node.number();
    }
  }
}

}  // namespace nimber
