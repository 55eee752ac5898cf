// Canonical forms of short games (Conway, On Numbers and Games, chapter 10). A game has one form without
// dominated or reversible options, and each is stored once, so equal games have equal handles.
//
// A number plus ups plus a nimber is *plain*. It is stored as those three numbers, so its size costs nothing.
// forms.cpp has the store and sums, order.cpp the comparison, and simplify.cpp the way to a canonical form.
#pragma once

#include <absl/container/inlined_vector.h>

#include <deque>

#include "core/hash_index.hpp"
#include "core/side.hpp"
#include "values/partizan/dyadic.hpp"

namespace nimber {

/// A handle, which is valid only in the store that gave it.
enum class Form : std::uint32_t { zero };

using FormList = absl::InlinedVector<Form, 6>;

struct Plain {
  friend bool operator==(const Plain&, const Plain&) = default;
  friend Plain operator+(const Plain& a, const Plain& b) {
    return {a.number + b.number, a.ups + b.ups, a.star ^ b.star};
  }
  friend Plain operator-(const Plain& a) { return {-a.number, -a.ups, a.star}; }
  [[nodiscard]] bool is_number() const { return ups == 0 && star == 0; }

  Dyadic number{};
  Integer ups{};
  Integer star{};
};

class Forms {
 public:
  /// Forms are walked by recursion, and no further than to their plain options.
  static constexpr std::size_t kMostLevels = 1000;
  static constexpr std::size_t kMostOptions = 1 << 16;

  explicit Forms(Budget& budget);
  Forms(const Forms&) = delete;
  Forms& operator=(const Forms&) = delete;

  Form of(const Plain& value);
  /// The game with these options. This and the functions below may throw LimitError.
  Form of(BySide<FormList> options);

  Form sum(Form a, Form b);
  Form negative(Form game);

  bool is_at_most(Form a, Form b);
  /// Whether that side likes `a` at least as well as `b`.
  bool is_as_good(Side side, Form a, Form b) {
    return side == Side::left ? is_at_most(b, a) : is_at_most(a, b);
  }
  /// Whether that side wins the sum of the two, moving first. The sum is not made.
  bool wins_first(Side side, Form a, Form b = Form::zero) {
    return !is_as_good(opponent_of(side), a, negative(b));
  }

  /// Null unless the game is plain.
  [[nodiscard]] const Plain* plain(Form game) const { return node(game).plain; }
  FormList options(Form game, Side side);
  /// The options, or for a large nimber a subset: each one left out compares with the rivals like one kept.
  FormList representative_options(Form game, Side side, std::span<const Form> rivals);

  /// Stars in ascending order from 0. Any *n compares with the games like the largest listed star up to n.
  std::vector<Integer> nimber_breakpoints(std::span<const Form> games);

  /// The number at which play stops, if that side starts.
  [[nodiscard]] const Dyadic& stop(Form game, Side side) const {
    return plain(node(game).stops[side])->number;
  }

  [[nodiscard]] Budget& budget() const { return budget_; }

 private:
  struct Node {
    const Plain* plain = nullptr;
    BySide<std::span<const Form>> options{};
    BySide<Form> stops{};
    /// Zero while it is not known.
    Form negative = Form::zero;
    std::uint16_t levels = 0;
    /// The game is, or leads to, a plain game with more than `kFew` ups or stars.
    bool has_large_plain = false;
    /// A cache for `Draft`: twice the draft's serial number, plus 1 if this form is as good for that side.
    BySide<std::uint64_t> compared{};
  };

  /// What an operation gave for two forms.
  class Memo {
   public:
    explicit Memo(Budget& budget) : index_(budget), entries_(&budget) {}
    [[nodiscard]] std::optional<std::uint32_t> find(Form a, Form b) const;
    void keep(Form a, Form b, std::uint32_t result);

   private:
    struct Entry {
      Form a, b;
      std::uint32_t result;
    };
    HashIndex index_;
    std::pmr::vector<Entry> entries_;
  };

  class Draft;

  static constexpr int kFew = 16;
  static constexpr int kHuge = 1000;

  Node& node(Form game) { return nodes_[static_cast<std::size_t>(game)]; }
  [[nodiscard]] const Node& node(Form game) const { return nodes_[static_cast<std::size_t>(game)]; }

  /// The options must be canonical already, and not those of a plain game.
  Form store(BySide<FormList> options);
  Form best_stop(std::span<const Form> options, Side side);
  BySide<FormList> mapped_options(Form game, absl::FunctionRef<Form(Form)> map);
  Form new_sum(Form a, Form b);
  /// Splits the game into one with few ups and stars plus a huge plain game, if it is such a sum.
  std::optional<std::pair<Form, Form>> huge_term_of(Form game);
  Form shifted(Form game, Form number);
  Form sum_by_options(Form a, Form b);
  FormList options_beside(Form small, Form game, Side side);
  bool has_option_as_good(Form game, Side side, Form rival);

  Budget& budget_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<Node> nodes_;
  std::pmr::deque<Plain> plains_;
  Reservation big_numbers_;
  HashIndex index_;
  Memo sums_;
  Memo order_;
  std::size_t depth_ = 0;
  std::uint64_t drafts_ = 0;
};

[[noreturn]] void throw_too_deep();

}  // namespace nimber
