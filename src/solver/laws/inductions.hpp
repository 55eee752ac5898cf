// The laws of a rule file that induction proves: of lists of any length, and for all values of parameters.
#pragma once

#include "games/game.hpp"
#include "laws/induction/proof.hpp"
#include "laws/law.hpp"

namespace nimber {

/// What some laws of a game speak of.
struct LawSetting {
  GamePointer game;
  induction::Scope scope;
  /// The fields of the position, if they have them, and then parameters or inputs.
  Vocabulary variables;
  bool has_position = true;
};

/// All positions of the game, for all values from 1 on of these parameters.
LawSetting setting_for(const GamePointer& game, bool misere, const std::vector<std::string>& parameters = {});

induction::Said said_of(Quantity subject);
/// With `tells_draws`, a law of winners gives 1, 0 or -1.
induction::LawText text_of(const Law& law, const LawSetting& setting, bool tells_draws);

class Inductions {
 public:
  /// Each law gets at most so many steps.
  Inductions(LawSetting own_setting, Steps steps, Budget& budget)
      : setting(std::move(own_setting)), steps_(steps), budget_(budget) {}

  /// False if no law of these rules could be proved.
  bool can_read_rules();
  /// Gives the law its evidence, if it can. Those of values and scores should come before that of winners.
  bool prove(Law& law);
  /// For a law that is only text. `where` may be empty.
  std::optional<Evidence> prove(const std::string& text, induction::Said said, const std::string& where = "",
                                const Formula& formula = {});

  const LawSetting setting;
  /// A clause on the last failure, and the proof that it left.
  std::string why_not;
  std::shared_ptr<induction::Proof> failed;

 private:
  bool attempt(absl::FunctionRef<void()> work);

  Steps steps_;
  Budget& budget_;
  /// For rules that could be read: a proof that has no law yet.
  std::shared_ptr<induction::Proof> begun_;
  std::optional<bool> can_read_;
  std::shared_ptr<induction::Proof> of_numbers_;
};

/// A law of all positions that play reaches, from one of a problem's starts that reads only counts of a list.
/// Empty if none is found.
std::optional<induction::LawText> helper_for(const Formula& law, const LawSetting& setting,
                                             induction::Proof& proof, Budget& budget);

/// Fills in the steps of a proof, in words.
void add_steps(Evidence& evidence, Quantity subject);

}  // namespace nimber
