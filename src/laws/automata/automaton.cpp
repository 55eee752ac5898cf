#include "laws/automata/automaton.hpp"

#include <numeric>

#include "laws/automata/numbering.hpp"

namespace nimber::automata {
namespace {

using Links = absl::InlinedVector<std::int32_t, 24>;

/// What one node costs, in the steps of a Budget.
constexpr std::size_t kStepsPerNode = 8;

/// Makes the nodes of decision diagrams, each only once.
class Diagrams {
 public:
  Diagrams(int radix, Budget& budget) : radix_(radix), nodes_(budget), budget_(budget) {}

  std::int32_t node(std::int32_t level, auto child_for) {
    budget_.spend(kStepsPerNode + radix_);
    Links links{level};
    for (int digit = 0; digit < radix_; ++digit) links.push_back(child_for(digit));
    const bool is_redundant = std::count(links.begin() + 1, links.end(), links[1]) == radix_;
    return is_redundant ? links[1] : nodes_(links) * (radix_ + 1);
  }

  [[nodiscard]] std::span<const std::int32_t> nodes() const { return nodes_.items(); }

 protected:
  int radix_;
  ListNumbering nodes_;
  Budget& budget_;
};

}  // namespace

Tracks united(const Tracks& a, const Tracks& b) {
  Tracks all;
  std::ranges::set_union(a, b, std::back_inserter(all));
  return all;
}

Tracks without(const Tracks& all, const Tracks& some) {
  Tracks rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

Tracks first_tracks(std::size_t count) {
  Tracks tracks(count);
  std::iota(tracks.begin(), tracks.end(), 0);
  return tracks;
}

/// Collects an automaton's states in order, and then minimises it.
class Automaton::Builder : public Diagrams {
 public:
  Builder(Tracks tracks, int radix, Budget& budget)
      : Diagrams(radix, budget), tracks_(std::move(tracks)), raw_(budget) {}

  [[nodiscard]] std::size_t size() const { return raw_.roots.size(); }

  void add_state(Link root, bool accepts) {
    raw_.roots.push_back(root);
    raw_.accepting.push_back(accepts ? 1 : 0);
  }

  /// Moore's method: split the classes by where their states lead, until none splits.
  Automaton minimal() {
    std::pmr::vector<StateId> classes(&budget_);
    for (const std::uint8_t accepts : raw_.accepting) classes.push_back(accepts == raw_.accepting[0] ? 0 : 1);
    std::pmr::vector<Link> images(nodes().size() / (radix_ + 1), &budget_);
    const auto image = [&](Link link) { return link < 0 ? ~classes[~link] : images[link / (radix_ + 1)]; };
    for (std::size_t count = std::ranges::max(classes) + 1;;) {
      Diagrams merged(radix_, budget_);
      for (std::size_t i = 0; i < images.size(); ++i) {
        const Link* old = &nodes()[i * (radix_ + 1)];
        images[i] = merged.node(old[0], [&](int digit) { return image(old[digit + 1]); });
      }
      Numbering<std::pair<Link, std::uint8_t>> signatures(budget_);
      std::pmr::vector<StateId> finer(&budget_);
      for (std::size_t state = 0; state < size(); ++state)
        finer.push_back(signatures({image(raw_.roots[state]), raw_.accepting[state]}));
      budget_.spend(size());
      if (signatures.size() == count) {
        // Both rounds have numbered the same classes by their first states.
        auto table = std::make_shared<Table>(budget_);
        table->nodes.assign(merged.nodes().begin(), merged.nodes().end());
        for (std::size_t state = 0; state < count; ++state) {
          table->roots.push_back(signatures[state].first);
          table->accepting.push_back(signatures[state].second);
        }
        return {std::move(tracks_), radix_, std::move(table), budget_};
      }
      count = signatures.size();
      classes = std::move(finer);
    }
  }

 private:
  Tracks tracks_;
  Table raw_;
};

Automaton Automaton::of_machine(Tracks tracks, int radix, const Memory& start, Step step,
                                absl::FunctionRef<bool(const Memory&)> accepts, Budget& budget) {
  const std::size_t width = tracks.size();
  Builder builder(std::move(tracks), radix, budget);
  Numbering<Memory> states(budget);
  BudgetMap<std::pair<std::size_t, Memory>, Link> known(budget);
  const auto diagram = [&](const auto& self, const Memory& memory, std::size_t index) -> Link {
    if (index == width) return ~states(memory);
    if (const Link* found = known.find({index, memory})) return *found;
    const Link link = builder.node(static_cast<Link>(index), [&](int digit) {
      budget.spend(kStepsPerNode);
      Memory after = memory;
      step(after, index, digit);
      return self(self, after, index + 1);
    });
    if (index > 0) known.set({index, memory}, link);
    return link;
  };
  for (states(start); builder.size() < states.size();) {
    // A copy, since adding states may move the stored memories.
    const Memory memory = Memory(states[builder.size()]);
    builder.add_state(diagram(diagram, memory, 0), accepts(memory));
  }
  return builder.minimal();
}

Automaton Automaton::constant(bool accepts, int radix, Budget& budget) {
  Builder builder({}, radix, budget);
  builder.add_state(~0, accepts);
  return builder.minimal();
}

class Automaton::Product {
 public:
  Product(const Automaton& a, const Automaton& b, bool (*rule)(bool, bool))
      : sides_{&a, &b},
        rule_(rule),
        tracks_(united(a.tracks_, b.tracks_)),
        builder_(tracks_, a.radix_, *a.budget_),
        states_(*a.budget_),
        known_(*a.budget_) {
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Track track : sides_[side]->tracks_)
        levels_[side].push_back(static_cast<Link>(index_among(tracks_, track)));
    }
  }

