#include "problems/check/shrink.hpp"

#include <bit>

namespace nimber {
namespace {

class Shrinker {
 public:
  Shrinker(Tests& tests, Input input, Budget& budget, absl::FunctionRef<bool(const Input&)> still_fails)
      : tests_(tests), best_(std::move(input)), budget_(budget), still_fails_(still_fails) {}

  void run() {
    for (std::size_t before = SIZE_MAX; before != accepted_;) {
      before = accepted_;
      remove_chunks([&] { return best_.size(); },
                    [](Input& input, std::size_t from, std::size_t to) { erase_stretch(input, from, to); });
      for (std::size_t i = 0; i < best_.size(); ++i) shorten_case(i);
      while (change_all([](const Integer& distance) { return distance / 2; })) {
      }
      for (std::size_t i = 0; i < numbers_of(best_).size(); ++i) lower_number(i);
      change_all([](const Integer& distance) { return std::max<Integer>(distance - 1, 0); });
    }
  }

 private:
  /// A number, as its distance from the simplest that it could be.
  struct Slot {
    [[nodiscard]] Integer distance() const { return magnitude(Integer(*number) - simplest); }
    void set(const Integer& distance) const {
      *number = word_in(*number < simplest ? simplest - distance : simplest + distance);
    }

    Word* number;
    std::int64_t simplest;
  };

  std::vector<Slot> numbers_of(Input& input) const {
    std::vector<Slot> slots;
    for (Case& one : input)
      tests_.each_number(one, [&](Word& number, Word simplest) { slots.push_back({&number, simplest}); });
    return slots;
  }

  bool accept(Input& candidate) {
    budget_.poll();
    if (!tests_.make_valid(candidate) || weight(candidate) >= weight(best_) || !still_fails_(candidate))
      return false;
    best_ = candidate;
    ++accepted_;
    return true;
  }

  /// Many faults show only on losing positions, which most changes turn into winning ones.
  bool attempt(Input candidate) {
    if (accept(candidate)) return true;
    if (candidate.size() != 1 || !tests_.make_valid(candidate)) return false;
    const Case before = candidate[0];
    tests_.make_losing(candidate[0]);
    return candidate[0] != before && accept(candidate);
  }

  /// Tries a list without each half, each quarter, and so on. A list that stays long is not picked through.
  void remove_chunks(absl::FunctionRef<std::size_t()> size,
                     absl::FunctionRef<void(Input&, std::size_t, std::size_t)> cut) {
    constexpr std::size_t kMostChunks = 64;
    for (std::size_t chunk = std::bit_ceil(size()); chunk > 0 && size() / chunk <= kMostChunks; chunk /= 2) {
      for (std::size_t end = size(); end > 0; end = std::min(end - std::min(end, chunk), size())) {
        Input candidate = best_;
        cut(candidate, end - std::min(end, chunk), end);
        attempt(std::move(candidate));
      }
    }
  }

  void shorten_case(std::size_t index) {
    for (std::size_t which = 0; which < tests_.lengths(best_[index]).size(); ++which) {
      const auto size = [&] {
        const std::vector<std::size_t> lengths = tests_.lengths(best_[index]);
        return which < lengths.size() ? lengths[which] : 0;
      };
      remove_chunks(size, [&](Input& input, std::size_t from, std::size_t to) {
        tests_.cut(input[index], which, from, to);
      });
    }
  }

  bool change_all(absl::FunctionRef<Integer(const Integer& distance)> change) {
    Input candidate = best_;
    for (const Slot& slot : numbers_of(candidate)) slot.set(change(slot.distance()));
    return attempt(std::move(candidate));
  }

  /// Tries the four simplest values, and then steps towards them by falling powers of two.
  void lower_number(std::size_t index) {
    const auto set_to = [&](const Integer& distance) {
      Input candidate = best_;
      const std::vector<Slot> slots = numbers_of(candidate);
      if (index >= slots.size() || distance >= slots[index].distance()) return false;
      slots[index].set(distance);
      return attempt(std::move(candidate));
    };
    Integer distance = numbers_of(best_)[index].distance();
    for (std::int64_t small = 0; small < 4; ++small) {
      if (set_to(small)) return;
    }
    for (Integer step = power(2, bit_length(distance)); step > 0; step = step / 2) {
      if (step <= distance && set_to(distance - step)) distance -= step;
    }
  }

  Tests& tests_;
  Input best_;
  Budget& budget_;
  absl::FunctionRef<bool(const Input&)> still_fails_;
  std::size_t accepted_ = 0;
};

}  // namespace

void shrink(Tests& tests, Input input, Budget& budget, absl::FunctionRef<bool(const Input&)> still_fails) {
  Shrinker(tests, std::move(input), budget, still_fails).run();
}

}  // namespace nimber
