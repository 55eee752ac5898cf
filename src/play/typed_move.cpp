// What is typed is read as a label in each of a game's wordings, and the rules say whether that is a move.
// Only a move that is cut short, as in "buy 3", is sought among the first moves of the position.
// English is read under any language, and the current language as well.
#include "play/match.hpp"
#include "play/phrase.hpp"
#include "positions/catalogue.hpp"
#include "positions/position_text.hpp"

namespace nimber {
namespace {

constexpr std::size_t kMostListed = 20'000;

/// The moves that fit a typed phrase best: all of them, or enough to show that there are several.
class BestFits {
 public:
  BestFits(const Position& position, std::span<const Phrase> typed) : position_(position), typed_(typed) {}

  /// `typed_as` is the label as typed. The rules may give the move another, such as with its cells reordered.
  void offer(PlacedMove move, const Label* typed_as = nullptr) {
    PlacedMove spelled = move;
    if (typed_as != nullptr) spelled.move.label = *typed_as;
    Fit fit = Fit::none;
    for (const Phrase& typed : typed_)
      fit = std::max(fit, typed.fit_to(Phrase::of(position_, spelled, typed.language)));
    add(fit, std::move(move));
  }

  void merge(const BestFits& other) {
    for (const PlacedMove& move : other.moves) add(other.best, move);
  }

  Fit best = Fit::prefix;
  std::vector<PlacedMove> moves;

 private:
  void add(Fit fit, PlacedMove move) {
    if (fit > best) moves.clear();
    best = std::max(best, fit);
    if (fit == best && moves.size() < 3 && std::ranges::count(moves, move) == 0)
      moves.push_back(std::move(move));
  }

