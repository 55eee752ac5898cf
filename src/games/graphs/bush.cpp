// The change that the target asks of the ground is handed up the tree, which settles every bridge.
//
// The other edges fall into necklaces: those that lie on exactly the same cycles. Between them are beads,
// the parts that hold together without them. A cut opens its necklace into two stalks, and nothing else
// changes:
//
//       b2 --- b3           b2     b3
//       |      |     ->     |      |
//       b1     b4           b1     b4
//        \    /              \    /
//        bottom              bottom
//
// Edges of the tree share a necklace when they have the same bypasses. It is enough to compare how many those
// are, and the one that lands highest (Johnson, Pearson and Pingali, "The program structure tree", 1994).
#include "games/graphs/bush.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace nimber {
namespace {

/// Numbers that can all be raised by 1, or xored with one number, at the cost of changing one of them.
/// They are the paths of a binary tree, lowest bit first.
class StalkValues {
 public:
  StalkValues(int bits, Budget& budget) : bits_(bits), nodes_(1, &budget) {}

  /// Gives a handle for the new number.
  std::uint32_t add_zero() {
    std::uint32_t at = 0;
    for (int bit = 0; bit < bits_; ++bit) {
      if (nodes_[at].children[flip(bit)] == 0) {
        nodes_.push_back({.parent = at});
        nodes_[at].children[flip(bit)] = static_cast<std::uint32_t>(nodes_.size() - 1);
      }
      at = nodes_[at].children[flip(bit)];
    }
    return at;
  }

  void xor_all(std::int64_t number) { flips_ ^= number; }

  void raise_all() {
    std::uint32_t at = 0;
    for (int bit = 0; bit < bits_ && (bit == 0 || at != 0); ++bit) {
      std::swap(nodes_[at].children[0], nodes_[at].children[1]);
      at = nodes_[at].children[flip(bit)];  // those that carry
    }
  }

  std::int64_t operator[](std::uint32_t handle) const {
    std::int64_t path = 0;
    for (; handle != 0; handle = nodes_[handle].parent)
      path = 2 * path + (nodes_[nodes_[handle].parent].children[1] == handle ? 1 : 0);
    return path ^ flips_;
  }

 private:
  struct Node {
    std::array<std::uint32_t, 2> children{};
    std::uint32_t parent = 0;
  };

  [[nodiscard]] std::size_t flip(int bit) const { return static_cast<std::size_t>(flips_ >> bit & 1); }

  int bits_;
  std::int64_t flips_ = 0;
  std::pmr::vector<Node> nodes_;
};

/// For 0, 1, 2, ... of the beads: the value of the stalk that has those, the first at the bottom.
std::pmr::vector<std::int64_t> stalk_values(std::span<const std::int64_t> beads, Budget& budget) {
  const std::int64_t bound = std::accumulate(beads.begin(), beads.end(), std::ssize(beads));
  StalkValues stalks(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(bound))), budget);
  std::pmr::vector<std::int64_t> values(beads.size() + 1, 0, &budget);
  // From the top down, each stalk joins in at its own last bead.
  for (std::size_t count = beads.size(); count > 0; --count) {
    budget.spend(32);
    values[count] = stalks.add_zero();
    stalks.xor_all(beads[count - 1]);
    stalks.raise_all();
  }
  for (std::size_t count = 1; count < values.size(); ++count)
    values[count] = stalks[static_cast<std::uint32_t>(values[count])];
  return values;
}

class CutFinder {
 public:
  CutFinder(const EdgeList& edges, const Bush& bush, Budget& budget)
      : hits(edges.edge_count(), false, &budget),
        edges_(edges),
        bush_(bush),
        budget_(budget),
        change_(edges.vertex_count(), 0, &budget) {}

  void try_bridges(std::int64_t target) {
    change_[bush_.ground()] = bush_.value() ^ target;
    for (const StateId id : bush_.order()) {
      const Bush::Vertex& vertex = bush_[id];
      const std::int64_t below = change_[bush_.parent(id)];
      if (vertex.bypasses > 0) {
        change_[id] = below;
      } else if (below == vertex.value + 1) {
        hits[vertex.end_up / 2] = true;
      } else {
        change_[id] = (((vertex.value + 1) ^ below) - 1) ^ vertex.value;
      }
    }
  }

