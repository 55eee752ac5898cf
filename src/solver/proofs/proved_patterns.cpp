#include "solver/proofs/proved_patterns.hpp"

#include "laws/expression.hpp"
#include "laws/formula.hpp"
#include "laws/proof/statement.hpp"
#include "solver/proofs/provers.hpp"

namespace nimber {
namespace {

using automata::Proof;
using automata::Prover;
using automata::Topic;

// Parts of the time that is left.
constexpr double kForWinners = 0.6;
constexpr double kForValues = 0.05;
constexpr double kForFormulas = 0.1;
/// Once who wins is proved, the rest is not worth a long wait.
constexpr double kForFitsAfterProof = 0.2;

/// A formula that is longer is no simpler than an automaton.
constexpr std::size_t kLongestFormula = 600;

/// Whether the expression is the law's own. It may be that of another law of the same table.
bool says_just_its_expression(const Law& law) {
  return law.period || (law.kind != "digits" && law.expression.find(law.formula) != std::string::npos);
}

class LawProofs {
 public:
  LawProofs(const GamePointer& game, Prover& prover, bool misere)
      : prover_(prover),
        budget_(prover.budget),
        patterns_{game, misere ? Quantity::winner : game->traits().quantity} {
    topics_.push_back({Quantity::winner, misere});
    if (patterns_.subject == Quantity::value) topics_.push_back({Quantity::value});
  }

  void prove() {
    for (const Topic topic : topics_) {
      const Proof* proof =
          prover_.prove(topic, share_for_proof(topic.is_value() ? kForValues : kForWinners, budget_));
      if (proof == nullptr) {
        patterns_.unproved = prover_.why_not(topic);
        return;
      }
      within(kForFormulas, [&] {
        if (std::optional<Law> law = automata::periodic_law_of(*proof, prover_))
          periodic_.emplace(topic, std::move(*law));
      });
    }
  }

  [[nodiscard]] bool has_proof() const { return prover_.known(topics_[0]) != nullptr; }
  /// Along one free number, a period is as simple as a law gets, and beside others nothing more is fitted.
  [[nodiscard]] bool wants_fits() const {
    constexpr std::size_t kShortFormula = 40;
    const automata::Largest& largest = prover_.known(topics_[0])->rules->largest_positions;
    const bool is_line = std::ranges::count(largest, std::optional<Integer>()) <= 1;
    if (is_line && largest.size() > 1 && periodic_.contains(topics_[0])) return false;
    return !std::ranges::all_of(topics_, [&](Topic topic) {
      return periodic_.contains(topic) && (is_line || periodic_.at(topic).formula.size() < kShortFormula);
    });
  }

  void take(Patterns fitted) {
    fitted.unproved = std::move(patterns_.unproved);
    patterns_ = std::move(fitted);
    std::erase_if(patterns_.laws, [&](Law& law) {
      bool is_false = false;
      within(kForFormulas, [&] { is_false = !settle(law); });
      return is_false;
    });
  }

  Patterns result(bool adds_automata) {
    const Budget::Overtime overtime(budget_, Budget::Overtime::kToWrite);
    std::vector<Law> more;
    for (const Topic topic : topics_) {
      if (const Proof* proof = adds_automata ? prover_.known(topic) : nullptr) add_laws_of(*proof, more);
    }
    for (Law& law : more) law.checked_to = patterns_.checked_to;
    add_in_order(std::move(more), patterns_);
    if (has_proof()) patterns_.losses.reset();
    if (std::ranges::all_of(topics_, [&](Topic topic) { return prover_.known(topic); }))
      patterns_.unproved.clear();
    if (has_proof() && patterns_.unproved.empty()) patterns_.idle_part.clear();
    return std::move(patterns_);
  }

 private:
  void within(double share, absl::FunctionRef<void()> work) {
    limit_met_by([&] {
      const Budget::Deadline deadline(budget_, std::max(share_for_proof(share, budget_), 0.05));
      work();
    });
  }

