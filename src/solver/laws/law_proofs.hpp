// The laws of a rule file that automata prove, in the simplest form that is known.
#pragma once

#include <map>

#include "methods/proofs/provers.hpp"
#include "solver/laws/pattern.hpp"

namespace nimber {

class LawProofs {
 public:
  LawProofs(GamePointer game, bool misere, Budget& budget)
      : game_(std::move(game)), misere_(misere), budget_(budget) {}

  // These go on from where their steps ran out.
  void prove_winners() { prove({Quantity::winner, misere_}); }
  void prove_values();
  [[nodiscard]] bool has_winners() const {
    return prover_ != nullptr && prover_->known({Quantity::winner, misere_}) != nullptr;
  }

  /// Whether fitting could still give a simpler law than those that are proved.
  [[nodiscard]] bool may_gain_from_fits() const;
  /// Tries to prove or refute the formulas of laws that fit.
  void test(const std::vector<Law>& fitted);

  /// One for each subject that is proved.
  [[nodiscard]] std::vector<Law> laws() const;
  /// Tests the laws, and marks those that are proved.
  void mark_proved(std::vector<Law>& fitted);
  /// That, and it also drops those that are refuted, and adds its own.
  void add_to(Patterns& patterns);

 private:
  /// What a test has shown of a formula.
  struct Finding {
    bool is_true = false;
    std::optional<automata::Refutation> refutation{};
    /// The law was known then, which makes a test far easier.
    bool had_proof = false;
  };

  automata::Prover* prover();
  [[nodiscard]] std::vector<automata::Topic> topics() const;
  [[nodiscard]] automata::Topic topic_of(const Law& law) const { return {law.subject, misere_}; }
  void prove(automata::Topic topic);
  [[nodiscard]] bool is_refuted(const Law& law) const;
  [[nodiscard]] Law simplest_law(const automata::Proof& proof) const;

  GamePointer game_;
  bool misere_;
  Budget& budget_;
  automata::Prover* prover_ = nullptr;
  std::string why_no_prover_;
  /// The topics for which a periodic formula has been sought, and those formulas.
  std::set<automata::Topic> described_;
  std::map<automata::Topic, Law> periodic_;
  /// The first formula of a fitted law that was proved.
  std::map<automata::Topic, Formula> formulas_;
  std::map<std::pair<automata::Topic, std::string>, Finding> findings_;
};

}  // namespace nimber
