// The search for a law: ever larger censuses, and a test of each guess that they suggest.
//
// A true law keeps the automata of its proof small, and a false one can make them blow up. So a guess gets
// about as many steps as the censuses have had. If those run out, it is tried again after the next census.
#include "language/search/program_search.hpp"
#include "laws/proof/guess.hpp"
#include "laws/proof/prover.hpp"
#include "planner/tuning.hpp"

namespace nimber::automata {
namespace {

/// Some numbers, such as whose turn it is, have few values after a move, though any may be typed. The census
/// needs only those values: the law of all other positions then follows from the rules.
Largest largest_after_moves(RuleAutomata& rules) {
  Automaton reached = rules.difference(rules.positions, rules.positions);
  for (const Automaton& moves : rules.moves)
    reached = rules.either(reached, moves.projected(rules.layout.tracks()).moved_to(rules.layout.tracks()));
  Largest largest = rules.largest_positions;
  const Largest after = rules.largest_of(reached);
  for (std::size_t axis = 0; axis < largest.size(); ++axis) {
    if (!largest[axis]) largest[axis] = after[axis];
  }
  return largest;
}

class Hunt {
 public:
  Hunt(Prover& prover, Topic topic)
      : prover_(prover),
        topic_(topic),
        budget_(prover.budget),
        numerations_(prover.numerations_for(Claim::truth(true))),
        rules_(prover.rules_in(numerations_[0])),
        largest_(largest_after_moves(*rules_)),
        sieve_(topic.is_value() ? nullptr : LossSieve::of(*rules_, topic.misere)),
        search_(make_program_searcher(prover.program, prover.notation, budget_)) {}

  std::optional<Proof> proof(Steps for_least) {
    if (for_least != kNoEnd && !sieve_ && census_side_ == 0) {
      Census least(topic_, 2, Largest(largest_.size()), budget_);
      if (!budget_.finishes_within(for_least, [&] { search(least); })) return std::nullopt;
    }
    for (;; side_ += static_cast<Word>(std::bit_floor<std::uint64_t>(side_) / 2)) {
      if (census_side_ != side_ && !take_census()) continue;
      for (; next_guess_ < guesses_.size(); ++next_guess_) {
        Guess& guess = guesses_[next_guess_];
        std::optional<Proof> found;
        if (guess.is_refuted) continue;
        if (!budget_.finishes_within(steps_for_guess_, [&] { found = try_to_prove(guess); }))
          steps_for_guess_ /= 4;
        if (found) return checked_by_search(std::move(*found));
      }
      if (is_last_)
        throw Unprovable(tr("no automaton that fits the numbers below {} obeys the rules", side_));
    }
  }

 private:
  struct Guess {
    Numeration numeration;
    Automaton set;
    bool is_refuted = false;
  };

  /// False if the census would be too small to suggest anything.
  bool take_census() {
    constexpr std::size_t kFewestCells = 32;
    const std::size_t enough_cells = sieve_ ? 1 << 24 : 1 << 19;
    const Steps start = budget_.steps();
    Census census(topic_, side_, largest_, budget_);
    is_last_ = census.cells.size() >= enough_cells || std::ranges::count(census.is_whole, false) == 0;
    if (census.cells.size() < kFewestCells && !is_last_) return false;
    sieve_ ? sieve_->fill(census) : search(census);
    // Early on, only the likeliest numeration is tried, and a guess may learn from the whole census.
    renew_guesses(census, census_steps_ < tuning::kFirstGuess);
    census_steps_ += budget_.steps() - start;

    std::ranges::stable_sort(guesses_, {}, [](const Guess& guess) { return guess.set.size(); });
    census_side_ = side_;
    next_guess_ = 0;
    steps_for_guess_ = is_last_ ? kNoEnd : 2 * std::max(census_steps_, tuning::kFirstGuess);
    return true;
  }

  void search(Census& census) { fill_by_search(census, *prover_.ruleset, *search_, prover_.layout, budget_); }

  void renew_guesses(const Census& census, bool is_early) {
    constexpr std::size_t kMostMembers = 1 << 20;
    const std::size_t count = census.member_count();
    std::pmr::vector<Word> members(&budget_);
    if (count <= kMostMembers)
      census.each_member(
          [&](WordSpan member) { members.insert(members.end(), member.begin(), member.end()); });
    const auto misses = [&](const Guess& guess) {
      Arithmetic arithmetic(guess.numeration, budget_);
      return count <= kMostMembers && !fits(guess.set, census, members, arithmetic);
    };
    const auto add = [&](Guess guess) {
      const auto is_same = [&](const Guess& old) {
        return old.numeration == guess.numeration && old.set.size() == guess.set.size() &&
               old.set.combined(guess.set, [](bool a, bool b) { return a != b; }).is_empty();
      };
      if (!misses(guess) && std::ranges::none_of(guesses_, is_same)) guesses_.push_back(std::move(guess));
    };
    // A turn may end in the middle of this filter, so it works on a copy.
    std::vector<Guess> fitting;
    std::ranges::remove_copy_if(guesses_, std::back_inserter(fitting), misses);
    guesses_ = std::move(fitting);
    if (const auto periods = rules_->numeration.is_plain() ? periods_of(census, budget_) : std::nullopt)
      add({rules_->numeration, periodic_set(census, *periods, *rules_)});
    for (std::size_t i = 0; count <= kMostMembers && i < (is_early ? 1 : numerations_.size()); ++i) {
      const std::size_t length = length_to_learn(i, count, is_early ? side_ : side_ * 3 / 4);
      if (length <= lengths_learnt_[i]) continue;
      Arithmetic arithmetic(numerations_[i], budget_);
      if (auto set = learnt_set(members, rules_->tracks_of(topic_), length, arithmetic))
        add({numerations_[i], std::move(*set)});
      lengths_learnt_[i] = length;
    }
  }

