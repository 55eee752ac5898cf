// The one way in which nimber chooses between methods. Nobody can tell beforehand whether a search, a proof
// or a law will answer first, so all that apply take turns, and each turn is as long as all its turns before.
// That wastes at most a constant factor beside the best method. Turns are counted in steps and never in
// seconds, so the same method wins on every machine.
#pragma once

#include <absl/container/inlined_vector.h>

#include <functional>
#include <initializer_list>

#include "core/budget.hpp"

namespace nimber {

/// How a method shares the work with the others. tuning.hpp has one for each method.
struct Effort {
  /// It gets this many steps for each of the others', because its own are that much quicker.
  unsigned pace = 1;
  /// It waits until the others have had this many steps.
  Steps delay = 0;
  /// After this many steps of its own, it gets only one for each `slowdown` steps of the others.
  Steps head_start = 0;
  unsigned slowdown = 1;
  /// It gives up here. Without an end, a method that is left alone goes on until the clock stops it.
  Steps most = kNoEnd;
  /// Once there is an answer, it gives up here instead.
  Steps as_extra = 0;
  /// It returns by itself after each stage of its work, so a turn does not interrupt it.
  bool has_stages = false;
};

struct Method {
  Effort effort{};
  /// Goes on from where it stopped, and says whether it has finished. A turn may end at any step, so it must
  /// keep what it has found.
  std::function<bool()> advance;
  /// Asked before each turn, since what one method learns can make another useful or useless. Null for
  /// always.
  std::function<bool()> applies{};

  Steps spent = 0;
  bool is_over = false;
  /// The message of the limit that ended it, if one did.
  std::optional<std::string> limit{};
  /// Others were holding memory then, so it gets one more try if they all fail.
  bool was_crowded = false;
};

/// What the request still lacks.
enum class Wanted : std::uint8_t { answer, extras, nothing };

class Portfolio {
 public:
  /// If it is thorough, extras get as much effort as an answer does.
  explicit Portfolio(Budget& budget, bool is_thorough = false) : budget_(budget), is_thorough_(is_thorough) {}

  /// Where two are equally due, the one that was added first goes first. The reference stays valid.
  Method& add(Method method);

  /// Until nothing is wanted, no method can go on, or the time is up. A method that meets a limit drops out.
  void run(absl::FunctionRef<Wanted()> wanted);

  /// The last limit that a method met.
  [[nodiscard]] const std::optional<std::string>& limit() const { return limit_; }

 private:
  static constexpr std::size_t kMostMethods = 10;

  [[nodiscard]] Steps steps_left(const Method& method, Wanted wanted) const;
  void give_turn(Method& method, Steps steps);

  Budget& budget_;
  bool is_thorough_;
  absl::InlinedVector<Method, kMostMethods> methods_;
  std::optional<std::string> limit_;
};

/// For methods that all give the same answer: the number of the first that finishes. Throws LimitError if
/// none does.
std::size_t first_to_finish(std::initializer_list<std::pair<Effort, absl::FunctionRef<void()>>> methods,
                            Budget& budget);

/// Says whether the work was done within the steps and the memory. The time limit still ends the request.
bool is_in_reach(Steps steps, Budget& budget, absl::FunctionRef<void()> work);

/// For a part of an answer that nobody asked for, such as "the genus". The work gets these steps, or the
/// whole time limit if the request is thorough. Gives a note for the user unless the work is done.
std::optional<std::string> seek_extra(std::string_view name, Steps steps, bool is_thorough, Budget& budget,
                                      absl::FunctionRef<void()> work);

/// That note. Without a limit, it was the effort that ran out.
std::string note_on_missing(std::string_view name, const std::optional<std::string>& limit);

}  // namespace nimber
