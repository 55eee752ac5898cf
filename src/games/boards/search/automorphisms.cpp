// Maps the vertices one by one, breadth first, so that each must go next to the image of an earlier one.
#include "games/boards/search/automorphisms.hpp"

#include <numeric>

#include "planner/tuning.hpp"

namespace nimber {
namespace {

class Mapper {
 public:
  Mapper(const std::vector<Cells>& neighbours, std::size_t most, Budget& budget)
      : neighbours_(neighbours),
        most_(most),
        budget_(budget),
        all_(neighbours.size()),
        image_(neighbours.size(), kNone),
        is_taken_(neighbours.size()) {
    std::iota(all_.begin(), all_.end(), 0);
    std::vector<bool> is_listed(all_.size());
    const auto list = [&](CellId vertex) {
      if (!is_listed[vertex]) order_.push_back(vertex);
      is_listed[vertex] = true;
    };
    for (std::size_t done = 0, root = 0; done < all_.size(); ++done) {
      while (done == order_.size()) list(all_[root++]);
      std::ranges::for_each(neighbours[order_[done]], list);
    }
  }

  void map_from(std::size_t done) {
    if (done == order_.size()) {
      if (image_ != all_) found.push_back(image_);
      return;
    }
    const CellId vertex = order_[done];
    const auto earlier =
        std::ranges::find_if(neighbours_[vertex], [&](CellId v) { return image_[v] != kNone; });
    for (const CellId target : earlier == neighbours_[vertex].end() ? all_ : neighbours_[image_[*earlier]]) {
      if (found.size() == most_ || ++steps_ > tuning::kAutomorphisms) return;
      if (is_taken_[target] || !may_map(vertex, target)) continue;
      image_[vertex] = target;
      is_taken_[target] = true;
      map_from(done + 1);
      image_[vertex] = kNone;
      is_taken_[target] = false;
    }
  }

  std::vector<Cells> found;

 private:
  static constexpr CellId kNone = UINT32_MAX;

  /// A bijection that takes every edge to an edge is a symmetry.
  bool may_map(CellId vertex, CellId target) {
    const Cells& there = neighbours_[target];
    steps_ += there.size();
    budget_.spend(there.size());
    return neighbours_[vertex].size() == there.size() &&
           std::ranges::all_of(neighbours_[vertex], [&](CellId v) {
             return image_[v] == kNone || std::ranges::binary_search(there, image_[v]);
           });
  }

  const std::vector<Cells>& neighbours_;
  std::size_t most_;
  Budget& budget_;
  Cells all_;
  Cells order_;
  Cells image_;
  std::vector<bool> is_taken_;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<Cells> automorphisms(const std::vector<Cells>& neighbours, std::size_t most, Budget& budget) {
  Mapper mapper(neighbours, most, budget);
  mapper.map_from(0);
  return std::move(mapper.found);
}

}  // namespace nimber
