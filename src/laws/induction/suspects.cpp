// Where an argument has failed, its last model is a position. That is no counterexample, since the model
// knows too little of sums and xors. But a search can tell whether it is one, if its numbers are small.
#include "laws/induction/uses.hpp"
#include "planner/tuning.hpp"

namespace nimber::induction {
namespace {

/// An item of which the model says nothing is the filling.
std::optional<Words> words_in(const Value& value, Word filling, logic::Model& model) {
  constexpr int kLongest = 100'000;
  const Integer length = value.list ? model.value_of(value.list->span).value_or(0) : 1;
  if (length > kLongest || (value.list && value.list->item.list)) return std::nullopt;
  Words words(saturated_size(length), filling);
  for (const logic::Model::Entry* entry :
       model.calls_of(*(value.list ? value.list->item : value).number.vertex()->symbol)) {
    const Integer place = value.list ? entry->operands[0] : 0;
    if (!entry->value.to_int64()) return std::nullopt;
    if (place >= 0 && place < length) words[saturated_size(place)] = word_in(entry->value);
  }
  return words;
}

}  // namespace

std::vector<Suspect> suspects_of(Proof& proof) {
  std::vector<Suspect> suspects;
  logic::Store& store = proof.work.store;
  const std::vector<FieldKind>& kinds = proof.original->vocabulary.kinds;
  const auto add_model = [&](std::optional<int> largest_item) {
    logic::Refuter refuter(store, {2});
    for (const logic::Axiom* axiom : proof.unrefuted) refuter.assume(*axiom);
    for (std::size_t i = 0; i < kinds.size() && largest_item; ++i) {
      const std::shared_ptr<const List>& list = proof.game->position[i].list;
      if (list && !is_text(kinds[i]) && !has_rows(kinds[i]))
        refuter.assume(*store.add({"is_small", {list->index}, at_most(list->item.number, *largest_item)}));
    }
    if (refuter.refutes()) return;
    for (const Word filling : {0, 1}) {
      Suspect suspect;
      for (std::size_t i = 0; i < kinds.size(); ++i) {
        const Words& letters = proof.original->vocabulary.alphabet;
        std::optional<Words> field = words_in(
            proof.game->position[i],
            is_text(kinds[i]) && std::ssize(letters) > filling ? letters[filling] : filling, refuter.model);
        if (!field) return;
        if (kinds[i] == FieldKind::set) sort_unique(*field);
        if (kinds[i] == FieldKind::multiset) std::ranges::sort(*field);
        append_field(*field, kinds, i, suspect.state);
      }
      for (const std::string& name : proof.scope.parameters)
        suspect.parameters.push_back(
            words_in(proof.givens.values.at(name), 1, refuter.model).value_or(Words{1}).at(0));
      suspects.push_back(std::move(suspect));
    }
  };
  for (const std::optional<int> largest_item : {std::optional(1), std::optional(3), std::optional<int>()}) {
    if (!proof.unrefuted.empty() && (!largest_item || !proof.original->is_all_numbers()))
      store.budget.finishes_within(tuning::kQuickRefutation, [&] { add_model(largest_item); });
  }
  return suspects;
}

}  // namespace nimber::induction
