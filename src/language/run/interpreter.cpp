#include "language/run/interpreter.hpp"

#include <absl/cleanup/cleanup.h>

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

constexpr std::size_t kStepsForCall = 4;

[[noreturn, gnu::cold]] void refuse_negative_in(const Node& coordinate) {
  throw Fault{
      is_list(coordinate.type)
          ? tr("this move would put a negative number into {} (only a single number can be \"signed\"; if "
               "this is no move, say so with \"if\")",
               coordinate.name)
          : tr("this move would make {0} negative (to allow that, write \"{0}: signed\" on the position "
               "line; if this is no move, say so with \"if\")",
               coordinate.name)};
}

}  // namespace

Interpreter::Interpreter(ProgramPointer program, Budget& budget, Listing listing)
    : program_(std::move(program)),
      budget_(budget),
      listing_(listing),
      assembler_(*program_, code_),
      is_all_numbers_(program_->is_all_numbers()),
      frames_(budget),
      saved_values_(budget),
      factoriser_(budget) {
  for (const Node* coordinate : program_->coordinates)
    code_.coordinates.push_back(assembler_.register_of(*coordinate));
  grow_registers();
}

void Interpreter::grow_registers() {
  for (std::size_t i = numbers_.size(); i < code_.numbers.size(); ++i) {
    numbers_.push_back(code_.numbers[i]);
    lists_.push_back(code_.lists[i]);
    builders_.emplace_back(budget_);
  }
  graphs_.resize(numbers_.size());
  gathered_.resize(code_.operands.size());
  numbers = numbers_.data();
  lists = lists_.data();
  builders = builders_.data();
}

Address Interpreter::listing_start(Side side) {
  if (listing_starts_[side] == Routine::kNoCode) [[unlikely]] {
    listing_starts_[side] = assembler_.listing(listing_, side);
    grow_registers();
  }
  return listing_starts_[side];
}

bool Interpreter::list_moves(WordRow position, MoveSink& sink, Side side) {
  const Address start = listing_start(side);
  enter(position);
  try {
    return execute(start, &sink);
  } catch (const Fault& fault) {
    report(fault, true);
  }
}

Datum Interpreter::evaluate(const Node& node, bool shows_position) {
  try {
    return value(node);
  } catch (const Fault& fault) {
    report(fault, shows_position);
  }
}

Datum Interpreter::value_at(WordRow position, const Node& node) {
  enter(position);
  return evaluate(node, true);
}

void Interpreter::enter(WordRow position) {
  position_ = position;
  ++numbers[Bytecode::kPositionNumber];
  const std::vector<Register>& held = code_.coordinates;
  if (is_all_numbers_) {
    for (std::size_t i = 0; i < held.size(); ++i) numbers[held[i]] = position[i];
    return;
  }
  if (held.size() == 1) return void(lists[held[0]] = position);
  const std::vector<FieldKind>& kinds = program_->vocabulary.kinds;
  const auto fields = fields_of(WordSpan(position), kinds);
  for (std::size_t i = 0; i < held.size(); ++i)
    kinds[i] == FieldKind::number ? void(numbers[held[i]] = fields[i][0]) : void(lists[held[i]] = fields[i]);
}

void Interpreter::enter_values(std::span<const Datum> values) {
  ++numbers[Bytecode::kPositionNumber];
  for (std::size_t i = 0; i < values.size(); ++i) {
    numbers[code_.coordinates[i]] = values[i].number;
    lists[code_.coordinates[i]] = values[i].list;
  }
}

Datum Interpreter::value(const Node& node) {
  if (node.id >= routines_.size()) routines_.resize(program_->nodes.size());
  if (!routines_[node.id]) routines_[node.id] = assembler_.routine_for(node);
  const Routine routine = *routines_[node.id];
  if (numbers_.size() < code_.numbers.size()) grow_registers();
  if (routine.start != Routine::kNoCode) execute(routine.start, nullptr);
  return {numbers[routine.result], lists[routine.result]};
}

void Interpreter::set(const Node& variable, Datum value) {
  const Register held = assembler_.register_of(variable);
  if (numbers_.size() < code_.numbers.size()) grow_registers();
  numbers[held] = value.number;
  lists[held] = value.list;
}

