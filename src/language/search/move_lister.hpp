// Lists a program's moves: by the interpreter at first, and by machine code once that has paid off.
#pragma once

#include "language/native/module.hpp"
#include "language/native/translate.hpp"

namespace nimber {

class MoveLister {
 public:
  MoveLister(ProgramPointer program, Budget& budget, Listing listing = Listing::moves)
      : budget_(budget),
        interpreter_(std::move(program), budget, listing),
        module_([this] { return translate(interpreter_); }, budget) {}

  /// Says whether the position is a `win if`.
  bool list_moves(WordRow position, MoveSink& sink);

 private:
  Budget& budget_;
  Interpreter interpreter_;
  NativeModule module_;
};

/// Gives a search's own sink the form that an interpreter calls.
template <typename Sink>
class SinkOf final : public MoveSink {
 public:
  explicit SinkOf(Sink& sink) : sink_(sink) {}

  bool move(WordRow state, Word gain) override { return sink_.move(state, gain); }
  bool split(const WordStates& states) override { return sink_.split(states); }
  bool run(const MoveRun& moves) override { return sink_.run(moves); }

 private:
  Sink& sink_;
};

}  // namespace nimber
