// The game of the case that a frame is at, and its positions: by the file's own rules with the parameters
// that the inputs set, or by the built-in game of its `game` line.
#pragma once

#include "language/front/compiler.hpp"
#include "positions/position_reader.hpp"
#include "problems/cases/case_frame.hpp"

namespace nimber {

/// A position that the output asks about.
struct Asked {
  const Query& query;
  /// Empty for the start, whose fields the frame computes only if they are needed.
  std::span<const Datum> fields{};
};

class CaseGame {
 public:
  /// `file` is the game of the rule file, with its own parameters.
  CaseGame(GamePointer file, CaseFrame& frame);

  const GamePointer& game() { return serial_ == frame_.rules_serial() ? game_ : game_for_inputs(); }
  Datum field(const Asked& asked, std::size_t index) {
    return asked.fields.empty() ? frame_.value(*asked.query.nodes[index]) : asked.fields[index];
  }
  // These throw NoSuchPosition.
  StateList states(const Asked& asked);
  Position position(const Asked& asked) { return existing(states(asked), asked.query); }
  Position position(const Query& query, std::span<const Exact> fields);

  /// Gives back the memory of all searches.
  void forget();

 private:
  const GamePointer& game_for_inputs();
  GamePointer with_inputs_as_parameters();
  GamePointer built_in_game();
  StateList read_states(const Query& query, std::span<const Exact> fields);
  Position existing(StateList states, const Query& query);

  GamePointer file_;
  CaseFrame& frame_;
  const ProblemProgram& layout_;
  Budget& budget_;
  /// It opens no files.
  PositionReader built_ins_;
  std::map<ParameterValues, GamePointer> games_;
  GamePointer game_;
  std::uint64_t serial_ = 0;
};

/// Whether a state is one heap, whose value needs no search.
inline bool has_table_of_heaps(const Game& game) {
  return (game.sequence || game.period) && game.notation->axes() == 1 && !game.traits().is_partizan;
}

}  // namespace nimber
