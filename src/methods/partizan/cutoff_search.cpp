#include "methods/partizan/cutoff_search.hpp"

#include "planner/tuning.hpp"
#include "search/search.hpp"
#include "values/partizan/thermograph.hpp"

namespace nimber {
namespace {

/// A term is a form, a piece or the negative of a piece: its id, and two bits that say which.
enum class TermKind : std::uint8_t { form, piece, negative };

PieceId term_of(TermKind kind, auto id) {
  if (static_cast<std::size_t>(id) >= 1 << 29)
    throw LimitError(tr("past the limit of 2^29 pieces or values in one search"));
  return static_cast<PieceId>(id) * 4 + static_cast<PieceId>(kind);
}
TermKind kind_of(PieceId term) { return static_cast<TermKind>(term % 4); }
bool is_piece(PieceId term) { return kind_of(term) != TermKind::form; }
PieceId piece_in(PieceId term) { return term / 4; }
Form form_in(PieceId term) { return static_cast<Form>(term / 4); }
Side side_in(PieceId term, Side side) {
  return kind_of(term) == TermKind::negative ? opponent_of(side) : side;
}

}  // namespace

/// A state is the side to move, one plain form, and the other terms in ascending order.
class CutoffSearch::Space {
 public:
  using Number = PieceId;

  explicit Space(PieceForms& own_values)
      : values(own_values),
        forms_(values.forms),
        budget_(forms_.budget()),
        thermographs_(forms_),
        move_counts_(&budget_) {}

  Sum state_of(Side side, PieceView terms) {
    Sum state{static_cast<PieceId>(side), term_of(TermKind::form, Form::zero)};
    for (const PieceId term : terms) insert(term, state);
    return state;
  }

  template <typename Sink>
  bool list_moves(PieceView state, Sink& sink) {
    if (const std::optional<bool> wins = by_forms(state)) return *wins;
    if (const std::optional<bool> wins = by_theory(state)) return *wins;
    std::pmr::vector<std::pair<Priority, Sum>> open(&budget_);
    const bool has_no_win = each_option(state, [&](Sum next) {
      const std::optional<bool> reply_wins = by_forms(next);
      if (!reply_wins) open.emplace_back(priority_of(next), std::move(next));
      return reply_wins.value_or(true);
    });
    if (!has_no_win) return true;
    std::ranges::sort(open);
    for (const auto& [priority, next] : open) {
      if (!sink.move(next, 0)) break;
    }
    return false;
  }

  [[nodiscard]] std::string describe(PieceView state) const {
    const auto piece = std::ranges::find_if(state.subspan(1), is_piece);
    return piece == state.end() ? "" : join(values.pieces[piece_in(*piece)].second, ", ");
  }

  PieceForms& values;

 private:
  /// Orders options by what they leave the side to move: its lead in moves among the pieces, the mean of the
  /// forms, and the number of terms.
  using Priority = std::tuple<std::int64_t, Dyadic, std::size_t>;

  void insert(PieceId term, Sum& state) {
    budget_.spend(state.size());
    if (const std::optional<Form> form = is_piece(term) ? small_form(piece_in(term)) : form_in(term)) {
      const Form own = kind_of(term) == TermKind::negative ? forms_.negative(*form) : *form;
      if (forms_.plain(own) != nullptr)
        return void(state[1] = term_of(TermKind::form, forms_.sum(form_in(state[1]), own)));
      auto* const opposite =
          std::find(state.begin() + 2, state.end(), term_of(TermKind::form, forms_.negative(own)));
      if (opposite != state.end()) return void(state.erase(opposite));
      term = term_of(TermKind::form, own);
    }
    state.insert(std::upper_bound(state.begin() + 2, state.end(), term), term);
  }

  /// The form of a piece with few moves. Each is tried once, and failed tries get only a share of all steps.
  std::optional<Form> small_form(PieceId piece) {
    constexpr std::int64_t kFewMoves = 7;
    if (values.known(piece) || move_counts_.contains(piece)) return values.known(piece);
    BySide<std::int64_t> count;
    const auto [rules, state] = values.pieces[piece];
    for (const Side side : kSides) count[side] = rules.estimate_moves(state, side, budget_);
    const std::uint64_t before = budget_.steps();
    if (count.left + count.right <= kFewMoves && 4 * wasted_steps_ <= before - first_step_) {
      limit_met_by([&] { budget_.finishes_within(tuning::kFormOfPiece, [&] { values.of(piece); }); });
      if (values.known(piece)) return values.known(piece);
      wasted_steps_ += budget_.steps() - before;
      budget_.poll();
    }
    move_counts_[piece] = count;
    return std::nullopt;
  }

