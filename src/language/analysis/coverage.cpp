// A rule changes its behaviour where two numbers pass each other: in a test, a `min`, a difference that goes
// below zero, a quotient that stops being zero. So coverage records which operand of each has been larger.
#include "language/analysis/coverage.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <random>
#include <set>

#include "language/run/interpreter.hpp"
#include "planner/tuning.hpp"

namespace nimber {
namespace {

bool depends_on_order(Op op) {
  return op == Op::chain || op == Op::range || op == Op::subtract || op == Op::divide || op == Op::modulo ||
         op == Op::bit_and || op == Op::min || op == Op::max || op == Op::gcd || is_comparison(op);
}

class Coverage {
 public:
  Coverage(const ProgramPointer& program, Budget& budget)
      : program_(*program), interpreter_(program, budget), budget_(budget) {}

  /// Runs the rules at the position. Gives the first operation whose operands come in a new order, or null.
  const Node* play(WordSpan position) {
    novel_ = nullptr;
    lets_done_.clear();
    interpreter_.enter(position);
    budget_.finishes_within(tuning::kCoverageSample, [&] {
      try {
        for (const auto& [condition, offset] : program_.requirements) {
          watch(*condition);
          if (interpreter_.number(*condition) == 0) return;
        }
        for (const EndRule& end : program_.end_rules) {
          watch(*end.condition);
          if (interpreter_.number(*end.condition) != 0) return;
        }
      } catch (const Fault&) {
        return;
      }
      for (const MoveRule& rule : program_.move_rules) {
        each_binding(rule.clauses, [&] {
          each_binding(rule.part_clauses, [&] {
            for (const Node* coordinate : rule.coordinates) watch(*coordinate);
          });
          if (rule.gain != nullptr) watch(*rule.gain);
        });
      }
    });
    return novel_;
  }

 private:
  /// The ends of a loop, and a few values between.
  Words sample_of(const Node& source) {
    constexpr std::int64_t kFewItems = 32;
    if (source.type != Type::range) {
      const WordSpan items = interpreter_.list(source);
      if (std::ssize(items) <= kFewItems) return {items.begin(), items.end()};
      budget_.spend(items.size() / 16);
      return {std::ranges::min(items), items.front(), items[1],
              items[items.size() / 2], items.back(),  std::ranges::max(items)};
    }
    const __int128_t first = interpreter_.number(source.left());
    const __int128_t last = interpreter_.number(source.right());
    Words values;
    for (const __int128_t value : {first, first + 1, first + 2, (first + last) / 2, last - 1, last}) {
      if (value >= first && value <= last && std::ranges::count(values, value) == 0)
        values.push_back(static_cast<std::int64_t>(value));
    }
    return values;
  }

  /// Like `sample_of`, for a loop of any type. An item that is a list carries its index as its number.
  std::vector<Datum> items_to_try(const Node& source) {
    constexpr std::size_t kFewRows = 32;
    std::vector<Datum> values;
    if (depth_of(source.type) <= 1) {
      for (const Word number : sample_of(source)) values.push_back({number});
      return values;
    }
    const WordStates rows = rows_of(interpreter_.list(source));
    for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / kFewRows)
      values.push_back({static_cast<Word>(i), rows[i]});
    return values;
  }

  // A fault only ends this branch. The search will report it if play gets there.
  void each_binding(std::span<const Clause> clauses, absl::FunctionRef<void()> body) try {
    if (clauses.empty()) return body();
    const auto [variable, source] = clauses[0];
    watch(*source);
    if (variable == nullptr) {
      if (interpreter_.number(*source) != 0) each_binding(clauses.subspan(1), body);
      return;
    }
    if (clauses[0].is_naming()) {
      interpreter_.set(*variable, interpreter_.value(*source));
      return each_binding(clauses.subspan(1), body);
    }
    const std::vector<Datum> values = items_to_try(*source);
    const bool is_list = source->type != Type::range;
    const Node& limit = is_list ? *source : source->right();
    const absl::Cleanup restore = [this, outer = context_] { context_ = outer; };
    for (const std::size_t outer = context_; const Datum& value : values) {
      // Each item of a fixed list, and the fixed end of a range, is a part of the rules on its own.
      const bool is_own_rule =
          !limit.uses_position && limit.loop_variables.empty() && (is_list || &value == &values.back());
      context_ = is_own_rule ? absl::HashOf(outer, value.number) : outer;
      interpreter_.set(*variable, value);
      each_binding(clauses.subspan(1), body);
    }
  } catch (const Fault&) {
    return;
  }

  void watch(const Node& node) {
    budget_.spend();
    if (!node.uses_position && node.loop_variables.empty()) return;
    if (node.op == Op::let && !lets_done_.insert(node.id).second) return;
    if (node.op == Op::call) return watch_call(node);
    if (is_fold(node.op)) interpreter_.set(*node.operands[2], interpreter_.value(node.left()));
    each_binding(node.clauses, [&] {
      if (node.op == Op::choice || node.op == Op::both || node.op == Op::either) return watch_choice(node);
      for (const Node* operand : node.operands) watch(*operand);
      if (node.op == Op::shift_right) record(node, 0, interpreter_.number(node), 0);
      if (node.op == Op::least_item || node.op == Op::greatest_item) {
        const WordRow items = interpreter_.list(node.left());
        const bool is_written_out = node.left().op == Op::list && node.left().clauses.empty();
        for (std::size_t i = 1; is_written_out && i < items.size(); ++i)
          record(node, i, items[i - 1], items[i]);
      }
      for (std::size_t i = 1; depends_on_order(node.op) && i < node.operands.size(); ++i)
        record_order(node, i);
    });
  }

