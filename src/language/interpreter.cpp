#include "language/interpreter.hpp"

namespace nimber {
namespace {

/// For code that emits nothing.
struct NoSink {
  static bool move(WordSpan /*state*/, std::int64_t /*gain*/) { return false; }
  static bool split(WordStates /*states*/) { return false; }
  static bool run(WordStates /*first*/, WordSpan /*steps*/, std::uint64_t /*count*/, std::int64_t /*gain*/) {
    return false;
  }
};

void note_variable(Fault& fault, const Node& variable, std::int64_t value) {
  fault.variables.insert(0, fmt::format(", {} = {}", variable.name, value));
}

}  // namespace

Interpreter::Interpreter(ProgramPointer program, Budget& budget)
    : program_(std::move(program)),
      budget_(budget),
      assembler_(*program_, code_),
      arity_(program_->arity()),
      divisors_(budget) {
  for (const Node* coordinate : program_->coordinates)
    coordinates_.push_back(assembler_.register_of(*coordinate));
}

void Interpreter::assemble_moves() {
  moves_ = assembler_.moves();
  for (const MoveRule& moves : program_->move_rules)
    target_.resize(std::max(target_.size(), moves.coordinates.size()));
  steps_.resize(target_.size());
}

std::int64_t Interpreter::formula_at(WordSpan position) {
  enter(position);
  try {
    return number(*program_->formula);
  } catch (const Fault& fault) {
    report(fault, position);
  }
}

std::int64_t Interpreter::number(const Node& node) { return result_of(assembler_.routine_for(node)); }

WordSpan Interpreter::list(const Node& node) {
  const Routine routine = assembler_.routine_for(node);
  if (routine.start != Routine::kNoCode) run(routine);
  return code_.lists[routine.result];
}

void Interpreter::set(const Node& variable, std::int64_t value) {
  const Register held = assembler_.register_of(variable);
  code_.numbers[held] = value;
}

void Interpreter::run(Routine routine) {
  NoSink sink;
  execute(routine.start, sink);
}

void Interpreter::make_list(const Instruction& instruction) {
  const auto& [code, op, to, a, b] = instruction;
  while (storage_.size() <= to) storage_.emplace_back(&budget_);
  checked::Items& items = storage_[to];
  if (code == Code::append) {
    items.push_back(code_.numbers[a]);
  } else if (op == Op::divisors) {
    divisors_.list(code_.numbers[a], items);
  } else if (op == Op::digits) {
    checked::list_digits(code_.numbers[a], code_.numbers[b], items);
  } else {
    items.clear();
  }
  code_.lists[to] = items;
}

std::uint64_t Interpreter::prepare_run(const Run& moves, std::int64_t first, std::int64_t last) {
  if (first > last) return 0;
  const auto at = [&](std::int64_t value, Routine coordinate) {
    code_.numbers[moves.variable_register] = value;
    try {
      return result_of(coordinate);
    } catch (Fault& fault) {
      note_variable(fault, *moves.variable, value);
      throw;
    }
  };

  // Whatever overflows between the two ends overflows at one of them.
  __int128_t skipped = 0;
  __int128_t end = static_cast<__int128_t>(last) - first + 1;
  bool stands_still = true;
  for (std::size_t i = 0; i < moves.coordinates.size(); ++i) {
    const __int128_t start = target_[i] = at(first, moves.coordinates[i]);
    const __int128_t step = first == last ? 0 : at(first + 1, moves.coordinates[i]) - start;
    const std::int64_t finish = at(last, moves.coordinates[i]);
    if (start < 0 && finish < 0) return 0;
    if (start < 0) skipped = std::max(skipped, (step - 1 - start) / step);
    if (finish < 0) end = std::min(end, start / -step + 1);
    steps_[i] = static_cast<std::int64_t>(step);
    stands_still = stands_still && step == 0;
  }
  if (skipped >= end) return 0;
  for (std::size_t i = 0; skipped > 0 && i < moves.coordinates.size(); ++i)
    target_[i] = at(static_cast<std::int64_t>(first + skipped), moves.coordinates[i]);
  return stands_still ? 1 : static_cast<std::uint64_t>(end - skipped);
}

void Interpreter::locate(Fault& fault, Address address) const {
  if (!fault.offset) fault.offset = code_.offsets[address];
  for (const Scope& scope : code_.scopes) {
    if (address < scope.begin || address >= scope.end) continue;
    const std::int64_t held = code_.numbers[scope.held];
    if (scope.variable == nullptr) return locate(fault, static_cast<Address>(held - 1));
    note_variable(fault, *scope.variable, held);
  }
}

void Interpreter::report(const Fault& fault, WordSpan position) const {
  std::string variables;
  for (std::size_t i = 0; i < position.size(); ++i)
    variables += fmt::format(", {} = {}", program_->coordinates[i]->name, position[i]);
  variables += fault.variables;
  program_->source.fail(
      fault.offset.value_or(0),
      variables.empty() ? fault.message : fmt::format("{}, at{}", fault.message, variables.substr(1)));
}

}  // namespace nimber