void Interpreter::each_binding(std::span<const Clause> clauses, absl::FunctionRef<void()> body) {
  if (clauses.empty()) return body();
  const auto [variable, source] = clauses[0];
  const auto rest = clauses.subspan(1);
  if (variable == nullptr) return number(*source) != 0 ? each_binding(rest, body) : void();
  const auto bind = [&, own = variable](Datum item) {
    budget_.spend();
    set(*own, item);
    try {
      each_binding(rest, body);
    } catch (Fault& fault) {
      if (!own->name.empty())
        fault.variables.insert(0, ", " + assignment(*own, assembler_.register_of(*own)));
      throw;
    }
  };
  if (clauses[0].is_naming()) return bind(value(*source));
  if (source->type != Type::range) {
    const ListView items(list(*source), source->type);
    for (std::size_t i = 0; i < items.size(); ++i) bind(items.item(i));
    return;
  }
  const Word first = number(source->left());
  const Word last = number(source->right());
  for (Word item = first; item < last; ++item) bind({item});
  if (first <= last) bind({last});
}

Word Interpreter::perform(Address address, Word a, Word b, Word c, Word d) {
  const Instruction& now = code_.instructions[address];
  const Node& origin = *code_.origins[address];
  ListBuilder& result = builders_[now.to];
  result.clear();
  const Datum found = origin.built_in->run({origin.left().type,
                                            {a, lists[now.a]},
                                            {b, lists[now.b]},
                                            {c, lists[now.c]},
                                            {d, lists[now.d]},
                                            result,
                                            graphs_[now.to],
                                            factoriser_,
                                            budget_});
  lists[now.to] = found.list;
  return found.number;
}

WordRow Interpreter::gather(std::size_t first, std::size_t count) {
  const Register* operands = code_.operands.data() + first;
  for (std::size_t i = 0; i < count; ++i) gathered_[i] = numbers[operands[i]];
  return {gathered_.data(), count};
}

bool Interpreter::execute(Address start, MoveSink* sink) {
  const Instruction* now = code_.instructions.data() + start;
  try {
    return dispatch(now, sink);
  } catch (Fault& fault) {
    locate(fault, static_cast<Address>(now - code_.instructions.data()));
    throw;
  }
}

// A constant runs with its own Fuel, as it does when machine code calls back for it, so the steps agree.
void Interpreter::run_constant(const Instruction* call, const Instruction*& at) {
  numbers[call->a + 1] = call + 1 - code_.instructions.data();
  at = &code_.instructions[call->to];
  dispatch(at, nullptr, call);
}

void Interpreter::compute_constant(Address call) {
  const Instruction* at = nullptr;
  run_constant(&code_.instructions[call], at);
}

