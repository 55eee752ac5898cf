// A leaf is a term, or for winners a few tests that are joined by "and" or by "or". Each split is tried with
// a leaf on both sides. Of the splits with a leaf on only one side, those that explain most are followed.
#include <cmath>
#include <map>

#include "laws/features/synthesis.hpp"
#include "laws/formula_parts.hpp"

namespace nimber::synthesis {
namespace {

/// A unit of cost is a choice among about eight. Any cost above this must be paid for by the information in
/// the answers, or the tree could fit them by chance.
constexpr int kFreeCost = 4;

struct Literal {
  [[nodiscard]] Formula formula() const { return test->formula(is_negated); }

  const Test* test;
  bool is_negated;
};

struct Leaf {
  int cost = 0;
  /// Without a term or literals, the answer. With literals, whether one of them is enough.
  bool is_true = false;
  const Term* term = nullptr;
  std::vector<Literal> literals{};

  [[nodiscard]] Candidate written() const {
    if (term != nullptr) return {term->formula(), cost};
    if (literals.empty()) return {is_true ? 1 : 0, cost};
    std::vector<Formula> tests;
    for (const Literal& literal : literals) tests.push_back(literal.formula());
    return {joined(is_true ? "or" : "and", tests), cost};
  }
};

/// Seeks a few literals that together cover the wanted examples. The caller offers only literals that hold at
/// none of the other examples.
class Covering {
 public:
  Covering(const Subset& wanted, bool is_true)
      : wanted_(wanted), least_(wanted.count() / 8), is_true_(is_true) {}

  /// Cheaper literals must be offered first. Says whether this literal alone covers the wanted examples.
  bool offer(const Test& test, bool is_negated) {
    constexpr std::size_t kMostPieces = 48;
    const Subset part = wanted_ & (is_negated ? ~test.holds : test.holds);
    const bool is_whole = part == wanted_;
    if (!is_whole &&
        (part.empty() || pieces_.size() >= kMostPieces || part.count() < least_ ||
         std::ranges::any_of(pieces_, [&](const Piece& known) { return known.part.covers(part); })))
      return false;
    // What rules out a win is a condition for a loss.
    pieces_.push_back({part, {&test, is_negated == is_true_}});
    covered_ = covered_ | part;
    return is_whole;
  }

  void improve(std::optional<Leaf>& best, int& bound) const {
    if (covered_ != wanted_) return;
    Leaf leaf{-1, is_true_};
    extend(leaf, wanted_, best, bound);
  }

 private:
  struct Piece {
    Subset part;
    Literal literal;
  };

  void extend(Leaf& leaf, const Subset& left, std::optional<Leaf>& best, int& bound) const {
    constexpr std::size_t kMostLiterals = 3;
    if (left.empty()) {
      best = leaf;
      bound = leaf.cost;
      std::ranges::sort(best->literals, {}, &Literal::test);
      return;
    }
    // Some piece must cover the first example that is left.
    const std::size_t needed = left.first();
    for (std::size_t i = 0; i < pieces_.size() && leaf.literals.size() < kMostLiterals; ++i) {
      const int cost = pieces_[i].literal.test->cost + 1;
      if (leaf.cost + cost >= bound) return;
      if (!pieces_[i].part.has(needed)) continue;
      leaf.cost += cost;
      leaf.literals.push_back(pieces_[i].literal);
      extend(leaf, left & ~pieces_[i].part, best, bound);
      leaf.literals.pop_back();
      leaf.cost -= cost;
    }
  }

  Subset wanted_;
  int least_;
  bool is_true_;
  Subset covered_;
  std::vector<Piece> pieces_;
};

class TreeFinder {
 public:
  TreeFinder(const TermBank& bank, std::span<const Test> tests, Quantity subject, const Column& answers,
             const Effort& effort, Budget& budget)
      : tests_(tests),
        is_winner_(subject == Quantity::winner),
        answers_(answers),
        effort_(effort),
        budget_(budget),
        losses_(Subset::where([&](std::size_t i) { return answers[i] != 0; })) {
    for (const Test& test : tests) first_words_.push_back(test.holds.words[0]);
    if (!is_winner_) list_hits(bank);
  }

