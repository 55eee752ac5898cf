#include "check/shrink.hpp"

#include <bit>

namespace nimber {
namespace {

class Shrinker {
 public:
  Shrinker(const Problem& problem, Input input, JudgeContext& context,
           absl::FunctionRef<bool(const Input&)> still_fails)
      : problem_(problem), best_(std::move(input)), context_(context), still_fails_(still_fails) {}

  void run() {
    for (std::size_t before = SIZE_MAX; before != accepted_;) {
      before = accepted_;
      remove_chunks([](Input& input) -> Input& { return input; });
      for (std::size_t i = 0; i < best_.size(); ++i) shorten_case(i);
      while (change_all(
          [](Integer& number, const Field& field) { number = std::max<Integer>(number / 2, field.least); })) {
      }
      for (std::size_t i = 0; i < numbers_of(best_).size(); ++i) lower_number(i);
      change_all(
          [](Integer& number, const Field& field) { number = std::max<Integer>(number - 1, field.least); });
    }
  }

 private:
  struct Slot {
    Integer* number;
    std::int64_t least;
  };

  std::vector<Slot> numbers_of(Input& input) const {
    std::vector<Slot> slots;
    for (Case& one : input) {
      each_number(problem_.layout, one,
                  [&](Integer& number, const Field& field) { slots.push_back({&number, field.least}); });
    }
    return slots;
  }

  bool accept(Input& candidate) {
    context_.budget.poll();
    const auto is_valid = [&](Case& one) { return make_valid(problem_, one); };
    if (candidate.empty() || !std::ranges::all_of(candidate, is_valid) ||
        weight(problem_.layout, candidate) >= weight(problem_.layout, best_) || !still_fails_(candidate)) {
      return false;
    }
    best_ = candidate;
    ++accepted_;
    return true;
  }

  /// Many faults show only on losing positions, which most changes turn into winning ones.
  bool attempt(Input candidate) {
    if (accept(candidate)) return true;
    if (candidate.size() != 1 || problem_.game.make_losing == nullptr || !make_valid(problem_, candidate[0]))
      return false;
    const Case before = candidate[0];
    problem_.game.make_losing(candidate[0], context_);
    return candidate[0] != before && accept(candidate);
  }

  /// Tries the list without each half, each quarter, and so on. A list that stays long is not picked through.
  template <typename ListOf>
  void remove_chunks(ListOf list_of) {
    constexpr std::size_t kMostChunks = 64;
    const auto size = [&] { return list_of(best_).size(); };
    for (std::size_t chunk = std::bit_ceil(size()); chunk > 0 && size() / chunk <= kMostChunks; chunk /= 2) {
      for (std::size_t end = size(); end > 0; end = std::min(end - std::min(end, chunk), size())) {
        Input candidate = best_;
        auto& list = list_of(candidate);
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, chunk)),
                   list.begin() + static_cast<std::ptrdiff_t>(end));
        attempt(std::move(candidate));
      }
    }
  }

  void shorten_case(std::size_t index) {
    for (std::size_t block = 0; block < problem_.layout.blocks.size(); ++block) {
      const auto rows = [&](Input& input) -> std::vector<Row>& { return input[index].blocks[block]; };
      remove_chunks(rows);
      for (std::size_t row = 0; row < rows(best_).size(); ++row) {
        remove_chunks([&](Input& input) -> Numbers& { return rows(input)[row].items; });
      }
    }
  }

  template <typename Change>
  bool change_all(Change change) {
    Input candidate = best_;
    for (Case& one : candidate) each_number(problem_.layout, one, change);
    return attempt(std::move(candidate));
  }

  /// The smallest few, then ever smaller steps down.
  void lower_number(std::size_t index) {
    const auto set_to = [&](const Integer& value) {
      Input candidate = best_;
      const std::vector<Slot> slots = numbers_of(candidate);
      if (index >= slots.size() || value >= *slots[index].number) return false;
      *slots[index].number = value;
      return attempt(std::move(candidate));
    };
    const std::int64_t least = numbers_of(best_)[index].least;
    Integer value = *numbers_of(best_)[index].number;
    for (std::int64_t small = least; small < least + 4; ++small) {
      if (set_to(small)) return;
    }
    for (Integer step = power(2, bit_length(value)); step > 0; step = step / 2) {
      if (value - step >= least && set_to(value - step)) value -= step;
    }
  }

  const Problem& problem_;
  Input best_;
  JudgeContext& context_;
  absl::FunctionRef<bool(const Input&)> still_fails_;
  std::size_t accepted_ = 0;
};

}  // namespace

void shrink(const Problem& problem, Input input, JudgeContext& context,
            absl::FunctionRef<bool(const Input&)> still_fails) {
  Shrinker(problem, std::move(input), context, still_fails).run();
}

}  // namespace nimber
