// Two runs of leading digits are taken for one state if the same digits may follow them, as far as the census
// shows. This is Trakhtenbrot and Barzdin's method.
#include "laws/automata/tally.hpp"
#include "laws/proof/guess.hpp"

namespace nimber::automata {
namespace {

/// A column of digits, as one number.
using Letter = std::int32_t;
/// A set of equally long words. It lists each first letter, with the tree of what follows.
using Tree = std::int32_t;

class WordTrees {
 public:
  static constexpr Tree kNoWord = 0;
  static constexpr Tree kEmptyWord = 1;

  /// `letters` has one word after another, each of this length.
  WordTrees(std::span<const Letter> letters, std::size_t length, Budget& budget)
      : letters_(letters), length_(length), trees_(budget), budget_(budget) {
    trees_({});
    trees_(std::array{0});
    std::pmr::vector<std::size_t> starts(&budget);
    for (std::size_t start = 0; start < letters.size(); start += length) starts.push_back(start);
    whole = tree_of(starts, 0);
  }

  /// Takes a tree for each length of word. Gives, for each first letter, the trees of what follows it.
  [[nodiscard]] std::map<Letter, std::vector<Tree>> branches(std::span<const Tree> by_length) const {
    std::map<Letter, std::vector<Tree>> after;
    for (std::size_t length = 1; length < by_length.size(); ++length) {
      const ListNumbering::List list = trees_[by_length[length]];
      budget_.spend(16 * list.size());
      for (std::size_t i = 0; i < list.size(); i += 2)
        after.try_emplace(list[i], by_length.size() - 1, kNoWord).first->second[length - 1] = list[i + 1];
    }
    return after;
  }

  [[nodiscard]] Tree after_zeros(Tree tree) const {
    return tree == kNoWord || trees_[tree][0] != 0 ? kNoWord : trees_[tree][1];
  }

  Tree whole;

 private:
  Tree tree_of(std::span<std::size_t> starts, std::size_t place) {
    if (starts.empty() || place == length_) return starts.empty() ? kNoWord : kEmptyWord;
    budget_.spend(8 * starts.size());
    const auto letter_of = [&](std::size_t start) { return letters_[start + place]; };
    std::ranges::sort(starts, {}, letter_of);
    absl::InlinedVector<std::int32_t, 16> list;
    while (!starts.empty()) {
      const Letter letter = letter_of(starts[0]);
      const auto count =
          static_cast<std::size_t>(std::ranges::upper_bound(starts, letter, {}, letter_of) - starts.begin());
      list.insert(list.end(), {letter, tree_of(starts.first(count), place + 1)});
      starts = starts.subspan(count);
    }
    return trees_(list);
  }

  std::span<const Letter> letters_;
  std::size_t length_;
  ListNumbering trees_;
  Budget& budget_;
};

std::pmr::vector<Letter> words_of_members(WordSpan members, std::size_t width, std::size_t length,
                                          Arithmetic& arithmetic) {
  const Words places = words_in(arithmetic.numeration.places(length + 1));
  std::pmr::vector<Letter> letters(&arithmetic.budget);
  for (; !members.empty(); members = members.subspan(width)) {
    arithmetic.budget.spend(width);
    if (std::ranges::max(members.first(width)) >= places[length]) continue;
    arithmetic.budget.spend(width * length);
    letters.resize(letters.size() + length);
    for (Word rest : members.first(width)) {
      for (std::size_t place = length; place-- > 0; rest %= places[place]) {
        Letter& letter = letters[letters.size() - 1 - place];
        letter = letter * arithmetic.numeration.radix() + static_cast<Letter>(rest / places[place]);
      }
    }
  }
  return letters;
}

}  // namespace

std::optional<Automaton> learnt_set(WordSpan members, const Tracks& tracks, std::size_t length,
                                    Arithmetic& arithmetic) {
  constexpr std::size_t kMostStates = 4000;
  const int radix = arithmetic.numeration.radix();
  Budget& budget = arithmetic.budget;
  if (power(radix, tracks.size()) > INT32_MAX) return std::nullopt;
  const std::pmr::vector<Letter> letters = words_of_members(members, tracks.size(), length, arithmetic);
  const WordTrees trees(letters, length, budget);

  // For each state and each length, the words that may follow. Later states know fewer lengths.
  std::vector<std::vector<Tree>> states{std::vector(length + 1, trees.whole)};
  for (std::size_t i = length; i-- > 0;) states[0][i] = trees.after_zeros(states[0][i + 1]);
  BudgetMap<std::pair<Word, Word>, Word> edges(budget);
  edges.set({0, 0}, 0);
  for (std::size_t state = 0; state < states.size(); ++state) {
    for (auto& [letter, follows] : trees.branches(states[state])) {
      budget.spend(states.size());
      const auto same = std::ranges::find_if(states, [&, &own = follows](const std::vector<Tree>& known) {
        return known.size() >= own.size() && known[own.size() - 1] == own.back() &&
               std::equal(own.begin(), own.end(), known.begin());
      });
      edges.set({state, letter}, same - states.begin());
      if (same != states.end()) continue;
      if (follows.size() == 1 || states.size() == kMostStates) return std::nullopt;
      states.push_back(std::move(follows));
    }
  }
  // The memory has the state, and the letter so far. A letter without an edge empties it.
  const auto step = [&](Automaton::Memory& memory, std::size_t index, int digit) {
    if (memory.empty()) return;
    memory[1] = memory[1] * radix + digit;
    if (index + 1 < tracks.size()) return;
    const Word* const to = edges.find({memory[0], memory[1]});
    memory = to == nullptr ? Automaton::Memory() : Automaton::Memory{*to, 0};
  };
  return arithmetic.of_machine(tracks, {0, 0}, step, [&](const Automaton::Memory& memory) {
    return !memory.empty() && states[memory[0]][0] == WordTrees::kEmptyWord;
  });
}

bool fits(const Automaton& set, const Census& census, WordSpan members, Arithmetic& arithmetic) {
  // The largest members are the likeliest to be missed.
  constexpr std::size_t kMostTried = 500;
  const std::size_t width = set.tracks().size();
  const std::size_t count = members.size() / width;
  for (std::size_t i = 0; i < count; i += 1 + count / kMostTried) {
    const WordSpan member = members.subspan((count - 1 - i) * width, width);
    arithmetic.budget.spend(256);
    if (!arithmetic.contains(set, Numbers(member.begin(), member.end()))) return false;
  }
  DigitTally::Box box;
  for (std::size_t axis = 0; axis < width; ++axis)
    box[set.tracks()[axis]] = axis < census.extents.size() ? census.extents[axis] - 1 : INT32_MAX;
  return DigitTally(set, box, {{}}, 0, arithmetic.numeration, arithmetic.budget).totals()[0] == count;
}

}  // namespace nimber::automata