  void try_necklaces() {
    // Unless it turns out to close a longer necklace, an edge off the tree is one on its own.
    for (const StateId end : bush_.bypass_ends()) hits[end / 2] = change_[edges_.vertex_at(end)] == 1;
    std::pmr::vector<Link> links = links_of_tree();
    std::ranges::sort(links, [&](const Link& a, const Link& b) {
      budget_.spend();
      return a < b;
    });
    for (auto first = links.begin(), last = first; first != links.end(); first = last) {
      last = std::find_if(first, links.end(), [&](const Link& link) {
        return link.bypass != first->bypass || link.bypasses != first->bypasses;
      });
      try_necklace({first, last});
    }
  }

  std::pmr::vector<bool> hits;

 private:
  /// The edge of the tree below a vertex. In order, those of a necklace come together, from the bottom up.
  struct Link {
    StateId bypass;
    std::int64_t bypasses;
    std::size_t depth;
    StateId vertex;
    friend auto operator<=>(const Link&, const Link&) = default;
  };

  /// Each bypass, from the one that lands highest, claims the edges under it that no other has.
  [[nodiscard]] std::pmr::vector<Link> links_of_tree() const {
    const auto landing = [&](StateId end) { return bush_[edges_.vertex_at(end ^ 1)].depth; };
    std::pmr::vector<StateId> ends(bush_.bypass_ends().begin(), bush_.bypass_ends().end(), &budget_);
    std::ranges::sort(ends, [&](StateId a, StateId b) {
      budget_.spend();
      return landing(a) > landing(b);
    });
    std::pmr::vector<StateId> unclaimed(edges_.vertex_count(), &budget_);
    std::iota(unclaimed.begin(), unclaimed.end(), 0);
    std::pmr::vector<Link> links(&budget_);
    for (const StateId end : ends) {
      for (StateId at = edges_.vertex_at(end); bush_[at].depth > landing(end);
           at = unclaimed[at] = unclaimed[unclaimed[at]]) {
        budget_.spend();
        if (unclaimed[at] != at) continue;
        links.push_back({end, bush_[at].bypasses, bush_[at].depth, at});
        unclaimed[at] = bush_.parent(at);
      }
    }
    return links;
  }

  void try_necklace(std::span<const Link> links) {
    const std::int64_t wanted = change_[links[0].vertex];
    // A single bypass is the necklace's last edge. With more, the part above the last link joins the bottom.
    const bool is_closed_by_bypass = links[0].bypasses == 1;
    std::pmr::vector<std::int64_t> beads(&budget_);
    for (std::size_t i = 0; i + 1 < links.size(); ++i)
      beads.push_back(bush_[links[i].vertex].value ^ bush_[links[i + 1].vertex].value ^ 1);
    if (is_closed_by_bypass) beads.push_back(bush_[links.back().vertex].value ^ 1);
    const std::int64_t fused =
        std::accumulate(beads.begin(), beads.end(), (std::ssize(beads) + 1) % 2, std::bit_xor());
    const auto left = stalk_values(beads, budget_);
    std::ranges::reverse(beads);
    const auto right = stalk_values(beads, budget_);
    for (std::size_t i = 0; i <= beads.size(); ++i) {
      const std::size_t end = i < links.size() ? bush_[links[i].vertex].end_up : links[0].bypass;
      hits[end / 2] = (fused ^ left[i] ^ right[beads.size() - i]) == wanted;
    }
  }

  const EdgeList& edges_;
  const Bush& bush_;
  Budget& budget_;
  /// By vertex: the xor that a cut must make to what it carries. No cut makes 0.
  std::pmr::vector<std::int64_t> change_;
};

}  // namespace

std::pmr::vector<bool> cuts_to_value(const EdgeList& edges, const Bush& bush, std::int64_t target,
                                     Budget& budget) {
  CutFinder finder(edges, bush, budget);
  finder.try_bridges(target);
  finder.try_necklaces();
  return std::move(finder.hits);
}

}  // namespace nimber