  Automaton result() {
    for (states_({0, 0}); builder_.size() < states_.size();) {
      const auto [a, b] = states_[builder_.size()];
      if (a == kSettled) {
        builder_.add_state(~static_cast<Link>(builder_.size()), b != 0);
      } else {
        builder_.add_state(diagram(sides_[0]->table_->roots[a], sides_[1]->table_->roots[b]),
                           rule_(sides_[0]->accepts(a), sides_[1]->accepts(b)));
      }
    }
    return builder_.minimal();
  }

 private:
  /// The pairs (kSettled, 0) and (kSettled, 1) are the states whose answer can no longer change.
  static constexpr StateId kSettled = -1;

  /// The answer, if this side alone settles it for good.
  [[nodiscard]] std::optional<bool> settled_by(std::size_t side, Link link) const {
    if (link >= 0 || sides_[side]->table_->roots[~link] != link) return std::nullopt;
    const bool own = sides_[side]->accepts(~link);
    const auto with = [&](bool other) { return side == 0 ? rule_(own, other) : rule_(other, own); };
    return with(false) == with(true) ? std::optional(with(false)) : std::nullopt;
  }

  Link diagram(Link a, Link b) {
    for (const std::optional<bool> answer : {settled_by(0, a), settled_by(1, b)}) {
      if (answer) return ~states_({kSettled, *answer ? 1 : 0});
    }
    if (a < 0 && b < 0) return ~states_({~a, ~b});
    if (const Link* found = known_.find({a, b})) return *found;
    const auto level_of = [&](std::size_t side, Link link) {
      return link < 0 ? INT32_MAX : levels_[side][sides_[side]->table_->nodes[link]];
    };
    const Link level = std::min(level_of(0, a), level_of(1, b));
    const auto child = [&](std::size_t side, Link link, int digit) {
      return level_of(side, link) == level ? sides_[side]->table_->nodes[link + 1 + digit] : link;
    };
    const Link link =
        builder_.node(level, [&](int digit) { return diagram(child(0, a, digit), child(1, b, digit)); });
    known_.set({a, b}, link);
    return link;
  }

  std::array<const Automaton*, 2> sides_;
  bool (*rule_)(bool, bool);
  Tracks tracks_;
  /// For each side, the index of each of its tracks in `tracks_`.
  std::array<std::vector<Link>, 2> levels_;
  Builder builder_;
  Numbering<std::pair<StateId, StateId>> states_;
  BudgetMap<std::pair<Link, Link>, Link> known_;
};

Automaton Automaton::combined(const Automaton& other, bool (*rule)(bool, bool)) const {
  return Product(*this, other, rule).result();
}

/// The subset construction, on sets of nodes: one that tests a hidden track stands for all of its children.
class Automaton::Projection {
 public:
  Projection(const Automaton& source, const Tracks& hidden)
      : source_(source),
        nodes_(source.table_->nodes),
        budget_(*source.budget_),
        builder_(without(source.tracks_, hidden), source.radix_, budget_),
        states_(budget_),
        sets_(budget_),
        diagrams_(&budget_),
        last_seen_(nodes_.size() / (source.radix_ + 1) + source.size(), 0, &budget_) {
    Link shown = 0;
    for (const Track track : source.tracks_)
      levels_.push_back(std::ranges::binary_search(hidden, track) ? kHidden : shown++);
  }

  Automaton result() {
    for (states_(start()); builder_.size() < states_.size();) {
      Links roots;
      bool accepts = false;
      ++round_;
      for (const Link state : states_[builder_.size()]) {
        add(source_.table_->roots[~state], roots);
        accepts = accepts || source_.accepts(~state);
      }
      builder_.add_state(diagram(roots), accepts);
    }
    return builder_.minimal();
  }

 private:
  static constexpr Link kHidden = -1;

  /// Hidden numbers may be the longer ones, so they get any number of digits while the others have zeros.
  Links start() {
    Links states;
    Links open;
    ++round_;
    for (add(~0, open); !open.empty();) {
      const Link link = open.back();
      open.pop_back();
      if (link < 0) states.push_back(link);
      add(link < 0 ? source_.table_->roots[~link] : nodes_[link + 1], open);
    }
    std::ranges::sort(states);
    return states;
  }

