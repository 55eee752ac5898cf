// Lists a program's moves: by the interpreter at first, and by machine code once that has paid off.
#pragma once

#include "language/native/module.hpp"
#include "language/native/translate.hpp"

namespace nimber {

class MoveLister {
 public:
  MoveLister(ProgramPointer program, Budget& budget, Listing listing = Listing::for_search)
      : budget_(budget),
        interpreter_(std::move(program), budget, listing),
        module_([this] { return translate(interpreter_); }, budget) {}

  /// Says whether the position is a `win if`.
  bool list_moves(WordRow position, MoveSink& sink, Side side = Side::left);

 private:
  Budget& budget_;
  Interpreter interpreter_;
  NativeModule module_;
};

}  // namespace nimber
