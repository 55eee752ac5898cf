#include "laws/induction/uses.hpp"
#include "laws/logic/smt_writer.hpp"

namespace nimber::induction {
namespace {

std::string purpose_of(Obligation::Kind kind) {
  constexpr std::array kPurposes{translatable("A recursion ends."),
                                 translatable("No error can happen."),
                                 translatable("This holds at each start."),
                                 translatable("A move keeps the invariants."),
                                 translatable("The law is right where play ends."),
                                 translatable("No move is better than the law says."),
                                 translatable("Some move is as good as the law says."),
                                 translatable("A move lowers the measures, so play ends."),
                                 translatable("The law of who wins agrees with this one.")};
  return std::string(translated(kPurposes.at(static_cast<std::size_t>(kind))));
}

}  // namespace

std::string smt_certificate(Proof& proof, const std::string& name) {
  using Kind = Obligation::Kind;
  logic::SmtWriter smt(proof.work.store);
  const bool is_value = proof.law->said == Said::value;
  smt.comment(tr("The position, and the functions that the law and the rules read."));
  smt.declare({proof.result, proof.target}, {});
  for (const Obligation& obligation : proof.obligations) {
    for (const auto& [line, worth] : obligation.moves) smt.declare({worth}, {line.guard});
  }
  smt.comment(is_value ? tr("The value, by {}", proof.law->text)
                       : tr("The mover's lead, by {}", proof.law->text));
  const std::string law = smt.define("law", {}, "Int", smt.text_of(proof.result));

  logic::Lookup<std::pair<Fact, Term>, std::pair<std::string, std::string>> names;
  const auto write = [&](const Obligation& obligation) {
    logic::Lookup<const logic::Axiom*, std::string> bodies;
    const auto about = std::span(obligation.argument.assumed).last(obligation.moves.size());
    for (std::size_t i = 0; i < about.size(); ++i) {
      const auto& [line, worth] = obligation.moves[i];
      auto& [can_move, worth_name] = names[{line.guard, worth}];
      if (can_move.empty()) {
        smt.comment(tr("The moves of {}, and what each is worth by the law.",
                       proof.original->source.place_of(proof.original->move_rules[line.rule].offset)));
        can_move = smt.define("move", line.variables, "Bool", smt.text_of(line.guard));
        worth_name = smt.define("worth", line.variables, "Int", smt.text_of(worth));
      }
      const bool is_sought = obligation.kind == Kind::has_best_move;
      const Terms& values = is_sought ? line.variables : obligation.unknowns;
      const std::string move =
          fmt::format("(and {} ({} {} {}))", smt.call(can_move, values),
                      is_value    ? "="
                      : is_sought ? ">="
                                  : ">",
                      smt.call(worth_name, values), is_value && is_sought ? smt.text_of(proof.target) : law);
      bodies[about[i]] = is_sought ? fmt::format("(not {})", move) : move;
    }
    smt.comment(purpose_of(obligation.kind));
    smt.prove(obligation.argument, bodies);
  };
  const auto others = std::ranges::find_if(
      proof.obligations, [](const Obligation& own) { return own.kind != Kind::recursion_ends; });
  std::for_each(proof.obligations.begin(), others, write);
  smt.admit_recursions();
  smt.comment(tr("The lemmas by which terms were written more simply."));
  for (const logic::Step& lemma : proof.work.context.lemmas) smt.prove(lemma);
  std::for_each(others, proof.obligations.end(), write);
  return fmt::format(
      "; {}\n{}",
      tr(R"(A proof for {}. Run "z3" on this file: each line that it prints must be "unsat".)", name),
      smt.text);
}

}  // namespace nimber::induction
