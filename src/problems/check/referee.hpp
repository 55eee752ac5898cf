// Says how the cases of a check come out, as far as a bounded search or a law can. The bounds count steps
// and not seconds, so a seed gives the same tests on any machine.
#pragma once

#include "problems/cases/case_maker.hpp"
#include "problems/check/check.hpp"
#include "problems/laws/case_laws.hpp"
#include "problems/printer.hpp"

namespace nimber {

/// The numbers of a case, with the length of each row.
Words key_of(const Case& one);

/// Thrown when the search contradicts the law. Earlier answers from that law are then in doubt too.
struct LawRefuted {
  std::string input;
};

/// The answers to all that a case's output asks, in order. If it asks only of the start, each query has one.
class Ruling {
 public:
  [[nodiscard]] std::size_t size() const { return places_.size(); }
  const CaseOutcome& operator[](std::size_t i) const { return distinct_[places_[i]]; }
  [[nodiscard]] bool is_loss() const { return size() > 0 && (*this)[0].winner == Winner::second; }
  [[nodiscard]] bool is_conjectured() const {
    return std::ranges::any_of(distinct_, &CaseOutcome::is_conjectured);
  }
  /// About how many words it takes.
  [[nodiscard]] std::size_t words() const { return size() / 2 + 10 * distinct_.size(); }
  void add(const CaseOutcome& reply);

 private:
  // An output may ask a million times, and then most answers are alike.
  std::vector<CaseOutcome> distinct_;
  std::vector<std::uint32_t> places_;
};

class Referee {
 public:
  Referee(Problem& problem, std::unique_ptr<CaseLaw> law);

  /// The case within the limits that is nearest to the draft, if its start exists.
  std::optional<Case> allowed(Case draft);
  /// Whether the start of the case that was made last exists, as far as that is quick to tell.
  bool has_start();

  /// Null if it is out of reach. It lasts until the next call. Throws LawRefuted.
  const Ruling* ruling(const Case& one);

  /// A case like this one that the mover loses, if one turns up.
  std::optional<Case> losing_like(const Case& one, Dice& dice);

  /// What the verdict on this case rests on, or without a case, all verdicts so far.
  CheckBasis basis(const std::optional<Case>& one);

  CaseMaker maker;
  Printer printer;
  /// Rules may be written for small positions only. An error in them then leaves a case without an answer.
  bool tolerates_errors = false;
  std::string first_error;
  std::optional<Case> least_out_of_reach;

 private:
  std::optional<Ruling> decide(const Case& one);
  /// Empty if the oracle is silent.
  std::optional<Ruling> ruling_by(const Case& one,
                                  absl::FunctionRef<std::optional<CaseOutcome>(const Asked&)> oracle);
  [[nodiscard]] bool differ(const Ruling& exact, const Ruling& predicted) const;
  bool try_proof_once();
  std::optional<Case> after_winning_move(const Case& one);
  std::optional<Case> with_one_change(const Case& one, Word value, Dice& dice);
  std::optional<Case> at_threshold(const Case& one, Dice& dice);
  std::optional<Case> if_losing(Case draft);

  Problem& problem_;
  Budget& budget_;
  std::unique_ptr<CaseLaw> law_;
  bool has_conjectured_ = false;
  bool has_sought_proof_ = false;
  Extent exact_;
  std::size_t out_of_reach_ = 0;
  /// The extents of cases that the search gave up on. Larger cases get only a few steps.
  std::vector<Extent> too_large_;
  /// By `key_of`. Outcomes are kept, since a second search remembers more and could end differently.
  std::map<Words, std::optional<Ruling>> known_;
  std::size_t known_words_ = 0;
};

}  // namespace nimber