  std::optional<bool> by_forms(PieceView state) {
    const auto side = static_cast<Side>(state[0]);
    const PieceView terms = state.subspan(1);
    if (std::ranges::any_of(terms, is_piece)) return std::nullopt;
    const Form plain = form_in(terms[0]);
    if (terms.size() <= 2)
      return forms_.wins_first(side, plain, terms.size() == 2 ? form_in(terms[1]) : Form::zero);
    // The stop of the one who starts is between the mean and the mean plus the temperature.
    Dyadic mean;
    Dyadic temperature;
    for (const PieceId term : terms) {
      const Thermograph& graph = thermographs_.of(form_in(term));
      mean = mean + in_favour_of(side, graph.mean);
      temperature = std::max(temperature, graph.temperature);
    }
    if (mean > Dyadic() || mean + temperature < Dyadic()) return mean > Dyadic();
    if (terms.size() > 3 || !forms_.plain(plain)->is_number()) return std::nullopt;
    return forms_.wins_first(side, forms_.sum(plain, form_in(terms[1])), form_in(terms[2]));
  }

  /// Asks the game's theory, if just one piece is left and the forms are few enough to be added.
  std::optional<bool> by_theory(PieceView state) {
    constexpr std::size_t kMostTerms = 6;
    const PieceView terms = state.subspan(1);
    if (terms.size() > kMostTerms || std::ranges::count_if(terms, is_piece) != 1) return std::nullopt;
    const PieceId piece = *std::ranges::find_if(terms, is_piece);
    FormTheory* const theory = values.theory_of(piece_in(piece));
    if (theory == nullptr) return std::nullopt;
    Form beside = Form::zero;
    for (const PieceId term : terms) beside = term == piece ? beside : forms_.sum(beside, form_in(term));
    return theory->wins_first(side_in(piece, static_cast<Side>(state[0])),
                              values.pieces[piece_in(piece)].second,
                              kind_of(piece) == TermKind::negative ? forms_.negative(beside) : beside);
  }

  bool each_option(PieceView state, absl::FunctionRef<bool(Sum)> visit) {
    const auto side = static_cast<Side>(state[0]);
    for (std::size_t i = 1; i < state.size(); ++i) {
      const PieceId term = state[i];
      if (i > 1 && term == state[i - 1]) continue;
      Sum rest(state.begin(), state.end());
      rest[0] = static_cast<PieceId>(opponent_of(side));
      i == 1 ? void(rest[1] = term_of(TermKind::form, Form::zero)) : void(rest.erase(rest.begin() + i));
      const auto visit_with = [&](auto&& parts) {
        Sum next = rest;
        for (const auto part : parts) insert(term_of(kind_of(term), part), next);
        return visit(std::move(next));
      };
      const bool goes_on =
          kind_of(term) == TermKind::form
              ? std::ranges::all_of(forms_.options(form_in(term), side),
                                    [&](Form option) { return visit_with(std::array{option}); })
              : values.pieces.each_option(piece_in(term), side_in(term, side), visit_with);
      if (!goes_on) return false;
    }
    return true;
  }

  Priority priority_of(PieceView state) {
    const auto side = static_cast<Side>(state[0]);
    std::int64_t lead = 0;
    Dyadic mean;
    for (const PieceId term : state.subspan(1)) {
      if (is_piece(term)) {
        const BySide<std::int64_t>& count = move_counts_.at(piece_in(term));
        lead += 2 * count[side_in(term, side)] - count[opponent_of(side_in(term, side))];
      } else {
        mean = mean + in_favour_of(side, thermographs_.of(form_in(term)).mean);
      }
    }
    return {lead, std::move(mean), state.size()};
  }

  Forms& forms_;
  Budget& budget_;
  Thermographs thermographs_;
  /// The numbers of moves of the pieces that got no form.
  std::pmr::unordered_map<PieceId, BySide<std::int64_t>> move_counts_;
  std::uint64_t first_step_ = budget_.steps();
  std::uint64_t wasted_steps_ = 0;
};

struct CutoffSearch::Search : HashSearch<Space, WinFold> {
  using HashSearch::HashSearch;
};

CutoffSearch::CutoffSearch(PieceForms& values)
    : space_(std::make_unique<Space>(values)),
      search_(std::make_unique<Search>(*space_, WinFold(false, true), values.forms.budget())) {}

CutoffSearch::~CutoffSearch() = default;

void CutoffSearch::add(const GamePointer& game, StateView state, Sum& sum) {
  PieceForms& values = space_->values;
  std::optional<Form> form;
  if (!game->traits().is_partizan) {
    form = values.of(game, state);
  } else if (game->forms) {
    limit_met_by([&] {
      values.forms.budget().finishes_within(tuning::kFormByTheory,
                                            [&] { form = values.by_theory(game, state); });
    });
  }
  if (form) return sum.push_back(term_of(TermKind::form, *form));
  for (const PieceId piece : values.pieces_of(game->positive ? game->positive : game, state))
    sum.push_back(term_of(game->positive ? TermKind::negative : TermKind::piece, piece));
}

bool CutoffSearch::wins_first(Side side, PieceView sum) {
  return static_cast<Winner>(search_->evaluate(space_->state_of(side, sum))) == Winner::first;
}

}  // namespace nimber