  /// Only the outermost call of a recursion is followed.
  void watch_call(const Node& call) {
    for (const Node* operand : call.operands) watch(*operand);
    if (!open_functions_.insert(call.function).second) return;
    const absl::Cleanup leave = [&] { open_functions_.erase(call.function); };
    for (std::size_t i = 0; i < call.operands.size(); ++i)
      interpreter_.set(*call.function->operands[i], interpreter_.value(*call.operands[i]));
    watch(*call.function->body);
  }

  void watch_choice(const Node& node) {
    watch(node.left());
    const bool is_true = interpreter_.number(node.left()) != 0;
    if (node.op == Op::choice) return watch(*node.operands[is_true ? 1 : 2]);
    if (is_true == (node.op == Op::both)) watch(node.right());
  }

  /// Compares an operand with the one before it. A list or a range counts by its two ends.
  void record_order(const Node& node, std::size_t operand) {
    if (node.operands[operand - 1]->type != Type::number || depth_of(node.operands[operand]->type) > 1)
      return;
    const std::int64_t left = interpreter_.number(*node.operands[operand - 1]);
    const Node& right = *node.operands[operand];
    const Words others =
        right.type == Type::number ? std::vector{interpreter_.number(right)} : sample_of(right);
    if (others.empty()) return;
    record(node, 2 * operand, left, std::ranges::min(others));
    record(node, 2 * operand + 1, left, std::ranges::max(others));
    // n - c and n / c take effect from n == c on, so equality counts as larger.
    if (right.op == Op::constant && left >= std::ranges::max(others)) record(node, 2 * operand + 1, 1, 0);
  }

  void record(const Node& node, std::size_t pair, std::int64_t left, std::int64_t right) {
    if (left != right && orders_seen_.emplace(node.id, pair + context_, left < right).second &&
        novel_ == nullptr)
      novel_ = &node;
  }

  const Program& program_;
  Interpreter interpreter_;
  Budget& budget_;
  std::set<std::tuple<std::uint32_t, std::size_t, bool>> orders_seen_;
  std::set<std::uint32_t> lets_done_;
  std::set<const Function*> open_functions_;
  const Node* novel_ = nullptr;
  std::size_t context_ = 0;
};

/// Gives each coordinate a random value, of any magnitude up to its bound in `corner`.
void randomise(Words& position, WordSpan corner, std::mt19937_64& random) {
  for (std::size_t i = 0; i < corner.size(); ++i) {
    const auto bound = static_cast<std::uint64_t>(corner[i]);
    const std::uint64_t scale = bound >> random() % (std::bit_width(bound) + 1);
    const std::uint64_t ones = std::bit_floor(scale + 1) - 1;
    const std::uint64_t like_first = std::min<std::uint64_t>(position[0], bound);
    const std::array<std::uint64_t, 6> choices{
        bound, ones, std::min(ones + 1, bound), random() % (scale + 1), random() % (scale + 1), like_first};
    position[i] = static_cast<Word>(choices[random() % (choices.size() - (i == 0 ? 1 : 0))]);
  }
}

std::string rule_at(const Node* idle, const Program& program) {
  return idle == nullptr ? "" : tr("the rule at {}", program.source.place_of(idle->offset));
}

}  // namespace

std::string find_unused_rule(const ProgramPointer& program, Extent seen, Extent reach, Budget& budget) {
  // The length of a grid is that of both its sides.
  const Word longest = std::ranges::any_of(program->vocabulary.kinds, has_rows) ? 300 : 2000;
  Coverage coverage(program, budget);
  Dice dice(1);
  const auto up_to = [&](Word most) {
    return most >> (dice.one_in(2) ? 0 : dice.below(std::bit_width<std::uint64_t>(most) + 1));
  };
  const auto play_within = [&](Extent extent) {
    return coverage.play(random_state(program->vocabulary, {up_to(extent.length), up_to(extent.item)}, dice));
  };
  std::uint64_t last_step = budget.steps() + 3'000'000;
  for (int count = 0; count < 4000 && budget.steps() < last_step; ++count)
    play_within(count % 2 == 0 ? seen : Extent{std::min<Word>(seen.length, 5), seen.item});
  const Node* idle = nullptr;
  last_step = budget.steps() + 1'000'000;
  for (int count = 0; count < 200 && budget.steps() < last_step && idle == nullptr; ++count)
    idle = play_within({std::min(reach.length, count % 8 == 7 ? longest : 4), reach.item});
  return rule_at(idle, *program);
}

std::string find_unused_rule(const ProgramPointer& program, std::int64_t seen, NumberSpan reach,
                             Budget& budget) {
  Words corner;
  for (const Integer& number : reach) corner.push_back(number.to_int64().value_or(INT64_MAX));
  if (std::ranges::max(corner) <= seen) return "";
  // Any move may bring one coordinate up to the size of another.
  Words cube(corner.size(), std::ranges::max(corner));
  Coverage coverage(program, budget);
  // Plays the position `up_to`, and then random ones below it.
  const auto first_novel = [&](const Words& up_to, int count, Steps steps, bool stops) {
    const Node* novel = nullptr;
    const Steps last_step = budget.steps() + steps;
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the answer must not vary
    Words position = up_to;
    for (int i = 0; i < count && budget.steps() < last_step && (novel == nullptr || !stops); ++i) {
      if (i > 0) randomise(position, up_to, random);
      novel = coverage.play(position);
    }
    return novel;
  };
  first_novel(std::vector(corner.size(), std::min<std::int64_t>(seen, 8)), 1000, 500'000, false);
  first_novel(std::vector(corner.size(), seen), 4000, 2'000'000, false);
  const Node* idle = first_novel(corner, 1, 1, true);
  if (idle == nullptr) idle = first_novel(cube, 300, 1'000'000, true);
  return rule_at(idle, *program);
}

}  // namespace nimber
