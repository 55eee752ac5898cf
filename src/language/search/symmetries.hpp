// The positions that a program's `symmetry` lines call equal, and the one of them that a search keeps.
#pragma once

#include "language/search/move_lister.hpp"

namespace nimber {

class Symmetries final : public TwinFinder, private MoveSink {
 public:
  Symmetries(const ProgramPointer& program, Budget& budget)
      : budget_(budget),
        lister_(program, budget, Listing::images),
        words_(budget),
        ends_(budget),
        at_hand_(budget) {}

  /// The least that the symmetries lead to, in one step or more.
  WordRow twin_of(WordRow position) override;

  /// That twin, or the position itself.
  WordRow stand_in(WordRow position) {
    const WordRow twin = twin_of(position);
    return twin.data() == nullptr ? position : twin;
  }

  /// The first few positions that were given a twin, each with that twin.
  std::vector<std::array<Words, 2>> samples;

 private:
  /// Past this many images, a twin is only a lesser one.
  static constexpr std::size_t kMostImages = 64;

  bool move(WordRow image, Word gain) override;
  bool split(const WordStates& /*states*/) override { return true; }
  [[nodiscard]] WordStates images() const { return {words_.data(), 0, ends_.size(), ends_.data()}; }

  Budget& budget_;
  MoveLister lister_;
  // The position, and then its other images.
  Stack<Word> words_;
  Stack<Word> ends_;
  Stack<Word> at_hand_;
  bool has_come_back_ = false;
  std::size_t samples_taken_ = 0;
};

/// Null for a program that has none.
inline std::unique_ptr<Symmetries> make_symmetries(const ProgramPointer& program, Budget& budget) {
  return program->symmetries.empty() ? nullptr : std::make_unique<Symmetries>(program, budget);
}

/// Makes a sink see the stand-in of each state.
class SymmetricSink final : public MoveSink {
 public:
  SymmetricSink(Symmetries& symmetries, MoveSink& sink, Meter& meter)
      : symmetries_(symmetries), sink_(sink), parts_(meter) {}

  bool move(WordRow state, Word gain) override { return sink_.move(symmetries_.stand_in(state), gain); }
  bool split(const WordStates& states) override;

 private:
  Symmetries& symmetries_;
  MoveSink& sink_;
  ListBuilder parts_;
};

}  // namespace nimber
