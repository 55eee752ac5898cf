// A strip of cells is a heap: of Dawson's Kayles in Cram, and of Dawson's Chess in Node Kayles.
#pragma once

#include "games/boards/cell_rules.hpp"
#include "heaps/heap_sequence.hpp"

namespace nimber {

class Strips {
 public:
  Strips(const CellRules& rules, Budget& budget)
      : code(rules.game == CellGame::cram ? "0.07" : "0.137"),
        rules_(rules),
        heaps_(parse_code(code), budget) {}

  unsigned value(const Integer& length) { return static_cast<unsigned>(word(heaps_.value(length))); }

  /// The moves that leave the target value, ascending, each by the number of cells before it.
  Generator<Integer> moves_to(Integer length, unsigned target);
  Integer count_moves_to(const Integer& length, unsigned target);

  const std::string_view code;

 private:
  /// The `count` places of a strip's moves. In [start, end), the values that they leave have the period.
  struct Places {
    Integer count;
    Integer start;
    Integer end;
    Integer period;
  };

  Places places_in(const Integer& length);
  unsigned value_after(const Integer& length, const Integer& place);

  const CellRules& rules_;
  HeapSequence heaps_;
};

}  // namespace nimber
