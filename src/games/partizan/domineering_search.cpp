#include "games/partizan/domineering_search.hpp"

#include <absl/hash/hash.h>

#include "core/zero_pages.hpp"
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

/// More spare moves never hurt, so an entry keeps the fewest with which the mover is known to win, and the
/// most with which the mover is known to lose. When it cannot grow, the table replaces its cheapest entries.
template <typename Set>
class WinTable {
 public:
  struct Key {
    friend bool operator==(const Key&, const Key&) = default;

    Set cells;
    Form game{};
    Side side{};
  };

  explicit WinTable(Budget& budget) : budget_(budget) { resize(1 << 10); }

  void prefetch(const Key& key) const { __builtin_prefetch(&entries_[slot_of(key)]); }

  [[nodiscard]] std::optional<bool> find(const Key& key, int spare) {
    const Entry& entry = entry_for(key);
    if (entry.key != key || (spare < entry.wins_from && spare > entry.loses_to)) return std::nullopt;
    return spare >= entry.wins_from;
  }

  void keep(const Key& key, int spare, bool wins, std::uint64_t steps) {
    if (++added_ == entries_.size() / 2 && budget_.has_room(4 * entries_.size(), sizeof(Entry)))
      resize(2 * entries_.size());
    Entry& entry = entry_for(key);
    if (entry.key != key) entry = {key};
    (wins ? entry.wins_from : entry.loses_to) = static_cast<std::int8_t>(spare);
    entry.effort = std::max(entry.effort, static_cast<std::uint8_t>(std::bit_width(steps | 1)));
  }

 private:
  struct Entry {
    [[no_unique_address]] Key key;
    std::int8_t wins_from = INT8_MAX;
    std::int8_t loses_to = INT8_MIN;
    /// The logarithm of the steps that the entry took, or 0 in a free slot.
    std::uint8_t effort = 0;
  };

  [[nodiscard]] std::size_t slot_of(const Key& key) const {
    return absl::HashOf(key.cells.words,
                        2 * static_cast<std::uint64_t>(key.game) + static_cast<std::uint64_t>(key.side)) &
           (entries_.size() - 2);
  }

  /// The key's entry, or else the entry that the key would replace.
  Entry& entry_for(const Key& key) {
    Entry* const pair = &entries_[slot_of(key)];
    return pair[0].key == key || (pair[1].key != key && pair[0].effort <= pair[1].effort) ? pair[0] : pair[1];
  }

  void resize(std::size_t count) {
    const auto old_pages = std::exchange(pages_, std::make_unique<ZeroPages>(count * sizeof(Entry), budget_));
    for (const Entry& entry : std::exchange(entries_, {static_cast<Entry*>(pages_->data()), count})) {
      if (entry.effort > 0) entry_for(entry.key) = entry;
    }
  }

  Budget& budget_;
  std::unique_ptr<ZeroPages> pages_;
  std::span<Entry> entries_;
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
    return side == Side::left ? wins<Side::left>(board, beside_of(beside, 0))
                              : wins<Side::right>(board, beside_of(beside, 0));
  }

 private:
  template <Side kSide>
  [[nodiscard]] MoveCounter<Set, kSide> counter() const {
    return MoveCounter<Set, kSide>(grid_);
  }

  Beside beside_of(Form game, int spare) {
    constexpr int kDecisive = 4 * Set::kSize;
    Beside beside{game, spare, {}};
    for (const Side side : kSides) {
      Integer whole = in_favour_of(side, forms_.stop(game, opponent_of(side))).floor();
      if (!forms_.is_as_good(side, game, forms_.of(Plain{in_favour_of(side, whole)}))) --whole;
      beside.worth[side] = static_cast<int>(word(std::clamp<Integer>(whole, -kDecisive, kDecisive)));
    }
    return beside;
  }

  /// A position as the table keeps it: its least mirror image, with private cells counted as spare moves.
  struct Node {
    WinTable<Set>::Key key;
    int spare;
  };

  [[nodiscard]] Node node_of(Side side, Set cells, Form game, int spare) const {
    const Set left = counter<Side::left>().private_cells(cells);
    const Set right = counter<Side::right>().private_cells(cells);
    if (left | right)
      spare += counter<Side::left>().packed(left).count() - counter<Side::right>().packed(right).count();
    cells &= ~(left | right);
    return {{cells ? grid_.least_mirror_image(cells) : cells, game, side}, spare};
  }

  template <Side kSide>
  bool wins(Set cells, const Beside& beside) {
    return wins<kSide>(node_of(kSide, cells, beside.game, beside.spare), beside);
  }

  template <Side kSide>
  bool wins(const Node& node, Beside beside) {
    beside.spare = node.spare;
    if (!node.key.cells)
      return forms_.wins_first(kSide, beside.game, forms_.of(Plain{Integer(beside.spare)}));
    if (const std::optional<bool> known = table_.find(node.key, in_favour_of(kSide, node.spare)))
      return *known;
    const std::uint64_t start = budget_.steps();
    const bool result = has_winning_move<kSide>(node.key.cells, beside);
    table_.keep(node.key, in_favour_of(kSide, node.spare), result, budget_.steps() - start);
    return result;
  }

  template <Side kSide>
  bool has_winning_move(Set cells, const Beside& beside) {
    constexpr Side kOther = opponent_of(kSide);
    const int own_spare = in_favour_of(kSide, beside.spare);
    struct Choice {
      int priority;
      Node node;
    };
    absl::InlinedVector<Choice, 48> choices;
    const bool is_open = counter<kSide>().firsts(cells).each([&](unsigned first) {
      budget_.spend(8);
      const Set rest = cells ^ Set::only(first) ^ counter<kSide>().seconds(Set::only(first));
      const auto other = counter<kOther>().lead(rest, true);
      if (other.sure - own_spare + beside.worth[kOther] > 0) return true;
      const auto own = counter<kSide>().lead(rest, false);
      if (own.sure + own_spare + beside.worth[kSide] >= 0) return false;
      choices.push_back({own.likely - other.likely, node_of(kOther, rest, beside.game, beside.spare)});
      table_.prefetch(choices.back().node.key);
      return true;
    });
    const auto is_known_loss = [&](const Choice& choice) {
      return !table_.find(choice.node.key, in_favour_of(kOther, choice.node.spare)).value_or(true);
    };
    if (!is_open || std::ranges::any_of(choices, is_known_loss)) return true;
    for (auto next = choices.begin(); next != choices.end(); ++next) {
      std::iter_swap(next, std::ranges::max_element(next, choices.end(), {}, &Choice::priority));
      if (!wins<kOther>(next->node, beside)) return true;
    }
    if (beside.game != Form::zero) {
      for (const Form option : forms_.options(beside.game, kSide)) {
        if (!wins<kOther>(cells, beside_of(option, beside.spare))) return true;
      }
    }
    return own_spare > 0 &&
           !wins<kOther>(cells, Beside{beside.game, beside.spare - in_favour_of(kSide, 1), beside.worth});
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
