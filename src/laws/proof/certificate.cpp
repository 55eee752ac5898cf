#include "laws/proof/statement.hpp"

#include "laws/automata/atoms.hpp"
#include "laws/proof/mona_writer.hpp"

namespace nimber::automata {
namespace {

using Names = MonaWriter::Names;

/// The claim that a move lowers some measure from a natural number, and keeps all measures before that one.
Claim lowers_measures(const Measures& measures, const Layout& layout) {
  const Track size = layout.first_spare_track();
  Claim lowers = Claim::truth(false);
  for (auto measure = measures.rbegin(); measure != measures.rend(); ++measure) {
    const Claim is_natural = exists({size}, measure->is(Linear::of(size), layout, false));
    lowers = (measure->changes(-1, layout) & is_natural) | (measure->changes(0, layout) & lowers);
  }
  return lowers;
}

/// The formula's claim. Empty if there is no formula, or MONA cannot say it in this numeration.
std::optional<Claim> stated_law(const Proof& proof, const ProgramPointer& formula) {
  if (!formula) return std::nullopt;
  Claim law = claim_of(formula, proof.topic.is_value(), proof.rules->layout, proof.rules->budget).claim;
  const auto is_root = [](const auto& need) { return need.first == Claim::Kind::root; };
  if (!suits(proof.rules->numeration, law) || std::ranges::any_of(law->needs, is_root)) return std::nullopt;
  return law;
}

}  // namespace

std::string mona_certificate(const Proof& proof, const Prover& prover, const ProgramPointer& formula) {
  const Layout& layout = prover.layout;
  const RuleClaims& claims = prover.claims;
  const RuleSource& source = prover.program->source;
  MonaWriter mona(*proof.rules, [&](Track track) {
    if (track >= layout.value_track()) return track == layout.value_track() ? "G" : fmt::format("T{}", track);
    return fmt::format("{}{}", track % 2 == 0 ? "A" : "B", track / 2);
  });
  const Names here = mona.names_of(layout.tracks());
  const Names after = mona.names_of(layout.tracks(true));
  const Names both = mona.names_of(united(layout.tracks(), layout.tracks(true)));
  const auto define = [&](std::string_view name, const Names& numbers, const Claim& claim) {
    mona.define(name, numbers, mona.body_of(claim));
  };

  mona.comment(tr("The rules, with ({}) for ({}), and ({}) after a move.", fmt::join(here, ", "),
                  fmt::join(layout.axis_names, ", "), fmt::join(after, ", ")));
  define("position", here, claims.exists);
  define("lost", here, claims.is_lost);
  define("won", here, claims.is_won);
  std::vector<Claim> errors;
  for (const Hazard& hazard : claims.hazards) errors.push_back(hazard.where);
  define("fails", here, any_of(errors));
  Names moves;
  for (const Claim& move : claims.moves) {
    mona.comment(source.place_of(prover.program->move_rules[moves.size()].offset));
    const std::string name = fmt::format("move{}", moves.size() + 1);
    define(name, both, move);
    moves.push_back(mona.call(name, both));
  }
  mona.define("move", both,
              fmt::format("{} & ~{} & ~{} & {} & ({})", mona.call("position", here), mona.call("lost", here),
                          mona.call("won", here), mona.call("position", after), fmt::join(moves, " | ")));

  const bool is_value = proof.topic.is_value();
  const auto with_value = [&](Names names, const std::string& value) {
    if (is_value) names.push_back(value);
    return names;
  };
  const std::optional<Claim> stated = stated_law(proof, formula);
  const std::string law = is_value ? tr("the value is G") : tr("the mover loses");
  mona.comment(stated ? tr("The law: {}, by {}", law, formula->source.text) : tr("The law: {}.", law));
  const Names cell = with_value(here, "G");
  mona.define("law", cell, stated ? mona.body_of(*stated) : mona.body_of(proof.law, cell));

  Names measures;
  for (const Measure& measure : proof.ending) measures.push_back(measure.text(layout));
  mona.comment(tr("Play ends, by these measures: {}", fmt::join(measures, "; ")));
  define("falls", both, lowers_measures(proof.ending, layout));

  std::string wins =
      mona.for_some(after, mona.call("move", both) + " & " + mona.call("law", with_value(after, "G")));
  if (is_value) {
    wins += " | " + mona.for_some({"H"}, mona.call("less", {"H", "G"}) + " & " +
                                             mona.call("law", with_value(here, "H")));
  } else if (proof.topic.misere) {
    wins +=
        fmt::format(" | (~{} & ~{})", mona.call("won", here), mona.for_some(after, mona.call("move", both)));
  } else {
    wins += " | " + mona.call("won", here);
  }
  mona.comment(
      is_value
          ? tr("The value is the least number that no move leads to.")
          : tr("The mover loses just where no move leads to a loss, and the game has not ended in a win."));
  mona.define("obeys", cell,
              fmt::format("{} => ({} <=> ~({}))", mona.call("position", here), mona.call("law", cell), wins));
  const std::string name = printable(prover.notation->name(Detail::brief));
  const std::string heading =
      tr(R"(A proof for {}. Run "mona -q" on this file: it must say "Formula is valid".)",
         proof.topic.misere ? tr("{}, in misere play", name) : name);
  return fmt::format("# {}\nws1s;\n{}\nplus_adds() & {}\n& {}\n& {};\n", heading, mona.text,
                     mona.for_all(here, "~" + mona.call("fails", here)),
                     mona.for_all(both, mona.call("move", both) + " => " + mona.call("falls", both)),
                     mona.for_all(cell, mona.call("obeys", cell)));
}

}  // namespace nimber::automata
