#include "positions/catalogue.hpp"

#include <absl/strings/ascii.h>

#include "games/heaps/heap_game.hpp"
#include "heaps/heap_rule.hpp"

namespace nimber {

// Each is in its game's file, under games/.
extern GameMaker make_nim, make_bash, make_wythoff, make_purchase, make_subtraction, make_fibonacci,
    make_moore, make_staircase, make_graph, make_hackenbush, make_cram, make_chomp, make_node_kayles,
    make_turning, make_ruler, make_corners, make_domineering, make_toads, make_clobber;

namespace {

Game make_code(const GameArguments& arguments, std::string_view code) {
  return make_heap_game(std::string(arguments.name), parse_code(code), arguments.budget);
}

Game make_any_code(const GameArguments& arguments) {
  const std::string code = absl::AsciiStrToUpper(std::string(arguments.name));
  const HeapRule rule = parse_code(arguments.name);
  Game game = make_heap_game(code.starts_with('.') ? "0" + code : code, rule, arguments.budget);
  game.rule_words = [rule](StateView /*heap*/) { return code_in_words(rule); };
  return game;
}

bool looks_like_code(std::string_view text) {
  const std::size_t point = text.find('.');
  return point != std::string_view::npos && point < text.find(':') && !text.starts_with("./") &&
         (point <= 1 || is_digit(text[0]) || text[1] == '!');
}

/// Null if no game has the name. Case does not matter.
const CatalogueEntry* find_entry(std::string_view name) {
  const auto entry = std::ranges::find(catalogue(), lower_case(name), &CatalogueEntry::name);
  return entry == catalogue().end() ? nullptr : &*entry;
}

}  // namespace

std::span<const CatalogueEntry> catalogue() {
  using enum Parameter;
  // clang-format off
  static const std::vector<CatalogueEntry> kEntries{
      {"nim", "nim H...", translatable("Take any number from one heap."), {"nim 3 4 5", "nim 1 1 2 7"}, none, make_nim},
      {"bash", "bash:M H..., bash:L..R H...", translatable("Take 1 to M, or L to R, from one heap."),
       {"bash:3 10", "bash:1 7", "bash:4 9 11", "bash:2..5 40", "bash:3..3 20", "bash:3..4 12 15"}, required, make_bash},
      {"wythoff", "wythoff A B, wythoff:R A B",
       translatable("Take any number from one heap, or the same from both. With :R, the two may differ by less than R."),
       {"wythoff 12 19", "wythoff 30 30", "wythoff:2 22 22", "wythoff:3 17 21", "wythoff:40 9 9"}, optional, make_wythoff},
      {"purchase", "purchase:C1,C2,... A B",
       translatable("Buy the next one or more items with your own coins. The mover has A, the other player B."),
       {"purchase:5,6,7,8,9 12 8", "purchase:1,0,2,0,0,3,1,1,4,2 7 8"}, required, make_purchase, false, true},
      {"subtraction", "subtraction:1,3,7..9 H...",
       translatable("Take an amount in the set from one heap. Also :squares, :primes, :fibonacci and :powers2."),
       {"subtraction:1,3,4 10", "subtraction:2,5..8,13 150", "subtraction:squares 120", "subtraction:primes 90",
        "subtraction:fibonacci 90", "subtraction:powers2 70", "subtraction: 3"}, required, make_subtraction},
      {"", "0.77 H...", translatable("Any take-and-break code: digits to V, a repeating tail in [], ! for unequal parts."),
       {"0.07 12", "4.3 20", "0.F8 16", "0.3F 15", "0.[3] 30", "0.303[3] 40", "0.[37] 14", "0.7!6! 18", "G.1 14", "0.2[1] 9"},
       none, make_any_code},
      {"kayles", "kayles H...", translatable("Knock down one pin, or two that stand side by side (0.77)."), {"kayles 7 10", "kayles 19"},
       none, [](const GameArguments& a) { return make_code(a, "0.77"); }},
      {"dawson-chess", "dawson-chess H...", translatable("Claim a cell of a row, and remove it with its neighbours (0.137)."),
       {"dawson-chess 15"}, none, [](const GameArguments& a) { return make_code(a, "0.137"); }},
      {"dawson-kayles", "dawson-kayles H...", translatable("Knock down two pins that stand side by side (0.07)."),
       {"dawson-kayles 14"}, none, [](const GameArguments& a) { return make_code(a, "0.07"); }},
      {"treblecross", "treblecross H...", translatable("Remove three neighbouring cells of a row (0.007)."),
       {"treblecross 17"}, none, [](const GameArguments& a) { return make_code(a, "0.007"); }},
      {"officers", "officers H...", translatable("Take one token and leave one or two heaps (0.6)."), {"officers 13"},
       none, [](const GameArguments& a) { return make_code(a, "0.6"); }},
      {"grundy", "grundy H...", translatable("Split a heap into two unequal heaps (4!.0)."), {"grundy 18"},
       none, [](const GameArguments& a) { return make_code(a, "4!.0"); }},
      {"lasker", "lasker H...", translatable("Take any number from one heap, or split it in two (4.[3])."), {"lasker 3 7", "lasker 14"},
       none, [](const GameArguments& a) { return make_code(a, "4.[3]"); }},
      {"fibonacci", "fibonacci N [L]", translatable("Take 1 to L (default N-1). The next L is twice what you took."),
       {"fibonacci 20", "fibonacci 60 70"}, none, make_fibonacci},
      {"moore", "moore:K H...", translatable("Take any numbers from 1 to K heaps."),
       {"moore:2 3 5 6", "moore:1 2 3 4", "moore:2 3 4 2 4", "moore:3 2 3 2 3 2", "moore:9 3 4"}, required, make_moore},
      {"staircase", "staircase H1 H2...", translatable("Move any number from step i to step i-1, or from step 1 off the board."),
       {"staircase 2 1 3 2", "staircase 0 1 1 2 1"}, none, make_staircase},
      {"graph", "graph:0-1,0-2 V...", translatable("Slide one token along a directed edge. Cycles can give draws."),
       {"graph:0-1,0-2,1-2,2-3 0 1", "graph:0-1,1-0,1-2,2-3,3-4,4-2,4-5,6-6,6-2,6-5 0 6 4"}, required, make_graph},
      {"hackenbush", "hackenbush:0-1,1-2", translatable("Cut an edge. What no longer connects to vertex 0 falls."),
       {"hackenbush:0-1,1-2,1-3", "hackenbush:0-1,1-2,2-3,3-1,3-4,4-4,0-5,5-0,2-6,6-7"}, required, make_hackenbush},
      {"cram", "cram 4x7, cram ..#/...", translatable("Cover two neighbouring free cells. \"/\" ends a row, and \"#\" is a filled cell."),
       {"cram 3x4", "cram 1x9 2x2", "cram ..#../#..../..#.#"}, none, make_cram, true},
      {"chomp", "chomp 3x10, chomp 5 5 3", translatable("Eat a cell and all below and right of it, but never the corner. The numbers are rows."),
       {"chomp 3x5", "chomp 4x4", "chomp 6 4 4 2 1"}, none, make_chomp, true},
      {"node-kayles", "node-kayles:0-1,1-2, node-kayles 3x12", translatable("Remove a vertex and its neighbours, in a graph or a grid."),
       {"node-kayles 3x4", "node-kayles 1x7 ..#/...", "node-kayles:0-1,1-2,2-0,2-3,3-4,4-5,5-6,6-3,5-7,9-9"}, optional, make_node_kayles, true},
      {"turning", "turning:K H...", translatable("Turn 1 to K coins, the last one from heads to tails. H are the places of the heads."),
       {"turning:3 2 5 6", "turning:1 2 4 5", "turning:2 3 7", "turning:4 7", "turning:5 7", "turning:9 1 5"}, required, make_turning},
      {"ruler", "ruler H...", translatable("Turn any run of neighbouring coins, the last one from heads to tails."),
       {"ruler 2 5 6", "ruler 3 7"}, none, make_ruler},
      {"corners", "corners X Y...", translatable("Turn the corners of a rectangle whose far corner is a head. Heads are pairs, from 0."),
       {"corners 2 2 1 2", "corners 0 1 1 3"}, none, make_corners},
      {"domineering", "domineering 4x5, domineering ..#/...", translatable("Left covers two free cells of a column, and Right two of a row."),
       {"domineering 3x4", "domineering 1x5 2x2", "domineering ..#./#.../...#"}, none, make_domineering, true},
      {"toads", "toads tt.f", translatable("Left's toads go right and Right's frogs go left: a step, or a jump over one of the other kind."),
       {"toads ttt..fff", "toads t.ttff.f ft.ft"}, none, make_toads},
      {"clobber", "clobber xox/oxo, clobber 3x4", translatable("Move a stone of yours onto a neighbouring one of the other's. Left has x, and Right o."),
       {"clobber xoo/oxo", "clobber 1x6", "clobber xo.x/.xoo xo"}, none, make_clobber},
      // These two are the partizan forms of games above.
      {"hackenbush", "hackenbush:0-1L,1-2R,1-3", translatable("Cut an edge: only Left an L, and only Right an R. What no longer connects to vertex 0 falls."),
       {"hackenbush:0-1L,1-2R,1-3,3-4L,0-5R", "hackenbush:0-1L,1-2R,2-0,2-3L,3-3R,0-4,4-5R"}, required, make_hackenbush},
      {"subtraction", "subtraction:1,3/2,3 H...", translatable("From one heap, Left takes an amount in the first set, and Right one in the second."),
       {"subtraction:1,3/2,3 14", "subtraction:2..4/squares 9 4"}, required, make_subtraction},
  };
  // clang-format on
  return kEntries;
}

bool names_game(std::string_view word) {
  return looks_like_code(word) || (!word.empty() && find_entry(word.substr(0, word.find(':'))) != nullptr);
}

bool takes_drawing(std::string_view name) {
  const CatalogueEntry* const entry = find_entry(name);
  return entry != nullptr && entry->is_drawn;
}

std::string rules_in_words(const Game& game, const StateList& states) {
  if (game.program) return "";
  if (game.rule_words) return game.rule_words(states.empty() ? StateView() : states[0]);
  const std::string name = game.name(Detail::brief);
  std::string_view words;
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.name == name.substr(0, name.find(':')) && (words.empty() || game.traits().is_partizan))
      words = entry.rules;
  }
  return words.empty() ? "" : std::string(translated(words));
}

