// The graph of a program's positions, for play that can cycle.
#include "language/rewrite/rewrite.hpp"
#include "language/run/move_list.hpp"
#include "language/search/program_search.hpp"
#include "language/search/program_space.hpp"
#include "language/search/symmetry_test.hpp"
#include "search/state_array.hpp"

namespace nimber {
namespace {

/// Numbers positions in the order of their first appearance. Each id, plus one, is stored in an array for as
/// long as one fits, and then in a hash table.
class PositionIds {
 public:
  PositionIds(const Program& program, Budget& budget) : budget_(budget), places_(budget), scratch_(budget) {
    if (fits_an_array(program)) {
      array_.emplace(program.arity(), budget);
    } else {
      packed_.emplace(budget);
    }
  }

  StateId id_of(WordRow position) {
    StateId place = array_ ? array_->store.find(position) : packed_->id_of(position);
    if (array_ && place == ArrayStore<StateId>::kOutside) [[unlikely]]
      place = make_room_for(position);
    return id_at(place);
  }

  StateId id_at(StateId place) {
    StateId& entry = array_ ? array_->store[place] : (*packed_)[place];
    if (entry == 0) {
      places_.push(place);
      entry = static_cast<StateId>(places_.size());
    }
    return entry - 1;
  }

  /// The view lasts until the next call.
  WordRow operator[](StateId id) {
    const WordRow position = array_ ? array_->store.state(places_[id]) : packed_->state(places_[id]);
    scratch_.clear();
    std::ranges::copy(position, scratch_.extend(position.size()));
    return scratch_;
  }

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  /// Null while there is an array.
  PackedStore<StateId>* packed() { return packed_ ? &*packed_ : nullptr; }

 private:
  StateId make_room_for(WordRow position) {
    const auto keep = [&](StateId place, StateId entry) {
      array_->store[places_[entry - 1] = place] = entry;
    };
    if (array_->lay_out(array_->sides_for(position), array_->store, keep))
      return array_->store.find(position);
    packed_.emplace(budget_);
    for (StateId id = 0; id < size(); ++id) {
      places_[id] = packed_->id_of(array_->store.state(places_[id]));
      (*packed_)[places_[id]] = id + 1;
    }
    array_.reset();
    return packed_->id_of(position);
  }

  Budget& budget_;
  std::optional<StateArray<StateId>> array_;
  std::optional<PackedStore<StateId>> packed_;
  /// By id: where its store has it.
  Stack<StateId> places_;
  Stack<Word> scratch_;
};

class ProgramGraph final : public GameGraph, private MoveSink {
 public:
  ProgramGraph(const ProgramPointer& program, Budget& budget)
      : budget_(budget),
        twins_(make_matched_twins(program, budget)),
        space_(program, twins_.get(), budget),
        ids_(*program, budget),
        graph_(budget) {}

  StateId add(StateView state) override {
    // The root is not replaced by its twin: the symmetry may be given up later, but the id must stay.
    const StateId root = ids_.id_of(words_of(state));
    Queued queued{*this};
    const auto list_moves = [&](StateId id) {
      return ids_.packed() != nullptr ? space_.list_moves(ids_[id], queued)
                                      : space_.list_moves(ids_[id], *this);
    };
    while (graph_.size() < ids_.size()) graph_.add_next(list_moves, budget_);
    return root;
  }

  [[nodiscard]] const MoveGraph& graph() const override { return graph_; }

 private:
  struct Queued {
    [[nodiscard]] PackedStore<StateId>& store() const { return *owner.ids_.packed(); }
    bool move_to(std::size_t place, Word /*gain*/) {
      owner.graph_.options.ids.push(owner.ids_.id_at(static_cast<StateId>(place)));
      return true;
    }
    static bool split(const WordStates& /*states*/) { refuse_split_in_cycle(); }

    ProgramGraph& owner;
  };

  bool move(WordRow state, Word /*gain*/) override {
    budget_.spend();
    graph_.options.ids.push(ids_.id_of(state));
    return true;
  }
  bool split(const WordStates& states) override {
    if (states.size() != 1) refuse_split_in_cycle();
    return move(states[0], 0);
  }

  Budget& budget_;
  std::unique_ptr<MatchedTwins> twins_;
  ProgramSpace space_;
  PositionIds ids_;
  MoveGraph graph_;
};

}  // namespace

std::unique_ptr<GameGraph> make_program_graph(const ProgramPointer& program, Budget& budget) {
  return std::make_unique<ProgramGraph>(rewritten(*program, budget), budget);
}

}  // namespace nimber
