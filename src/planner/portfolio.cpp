#include "planner/portfolio.hpp"

#include <absl/cleanup/cleanup.h>

#include "planner/tuning.hpp"

namespace nimber {
namespace {

Steps next_turn_of(const Method& method) {
  const Steps turn = std::max(method.spent, tuning::kFirstTurn);
  return method.spent < method.effort.head_start ? std::min(turn, method.effort.head_start - method.spent)
                                                 : turn;
}

/// How many steps the others may have had by the end of its next turn. The least is due first.
Steps due_at(const Method& method) {
  const Steps end = method.spent + (method.effort.has_stages ? tuning::kFirstTurn : next_turn_of(method));
  const Steps early = std::min(end, method.effort.head_start);
  return method.effort.delay + (early + (end - early) * method.effort.slowdown) / method.effort.pace;
}

}  // namespace

Method& Portfolio::add(Method method) {
  if (methods_.size() == kMostMethods) throw std::logic_error("too many methods");
  return methods_.emplace_back(std::move(method));
}

Steps Portfolio::steps_left(const Method& method, Wanted wanted) const {
  const Steps most = wanted == Wanted::answer || is_thorough_ ? method.effort.most : method.effort.as_extra;
  if (method.is_over || method.spent >= most || (method.applies && !method.applies())) return 0;
  return most == kNoEnd ? kNoEnd : most - method.spent;
}

void Portfolio::run(absl::FunctionRef<Wanted()> wanted) {
  for (Wanted now = wanted(); now != Wanted::nothing && !(limit_ && budget_.is_out_of_time());
       now = wanted()) {
    Method* next = nullptr;
    Steps due = kNoEnd;
    Steps second_due = kNoEnd;
    for (Method& method : methods_) {
      if (steps_left(method, now) == 0) continue;
      const Steps own = due_at(method);
      second_due = std::min(second_due, std::max(own, due));
      if (own < due) next = &method;
      due = std::min(due, own);
    }
    if (next == nullptr) {
      auto* crowded = std::ranges::find(methods_, true, &Method::was_crowded);
      if (crowded == methods_.end() || now != Wanted::answer) return;
      crowded->was_crowded = crowded->is_over = false;
      continue;
    }
    // To stop a method costs it some work, so its turn lasts until another is due.
    const Steps turn =
        second_due == kNoEnd || next->effort.has_stages
            ? kNoEnd
            : next_turn_of(*next) + (second_due - due) * next->effort.pace / next->effort.slowdown;
    give_turn(*next, std::min(turn, steps_left(*next, now)));
  }
}

void Portfolio::give_turn(Method& method, Steps steps) {
  const absl::Cleanup charge = [&, before = budget_.steps()] {
    method.spent += budget_.steps() - before + 1;
  };
  method.limit =
      limit_met_by([&] { budget_.finishes_within(steps, [&] { method.is_over = method.advance(); }); });
  if (!method.limit) return;
  method.is_over = true;
  limit_ = method.limit;
  method.was_crowded = std::ranges::any_of(methods_, [this](const Method& other) {
    return other.spent > 0 && steps_left(other, Wanted::answer) > 0;
  });
}

std::size_t first_to_finish(std::initializer_list<std::pair<Effort, absl::FunctionRef<void()>>> methods,
                            Budget& budget) {
  Portfolio portfolio(budget);
  const auto* first = methods.end();
  for (const auto& method : methods) {
    portfolio.add({method.first, [&method, &first] {
                     method.second();
                     first = &method;
                     return true;
                   }});
  }
  portfolio.run([&] { return first == methods.end() ? Wanted::answer : Wanted::nothing; });
  if (first == methods.end()) throw LimitError(portfolio.limit().value());
  return static_cast<std::size_t>(first - methods.begin());
}

bool is_in_reach(Steps steps, Budget& budget, absl::FunctionRef<void()> work) {
  bool is_done = false;
  if (limit_met_by([&] { is_done = budget.finishes_within(steps, work); })) budget.poll();
  return is_done;
}

std::optional<std::string> seek_extra(std::string_view name, Steps steps, bool is_thorough, Budget& budget,
                                      absl::FunctionRef<void()> work) {
  bool is_done = false;
  const std::optional<std::string> limit =
      limit_met_by([&] { is_done = budget.finishes_within(is_thorough ? kNoEnd : steps, work); });
  return is_done ? std::nullopt : std::optional(note_on_missing(name, limit));
}

std::string note_on_missing(std::string_view name, const std::optional<std::string>& limit) {
  return limit ? tr("{} was not found: {}", name, *limit)
               : tr("{} was not found with a small effort; {} spends the whole time limit on it", name,
                    control("--thorough"));
}

}  // namespace nimber