bool has_sided_form(std::string_view text) {
  const CatalogueEntry* const entry = find_entry(text.substr(0, text.find(':')));
  return entry != nullptr && entry->has_sided_form;
}

Game make_built_in_game(std::string_view text, ListReader& lists, Budget& budget, bool needs_sides) {
  if (looks_like_code(text)) return make_any_code({text, std::nullopt, lists, budget});
  const std::size_t colon = text.find(':');
  const std::string name = lower_case(text.substr(0, colon));
  const CatalogueEntry* const entry = find_entry(name);
  if (name.empty() || entry == nullptr) {
    std::vector<std::string> names;
    for (const CatalogueEntry& known : catalogue()) names.emplace_back(known.name);
    std::string hint = encoding_hint(text);
    if (hint.empty()) hint = suggestion(name, names);
    if (hint.empty())
      hint = tr("; {} lists the games, and your own is called {}", control("\"nimber games\""),
                control("FILE.game"));
    throw InputError(tr("expected the name of a game, found {}{}", quote(text), hint));
  }
  std::optional<std::string_view> parameter;
  if (colon != std::string_view::npos) parameter = text.substr(colon + 1);
  if (entry->parameter == (parameter ? Parameter::none : Parameter::required)) {
    throw InputError(
        parameter
            ? tr("{} takes nothing after a colon; it is written as in \"{}\"", name, entry->examples[0])
            : tr("{} needs a parameter after a colon; it is written as in \"{}\"", name, entry->examples[0]));
  }
  return at_place([&] { return tr("in {}", quote(text)); },
                  [&] { return entry->make({entry->name, parameter, lists, budget, needs_sides}); });
}

}  // namespace nimber
