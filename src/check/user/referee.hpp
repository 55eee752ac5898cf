// Says how the cases of a check come out, as far as a bounded search or a law can. The bounds count steps
// and not seconds, so a seed gives the same tests on any machine.
#pragma once

#include "check/check.hpp"
#include "judge/user/case_laws.hpp"
#include "judge/user/case_maker.hpp"

namespace nimber {

/// The numbers of a case, with the length of each row.
Words key_of(const Case& one);

/// Thrown when the search contradicts the law. Earlier answers from that law are then in doubt too.
struct LawRefuted {};

class Referee {
 public:
  Referee(UserProblem& problem, bool conjectures);

  /// The case within the limits that is nearest to the draft, if its start exists.
  std::optional<Case> allowed(Case draft);
  /// Whether the start of the case that was made last exists, as far as that is quick to tell.
  bool has_start();

  /// Empty if it is out of reach. Throws LawRefuted.
  std::optional<CaseOutcome> outcome(const Case& one);

  /// A case like this one that the mover loses, if one turns up.
  std::optional<Case> losing_like(const Case& one, Dice& dice);

  /// What the verdict on this case rests on, or without a case, all verdicts so far.
  CheckBasis basis(const std::optional<Case>& one);

  UserCaseMaker maker;
  /// Rules may be written for small positions only. An error in them then leaves a case without an answer.
  bool tolerates_errors = false;
  std::string first_error;
  std::optional<Case> least_out_of_reach;

 private:
  std::optional<CaseOutcome> decide(const Case& one);
  bool try_proof_once();
  std::optional<Case> after_winning_move(const Case& one);
  std::optional<Case> with_one_change(const Case& one, Word value, Dice& dice);
  std::optional<Case> if_losing(Case draft);

  UserProblem& problem_;
  Budget& budget_;
  std::unique_ptr<CaseLaw> law_;
  std::string why_no_law_;
  bool has_conjectured_ = false;
  bool has_sought_proof_ = false;
  Extent exact_;
  std::size_t out_of_reach_ = 0;
  /// The extents of cases that the search gave up on. Larger cases get only a few steps.
  std::vector<Extent> too_large_;
  /// By `key_of`. Outcomes are kept, since a second search remembers more and could end differently.
  std::map<Words, std::optional<CaseOutcome>> known_;
  std::size_t known_words_ = 0;
};

}  // namespace nimber
