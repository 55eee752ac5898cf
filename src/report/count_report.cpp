#include "report/report.hpp"

#include "report/position_fields.hpp"
#include "solver/laws/claim_terms.hpp"

namespace nimber {

void write_count(const Count& count, Output& out) {
  const CountRequest& request = count.request;
  const std::string modulo = request.modulus ? tr(" (mod {})", *request.modulus) : "";
  const Vocabulary& names = count.game->notation->vocabulary;
  std::string range = !count.longest ? tr("{} from 0 to {}", fmt::join(names.coordinates, ", "), request.last)
                      : std::ranges::all_of(names.kinds, is_text)
                          ? tr("lengths up to {}", *count.longest)
                          : tr("lengths up to {} and numbers up to {}", *count.longest, request.last);
  if (request.where) range = tr("{}, where {}", range, printable(trim(request.where->text)));
  const std::string number = count.count.to_string() + modulo;
  const bool is_one = count.count == 1 && !request.modulus;
  const std::string lost = request.heaps == 1 ? (is_one ? tr("1 position") : tr("{} positions", number))
                           : is_one           ? tr("1 ordered sum of {} positions", request.heaps)
                                              : tr("{} ordered sums of {} positions", number, request.heaps);
  out.line(count.premise ? tr("Conjectured, not proved: the mover loses {}, with {}.", lost, range)
                         : tr("The mover loses {}, with {}.", lost, range));
  if (count.sum)
    out.line(tr("Over them, {} adds up to {}{}.", printable(trim(request.sum->text)), count.sum->to_string(),
                modulo));
  out.line(count.premise ? tr("This rests on {}", count.premise->in_words())
                         : tr("Counted from {}.", count.method));
  if (const std::string terms = ClaimTerms(count.game, std::span<const std::string>()).in_words();
      !terms.empty())
    out.line(tr("This is only for {}.", terms));
}

void write_count_json(const Count& count, const Notes& notes, Output& out) {
  Notes all = notes;
  if (count.premise)
    all.push_back(tr("conjectured, not proved: the count rests on {}", count.premise->in_words()));
  out << written_by([&](Output& whole) {
    JsonWriter json(whole);
    json.open('{').key("count").integer(count.count).key("sum").integer(count.sum);
    write_mover(mover_of(count.game), json);
    json.certainty(!count.premise).notes(all).close('}');
  });
}

}  // namespace nimber
