// From any options to the canonical form: a number if one fits between them, and else the game without its
// dominated options, and with its reversible ones bypassed.
#include "values/partizan/forms.hpp"

namespace nimber {

/// A game that is not yet canonical. It has no handle, so comparisons with it are cached in the forms' nodes.
class Forms::Draft {
 public:
  Draft(Forms& forms, BySide<FormList> options)
      : forms_(forms), serial_(++forms.drafts_), given_(std::move(options)) {
    for (const Side side : kSides) remove_dominated(given_[side], side);
  }

  Form finish() {
    if (const std::optional<Dyadic> number = simplest_between(bound(Side::left), bound(Side::right)))
      return forms_.of(Plain{*number});
    BySide<FormList> options{bypassed(Side::left), bypassed(Side::right)};
    if (const std::optional<Plain> value = as_plain(options)) return forms_.of(*value);
    return forms_.store(std::move(options));
  }

 private:
  void remove_dominated(FormList& options, Side side) {
    sort_unique(options);
    FormList best;
    for (const Form option : options) {
      if (std::ranges::any_of(best, [&](Form other) { return forms_.is_as_good(side, other, option); }))
        continue;
      const auto is_dominated = [&](Form other) { return forms_.is_as_good(side, option, other); };
      best.erase(std::ranges::remove_if(best, is_dominated).begin(), best.end());
      best.push_back(option);
    }
    options = std::move(best);
  }

  /// Where the numbers begin that no option of this side is as good as.
  std::optional<Bound> bound(Side side) {
    if (given_[side].empty()) return std::nullopt;
    stops_[side] = forms_.best_stop(given_[side], side);
    return Bound{forms_.plain(stops_[side])->number, std::ranges::none_of(given_[side], [&](Form option) {
                   return forms_.is_as_good(side, option, stops_[side]);
                 })};
  }

  FormList replies(Form game, Side side) {
    if (!forms_.node(game).has_large_plain) return forms_.options(game, side);
    FormList rivals = given_.left;
    rivals.insert(rivals.end(), given_.right.begin(), given_.right.end());
    return forms_.representative_options(game, side, rivals);
  }

  /// Whether that side likes the form at least as well as the draft.
  bool is_as_good_as_draft(Side side, Form game) {
    for (const Side first : kSides) {
      if (!forms_.is_as_good(side, forms_.node(game).stops[first], stops_[first])) return false;
    }
    if (const std::uint64_t known = forms_.node(game).compared[side]; known / 2 == serial_)
      return known % 2 == 1;
    const Plain* const value = forms_.plain(game);
    const Side other = opponent_of(side);
    const bool result =
        std::ranges::none_of(given_[side],
                             [&](Form option) { return forms_.is_as_good(side, option, game); }) &&
        ((value != nullptr && value->is_number()) ||
         std::ranges::none_of(replies(game, other),
                              [&](Form reply) { return is_as_good_as_draft(other, reply); }));
    forms_.node(game).compared[side] = 2 * serial_ + (result ? 1 : 0);
    return result;
  }

  FormList bypassed(Side side) {
    const Side other = opponent_of(side);
    FormList kept;
    FormList tried = given_[side];
    for (std::size_t i = 0; i < tried.size(); ++i) {
      const FormList answers = replies(tried[i], other);
      const auto* const answer =
          std::ranges::find_if(answers, [&](Form reply) { return is_as_good_as_draft(other, reply); });
      if (answer == answers.end()) {
        kept.push_back(tried[i]);
        continue;
      }
      for (const Form option : forms_.options(*answer, side)) {
        forms_.budget_.spend(1 + tried.size() / 16);
        if (std::ranges::count(tried, option) == 0) tried.push_back(option);
      }
    }
    if (tried.size() > given_[side].size()) remove_dominated(kept, side);
    return kept;
  }

  /// The plain game with exactly these options, if there is one. It guesses a few candidates and checks each.
  std::optional<Plain> as_plain(BySide<FormList>& options) {
    if (stops_.left != stops_.right) return std::nullopt;
    for (const Side side : kSides) {
      if (!std::ranges::all_of(options[side], [&](Form option) { return forms_.plain(option) != nullptr; }))
        return std::nullopt;
      std::ranges::sort(options[side]);
    }
    absl::InlinedVector<Plain, 3> guesses{{forms_.plain(stops_.left)->number, 0, options.left.size()}};
    for (const Side side : kSides)
      guesses.push_back(*forms_.plain(options[opponent_of(side)][0]) + Plain{{}, in_favour_of(side, 1), 1});
    for (const Plain& guess : guesses) {
      if (guess.ups == 0 && guess.star != options.right.size()) continue;
      const auto fits = [&](Side side) {
        FormList own = forms_.options(forms_.of(guess), side);
        std::ranges::sort(own);
        return own == options[side];
      };
      if (std::ranges::all_of(kSides, fits)) return guess;
    }
    return std::nullopt;
  }

  Forms& forms_;
  std::uint64_t serial_;
  BySide<FormList> given_;
  BySide<Form> stops_;
};

Form Forms::of(BySide<FormList> options) { return Draft(*this, std::move(options)).finish(); }

}  // namespace nimber
