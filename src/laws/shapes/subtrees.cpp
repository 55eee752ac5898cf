// Laws of rooted trees. The subtree of each child is a smaller game, so the step from the children's results
// to the root's can be fitted.
#include "laws/shapes/shapes.hpp"

namespace nimber::shapes {
namespace {

class SubtreeFitter {
 public:
  /// The root is a variable, or else the first vertex.
  SubtreeFitter(const Target& target, std::optional<std::size_t> root, Quantity subject)
      : target_(target),
        graph_(target.task.graphs[0]),
        root_(root),
        subject_(subject),
        fixed_(target.points.numbers) {
    std::erase(fixed_, root);
    step_ =
        step_of(target.task, {{"below__", FieldKind::list}, {"own__", FieldKind::number}}, fixed_, subject);
  }

  Formula fit() {
    constexpr std::size_t kLargestTree = 14;
    for (std::size_t i = 0; i < target_.examples.size() && steps_.size() < kEnoughSteps; ++i) {
      fields_ = target_.points.fields_in(target_.examples[i].point);
      if (!read_tree()) return {};
      if (near_.size() <= kLargestTree && !add_step(root_ ? fields_[*root_][0] - graph_.first_vertex : 0, -1))
        return {};
    }
    std::vector<Example> examples;
    for (const auto& [point, result] : steps_) examples.push_back({point, result});
    const Formula found = fit_formula(step_, examples, 1, target_.budget);
    if (!found.reads("below__")) return {};
    const std::vector<std::size_t>& lists = target_.points.lists;
    const Formula own =
        lists.empty() ? Formula(0)
                      : Formula::of("{}[v__ - {}]", target_.task.variable(lists[0]), graph_.first_vertex);
    const Formula children =
        Formula::of("[result__(u__, v__) for u__ in neighbours({}, v__) if u__ != above__]",
                    target_.task.edges_of(graph_));
    const Formula body = found.reads("own__")
                             ? Formula::def("step__", {"below__", "own__"}, found, {children, own})
                             : Formula::def("step__", {"below__"}, found, {children});
    const Formula result =
        Formula::def("result__", {"v__", "above__"}, body,
                     {root_ ? target_.task.variable(*root_) : graph_.first_vertex, graph_.first_vertex - 1});
    return target_.checked(subject_ == target_.task.subject ? result : Formula::of("{} == 0", result));
  }

 private:
  /// False unless the edges are a tree, and each list has an item for each vertex.
  bool read_tree() {
    std::vector<Words> edges = graph_.has_parents ? std::vector<Words>() : rows_in(fields_[graph_.variable]);
    for (const Word parent : graph_.has_parents ? WordSpan(fields_[graph_.variable]) : WordSpan())
      edges.push_back({parent, graph_.first_vertex + std::ssize(edges) + 1});
    near_.assign(edges.size() + 1, {});
    const auto is_vertex = [&](Word number) {
      return number >= graph_.first_vertex && number - graph_.first_vertex < std::ssize(near_);
    };
    for (const Words& edge : edges) {
      if (edge.size() != 2 || !std::ranges::all_of(edge, is_vertex)) return false;
      for (const int end : {0, 1})
        near_[edge[end] - graph_.first_vertex].push_back(edge[1 - end] - graph_.first_vertex);
    }
    return (!root_ || is_vertex(fields_[*root_][0])) && below(0, -1).size() == near_.size() &&
           std::ranges::all_of(target_.points.lists,
                               [&](std::size_t list) { return fields_[list].size() == near_.size(); });
  }

  /// Each vertex of the subtree, with the place of its parent among them. With a cycle, it has too many.
  [[nodiscard]] std::vector<std::pair<Word, Word>> below(Word top, Word above) const {
    std::vector<std::pair<Word, Word>> found{{top, -1}};
    for (Word i = 0; i < std::ssize(found) && found.size() <= near_.size(); ++i) {
      for (const Word next : near_[found[i].first]) {
        if (next != (i == 0 ? above : found[found[i].second].first)) found.emplace_back(next, i);
      }
    }
    return found;
  }

  /// Gives the subtree's result, and notes the step to it. Empty if there is none, or the steps disagree.
  std::optional<Word> add_step(Word top, Word above) {
    Fields fields = fields_;
    std::vector<Words> edges;
    Words parents;
    for (const std::size_t list : target_.points.lists) fields[list].clear();
    for (const auto& [vertex, parent] : below(top, above)) {
      for (const std::size_t list : target_.points.lists) fields[list].push_back(fields_[list][vertex]);
      if (parent >= 0)
        edges.push_back({parents.emplace_back(graph_.first_vertex + parent),
                         graph_.first_vertex + std::ssize(edges) + 1});
    }
    fields[graph_.variable] = graph_.has_parents ? parents : list_of_rows(edges);
    if (root_) fields[*root_] = {graph_.first_vertex};
    const Words point = target_.points.point_of(fields);
    const std::optional<Word> result =
        subject_ == target_.task.subject ? target_.answer_at(point) : target_.puzzle.solve(point, subject_);
    Fields step{{}, {target_.points.lists.empty() ? 0 : fields_[target_.points.lists[0]][top]}};
    for (const Word child : near_[top]) {
      const std::optional<Word> own = child == above || !result ? std::nullopt : add_step(child, top);
      if (child != above && !own) return std::nullopt;
      if (own) step[0].push_back(*own);
    }
    for (const std::size_t i : fixed_) step.push_back(fields_[i]);
    return result && steps_.try_emplace(joined_fields(step, step_.variables.kinds), *result).first->second ==
                         result
               ? result
               : std::nullopt;
  }

  const Target& target_;
  const GraphVariable& graph_;
  std::optional<std::size_t> root_;
  Quantity subject_;
  std::vector<std::size_t> fixed_;
  Task step_;
  std::map<Words, Word> steps_;
  // The example at hand. Its vertices count from 0 here.
  Fields fields_;
  std::vector<Words> near_;
};

}  // namespace

Fit by_subtrees(const Target& target) {
  if (target.task.graphs.size() != 1) return {};
  std::vector<std::optional<std::size_t>> roots{std::nullopt};
  std::ranges::copy(target.points.numbers, std::back_inserter(roots));
  // Who wins the subtrees may not be enough to know, where their values are.
  const bool may_use_values =
      target.puzzle.has_values && target.task.subject == Quantity::winner && target.marked == 1;
  for (const std::optional<std::size_t>& root : roots) {
    for (const Quantity subject :
         std::set{target.task.subject, may_use_values ? Quantity::value : target.task.subject}) {
      if (Formula found = SubtreeFitter(target, root, subject).fit())
        return {found, "tree", tr("The result at a vertex follows from the results at its children.")};
    }
  }
  return {};
}

}  // namespace nimber::shapes
