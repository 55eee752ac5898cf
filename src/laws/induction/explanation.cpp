// The steps of a proof as a textbook has them: what the law says after a move, why no move keeps a loss, and
// which move restores one.
#include <absl/strings/str_split.h>

#include "core/text.hpp"
#include "laws/induction/uses.hpp"
#include "laws/logic/wording.hpp"
#include "planner/tuning.hpp"

namespace nimber::induction {
namespace {

using Lines = std::vector<std::string>;

std::string indented(std::string_view formula) {
  constexpr std::size_t kLongest = 400;
  return "    " + (formula.size() > kLongest ? tr("(a formula of {} characters)", formula.size())
                                             : std::string(formula));
}

/// An argument may try more moves than it needs.
Obligation with_fewest_moves(Obligation obligation, logic::Store& store) {
  const auto denials = std::span(obligation.argument.assumed).last(obligation.moves.size());
  logic::Axioms known(obligation.argument.assumed.begin(),
                      obligation.argument.assumed.end() - std::ssize(denials));
  for (logic::Step& step : obligation.argument.steps) {
    std::erase_if(step.used, [&](const logic::Instance& own) {
      return own.axiom != store.xor_lowers && std::ranges::count(denials, own.axiom) == 0;
    });
    for (std::size_t i = step.used.size(); i-- > 0;) {
      logic::Step shorter = step;
      shorter.used.erase(shorter.used.begin() + static_cast<std::ptrdiff_t>(i));
      if (step.used.size() > 1 && prove(store, shorter, known, {3}, tuning::kQuickRefutation))
        step.used.erase(step.used.begin() + static_cast<std::ptrdiff_t>(i));
    }
    known.push_back(step.claim);
  }
  return obligation;
}

/// "A or B or C" as what holds wherever the plain comparisons fail.
std::string lemma_in_words(const logic::Step& lemma) {
  const Fact body = lemma.claim->body;
  if (!body.is_negated || body.vertex->kind != logic::Kind::all) return text_of(body);
  Facts claims;
  Facts range;
  for (const Fact& part : body.vertex->facts) {
    bool has_rounds = false;
    logic::each_vertex({}, {part}, [&](const logic::Vertex& call) {
      has_rounds = has_rounds || (call.symbol != nullptr && call.symbol->has_rounds());
    });
    has_rounds ? claims.push_back(!part) : range.push_back(part);
  }
  return range.empty() ? text_of(body)
                       : tr("{}, wherever {}", text_of(any_of(claims)), text_of(all_of(range)));
}

class Teller {
 public:
  explicit Teller(Proof& proof) : proof_(proof), said_(proof.law->said) {}

  Lines lines() && {
    tell_positions();
    if (!proof_.measures.empty())
      step(tr("Play ends, since each move lowers {}. So the law may be assumed after any move.",
              fmt::join(proof_.measures, translated(", or keeps that and lowers "))));
    if (!proof_.game->ends.empty() || proof_.scope.misere)
      step(tr("Where the game is over, the law gives what the rules give."));
    step(said_ == Said::value  ? tr("No move keeps the value.")
         : said_ == Said::loss ? tr("No move leads from a loss to a loss.")
                               : tr("No move is better than the law says."));
    for (const Obligation& obligation : proof_.obligations) {
      if (obligation.kind == Obligation::Kind::no_better_move) tell_no_better_move(obligation);
    }
    step(said_ == Said::value  ? tr("For each smaller value g, some move leaves g.")
         : said_ == Said::loss ? tr("From any other position, some move leads to a loss.")
                               : tr("Some move is as good as the law says."));
    for (const Obligation& obligation : proof_.obligations) {
      if (obligation.kind == Obligation::Kind::has_best_move)
        tell_best_move(with_fewest_moves(obligation, proof_.work.store));
    }
    return std::move(lines_);
  }

 private:
  void step(const std::string& text) { lines_.push_back(fmt::format("{}. {}", ++steps_, text)); }
  void say(const std::string& text) { lines_.push_back("   " + text); }
  void show(std::string_view formula) { lines_.push_back("   " + indented(formula)); }
  [[nodiscard]] std::string law_text(const Term& result) const {
    return said_ == Said::loss ? text_of(below(result, 0)) : text_of(result);
  }

  /// The line of the file that has the moves, without their name or a comment.
  [[nodiscard]] std::string rule_text(const Line& line) const {
    const std::string_view rest =
        std::string_view(proof_.original->source.text).substr(proof_.original->move_rules[line.rule].offset);
    std::string own(rest.substr(
        0, std::min({rest.find_first_of("\r\n"), rest.find(" #"), rest.find(" for "), rest.find(" as \"")})));
    return printable(own.substr(0, own.find_last_not_of(' ') + 1));
  }

  /// The facts of arithmetic that the argument turns on.
  void tell_arithmetic(const Obligation& obligation) {
    const auto uses = [&](absl::FunctionRef<bool(const logic::Instance&)> is_it) {
      return std::ranges::any_of(obligation.argument.steps, [&](const logic::Step& step) {
        return std::ranges::any_of(step.used, is_it);
      });
    };
    if (uses([&](const logic::Instance& own) { return own.axiom == proof_.work.store.xor_lowers; })) {
      say(
          tr("This uses that x xor t < x just where x has the highest bit of t, and that an xor has a bit "
             "only if an operand has."));
    } else if (obligation.kind != Obligation::Kind::no_better_move) {
      return;
    } else if (uses([](const logic::Instance& own) { return own.source == logic::Instance::Source::xors; })) {
      say(tr("This uses that x xor y is 0 only where x == y."));
    } else if (uses([](const logic::Instance& own) {
                 return own.source == logic::Instance::Source::products;
               })) {
      say(
          tr("This uses that two numbers differ by their remainders' difference, and a multiple of the "
             "divisor."));
    }
  }

