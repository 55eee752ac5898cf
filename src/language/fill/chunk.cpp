#include "language/fill/chunk.hpp"

namespace nimber::fill {
namespace {

std::span<const Clause> outer_clauses(const MoveStretch& stretch) {
  return std::span(stretch.moves.clauses).first(stretch.moves.clauses.size() - 1);
}

/// It wraps round only for steps that leave every box.
Word id_step(WordRow steps, const Layout& layout) {
  std::uint64_t sum = 0;
  for (const Axis& axis : layout.axes) {
    for (std::size_t i = 0; i < steps.size(); ++i)
      sum += static_cast<std::uint64_t>(steps[i]) * axis.factors[i] * axis.stride;
  }
  return static_cast<std::int32_t>(sum);
}

}  // namespace

std::unique_ptr<Plan> Plan::of(const ProgramPointer& program, bool has_gains, Budget& budget) try {
  auto plan = std::make_unique<Plan>(program, has_gains, budget);
  bool is_suited = !program->has_splits() || program->requirements.empty();
  const auto add = [&](const Node* node) {
    is_suited = is_suited && (node == nullptr || plan->code.add(*node));
  };
  const auto add_rule = [&](const MoveRule& rule) {
    is_suited = is_suited && rule.part_clauses.empty() && !rule.coordinates.empty() &&
                rule.coordinates.size() <= 2 * program->arity() && plan->code.add(rule.clauses);
    std::ranges::for_each(rule.coordinates, add);
    if (has_gains) add(rule.gain);
  };
  for (const auto& [condition, offset] : program->requirements) add(condition);
  for (const EndRule& end : program->end_rules) add(end.condition);
  for (const MoveRule& rule : program->move_rules) {
    if (rule.stretches.empty()) add_rule(*plan->single_moves.emplace_back(&rule));
    for (const MoveStretch& stretch : rule.stretches) {
      add_rule(stretch.moves);
      if (!stretch.is_run()) {
        plan->single_moves.push_back(&stretch.moves);
      } else if (!has_gains || stretch.arrival == nullptr) {
        plan->runs.push_back({&stretch, 0});
      } else {
        std::vector<const Node*>& known = plan->arrivals;
        if (std::ranges::count(known, stretch.arrival) == 0) add(known.emplace_back(stretch.arrival));
        plan->runs.push_back(
            {&stretch,
             static_cast<std::size_t>(std::ranges::find(known, stretch.arrival) - known.begin()) + 1});
      }
    }
  }
  // Lane by lane, the interpreter is slower than a search. Only running results make up for that.
  is_suited = is_suited && (!plan->code.needs_interpreter || !plan->runs.empty());
  return is_suited ? std::move(plan) : nullptr;
} catch (const Fault&) {
  return nullptr;
}

std::array<Word, 2> id_steps(const MoveStretch& stretch, const Layout& layout) {
  const std::size_t arity = layout.axes.size();
  const Word first = id_step({stretch.steps.data(), arity}, layout);
  const Word second = id_step({stretch.steps.data() + arity, stretch.steps.size() - arity}, layout);
  return first < 0 ? std::array{-first, -second} : std::array{first, second};
}

std::size_t Chunk::list(Word first_id, std::size_t count, ChunkSink& sink, std::size_t most) {
  const Program& program = plan_.code.program;
  columns_.work = 0;
  columns_.most_work = most;
  // A fault in an arrival concerns only the moves that arrive there, so those have passes of their own.
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    begin(first_id, count);
    const Column value = columns_.number(*plan_.arrivals[i], exists_);
    columns_.copy(columns_.select(columns_.faults(), Column::of(INT64_MIN), value), arrivals[i].data());
  }
  begin(first_id, count);
  kinds.fill(Kind::ordinary);
  mark(columns_.where(Column::of(1), exists_, false), Kind::faulty);
  Column playing = exists_;
  const auto end_where = [&](const Node& condition, bool truth, Kind kind) {
    const Column ends = columns_.where(playing, columns_.number(condition, playing), truth);
    mark(ends, kind);
    playing = columns_.where(playing, ends, false);
  };
  for (const auto& [condition, offset] : program.requirements) end_where(*condition, false, Kind::absent);
  for (const EndRule& end : program.end_rules)
    end_where(*end.condition, true,
              end.winner == Winner::first  ? Kind::won
              : end.winner == Winner::draw ? Kind::faulty
                                           : Kind::ordinary);
  for (const MoveRule* rule : plan_.single_moves)
    columns_.each_binding(rule->clauses, playing, true,
                          [&](Columns& own, const Column& wanted) { add_moves(*rule, own, wanted, sink); });
  for (std::size_t run = 0; run < plan_.runs.size(); ++run)
    columns_.each_binding(outer_clauses(*plan_.runs[run].stretch), playing, false,
                          [&](Columns& /*own*/, const Column& wanted) { add_runs(run, wanted, sink); });
  mark(columns_.faults(), Kind::faulty);
  return columns_.work;
}

/// Gives the lanes their coordinates.
void Chunk::begin(Word first_id, std::size_t count) {
  columns_.begin(count);
  const Column cells = columns_.count_up(first_id - Layout::kFirstCell, 1);
  Position position(layout_.axes.size(), Column::of(0));
  exists_ = Column::of(1);
  for (std::size_t i = position.size(); i-- > 0;) {
    const Axis& axis = layout_.axes[i];
    Column place = columns_.apply(Op::divide, cells, axis.stride);
    if (place.high >= axis.side)
      place = columns_.apply(
          Op::subtract, place,
          columns_.apply(Op::multiply, columns_.apply(Op::divide, place, axis.side), axis.side));
    Column rest = columns_.apply(Op::add, columns_.measured(place), axis.low);
    for (std::size_t j = 0; j < position.size(); ++j)
      rest = columns_.apply(Op::subtract, rest, columns_.apply(Op::multiply, position[j], axis.factors[j]));
    const Column own = position[axis.pivot] = columns_.apply(Op::multiply, rest, axis.factors[axis.pivot]);
    exists_ = columns_.where(exists_, columns_.apply(Op::at_least, own, 0));
    columns_.set(*plan_.code.program.coordinates[axis.pivot], own);
  }
}

