// The two ways to find laws that fit: in a table, and in a survey of positions that no table holds.
#pragma once

#include "solver/laws/pattern.hpp"

namespace nimber {

class Fitting {
 public:
  virtual ~Fitting() = default;

  /// Does one more stage, and says whether further ones could not help.
  virtual bool advance() = 0;
  /// The laws so far.
  [[nodiscard]] virtual const std::vector<Law>& laws() const = 0;
  /// With what it knows, however it was stopped.
  virtual Patterns finish() = 0;
};

/// For one or two coordinates. Null if even a small table is out of reach, as for a board.
std::unique_ptr<Fitting> fit_to_table(const Domain& domain, const LawRequest& request, Budget& budget);

/// A law of an earlier population is better. A short one has fewer rounds, and lists no losses.
std::unique_ptr<Fitting> fit_to_survey(std::vector<Population> populations, const LawRequest& request,
                                       bool is_short, Budget& budget);

/// For a heap game whose table has been computed in the search for a period.
Patterns fit_to_sequence(const GamePointer& game, const LawRequest& request, Budget& budget);

}  // namespace nimber
