// How the interpreter calls a function, or asks its oracle. A function has fixed registers like any other
// code, so a call saves them, and puts them back when it returns.
#include <absl/cleanup/cleanup.h>
#include <absl/container/inlined_vector.h>

#include "language/run/interpreter.hpp"

namespace nimber {

void Interpreter::invoke(Address address) {
  const Instruction* at = nullptr;
  run_function(&code_.instructions[address], at);
}

// It runs with its own Fuel, as it does when machine code calls back for it, so the steps agree.
void Interpreter::run_function(const Instruction* call, const Instruction*& at) {
  constexpr std::size_t kDeep = 1000;
  const Frame base{call, saved_values_.size(), storage_in_use_};
  const absl::Cleanup unwind = [&, depth = frames_.size()] {
    frames_.pop(frames_.size() - depth);
    saved_values_.pop(saved_values_.size() - base.values);
    storage_in_use_ = base.storage;
  };
  const auto address_of = [&](const Instruction* own) {
    return static_cast<Address>(own - code_.instructions.data());
  };
  try {
    at = call;
    at = push_frame(call);
    dispatch(at, nullptr);
  } catch (Fault& fault) {
    // The error shows the operands of the innermost call, and then the loops around the outermost.
    if (at != call) locate(fault, address_of(at));
    at = call;
    throw;
  } catch (const LimitError& error) {
    if (frames_.size() < kDeep) throw;
    throw LimitError(program_->source.point_at(
        code_.offsets[address_of(frames_.top().call)],
        tr("{}, in a recursion that is {} calls deep", error.what(), frames_.size())));
  }
}

void Interpreter::swap_storage(const FunctionCode& function, std::size_t first) {
  while (saved_storage_.size() < first + function.with_storage.size()) {
    // Fresh memory is far slower than the rest of a call.
    budget_.spend(32);
    saved_storage_.emplace_back(ListBuilder(budget_), nullptr);
  }
  for (const Register held : function.with_storage) {
    auto& [list, graph] = saved_storage_[first++];
    list.swap(builders_[held]);
    graph.swap(graphs_[held]);
  }
}

const Instruction* Interpreter::push_frame(const Instruction* call) {
  if (frames_.size() == kMostCallsWithinCalls)
    throw Fault{tr("the recursion is more than {} calls deep, so it may never end", kMostCallsWithinCalls)};
  const FunctionCode& function = code_.functions[call->b];
  budget_.spend(function.registers.size() / 8 + function.with_storage.size() / 2);
  frames_.push({call, saved_values_.size(), storage_in_use_});
  Datum* saved = saved_values_.extend(function.registers.size() + call->d);
  for (const Register held : function.registers) *saved++ = {numbers[held], lists[held]};
  swap_storage(function, storage_in_use_);
  storage_in_use_ += function.with_storage.size();
  // An operand may be one of the function's own, so all are read before any is set.
  const Register* const operands = code_.operands.data() + call->c;
  for (std::size_t i = 0; i < call->d; ++i) saved[i] = {numbers[operands[i]], lists[operands[i]]};
  for (std::size_t i = 0; i < call->d; ++i) {
    numbers[function.operands[i]] = saved[i].number;
    lists[function.operands[i]] = saved[i].list;
  }
  saved_values_.pop(call->d);
  return &code_.instructions[function.start];
}

const Instruction* Interpreter::pop_frame(Register result) {
  const Frame frame = frames_.top();
  frames_.pop();
  const Datum value{numbers[result], lists[result]};
  const FunctionCode& function = code_.functions[frame.call->b];
  const Datum* saved = &saved_values_[frame.values];
  for (const Register held : function.registers) {
    numbers[held] = saved->number;
    lists[held] = saved++->list;
  }
  saved_values_.pop(function.registers.size());
  swap_storage(function, storage_in_use_ = frame.storage);
  give(*frame.call, value);
  return frame.call;
}

void Interpreter::give(const Instruction& call, Datum result) {
  numbers[call.to] = result.number;
  if (!is_list(code_.origins[&call - code_.instructions.data()]->type)) return;
  budget_.spend(result.list.size() / 8);
  lists[call.to] = builders_[call.to].keep(result.list);
}

void Interpreter::ask(const Instruction& now) {
  absl::InlinedVector<Datum, 4> fields;
  for (const Register held : std::span(code_.operands).subspan(now.c, now.d))
    fields.push_back({numbers[held], lists[held]});
  give(now, oracle(*code_.origins[&now - code_.instructions.data()], fields));
}

}  // namespace nimber
