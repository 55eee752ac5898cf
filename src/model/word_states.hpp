// States whose numbers fit machine words, and their moves, as the fast searches see them. Portable.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimber {

using Word = std::int64_t;

/// A std::span of words, for code that cannot afford to include that.
class WordRow {
 public:
  WordRow() = default;
  WordRow(const Word* words, std::size_t count) : words_(words), count_(count) {}
  template <typename Range>
    requires requires(const Range& range) { static_cast<const Word*>(range.data()); }
  WordRow(const Range& range) : WordRow(range.data(), range.size()) {}

  Word operator[](std::size_t i) const { return words_[i]; }
  [[nodiscard]] const Word* data() const { return words_; }
  [[nodiscard]] const Word* begin() const { return words_; }
  [[nodiscard]] const Word* end() const { return words_ + count_; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }

 private:
  const Word* words_ = nullptr;
  std::size_t count_ = 0;
};

/// States in a row. They have one length, unless there are `ends`.
struct WordStates {
  [[nodiscard]] std::size_t size() const { return count; }
  WordRow operator[](std::size_t i) const { return {words + start(i), start(i + 1) - start(i)}; }
  [[nodiscard]] std::size_t start(std::size_t i) const {
    return ends == nullptr || i == 0 ? i * length : static_cast<std::size_t>(ends[i - 1]);
  }

  const Word* words;
  std::size_t length;
  std::size_t count;
  const Word* ends = nullptr;
};

/// The items of a list of lists, as fields.hpp lays it out.
inline WordStates rows_of(WordRow lists) {
  const std::size_t count = lists.empty() ? 0 : static_cast<std::size_t>(lists[lists.size() - 1]);
  return {lists.data(), 0, count, count == 0 ? nullptr : lists.end() - 1 - count};
}

/// Two or more moves, each of which leaves the numbers of the one before plus `steps`.
struct MoveRun {
  static constexpr std::size_t kMostWords = 16;

  /// The result must fit, but the product need not.
  [[nodiscard]] Word word_after(std::uint64_t moves, std::size_t i) const {
    return static_cast<Word>(static_cast<std::uint64_t>(first.words[i]) +
                             static_cast<std::uint64_t>(steps[i]) * moves);
  }

  /// Visits what each move leaves until `visit` returns false, and says whether it never did.
  template <typename Visit>
  bool each_move(Visit visit) const {
    Word words[kMostWords];  // NOLINT(modernize-avoid-c-arrays)
    for (std::uint64_t move = 0; move < count; ++move) {
      for (std::size_t i = 0; i < first.length * first.count; ++i) words[i] = word_after(move, i);
      if (!visit(WordStates{words, first.length, first.count})) return false;
    }
    return true;
  }

  WordStates first;
  const Word* steps;
  std::uint64_t count;
  Word gain;
};

/// Is told the moves of a state, perhaps some of them twice, until it returns false.
class MoveSink {
 public:
  virtual bool move(WordRow state, Word gain) = 0;
  /// A move that leaves any number of states.
  virtual bool split(const WordStates& states) = 0;
  virtual bool run(const MoveRun& moves) {
    return moves.each_move([&](const WordStates& after) {
      return after.size() == 1 ? move(after[0], moves.gain) : split(after);
    });
  }
  /// The name of the move that comes next, if names were asked for and it has one.
  virtual void name(WordRow /*characters*/) {}

 protected:
  ~MoveSink() = default;
};

}  // namespace nimber