  void tell_positions() {
    const bool reads_replies = proof_.extension == Extension::by_replies;
    step(said_ == Said::loss    ? tr("Call a position a loss if this holds there:")
         : said_ == Said::value ? tr("Give each position this value:")
                                : tr("Give each position this lead for its mover:"));
    const bool has_own_names =
        proof_.extension == Extension::none && proof_.law->text.find("fold(") == std::string::npos;
    const std::string text = proof_.helper                    ? proof_.helper->text
                             : reads_replies || has_own_names ? proof_.law->text
                                                              : law_text(proof_.result);
    for (const std::string& line : Lines(absl::StrSplit(text, '\n'))) show(printable(line));
    if (reads_replies)
      say(
          tr("That is for positions that are like a start. Any other gets the result of its best move, which "
             "leads to such a position."));
    bool has_fold = false;
    logic::each_symbol({proof_.result}, {}, [&](const logic::Symbol& own) {
      if (own.role != logic::Role::fold || std::exchange(has_fold, true)) return;
      say(tr("Here f(i) is the result of the law's fold after i rounds:"));
      show(fmt::format("f(0) = {}", text_of(own.start)));
      show(fmt::format("f(i + 1) = {}", text_of(own.item)));
    });
    Facts kept;
    for (const Invariant& invariant : proof_.invariants)
      kept.push_back(invariant.stays ? invariant.at(proof_.game->position) : Fact::truth(true));
    if (all_of(kept).is(true)) return;
    step(proof_.scope.is_from_starts ? tr("This holds at each start, and every move keeps it:")
                                     : tr("Every move keeps this:"));
    show(text_of(all_of(kept)));
  }

  void tell_no_better_move(const Obligation& obligation) {
    const auto& [line, worth] = obligation.moves[0];
    say(tr("Take any such move:"));
    show(line.guard.is(true) ? rule_text(line) : tr("{}, where {}", rule_text(line), text_of(line.guard)));
    if (proof_.extension != Extension::by_replies) {
      say(said_ == Said::loss    ? tr("It would lead to a loss if this held:")
          : said_ == Said::value ? tr("It leaves this value:")
                                 : tr("It gives its player this lead:"));
      show(said_ == Said::loss ? text_of(below(0, worth)) : text_of(worth));
    }
    const auto lemmas = std::span(obligation.argument.steps).first(obligation.argument.steps.size() - 1);
    if (!std::ranges::all_of(lemmas, &logic::Step::is_plain)) say(tr("By induction on i:"));
    for (const logic::Step& lemma : lemmas) {
      if (!lemma.is_plain) show(lemma_in_words(lemma));
    }
    say(said_ == Said::loss    ? tr("That cannot be where the position itself is a loss.")
        : said_ == Said::value ? tr("That is never the position's own value.")
                               : tr("That is never more than the position's own lead."));
    tell_arithmetic(obligation);
  }

  void tell_best_move(const Obligation& obligation) {
    for (const logic::Step& own : obligation.argument.steps) {
      Lines moves;
      // The move is at the item that the lemma fails to pass.
      logic::Rewriter at_item;
      at_item.on_call = [&](const logic::Symbol& symbol, Terms operands) {
        const Term call = symbol(std::move(operands));
        return own.induction && own.induction->direction == 1 && call == own.unknowns.back() ? call + 1
                                                                                             : call;
      };
      each_tried_move(obligation, [&](const logic::Step& step, const Moves& tried,
                                      const logic::Instance& instance) {
        Lines values;
        for (std::size_t i = 0; i < instance.values.size(); ++i) {
          const std::string name = text_of(tried.line.variables[i]);
          const std::string value = text_of(at_item(instance.values[i]));
          const bool is_any = !own.induction && value == name;
          values.push_back(is_any          ? tr("any {} that allows a move", name)
                           : value == name ? tr("that {}", name)
                                           : fmt::format("{} = {}", name, value));
        }
        if (&step == &own)
          moves.push_back(values.empty() ? rule_text(tried.line)
                                         : tr("{}, with {}", rule_text(tried.line), fmt::join(values, ", ")));
      });
      const bool is_last = &own == &obligation.argument.steps.back();
      if (!is_last && !own.is_plain) {
        say(moves.empty() ? tr("By induction on i:")
                          : tr("If no move did, induction on i would give this, which cannot be:"));
        show(lemma_in_words(own));
      }
      if (moves.empty()) continue;
      if (!is_last)
        say(own.induction && own.induction->direction == 1
                ? tr("So take the first i for which it fails at i + 1.")
                : tr("So take the last i at which it fails."));
      say(moves.size() == 1 ? tr("This move does it:") : tr("One of these moves does it:"));
      for (const std::string& move : moves) show(move);
    }
    tell_arithmetic(obligation);
  }

  Proof& proof_;
  Said said_;
  Lines lines_;
  int steps_ = 0;
};

}  // namespace

std::vector<std::string> steps_in_words(Proof& proof) { return Teller(proof).lines(); }

}  // namespace nimber::induction
