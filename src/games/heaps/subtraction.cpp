// Subtraction games: take an amount in a set. The set is listed, or is one of four endless families.
#include "games/heaps/heap_game.hpp"
#include "games/partizan/partizan_games.hpp"
#include "heaps/heap_rule.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

/// No power of two is a multiple of 3, and both 1 and 2 may be taken, so the value is the heap modulo 3.
class PowersOfTwo final : public ValueTheory {
 public:
  using ValueTheory::ValueTheory;

  Integer value(StateView heap) override { return heap[0] % 3; }

  void find_moves(StateView heap, const Integer& target, MoveTally& tally) override {
    if (target > 2 || target == value(heap)) return;
    // Even powers leave 1 modulo 3, and odd powers 2.
    const Integer first = (heap[0] - target) % 3;
    tally.count((bit_length(heap[0]) + 2 - first) / 2);
    for (Integer take = first; take <= heap[0] && tally.wants_more(); take *= 4)
      tally.list(heap_move(heap[0], heap[0] - take));
  }

  void explain(const StateList& heaps, const Notation& /*notation*/, Explanation& out) override {
    out.say(
        "No power of two is a multiple of 3, and both 1 and 2 may be taken, so the value is the heap modulo "
        "3:");
    explain_each_heap(heaps, *this, out);
  }
};

Game make_family(const std::string& family, Budget& budget) {
  HeapRule rule = family_rule(family);
  const auto notation = std::make_shared<TupleNotation>("subtraction:" + family);
  if (family != "powers2") return make_heap_game(notation, std::move(rule), budget);
  const RulesPointer rules = make_heap_rules(std::move(rule));
  return {
      .rules = rules,
      .notation = notation,
      .values = std::make_shared<PowersOfTwo>(rules, budget),
      .period = [] { return ProvedPeriod{{0, 3, 0}, translatable("the remainders of the powers of two")}; }};
}

HeapRule read_takes(std::string_view list, const GameArguments& arguments) {
  std::vector<Take> takes;
  Reservation memory(arguments.budget);
  arguments.lists.each_item(list, [&](std::string_view item) {
    auto [least, most] = parse_range(item);
    if (least.value_or(most) == 0)
      throw InputError(tr("a move must take at least 1, so 0 cannot be in the set"));
    memory.add(16 * sizeof(Take));
    takes.push_back({least.value_or(most), most});
  });
  return merge_takes(std::move(takes));
}

std::string write_takes(const HeapRule& rule) {
  return join_items(rule.listed.size(), ",", Detail::full, [&](std::size_t i) {
    const auto& [least, most, digit] = rule.listed[i];
    return least == most ? least.to_string()
                         : least.to_string() + (least + 1 == most ? "," : "..") + most.to_string();
  });
}

bool names_family(std::string_view set) { return !set.empty() && is_letter(set[0]); }

Game make_with_two_sets(BySide<std::string_view> sets, const GameArguments& arguments) {
  BySide<HeapRule> takes;
  BySide<std::string> names;
  for (const Side side : kSides) {
    at_place([&] { return tr("{}'s set", side_in_words(side)); },
             [&] {
               takes[side] = names_family(sets[side]) ? family_rule(lower_case(sets[side]))
                                                      : read_takes(sets[side], arguments);
             });
    names[side] = names_family(sets[side]) ? lower_case(sets[side]) : write_takes(takes[side]);
  }
  return make_partizan_subtraction(fmt::format("subtraction:{}/{}", names.left, names.right), takes,
                                   arguments.budget);
}

Game make_with_one_set(std::string_view set, const GameArguments& arguments) {
  if (names_family(set)) return make_family(lower_case(set), arguments.budget);
  if (set.empty())
    arguments.lists.note(
        tr("\"subtraction:\" was read with no amounts to take; its list starts straight after the colon"));
  HeapRule rule = read_takes(set, arguments);
  std::string name = "subtraction:" + write_takes(rule);
  return make_heap_game(std::move(name), std::move(rule), arguments.budget);
}

/// From a name such as "subtraction:1,3/squares".
std::string sets_in_words(std::string_view name) {
  const auto in_words = [](std::string_view set) {
    if (!names_family(set)) return shortened_name(set, Detail::brief);
    Numbers first;
    const HeapRule family = family_rule(std::string(set));
    for (const Take& take : family.takes_up_to(25)) first.push_back(take.least);
    return fmt::format("{}, ... ({})", join(first, ", "), set);
  };
  const std::string_view sets = name.substr(name.find(':') + 1);
  const std::size_t slash = sets.find('/');
  if (slash == std::string_view::npos)
    return tr("From one heap, take one of these amounts: {}.", in_words(sets));
  return tr("From one heap, Left takes one of {}, and Right one of {}.", in_words(sets.substr(0, slash)),
            in_words(sets.substr(slash + 1)));
}

}  // namespace

extern Game make_subtraction(const GameArguments& arguments) {
  const std::string_view sets = arguments.parameter.value_or("");
  // A path has slashes of its own.
  const std::size_t slash = sets.find(sets.starts_with('@') ? "/@" : "/");
  Game game = slash == std::string_view::npos
                  ? make_with_one_set(sets, arguments)
                  : make_with_two_sets({sets.substr(0, slash), sets.substr(slash + 1)}, arguments);
  game.rule_words = [notation = game.notation](StateView /*heap*/) {
    return sets_in_words(notation->name(Detail::full));
  };
  return game;
}

}  // namespace nimber