  /// Each `round_` builds one set.
  void add(Link link, Links& set) {
    budget_.spend(2);
    std::uint64_t& seen = last_seen_[link < 0 ? ~link : source_.size() + link / (source_.radix_ + 1)];
    if (std::exchange(seen, round_) == round_ || (link < 0 && source_.is_dead(~link))) return;
    if (link < 0 || levels_[nodes_[link]] != kHidden) return set.push_back(link);
    for (int digit = 0; digit < source_.radix_; ++digit) add(nodes_[link + 1 + digit], set);
  }

  Link diagram(Links& set) {
    Link level = INT32_MAX;
    for (const Link link : set) {
      if (link >= 0) {
        level = std::min(level, levels_[nodes_[link]]);
      } else if (source_.table_->roots[~link] == link) {
        // This state accepts everything, so the other states add nothing.
        return ~states_(std::array{link});
      }
    }
    std::ranges::sort(set);
    if (level == INT32_MAX) return ~states_(set);
    const std::size_t number = sets_(set);
    if (number < diagrams_.size()) return diagrams_[number];
    diagrams_.emplace_back();
    const Link made = builder_.node(level, [&](int digit) {
      Links after;
      ++round_;
      for (const Link link : set)
        add(link >= 0 && levels_[nodes_[link]] == level ? nodes_[link + 1 + digit] : link, after);
      return diagram(after);
    });
    return diagrams_[number] = made;
  }

  const Automaton& source_;
  std::span<const Link> nodes_;
  Budget& budget_;
  std::vector<Link> levels_;
  Builder builder_;
  ListNumbering states_;
  ListNumbering sets_;
  std::pmr::vector<Link> diagrams_;
  /// For each state and then each node, the last round in which it was added.
  std::pmr::vector<std::uint64_t> last_seen_;
  std::uint64_t round_ = 0;
};

Automaton Automaton::projected(const Tracks& hidden) const {
  return without(tracks_, hidden) == tracks_ ? *this : Projection(*this, hidden).result();
}

Automaton Automaton::moved_to(const Tracks& tracks) const {
  if (tracks.size() != tracks_.size() || !std::ranges::is_sorted(tracks))
    throw std::logic_error("tracks must keep their order");
  return {tracks, radix_, table_, *budget_};
}

Automaton::StateId Automaton::next(StateId state, std::span<const Digit> column) const {
  Link link = table_->roots[state];
  while (link >= 0) link = table_->nodes[link + 1 + column[table_->nodes[link]]];
  return ~link;
}

bool Automaton::accepts(std::span<const Digits> rows) const {
  StateId state = 0;
  Column column(rows.size());
  for (std::size_t place = 0; !rows.empty() && place < rows[0].size(); ++place) {
    for (std::size_t i = 0; i < rows.size(); ++i) column[i] = rows[i][place];
    state = next(state, column);
  }
  return accepts(state);
}

void Automaton::each_edge(StateId state, absl::FunctionRef<void(const Column&, StateId)> visit) const {
  Column column(tracks_.size());
  const auto walk = [&](const auto& self, Link link, std::size_t index) -> void {
    budget_->spend();
    if (link < 0 && is_dead(~link)) return;
    if (index == column.size()) return visit(column, ~link);
    const bool is_tested = link >= 0 && std::cmp_equal(table_->nodes[link], index);
    for (column[index] = 0; std::cmp_less(column[index], radix_); ++column[index])
      self(self, is_tested ? table_->nodes[link + 1 + column[index]] : link, index + 1);
  };
  walk(walk, table_->roots[state], 0);
}

std::optional<std::vector<Digits>> Automaton::shortest_member() const {
  struct Visit {
    StateId state;
    std::size_t from;
    Column column;
  };
  std::pmr::vector<Visit> queue({{0, 0, {}}}, budget_);
  std::pmr::vector<bool> is_seen(size() + table_->nodes.size(), false, budget_);
  is_seen[0] = true;
  for (std::size_t at = 0; at < queue.size(); ++at) {
    if (accepts(queue[at].state)) {
      std::vector<Digits> rows(tracks_.size());
      for (; at > 0; at = queue[at].from) {
        for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(queue[at].column[i]);
      }
      for (Digits& row : rows) std::ranges::reverse(row);
      return rows;
    }
    Column column(tracks_.size());
    const auto walk = [&](const auto& self, Link link) -> void {
      const std::size_t place = link < 0 ? ~link : size() + link;
      if (is_seen[place]) return;
      is_seen[place] = true;
      if (link < 0) return queue.push_back({~link, at, column});
      Digit& digit = column[table_->nodes[link]];
      for (; std::cmp_less(digit, radix_); ++digit) self(self, table_->nodes[link + 1 + digit]);
      digit = 0;
    };
    walk(walk, table_->roots[queue[at].state]);
  }
  return std::nullopt;
}

}  // namespace nimber::automata