  const Position& position_;
  std::span<const Phrase> typed_;
};

void offer_reading(const Position& position, std::size_t part, const Phrase::Reading& reading,
                   BestFits& matches, Budget& budget) {
  const StateList& states = position.parts[part].states;
  const std::size_t first = reading.state ? saturated_size(*reading.state - 1) : 0;
  for (std::size_t i = first; i < states.size() && (i == first || !reading.state); ++i) {
    budget.spend(16);
    const Ruleset& rules = rules_in_play(position, {part, i}, budget);
    if (auto move = rules.move_called(states[i], position.to_move, reading.label, budget))
      matches.offer({{part, i}, std::move(*move)}, &reading.label);
  }
}

void offer_readings(const Position& position, const Phrase& typed, BestFits& matches, Budget& budget) {
  for (std::size_t part = 0; part < position.parts.size(); ++part) {
    if (typed.part && *typed.part != part + 1) continue;
    for (const Wording* wording : position.parts[part].game->notation->wordings) {
      for (const bool names_heap : {true, false}) {
        if (const auto reading = typed.read_as(*wording, names_heap))
          offer_reading(position, part, *reading, matches, budget);
      }
    }
  }
}

bool has_own_words(const Position& position) {
  return std::ranges::any_of(position.parts,
                             [](const Part& part) { return part.game->notation->has_own_words(); });
}

/// Reads one part's states from a typed position of rule files. Empty if the text is no such position.
std::optional<StateList> states_in(std::string_view typed, const Position& position, std::size_t part,
                                   Budget& budget) try {
  const auto takes_text = [&](std::string_view name) {
    return std::ranges::any_of(position.parts, [&](const Part& own) {
      const Notation& notation = *own.game->notation;
      return std::ranges::any_of(notation.vocabulary.kinds, is_text) &&
             (position.parts.size() == 1 || notation.name(Detail::full).starts_with(name));
    });
  };
  const PositionText text(typed, takes_text, false, budget);
  if (text.parts.size() != position.parts.size() || text.parts[part].words.empty()) return std::nullopt;
  std::span words = std::span(text.parts[part].words).subspan(1);
  while (!words.empty() && is_setting(words[0])) words = words.subspan(1);
  ListReader lists(budget, false);
  return position.parts[part].game->notation->read({words, lists});
} catch (const InputError&) {
  return std::nullopt;
}

/// The candidates for the move that leads to the typed position.
Generator<Move> moves_towards(std::string_view typed, const Position& position, Place place, Budget& budget) {
  const Ruleset& rules = rules_in_play(position, place, budget);
  if (&rules == position.game(place).rules.get()) {
    // A rule file's moves are all in memory already.
    std::size_t left = position.game(place).program ? SIZE_MAX : kMostListed;
    for (Move& move : position.moves(place)) {
      if (left-- == 0) break;
      co_yield std::move(move);
    }
  } else if (const auto states = states_in(typed, position, place.part, budget);
             states && place.state < states->size()) {
    const States after{copy_of((*states)[place.state])};
    if (auto move = rules.move_to(position.state(place), position.to_move, after, budget))
      co_yield std::move(*move);
  }
}

std::optional<PlacedMove> move_to_text(const Position& position, std::string_view typed, Budget& budget) {
  const std::string name = position.parts[0].game->name(Detail::brief);
  if (typed.find(name.substr(0, name.find(':'))) == std::string_view::npos && !has_own_words(position))
    return std::nullopt;
  std::optional<PlacedMove> found;
  position.each_state([&](Place place, const Game& /*game*/, StateView /*state*/) {
    if (found) return;
    for (Move& move : moves_towards(typed, position, place, budget)) {
      budget.spend(16 + position.parts[0].states.numbers().size());
      PlacedMove placed{place, std::move(move)};
      if (position.text_after(placed, Detail::brief) == typed ||
          position.text_after(placed, Detail::full) == typed)
        found = std::move(placed);
      if (found) break;
    }
  });
  return found;
}

/// Rewrites a position that was typed without its game's name. Only for a lone game on lists.
std::optional<std::string> normalized_position(const Position& position, std::string_view typed,
                                               Budget& budget) {
  const Notation& notation = *position.parts[0].game->notation;
  if (position.parts.size() > 1 || !notation.has_lists()) return std::nullopt;
  const std::optional<StateList> states = states_in(fmt::format("rules {}", typed), position, 0, budget);
  return states ? std::optional(notation.write(*states, Detail::full)) : std::nullopt;
}

/// A move's own words, alone and with its place. Empty if it has none.
std::vector<std::string> names_of(const Position& position, const PlacedMove& move,
                                  std::span<const Language> languages) {
  std::vector<std::string> names;
  for (const Language language : languages) {
    const Locale::Scope locale({language, Locale::current().controls});
    std::ranges::move(position.words_for(move), std::back_inserter(names));
    if (!names.empty()) names.push_back(position.describe(move, Detail::brief));
  }
  return names;
}

/// The moves whose name in a rule file is just the typed text.
std::vector<PlacedMove> moves_named(const Position& position, std::string_view typed, Budget& budget) {
  const std::vector<std::string> tokens = Phrase::tokens_of(typed);
  const std::vector<Language> languages = Phrase::languages_of(typed);
  std::vector<PlacedMove> named;
  std::size_t left = kMostListed;
  position.each_state([&](Place place, const Game& game, StateView /*state*/) {
    if (left == 0 || !game.notation->has_own_words()) return;
    for (Move& own : moves_in_play(position, place, budget)) {
      const PlacedMove move{place, std::move(own)};
      const std::vector<std::string> names = names_of(position, move, languages);
      budget.spend(64 + position.parts[place.part].states.numbers().size());
      const auto is_typed = [&](const std::string& name) { return Phrase::tokens_of(name) == tokens; };
      if (std::ranges::any_of(names, is_typed)) named.push_back(move);
      if (--left == 0) break;
    }
  });
  return named;
}

[[noreturn]] void throw_ambiguous(const Position& position, std::span<const PlacedMove> matches) {
  const auto spelled = [&](const PlacedMove& move) {
    const bool are_alike =
        position.describe(matches[0], Detail::brief) == position.describe(matches[1], Detail::brief);
    return printable(are_alike ? position.text_after(move, Detail::brief)
                               : position.describe(move, Detail::brief));
  };
  const std::string one = spelled(matches[0]);
  const std::string other = spelled(matches[1]);
  throw InputError(matches.size() > 2
                       ? tr(R"(That could be "{}" or "{}", among others. Say which.)", one, other)
                       : tr(R"(That could be "{}" or "{}". Say which.)", one, other));
}

std::string why_illegal(const Position& position, const Phrase& typed) {
  if (typed.part && (*typed.part < 1 || *typed.part > position.parts.size()))
    return tr("There is no part {}.", *typed.part);
  const auto& [game, states] = position.parts[saturated_size(typed.part.value_or(1)) - 1];
  const Board board = game->notation->board(states);
  const bool has_heaps = board.shape == Board::Shape::heaps || board.shape == Board::Shape::queen;
  const bool is_english = typed.language == Language::english;
  const Numbers& takes = is_english ? typed.numbers : typed.numbers_but_heap;
  if (has_heaps && !takes.empty() && (typed.part || position.parts.size() == 1)) {
    const Integer heap =
        is_english && takes.size() > 1 && board.numbers.size() > 1 ? takes[1] : typed.heap.value_or(1);
    if (heap < 1 || heap > board.numbers.size()) return tr("There is no heap {}.", heap);
    const Integer& size = board.numbers[saturated_size(heap) - 1];
    if (takes[0] > size) return tr("Heap {} has only {}.", heap, size);
  }
  std::string text = tr("That is not a legal move.");
  for (const Part& part : position.parts) {
    const std::string rules = rules_in_words(*part.game, part.states);
    if (text.find(rules) == std::string::npos)
      text += tr(" In {}: {}", printable(part.game->name(Detail::brief)), rules);
  }
  return text;
}

}  // namespace

std::string move_key(const Position& position, const PlacedMove& move) {
  // Several moves may share a user's words.
  if (position.game(move.place).notation->has_own_words()) return position.text_after(move, Detail::full);
  const Locale::Scope english({});
  return position.describe(move, Detail::full);
}

PlacedMove read_move(const Position& position, std::string_view typed, Budget& budget) {
  if (std::optional<PlacedMove> move = move_to_text(position, typed, budget)) return std::move(*move);
  if (has_own_words(position)) {
    const std::vector<PlacedMove> named = moves_named(position, typed, budget);
    if (named.size() > 1) throw_ambiguous(position, named);
    if (!named.empty()) return named[0];
    const std::optional<std::string> result = normalized_position(position, typed, budget);
    if (auto move = result ? move_to_text(position, *result, budget) : std::nullopt) return std::move(*move);
    if (result && typed.find_first_of("[/") != std::string_view::npos)
      throw InputError(tr("No move leads to that position."));
  }
  std::vector<Phrase> phrases;
  for (const Language language : Phrase::languages_of(typed))
    phrases.push_back(Phrase::typed(typed, language));
  BestFits read(position, phrases);
  for (const Phrase& phrase : phrases) offer_readings(position, phrase, read, budget);
  if (read.best == Fit::whole && read.moves.size() == 1) return read.moves[0];

  BestFits all(position, phrases);
  PlacedMoves first = first_moves(position, kMostListed, budget);
  for (PlacedMove& move : first) all.offer(std::move(move));
  all.merge(read);
  const std::vector<PlacedMove>& matches = all.moves;
  if (matches.size() == 1) return matches[0];
  if (matches.empty() && has_own_words(position) && first.size() == kMostListed)
    throw InputError(
        tr("There are too many moves to find that one by its words. Type the position that it leaves."));
  if (matches.empty()) throw InputError(why_illegal(position, phrases.back()));
  throw_ambiguous(position, matches);
}

}  // namespace nimber