  std::optional<Candidate> find(const Subset& all, int bound) {
    bound = std::min(bound, kFreeCost + 1 + static_cast<int>(bits_in(all) / 4));
    std::optional<Candidate> best = is_winner_ ? agreement(all, bound) : std::nullopt;
    std::optional<Candidate> other = tree(all, effort_.deepest_tree, best ? best->cost + 1 : bound);
    return other ? other : best;
  }

 private:
  /// A split that has a leaf on only one side.
  struct HalfSplit {
    Literal to_leaf;
    Leaf leaf;
    Subset rest;
  };

  void list_hits(const TermBank& bank) {
    std::multimap<int, const Term*> by_cost;
    for (const Term& term : bank.terms()) by_cost.emplace(term.cost, &term);
    std::unordered_set<std::size_t> seen;
    for (const auto& [cost, term] : by_cost) {
      const Subset hits =
          Subset::where([&, &values = term->values](std::size_t i) { return values[i] == answers_[i]; });
      const bool is_often =
          term->form == Term::Form::number || 8 * hits.count() >= static_cast<int>(kExamplesSeen);
      if (is_often && seen.insert(fingerprint(hits.words)).second) hits_.emplace_back(hits, term);
    }
  }

  /// About how much information the answers at these examples hold. This only guides the search.
  [[nodiscard]] double bits_in(const Subset& some) const {
    const auto weight = [](int count) { return count == 0 ? 0 : count * std::log2(count); };
    const int others = (some & losses_).count();
    return weight(some.count()) - weight(others) - weight(some.count() - others) +
           (is_winner_ ? 0 : 2 * others);
  }

  /// A formula that compares the truth of two tests.
  [[nodiscard]] std::optional<Candidate> agreement(const Subset& all, int bound) const {
    constexpr std::size_t kMostTests = 4000;
    std::map<std::array<std::uint64_t, 4>, const Test*> known;
    std::optional<Candidate> best;
    for (const Test& test : tests_.first(std::min(tests_.size(), kMostTests))) {
      known.emplace((test.holds & all).words, &test);
      for (const bool differs : {false, true}) {
        const auto partner = known.find((((differs ? losses_ : ~losses_) ^ test.holds) & all).words);
        if (partner == known.end() || test.cost + partner->second->cost + 2 >= bound) continue;
        bound = test.cost + partner->second->cost + 2;
        best = {Formula::of(differs ? "{} != {}" : "{} == {}", partner->second->formula(false),
                            test.formula(false)),
                bound};
      }
    }
    return best;
  }

  /// Looks at no more than the `reach` cheapest tests or terms.
  std::optional<Leaf> leaf(const Subset& some, std::size_t reach, int bound) {
    if (is_winner_) return leaf_of_tests(some, reach, bound);
    std::size_t i = 0;
    while (i < std::min(reach, hits_.size()) && !hits_[i].first.covers(some)) ++i;
    budget_.spend(i / 16);
    if (i == std::min(reach, hits_.size()) || hits_[i].second->cost >= bound) return std::nullopt;
    return Leaf{.cost = hits_[i].second->cost, .term = hits_[i].second};
  }

  std::optional<Leaf> leaf_of_tests(const Subset& some, std::size_t reach, int bound) {
    const Subset lost = some & losses_;
    const Subset won = some & ~losses_;
    if (lost.empty() || won.empty()) return Leaf{.is_true = won.empty()};
    bound = std::min(bound, 2 * kFreeCost + static_cast<int>(bits_in(some) / 4));
    Covering any(lost, true);
    Covering all(won, false);
    const auto offer = [](Covering& covering, const Test& test, const Subset& avoided) {
      const Subset met = test.holds & avoided;
      return (met.empty() || met == avoided) && covering.offer(test, !met.empty());
    };
    reach = std::min<std::size_t>(reach,
                                  std::ranges::lower_bound(tests_, bound, {}, &Test::cost) - tests_.begin());
    budget_.spend(reach / 8);
    for (std::size_t i = 0; i < reach; ++i) {
      const std::uint64_t at_won = first_words_[i] & won.words[0];
      const std::uint64_t at_lost = first_words_[i] & lost.words[0];
      if ((at_won == 0 || at_won == won.words[0]) && offer(any, tests_[i], won)) break;
      if ((at_lost == 0 || at_lost == lost.words[0]) && offer(all, tests_[i], lost)) break;
    }
    std::optional<Leaf> best;
    any.improve(best, bound);
    all.improve(best, bound);
    return best;
  }