  /// How many digits to learn from, or 0 if the numeration is not worth it.
  [[nodiscard]] std::size_t length_to_learn(std::size_t index, std::size_t members, Word seen) const {
    constexpr std::size_t kUsualNumerations = 5;
    const Numeration numeration = numerations_[index];
    const auto is_base = [&](const Node& node) {
      return node.op == Op::constant && node.value == numeration.p;
    };
    const bool is_named = numeration.is_plain() && std::ranges::any_of(prover_.program->nodes, is_base);
    if (index >= kUsualNumerations && !is_named && std::cmp_greater(members, 8 * side_)) return 0;
    const Numbers places = numeration.places(40);
    const auto length = std::ranges::upper_bound(places, seen) - places.begin() - 1;
    return length < 2 ? 0 : length;
  }

  /// A flaw near the census is left to a larger census. For a flaw further out, the guess is replaced by what
  /// it implies, which is right one move further from the ends.
  std::optional<Proof> try_to_prove(Guess& guess) {
    constexpr int kMostRepairs = 12;
    constexpr Word kOutOfReach = 1 << 24;
    const std::shared_ptr<RuleAutomata> rules = prover_.rules_in(guess.numeration);
    Automaton law = Arithmetic::both(guess.set, rules->positions);
    // One step of the rules extends the law to positions that no move reaches. A second leaves one value.
    const bool is_partial = largest_ != rules_->largest_positions;
    for (int steps = topic_.is_value() ? 2 : 1; is_partial && steps > 0; --steps)
      law = rules->implied_by(law, topic_);
    std::optional<Numbers> first_flaw;
    for (int repairs = 0; repairs <= kMostRepairs; ++repairs) {
      const Automaton implied = rules->implied_by(law, topic_);
      const std::optional<Numbers> flaw = rules->member_of(rules->disagreement(law, implied));
      if (!flaw) return Proof{topic_, rules, law, prover_.ending()};
      if (!first_flaw) first_flaw = flaw;
      if (std::ranges::max(*first_flaw) < 16 * side_) break;
      law = implied;
    }
    guess.is_refuted = true;
    if (std::ranges::max(*first_flaw) < kOutOfReach) return std::nullopt;
    throw Unprovable(
        tr("the law of small positions breaks near {}", point_in_words(prover_.layout, *first_flaw)));
  }

  /// The sieve and the proof both rest on the translation of the rules, and the search does not.
  Proof checked_by_search(Proof proof) {
    constexpr Word kLargestSide = 64;
    const Largest& largest = rules_->largest_positions;
    bool agrees = true;
    budget_.finishes_within(tuning::kSearchAfterProof, [&] {
      for (Word side = 2;
           agrees && side <= kLargestSide && power(side, largest.size()) < tuning::kSearchAfterProof;
           side *= 2) {
        Census searched(topic_, side, largest, budget_);
        Census said(topic_, side, largest, budget_);
        search(searched);
        fill_from_law(said, proof.law, *proof.rules);
        agrees = searched.cells == said.cells;
      }
    });
    if (!agrees)
      throw Unprovable(tr("the search disagrees with the rules, as it does if a \"symmetry\" is false"));
    return proof;
  }

  Prover& prover_;
  Topic topic_;
  Budget& budget_;
  std::vector<Numeration> numerations_;
  /// In the likeliest numeration.
  std::shared_ptr<RuleAutomata> rules_;
  Largest largest_;
  std::unique_ptr<LossSieve> sieve_;
  std::shared_ptr<Searcher> search_;
  /// For each numeration's index, the most digits that were learnt from.
  std::map<std::size_t, std::size_t> lengths_learnt_;
  /// The guesses that fit the last census.
  std::vector<Guess> guesses_;

  // Where the next turn goes on.
  Word side_ = 4;
  Word census_side_ = 0;
  bool is_last_ = false;
  Steps census_steps_ = 0;
  std::size_t next_guess_ = 0;
  Steps steps_for_guess_ = 0;
};

}  // namespace

LawHunt hunt_for_law(Prover& prover, Topic topic) {
  return [hunt = std::make_shared<Hunt>(prover, topic)](Steps for_least) { return hunt->proof(for_least); };
}

}  // namespace nimber::automata