// Each instruction jumps straight to the next one's label, which a switch in a loop would not do.
// native/translate.cpp says the same in C++.
// clang-format off
bool Interpreter::dispatch(const Instruction*& at, MoveSink* sink, const Instruction* call) {
  // In the order of Code.
  static const void* const kLabels[]{  // NOLINT(modernize-avoid-c-arrays)
      &&add, &&subtract, &&multiply, &&divide, &&modulo, &&power, &&shift_left, &&shift_right, &&bit_and,
      &&bit_or, &&bit_xor, &&min, &&max, &&gcd, &&abs, &&popcount, &&index, &&item, &&length, &&compare,
      &&slice, &&row, &&row_count, &&unpack, &&member, &&join, &&replace, &&remove, &&reversed, &&digits,
      &&keep, &&perform, &&ask, &&invoke, &&recur, &&give_back, &&refuse, &&copy, &&share_list, &&clear, &&append, &&append_words, &&end_item, &&finish,
      &&jump, &&jump_if_less, &&jump_if_at_most, &&jump_if_equal, &&jump_if_unequal,
      &&jump_if_has_negative, &&next_in_range, &&next_in_list, &&next_row, &&call, &&leave, &&trim_run,
      &&emit_name, &&emit_move, &&emit_split, &&emit_list, &&emit_state, &&emit_parts, &&emit_run, &&emit_same, &&stop};
  static_assert(std::size(kLabels) == static_cast<std::size_t>(Code::stop) + 1);
  const Instruction* const code = code_.instructions.data();
  const std::size_t arity = code_.coordinates.size();
  Word* const r = numbers;
  WordRow* const l = lists;
  checked::RunOfMoves run;
  Fuel fuel{budget_};
  const Instruction* i = at;
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a statement
#define GO_TO(next) goto *kLabels[static_cast<std::size_t>((i = (next))->code)]
#define GO_ON GO_TO(i + 1)
#define JUMP_IF(condition) if (condition) GO_TO(code + i->to); GO_ON
#define EMIT(goes_on) if (goes_on) GO_ON; return fuel.leave(false)
  GO_TO(at);

add:         at = i; r[i->to] = checked::add(r[i->a], r[i->b]); GO_ON;
subtract:    at = i; r[i->to] = checked::subtract(r[i->a], r[i->b]); GO_ON;
multiply:    at = i; r[i->to] = checked::multiply(r[i->a], r[i->b]); GO_ON;
divide:      at = i; r[i->to] = checked::divide(r[i->a], r[i->b]); GO_ON;
modulo:      at = i; r[i->to] = checked::modulo(r[i->a], r[i->b]); GO_ON;
power:       at = i; r[i->to] = checked::power(r[i->a], r[i->b]); GO_ON;
shift_left:  at = i; r[i->to] = checked::shift_left(r[i->a], r[i->b]); GO_ON;
shift_right: at = i; r[i->to] = checked::shift_right(r[i->a], r[i->b]); GO_ON;
gcd:         at = i; r[i->to] = checked::gcd(r[i->a], r[i->b]); GO_ON;
abs:         at = i; r[i->to] = checked::abs(r[i->a]); GO_ON;
popcount:    at = i; r[i->to] = checked::popcount(r[i->a]); GO_ON;
index:       at = i; r[i->to] = checked::index(r[i->a]); GO_ON;
item:        at = i; r[i->to] = checked::item(l[i->a], r[i->b]); GO_ON;
row:         at = i; l[i->to] = checked::row(l[i->a], r[i->b]); GO_ON;
unpack:      at = i; l[i->to] = checked::unpack(l[i->a], r[i->b]); GO_ON;
perform:     at = i; r[i->to] = perform(static_cast<Address>(i - code), r[i->a], r[i->b], r[i->c], r[i->d]); GO_ON;
bit_and:     r[i->to] = checked::bit_and(r[i->a], r[i->b]); GO_ON;
bit_or:      r[i->to] = checked::bit_or(r[i->a], r[i->b]); GO_ON;
bit_xor:     r[i->to] = checked::bit_xor(r[i->a], r[i->b]); GO_ON;
min:         r[i->to] = checked::min(r[i->a], r[i->b]); GO_ON;
max:         r[i->to] = checked::max(r[i->a], r[i->b]); GO_ON;
length:      r[i->to] = checked::length(l[i->a]); GO_ON;
row_count:   r[i->to] = checked::row_count(l[i->a]); GO_ON;
compare:     fuel.burn(l[i->a].size() / 8); r[i->to] = checked::compare(l[i->a], l[i->b]); GO_ON;
slice:       l[i->to] = checked::slice(l[i->a], r[i->b], r[i->c]); GO_ON;
copy:        r[i->to] = r[i->a]; GO_ON;
share_list:  l[i->to] = l[i->a]; GO_ON;
member:      fuel.burn(l[i->a].size() / 8); r[i->to] = checked::member(l[i->a], r[i->b]); GO_ON;

#define BUILD(call) at = i; l[i->to] = builders[i->to].call; fuel.burn(l[i->to].size() / 8); GO_ON
join:         BUILD(join(l[i->a], l[i->b]));
replace:      BUILD(replace(l[i->a], r[i->b], r[i->c]));
remove:       BUILD(remove(l[i->a], r[i->b]));
reversed:     BUILD(reversed(l[i->a]));
digits:       BUILD(digits(r[i->a], r[i->b]));
keep:         BUILD(keep(l[i->a]));
finish:       BUILD(finish());
clear:        builders[i->to].clear(); GO_ON;
append:       builders[i->to].words.push(r[i->a]); GO_ON;
append_words: builders[i->to].add(l[i->a]); GO_ON;
end_item:     builders[i->to].end_item(); GO_ON;

jump:                 GO_TO(code + i->to);
jump_if_less:         JUMP_IF(r[i->a] < r[i->b]);
jump_if_at_most:      JUMP_IF(r[i->a] <= r[i->b]);
jump_if_equal:        JUMP_IF(r[i->a] == r[i->b]);
jump_if_unequal:      JUMP_IF(r[i->a] != r[i->b]);
jump_if_has_negative: fuel.burn(l[i->a].size() / 8); JUMP_IF(checked::has_negative(l[i->a]));
trim_run:             JUMP_IF(!run.trim(gather(i->c, 3 * std::size_t{i->d}).data(), i->d, r[i->a], r[i->b]));
ask:     at = i; ask(*i); GO_ON;
invoke:  run_function(i, at); GO_ON;
recur:   at = i; fuel.burn(kStepsForCall); GO_TO(push_frame(i));
refuse:  at = i; refuse_negative_in(*program_->coordinates[i->b]);
give_back:
  if (i = pop_frame(i->a); i->code == Code::invoke) return fuel.leave(false);
  GO_ON;
leave:
  if (call != nullptr && i->a == call->a + 1) return fuel.leave(false);
  GO_TO(code + r[i->a]);
call:
  if (r[i->a] == r[i->b]) GO_ON;
  if (i->b == Bytecode::kOne) { run_constant(i, at); GO_ON; }
  r[i->a + 1] = i + 1 - code;
  GO_TO(code + i->to);
next_in_range:
  if (r[i->a] >= Fuel::end_of_stretch(r[i->a], r[i->b])) fuel.burn(0);
  if (r[i->a] >= r[i->b]) GO_ON;
  fuel.count();
  ++r[i->a];
  GO_TO(code + i->to);
next_in_list:
  if (r[i->a + 1] == checked::length(l[i->b])) GO_ON;
  fuel.burn(1);
  r[i->a] = l[i->b][r[i->a + 1]++];
  GO_TO(code + i->to);
next_row:
  if (r[i->a + 1] == checked::row_count(l[i->b])) GO_ON;
  fuel.burn(1);
  l[i->a] = rows_of(l[i->b])[r[i->a + 1]++];
  GO_TO(code + i->to);

emit_name:  sink->name(l[i->a]); GO_ON;
emit_move:  EMIT(sink->move(gather(i->to, arity), r[i->a]));
emit_split: EMIT(sink->split({gather(i->to, i->d).data(), arity, i->d / arity}));
emit_list:  EMIT(sink->split({l[i->a].data(), arity, l[i->a].size() / arity}));
emit_state: EMIT(sink->move(l[i->b], r[i->a]));
emit_parts: EMIT(sink->split(rows_of(l[i->a])));
emit_run:   EMIT(run.emit(*sink, arity, i->d / arity, r[i->a]));
emit_same:  EMIT(sink->move(position_, 0));
stop:       return fuel.leave(r[i->a] != 0);
#undef BUILD
#undef EMIT
#undef JUMP_IF
#undef GO_ON
#undef GO_TO
}
// clang-format on

