#include "games/partizan/domineering_search.hpp"

#include <absl/hash/hash.h>

#include "games/partizan/domineering_count.hpp"

namespace nimber {
namespace {

/// What is played beside the board: a game, and a number of spare moves for Left.
struct Beside {
  Form game;
  int spare;
  /// For each side, a whole number that is no better for it than the game.
  BySide<int> worth;
};

/// Forgets what was cheap to find, once it has all the memory that it may.
template <typename Set>
class WinTable {
 public:
  struct Key {
    friend bool operator==(const Key&, const Key&) = default;

    Set cells;
    Form game{};
    std::int16_t spare = 0;
    Side side{};
  };

  explicit WinTable(Budget& budget) : budget_(budget), entries_(1 << 10, &budget) {}

  [[nodiscard]] std::optional<bool> find(const Key& key) const {
    const Entry* const pair = &entries_[slot_of(key)];
    for (const Entry* entry = pair; entry != pair + 2; ++entry) {
      if (entry->effort > 0 && entry->key == key) return entry->effort % 2 == 1;
    }
    return std::nullopt;
  }

  void keep(const Key& key, bool wins, std::uint64_t steps) {
    if (++added_ == entries_.size() / 2 && budget_.has_room(4 * entries_.size(), sizeof(Entry))) grow();
    put({key, static_cast<std::uint8_t>(2 * std::bit_width(steps | 1) + (wins ? 1 : 0))});
  }

 private:
  struct Entry {
    [[no_unique_address]] Key key;
    /// Twice the logarithm of its steps, plus 1 for a win.
    std::uint8_t effort = 0;
  };

  [[nodiscard]] std::size_t slot_of(const Key& key) const {
    return absl::HashOf(key.cells.words, key.game, key.spare, key.side) & (entries_.size() - 2);
  }

  void put(const Entry& entry) {
    Entry* const pair = &entries_[slot_of(entry.key)];
    pair[pair[0].effort <= pair[1].effort ? 0 : 1] = entry;
  }

  void grow() {
    const std::pmr::vector<Entry> old =
        std::exchange(entries_, std::pmr::vector<Entry>(2 * entries_.size(), &budget_));
    for (const Entry& entry : old) {
      if (entry.effort > 0) put(entry);
    }
  }

  Budget& budget_;
  std::pmr::vector<Entry> entries_;
  std::size_t added_ = 0;
};

template <typename Set>
class BitboardSearch final : public DomineeringSearch {
 public:
  BitboardSearch(std::size_t columns, Forms& forms)
      : grid_(static_cast<unsigned>(std::max<std::size_t>(columns, 2))),
        forms_(forms),
        budget_(forms.budget()),
        table_(budget_) {}

  [[nodiscard]] bool holds(std::size_t columns, std::size_t rows) const override {
    return columns <= grid_.stride && rows * grid_.stride <= Set::kSize;
  }

  bool wins_first(Side side, std::span<const std::array<std::size_t, 2>> cells, Form beside) override {
    Set board;
    for (const auto [row, column] : cells)
      board |= Set::only(static_cast<unsigned>(row * grid_.stride + column));
    return side == Side::left ? wins<Side::left>(board, with(beside, 0))
                              : wins<Side::right>(board, with(beside, 0));
  }

 private:
  template <Side kSide>
  [[nodiscard]] MoveCounter<Set, kSide> counter() const {
    return MoveCounter<Set, kSide>(grid_);
  }

  Beside with(Form game, int spare) {
    constexpr int kDecisive = 4 * Set::kSize;
    Beside beside{game, spare, {}};
    for (const Side side : kSides) {
      Integer whole = in_favour_of(side, forms_.stop(game, opponent_of(side))).floor();
      if (!forms_.is_as_good(side, game, forms_.of(Plain{in_favour_of(side, whole)}))) --whole;
      beside.worth[side] = static_cast<int>(word(std::clamp<Integer>(whole, -kDecisive, kDecisive)));
    }
    return beside;
  }

  template <Side kSide>
  void take_private_cells(Set& cells, Beside& beside) const {
    const Set own = counter<kSide>().private_cells(cells);
    beside.spare += in_favour_of(kSide, counter<kSide>().packed(own).count());
    cells ^= own;
  }

  template <Side kSide>
  bool wins(Set cells, Beside beside) {
    take_private_cells<Side::left>(cells, beside);
    take_private_cells<Side::right>(cells, beside);
    if (!cells) return forms_.wins_first(kSide, beside.game, forms_.of(Plain{Integer(beside.spare)}));
    const typename WinTable<Set>::Key key{grid_.least_mirror_image(cells), beside.game,
                                          static_cast<std::int16_t>(beside.spare), kSide};
    if (const std::optional<bool> known = table_.find(key)) return *known;
    const std::uint64_t start = budget_.steps();
    const bool result = has_winning_move<kSide>(cells, beside);
    table_.keep(key, result, budget_.steps() - start);
    return result;
  }

  template <Side kSide>
  bool has_winning_move(Set cells, const Beside& beside) {
    constexpr Side kOther = opponent_of(kSide);
    const int own_spare = in_favour_of(kSide, beside.spare);
    struct Choice {
      int promise;
      Set rest;
    };
    std::array<Choice, Set::kSize> choices;
    auto end = choices.begin();
    const bool is_open = counter<kSide>().firsts(cells).each([&](unsigned first) {
      budget_.spend(8);
      const Set rest = cells ^ Set::only(first) ^ counter<kSide>().seconds(Set::only(first));
      const auto own = counter<kSide>().lead(rest, false);
      if (own.sure + own_spare + beside.worth[kSide] >= 0) return false;
      const auto other = counter<kOther>().lead(rest, true);
      if (other.sure - own_spare + beside.worth[kOther] <= 0) *end++ = {own.likely - other.likely, rest};
      return true;
    });
    if (!is_open) return true;
    for (auto next = choices.begin(); next != end; ++next) {
      std::iter_swap(next, std::ranges::max_element(next, end, {}, &Choice::promise));
      if (!wins<kOther>(next->rest, beside)) return true;
    }
    if (beside.game != Form::zero) {
      for (const Form option : forms_.options(beside.game, kSide)) {
        if (!wins<kOther>(cells, with(option, beside.spare))) return true;
      }
    }
    return own_spare > 0 &&
           !wins<kOther>(cells, {beside.game, beside.spare - in_favour_of(kSide, 1), beside.worth});
  }

  GridBits<Set> grid_;
  Forms& forms_;
  Budget& budget_;
  WinTable<Set> table_;
};

}  // namespace

std::unique_ptr<DomineeringSearch> make_domineering_search(std::size_t columns, std::size_t rows,
                                                           Forms& forms) {
  if (std::max<std::size_t>(columns, 2) * rows <= 64)
    return std::make_unique<BitboardSearch<Bits<1>>>(columns, forms);
  if (std::max<std::size_t>(columns, 2) * rows <= 128)
    return std::make_unique<BitboardSearch<Bits<2>>>(columns, forms);
  return nullptr;
}

}  // namespace nimber