  std::optional<Candidate> tree(const Subset& some, int depth, int bound) {
    constexpr std::size_t kLeastReach = 200;
    constexpr std::size_t kMostHalfSplits = 3;
    constexpr int kLeastForSplit = 4;
    std::optional<Candidate> best;
    const auto take = [&](Candidate found) {
      bound = found.cost;
      best = std::move(found);
    };
    if (const std::optional<Leaf> whole = leaf(some, SIZE_MAX, bound)) take(whole->written());
    std::multimap<double, HalfSplit> half_splits;
    std::unordered_set<std::size_t> splits_seen;
    const std::size_t tests_per_split = effort_.tests_per_split >> 2 * (effort_.deepest_tree - depth);
    for (const Test& test : depth == 0 ? std::span<const Test>() : tests_) {
      // The more a split costs, the cheaper its leaves must be.
      const std::size_t reach = tests_per_split / (splits_seen.size() + 1);
      const int room = bound - test.cost - 2;
      if (reach < kLeastReach || room <= 0) break;
      const std::array sides{some & test.holds, some & ~test.holds};
      if (sides[0].empty() || sides[1].empty() ||
          !splits_seen.insert(fingerprint(std::min(sides[0].words, sides[1].words))).second)
        continue;
      const std::optional<Leaf> yes = leaf(sides[0], reach, room);
      const std::optional<Leaf> no = leaf(sides[1], reach, room - (yes ? yes->cost : 0));
      if (yes && no) {
        if (yes->cost + no->cost < room) take(choice({&test, false}, yes->written(), no->written()));
      } else if (yes || no) {
        const HalfSplit half{{&test, !yes}, yes ? *yes : *no, sides[yes ? 1 : 0]};
        half_splits.emplace(bits_in(half.rest) + 3 * (test.cost + half.leaf.cost), half);
        if (half_splits.size() > kMostHalfSplits) half_splits.erase(std::prev(half_splits.end()));
      }
    }
    for (const auto& [bits, half] : half_splits) {
      const int room = bound - half.to_leaf.test->cost - 2 - half.leaf.cost;
      if (room < kLeastForSplit) continue;
      if (const std::optional<Candidate> rest = tree(half.rest, depth - 1, room))
        take(choice(half.to_leaf, half.leaf.written(), *rest));
    }
    return best;
  }

  [[nodiscard]] Candidate choice(Literal literal, const Candidate& yes, const Candidate& no) const {
    const auto is_constant = [](const Candidate& side) { return side.formula.is(0) || side.formula.is(1); };
    if (no.formula.text().size() < yes.formula.text().size() && (is_constant(no) || !is_constant(yes)))
      return choice({literal.test, !literal.is_negated}, no, yes);
    return {chosen(is_winner_ ? Quantity::winner : Quantity::value, literal.formula(),
                   literal.test->formula(!literal.is_negated), yes.formula, no.formula),
            literal.test->cost + 2 + yes.cost + no.cost};
  }

  std::span<const Test> tests_;
  bool is_winner_;
  const Column& answers_;
  const Effort& effort_;
  Budget& budget_;
  /// Where the answer is not 0. For winners, those are the losses.
  Subset losses_;
  /// The first 64 bits of each test, which are enough to reject most tests.
  std::vector<std::uint64_t> first_words_;
  /// Where each term gives the answer, the cheapest first.
  std::vector<std::pair<Subset, const Term*>> hits_;
};

}  // namespace

std::optional<Candidate> find_tree(const TermBank& bank, std::span<const Test> tests, Quantity subject,
                                   const Column& answers, std::size_t count, int bound, const Effort& effort,
                                   Budget& budget) {
  return TreeFinder(bank, tests, subject, answers, effort, budget)
      .find(Subset::where([&](std::size_t i) { return i < count; }), bound);
}

}  // namespace nimber::synthesis
