// The positions that a program's `symmetry` lines call equal, and the one of them that a search keeps.
// The lines are trusted here. symmetry_test.hpp tests them.
#pragma once

#include "language/search/move_lister.hpp"

namespace nimber {

/// The twin of a position, or else that position itself.
inline WordRow stand_in(TwinFinder& twins, WordRow position) {
  const WordRow twin = twins.twin_of(position);
  return twin.data() == nullptr ? position : twin;
}

class Symmetries final : public TwinFinder, private MoveSink {
 public:
  Symmetries(const ProgramPointer& program, Budget& budget)
      : budget_(budget),
        lister_(program, budget, Listing::images),
        words_(budget),
        ends_(budget),
        scratch_(budget),
        has_splits_(program->has_splits()) {
    if (!program->requirements.empty()) requirements_.emplace(program, budget);
  }

  /// The least position that the symmetries lead to, in one step or more.
  WordRow twin_of(WordRow position) override;

 private:
  /// Past this many images, the twin is just the least one found so far.
  static constexpr std::size_t kMostImages = 64;

  struct Memo {
    Words position;
    Words twin;
    bool has_twin = false;
  };

  WordRow least_image(WordRow position);
  std::size_t list_images(WordRow position);
  bool exists(WordRow image);
  bool move(WordRow image, Word gain) override;
  bool split(const WordStates& /*states*/) override { return true; }
  [[nodiscard]] WordStates images() const { return {words_.data(), 0, ends_.size(), ends_.data()}; }

  Budget& budget_;
  MoveLister lister_;
  // The position, and then its other images.
  Stack<Word> words_;
  Stack<Word> ends_;
  Stack<Word> scratch_;
  bool has_come_back_ = false;
  /// For each image, the one that it was made from.
  std::array<std::size_t, kMostImages> sources_{};
  std::size_t source_ = 0;
  std::optional<Interpreter> requirements_;
  /// Mostly all images exist, so only those on the way to the twin are tested, until one fails.
  bool tests_each_image_ = false;
  /// Splits leave the same small parts again and again, so the last ones are remembered.
  bool has_splits_;
  std::pmr::vector<Memo> memos_{&budget_};
};

/// Makes a sink see the stand-in of each state.
class SymmetricSink final : public MoveSink {
 public:
  SymmetricSink(TwinFinder& twins, MoveSink& sink, Meter& meter)
      : twins_(twins), sink_(sink), parts_(meter) {}

  bool move(WordRow state, Word gain) override { return sink_.move(stand_in(twins_, state), gain); }
  bool split(const WordStates& states) override;

 private:
  TwinFinder& twins_;
  MoveSink& sink_;
  ListBuilder parts_;
};

}  // namespace nimber