void Chunk::mark(const Column& mask, Kind kind) {
  if (mask.is(0) || kind == Kind::ordinary) return;
  for (std::size_t lane = 0; lane < columns_.size(); ++lane)
    kinds[lane] = mask[lane] != 0 ? kind : kinds[lane];
}

Column Chunk::ids_of(Lanes& lanes, std::span<const Column> position, const Column& wanted) const {
  Lanes::Scope scope(lanes);
  Column inside = wanted;
  Column ids = Column::of(Layout::kFirstCell);
  for (const Axis& axis : layout_.axes) {
    Column place = Column::of(-axis.low);
    for (std::size_t i = 0; i < position.size(); ++i) {
      if (axis.factors[i] != 0)
        place =
            lanes.apply(Op::add, place,
                        lanes.apply(Op::multiply, position[i], Column::of(axis.factors[i]), inside), inside);
    }
    inside = lanes.where(inside, lanes.apply(Op::at_least, place, 0));
    inside = lanes.where(inside, lanes.apply(Op::less, place, axis.side));
    ids =
        lanes.apply(Op::add, ids, lanes.apply(Op::multiply, place, Column::of(axis.stride), inside), inside);
  }
  // The mask itself has the ids for the other lanes.
  static_assert(Layout::kNoMove == 0 && Layout::kOutside == 1);
  return scope.keep(lanes.measured(lanes.select(inside, ids, wanted)));
}

void Chunk::add_moves(const MoveRule& rule, Columns& own, const Column& wanted, ChunkSink& sink) {
  Position fields;
  Column legal = wanted;
  for (std::size_t i = 0; i < rule.coordinates.size(); ++i) {
    fields.push_back(own.number(*rule.coordinates[i], wanted));
    if (rule.on_negative[i] == OnNegative::no_move)
      legal = own.where(legal, own.apply(Op::at_least, fields[i], 0));
  }
  if (legal.is(0)) return;
  const std::size_t arity = layout_.axes.size();
  Moves moves{ids_of(own, std::span(fields).first(arity), legal), Column::of(0), fields.size() > arity};
  if (moves.is_split) moves.other = ids_of(own, std::span(fields).last(arity), legal);
  if (plan_.has_gains && rule.gain != nullptr) moves.other = gain_of(rule, own, legal);
  own.charge(own.size() / 16);
  &own == &columns_ ? sink.add(moves) : sink.add(own.owner(), moves, own.size());
}

Column Chunk::gain_of(const MoveRule& rule, Columns& own, const Column& wanted) {
  Column gain = own.select(wanted, own.number(*rule.gain, wanted), Column::of(0));
  if (gain.low >= -Layout::kLargest && gain.high <= Layout::kLargest) return gain;
  const Column kept = own.apply(Op::max, own.apply(Op::min, gain, Layout::kLargest), -Layout::kLargest);
  own.fail(own.where(wanted, own.apply(Op::unequal, gain, kept)));
  return kept;
}

/// A box has all of a run if it has both ends.
void Chunk::add_runs(std::size_t run, const Column& wanted, ChunkSink& sink) {
  const MoveStretch& stretch = *plan_.runs[run].stretch;
  const MoveRule& rule = stretch.moves;
  const auto& [counter, range] = rule.clauses.back();
  std::array ends{columns_.number(range->left(), wanted), columns_.number(range->right(), wanted)};
  const Column legal = columns_.where(wanted, columns_.apply(Op::at_most, ends[0], ends[1]));
  if (legal.is(0)) return;
  const Column span = columns_.apply(Op::subtract, ends[1], ends[0], legal);
  const std::size_t arity = layout_.axes.size();
  if (id_step({stretch.steps.data(), arity}, layout_) < 0) std::swap(ends[0], ends[1]);
  Column inside = legal;
  std::array ids{Column::of(0), Column::of(0)};
  for (const Column& end : {ends[1], ends[0]}) {
    columns_.set(*counter, end);
    Position fields;
    for (const Node* coordinate : rule.coordinates) fields.push_back(columns_.number(*coordinate, legal));
    for (std::size_t part = 0; part * arity < fields.size(); ++part) {
      ids[part] = ids_of(columns_, std::span(fields).subspan(part * arity, arity), legal);
      inside = columns_.where(inside, columns_.apply(Op::unequal, ids[part], Layout::kOutside));
    }
  }
  columns_.fail(columns_.where(legal, inside, false));
  const bool stands_still = std::ranges::all_of(stretch.steps, [](Word step) { return step == 0; });
  const Column count = stands_still ? Column::of(1) : columns_.apply(Op::add, span, Column::of(1), inside);
  Runs runs{run, ids[0], columns_.measured(columns_.select(inside, count, Column::of(0))), ids[1]};
  if (plan_.has_gains && rule.gain != nullptr) runs.other = gain_of(rule, columns_, legal);
  columns_.charge(columns_.size() * (rule.coordinates.size() > arity ? 1 + runs.count.high / 32 : 1) / 2);
  sink.add(runs);
}

}  // namespace nimber::fill
