// By the colon principle, the value of an edge that carries a game H depends only on H's value: it is the
// ordinal sum edge : H, in which a move is made in H or cuts the edge. So a tree is summed from its leaves.
#include <map>

#include "games/graphs/bush.hpp"

namespace nimber {
namespace {

/// The value of a Left edge that carries a number. Each further Right edge halves what is left.
Dyadic ordinal_sum_of_number(const Dyadic& load) {
  if (load >= Dyadic()) return load + Integer(1);
  const Integer halvings = (-load).floor() + 1;
  return (load + (halvings + 1)).halved(saturated_size(halvings));
}

class BushForms final : public FormTheory {
 public:
  BushForms(EdgesPointer edges, Forms& forms)
      : FormTheory(forms), edges_(std::move(edges)), ordinal_sums_(&forms.budget()) {}

  std::optional<Form> form(StateView state) override {
    const Picture picture(state);
    const Bush bush(*edges_, picture, forms_.budget());
    bool is_green = true;
    for (std::size_t edge = 0; edge < edges_->edge_count(); ++edge)
      is_green = is_green && !(picture.stands(edge) && edges_->colour(edge));
    if (is_green) return forms_.of(Plain{.star = bush.value()});
    std::pmr::vector<Form> loads(edges_->vertex_count(), Form::zero, &forms_.budget());
    const auto add_to = [&](StateId vertex, std::size_t end, Form load) {
      loads[vertex] = forms_.sum(loads[vertex], ordinal_sum(edges_->colour(end / 2), load, 0));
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
  Form ordinal_sum(Colour colour, Form load, std::size_t depth) {
    if (const Plain* const value = forms_.plain(load)) {
      if (colour && value->is_number())
        return forms_.of(
            Plain{in_favour_of(*colour, ordinal_sum_of_number(in_favour_of(*colour, value->number)))});
      if (!colour && *value == Plain{.star = value->star}) return forms_.of(Plain{.star = value->star + 1});
    }
    if (const auto known = ordinal_sums_.find({colour, load}); known != ordinal_sums_.end())
      return known->second;
    if (depth > Forms::kMostLevels) throw_too_deep();
    BySide<FormList> options;
    for (const Side side : kSides) {
      if (colour.value_or(side) == side) options[side].push_back(Form::zero);
      for (const Form option : forms_.options(load, side))
        options[side].push_back(ordinal_sum(colour, option, depth + 1));
    }
    const Form sum = forms_.of(std::move(options));
    return ordinal_sums_[{colour, load}] = sum;
  }

  EdgesPointer edges_;
  std::pmr::map<std::pair<Colour, Form>, Form> ordinal_sums_;
};

}  // namespace

std::unique_ptr<FormTheory> make_bush_forms(EdgesPointer edges, Forms& forms) {
  return std::make_unique<BushForms>(std::move(edges), forms);
}

}  // namespace nimber
