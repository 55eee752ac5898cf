// By the colon principle, an edge that carries a game H has a value that depends only on that of H: the
// ordinal sum edge : H. A move is one in H, or cuts the edge and leaves 0. So a tree is summed from its
// leaves.
#include <map>

#include "games/graphs/bush.hpp"

namespace nimber {
namespace {

/// For an edge of Left's. Each further edge of Right's halves what is left.
Dyadic carried_number(const Dyadic& load) {
  if (load >= Dyadic()) return load + Integer(1);
  const Integer halvings = (-load).floor() + 1;
  return (load + (halvings + 1)).halved(saturated_size(halvings));
}

class BushForms final : public FormTheory {
 public:
  BushForms(EdgesPointer edges, Forms& forms)
      : FormTheory(forms), edges_(std::move(edges)), carried_(&forms.budget()) {}

  std::optional<Form> form(StateView state) override {
    const Picture picture(state);
    const Bush bush(*edges_, picture, forms_.budget());
    bool is_green = true;
    for (std::size_t edge = 0; edge < edges_->edge_count(); ++edge)
      is_green = is_green && !(picture.stands(edge) && edges_->colour(edge));
    if (is_green) return forms_.of(Plain{.star = bush.value()});
    std::pmr::vector<Form> loads(edges_->vertex_count(), Form::zero, &forms_.budget());
    const auto add_to = [&](StateId vertex, std::size_t end, Form load) {
      loads[vertex] = forms_.sum(loads[vertex], carrying(edges_->colour(end / 2), load, 0));
    };
    for (const StateId end : bush.bypass_ends()) {
      if (edges_->vertex_at(end) != edges_->vertex_at(end ^ 1)) return std::nullopt;
      add_to(edges_->vertex_at(end), end, Form::zero);
    }
    for (auto top = bush.order().rbegin(); top != bush.order().rend(); ++top)
      add_to(bush.parent(*top), bush[*top].end_up, loads[*top]);
    return loads[bush.ground()];
  }

 private:
  Form carrying(Colour colour, Form load, std::size_t depth) {
    if (const Plain* const value = forms_.plain(load)) {
      if (colour && value->is_number())
        return forms_.of(Plain{in_favour_of(*colour, carried_number(in_favour_of(*colour, value->number)))});
      if (!colour && *value == Plain{.star = value->star}) return forms_.of(Plain{.star = value->star + 1});
    }
    if (const auto known = carried_.find({colour, load}); known != carried_.end()) return known->second;
    if (depth > Forms::kMostLevels) throw_too_deep();
    BySide<FormList> options;
    for (const Side side : kSides) {
      if (colour.value_or(side) == side) options[side].push_back(Form::zero);
      for (const Form option : forms_.options(load, side))
        options[side].push_back(carrying(colour, option, depth + 1));
    }
    const Form sum = forms_.of(std::move(options));
    return carried_[{colour, load}] = sum;
  }

  EdgesPointer edges_;
  std::pmr::map<std::pair<Colour, Form>, Form> carried_;
};

}  // namespace

std::unique_ptr<FormTheory> make_bush_forms(EdgesPointer edges, Forms& forms) {
  return std::make_unique<BushForms>(std::move(edges), forms);
}

}  // namespace nimber