  /// False if the law is false.
  bool settle(Law& law) {
    const auto topic = std::ranges::find(topics_, law.subject, &Topic::subject);
    if (topic == topics_.end() || law.expression.empty() || !law.theorem.empty()) return true;
    const std::optional<automata::Refutation> wrong =
        prover_.test(compile_law(law.expression, prover_.layout.vocabulary, budget_), *topic);
    if (!wrong) {
      expressions_.try_emplace(*topic, law.expression);
      if (says_just_its_expression(law)) automata::mark_proved(law, *prover_.known(*topic));
      return true;
    }
    // An expression may be meant for 64 bits only, where its law is not.
    const std::optional<Integer> said =
        law.predict ? law.predict(prover_.layout.state_at(wrong->point)) : std::nullopt;
    if (!said || (topic->is_value() ? *said : *said == kMoverLoses ? 1 : 0) == wrong->truth) return true;
    if (patterns_.idle_part.empty())
      patterns_.idle_part = tr("it fails at {}", automata::point_in_words(prover_.layout, wrong->point));
    return false;
  }

  /// The automaton gets the shortest formula that is known. That of who wins is always given.
  void add_laws_of(const Proof& proof, std::vector<Law>& laws) {
    Law whole = automata::law_of(proof);
    if (expressions_.contains(proof.topic)) whole.expression = expressions_.at(proof.topic);
    bool is_stated = std::ranges::any_of(
        patterns_.laws, [&](const Law& law) { return law.proof && law.subject == whole.subject; });
    if (const auto own = periodic_.find(proof.topic); own != periodic_.end()) {
      Law& periodic = own->second;
      if (whole.expression.empty() || periodic.expression.size() < whole.expression.size())
        whole.expression = periodic.expression;
      if (periodic.period && !is_stated) {
        automata::mark_proved(periodic, proof);
        laws.push_back(periodic);
        is_stated = true;
      } else if (whole.expression == periodic.expression &&
                 (whole.expression.size() <= kLongestFormula ||
                  whole.formula.size() > whole.expression.size() || whole.formula.empty())) {
        whole.text = periodic.text;
        whole.formula = whole.expression;
      }
    }
    if (!whole.expression.empty() && whole.formula != whole.expression &&
        whole.expression.size() <= kLongestFormula) {
      whole.text = tr("{} has a formula.", proof.topic.is_value() ? tr("The value") : tr("Who wins"));
      whole.formula = whole.expression;
    }
    if (!is_stated || !proof.topic.is_value()) laws.push_back(std::move(whole));
  }

  Prover& prover_;
  Budget& budget_;
  Patterns patterns_;
  std::vector<Topic> topics_;
  // What is proved, as formulas.
  std::map<Topic, Law> periodic_;
  std::map<Topic, std::string> expressions_;
};

}  // namespace

Patterns prove_or_fit(const GamePointer& game, bool misere, bool is_quick, absl::FunctionRef<Patterns()> fit,
                      Budget& budget) {
  const auto [prover, why_not] = game->program ? provable(*game, budget) : Provable();
  if (prover == nullptr) {
    Patterns patterns = fit();
    patterns.unproved = why_not;
    return patterns;
  }
  LawProofs proofs(game, *prover, misere);
  if (!is_quick) proofs.prove();
  if (is_quick || !proofs.has_proof()) {
    proofs.take([&] {
      const Budget::Deadline leave_time_to_prove(budget, 0.95 * budget.seconds_left());
      return fit();
    }());
  } else if (proofs.wants_fits()) {
    std::optional<Patterns> fitted;
    limit_met_by([&] {
      const Budget::Deadline deadline(budget, share_for_proof(kForFitsAfterProof, budget));
      fitted = fit();
    });
    if (fitted) proofs.take(std::move(*fitted));
  }
  return proofs.result(!is_quick);
}

}  // namespace nimber
