// G <= H unless some Left option of G is at least H, or some Right option of H is at most G.
#include <set>

#include "values/partizan/forms.hpp"

namespace nimber {
namespace {

/// Up is greater than every nimber but star, and two ups are greater than all.
bool is_plainly_at_most(const Plain& a, const Plain& b) {
  if (a.number != b.number) return a.number < b.number;
  const Integer lead = b.ups - a.ups;
  return lead == 0 ? a.star == b.star : lead > 1 || (lead == 1 && (a.star ^ b.star) != 1);
}

}  // namespace

bool Forms::is_at_most(Form a, Form b) {
  if (a == b) return true;
  budget_.spend();
  if (plain(a) != nullptr && plain(b) != nullptr) return is_plainly_at_most(*plain(a), *plain(b));
  if (stop(a, Side::left) > stop(b, Side::left) || stop(a, Side::right) > stop(b, Side::right)) return false;
  if (stop(a, Side::left) < stop(b, Side::right)) return true;
  if (const auto known = order_.find(a, b)) return *known == 1;
  const bool result = !has_option_as_good(a, Side::left, b) && !has_option_as_good(b, Side::right, a);
  order_.keep(a, b, result ? 1 : 0);
  return result;
}

bool Forms::has_option_as_good(Form game, Side side, Form rival) {
  const auto is_enough = [&](Form option) { return is_as_good(side, option, rival); };
  if (plain(game) == nullptr) return std::ranges::any_of(std::span(node(game).options[side]), is_enough);
  // Beside a game that is no number, nobody needs to move in one.
  return !plain(game)->is_number() &&
         std::ranges::any_of(representative_options(game, side, {&rival, 1}), is_enough);
}

FormList Forms::representative_options(Form game, Side side, std::span<const Form> rivals) {
  const Plain* const value = plain(game);
  if (value == nullptr || value->ups != 0 || !node(game).has_large_plain) return options(game, side);
  FormList chosen;
  for (Integer& star : nimber_breakpoints(rivals)) {
    if (star < value->star) chosen.push_back(of(Plain{value->number, 0, std::move(star)}));
  }
  return chosen;
}

/// A plain game with *m tells only *m and *(m xor 1) from the other nimbers. Each level above it asks whether
/// any smaller nimber compares in some way, which moves a point of change up by at most one.
std::vector<Integer> Forms::nimber_breakpoints(std::span<const Form> games) {
  std::set<Integer> pairs{0};
  std::pmr::set<Form> seen(&budget_);
  std::size_t levels = 0;
  for (std::vector<Form> open(games.begin(), games.end()); !open.empty();) {
    budget_.spend(4);
    const Node& next = node(open.back());
    const bool is_new = seen.insert(open.back()).second;
    open.pop_back();
    if (!is_new) continue;
    levels = std::max<std::size_t>(levels, next.levels);
    if (next.plain != nullptr) pairs.insert(next.plain->star / 2);
    for (const Side side : kSides)
      open.insert(open.end(), next.options[side].begin(), next.options[side].end());
  }
  std::vector<Integer> stars;
  for (const Integer& pair : pairs) {
    const Integer last = 2 * pair + levels + 4;
    for (Integer star = stars.empty() ? 0 : std::max(2 * pair, stars.back() + 1); star <= last; ++star)
      stars.push_back(star);
  }
  return stars;
}

}  // namespace nimber