std::string Interpreter::assignment(const Node& variable, Register held) const {
  return fmt::format("{} = {}", variable.name,
                     spell({numbers[held], lists[held]}, variable.type, Detail::brief));
}

void Interpreter::locate(Fault& fault, Address address) const {
  if (!fault.offset) fault.offset = code_.offsets[address];
  for (const auto& [begin, end, variable, held] : code_.scopes) {
    if (address < begin || address >= end) continue;
    if (variable == nullptr) return locate(fault, static_cast<Address>(numbers[held] - 1));
    if (variable->name.empty() || variable->is_from_prelude) continue;
    const std::string text = assignment(*variable, held);
    // TRANSLATORS: A coordinate of the position that a move leads to, as in "next n = 3".
    fault.variables.insert(0, ", " + (variable->op == Op::coordinate ? tr("next {}", text) : text));
  }
}

void Interpreter::report(const Fault& fault, bool shows_position) const {
  std::string variables;
  for (std::size_t i = 0; shows_position && i < code_.coordinates.size(); ++i)
    variables += ", " + assignment(*program_->coordinates[i], code_.coordinates[i]);
  variables += fault.variables;
  const auto with_variables = fmt::runtime(translated_in("a fault, and the variables then", "{}, at {}"));
  const std::string message = program_->source.point_at(
      fault.offset.value_or(0),
      variables.empty() ? fault.message : fmt::format(with_variables, fault.message, variables.substr(2)));
  if (fault.is_overflow) throw Overflow(message);
  throw RuleError(message);
}

}  // namespace nimber
