// Says how the cases of a check come out, as far as a bounded search or a law can. The bounds count steps
// and not seconds, so a seed gives the same tests on any machine.
#pragma once

#include "check/check.hpp"
#include "judge/user/case_laws.hpp"
#include "judge/user/case_maker.hpp"

namespace nimber {

/// The numbers of a case, with the length of each row.
Words key_of(const Case& one);

/// The search has shown that a law is wrong. What that has said so far is in doubt too.
struct LawRefuted {};

class Referee {
 public:
  Referee(UserProblem& problem, bool conjectures);

  /// The case within the limits that is nearest to the wish, if its start exists.
  std::optional<Case> allowed(Case wish);
  /// Whether the start of the case that was made last exists, as far as that is quick to tell.
  bool has_start();

  /// Empty if it is out of reach. Throws LawRefuted.
  std::optional<CaseOutcome> outcome(const Case& one);

  /// A case like this one that the mover loses, if one turns up.
  std::optional<Case> losing_like(const Case& one, Dice& dice);

  /// Of the verdict on this case, or else on all so far.
  CheckBasis basis(const std::optional<Case>& one);

  UserCaseMaker maker;
  /// Rules may be written for small positions only. An error in them then leaves a case without an answer.
  bool bears_errors = false;
  std::string first_error;
  std::optional<Case> least_out_of_reach;

 private:
  std::optional<CaseOutcome> decide(const Case& one);
  bool has_new_proof();
  std::optional<Case> after_winning_move(const Case& one);
  std::optional<Case> with_one_change(const Case& one, Word value, Dice& dice);
  std::optional<Case> if_losing(Case wish);

  UserProblem& problem_;
  Budget& budget_;
  std::unique_ptr<CaseLaw> law_;
  std::string why_no_law_;
  bool has_conjectured_ = false;
  bool has_sought_proof_ = false;
  Extent exact_;
  std::size_t out_of_reach_ = 0;
  /// Of cases that the search gave up on. Larger ones get only a glance.
  std::vector<Extent> too_large_;
  /// By a case's numbers. A second search could end differently, since more is remembered.
  std::map<Words, std::optional<CaseOutcome>> known_;
  std::size_t known_words_ = 0;
};

}  // namespace nimber
