#include "language/bytecode.hpp"

namespace nimber {
namespace {

bool is_leaf(const Node& node) {
  return node.op == Op::constant || node.op == Op::coordinate || node.op == Op::variable;
}

bool is_test(Op op) { return op >= Op::equal && op <= Op::not_in; }

bool is_condition(Op op) {
  return is_test(op) || op == Op::chain || op == Op::both || op == Op::either || op == Op::negation;
}

bool may_be_negative(const Node& node) {
  if (node.op == Op::add || node.op == Op::multiply)
    return may_be_negative(node.left()) || may_be_negative(node.right());
  return node.op == Op::constant ? node.value < 0 : node.op != Op::coordinate;
}

Code code_for(const Node& node) {
  static const std::map<Op, Code> kOwnCodes{
      {Op::add, Code::add},           {Op::subtract, Code::subtract},
      {Op::multiply, Code::multiply}, {Op::divide, Code::divide},
      {Op::modulo, Code::modulo},     {Op::shift_left, Code::shift_left},
      {Op::bit_and, Code::bit_and},   {Op::shift_right, Code::shift_right},
      {Op::bit_or, Code::bit_or},     {Op::bit_xor, Code::bit_xor},
      {Op::item, Code::item}};
  if (const auto own = kOwnCodes.find(node.op); own != kOwnCodes.end()) return own->second;
  return node.type == Type::list          ? Code::to_list
         : node.left().type == Type::list ? Code::of_list
                                          : Code::of_numbers;
}

}  // namespace

// ---- Statements

Address Assembler::moves() {
  for (const MoveRule& rule : program_.move_rules) {
    if (!rule.ends_in_run) continue;
    const Node* variable = rule.clauses.back().variable;
    Run run{variable, register_of(*variable)};
    for (const Node* coordinate : rule.coordinates) run.coordinates.push_back(routine_for(*coordinate));
    if (rule.gain != nullptr) run.gain = routine_for(*rule.gain);
    code_.runs.push_back(std::move(run));
  }
  const Address start = here();
  for (const EndRule& end : program_.end_rules) {
    Jumps goes_on;
    branch(*end.condition, false, goes_on);
    add(Code::stop, 0, end.wins ? Bytecode::kOne : Bytecode::kZero);
    land(goes_on);
  }
  std::uint32_t runs = 0;
  for (const MoveRule& rule : program_.move_rules) {
    const std::span<const Clause> clauses = rule.clauses;
    if (!rule.ends_in_run) {
      add_clauses(clauses, [&] { add_move(rule); });
      continue;
    }
    add_clauses(clauses.first(clauses.size() - 1), [&] {
      const Register first = value(clauses.back().source->left());
      add(Code::emit_run, runs++, first, value(clauses.back().source->right()));
    });
  }
  add(Code::stop, 0, Bytecode::kZero);
  add_let_bodies();
  return start;
}

void Assembler::add_move(const MoveRule& rule) {
  if (rule.list != nullptr) {
    add(Code::emit_list, 0, value(*rule.list));
    return;
  }
  std::vector<Register> coordinates;
  for (const Node* coordinate : rule.coordinates) coordinates.push_back(value(*coordinate));
  Jumps is_no_move;
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    if (may_be_negative(*rule.coordinates[i]))
      is_no_move.push_back(add(Code::jump_if_less, 0, coordinates[i], Bytecode::kZero));
  }
  const auto first = static_cast<std::uint32_t>(code_.operands.size());
  code_.operands.insert(code_.operands.end(), coordinates.begin(), coordinates.end());
  if (coordinates.size() == program_.arity()) {
    add(Code::emit_move, first, rule.gain == nullptr ? Bytecode::kZero : value(*rule.gain));
  } else {
    add(Code::emit_split, first, static_cast<std::uint32_t>(coordinates.size()));
  }
  land(is_no_move);
}

void Assembler::add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body) {
  if (clauses.empty()) return body();
  const auto add_rest = [&] { add_clauses(clauses.subspan(1), body); };
  if (clauses[0].variable != nullptr) return add_loop(clauses[0], add_rest);
  Jumps fails;
  branch(*clauses[0].source, false, fails);
  add_rest();
  land(fails);
}

void Assembler::add_loop(const Clause& loop, absl::FunctionRef<void()> body) {
  const Register variable = register_of(*loop.variable);
  const bool is_range = loop.source->type == Type::range;
  if (is_range) compute(loop.source->left(), variable);
  const Register source = value(is_range ? loop.source->right() : *loop.source);
  if (!is_range) add(Code::copy, variable + 1, Bytecode::kZero);
  const Address entry = is_range ? add(Code::jump_if_less, 0, source, variable) : add(Code::jump, 0);
  body();
  code_.scopes.push_back({entry + 1, here(), loop.variable, variable});
  if (!is_range) land({entry});
  add(is_range ? Code::next_in_range : Code::next_in_list, entry + 1, variable, source);
  if (is_range) land({entry});
}

// ---- Expressions

Routine Assembler::routine_for(const Node& node) {
  if (!is_leaf(node) && made(node).start == Routine::kNoCode) {
    made(node).start = here();
    value(node);
    add(Code::stop, 0, Bytecode::kZero);
    add_let_bodies();
  }
  return {made(node).start, register_of(node)};
}

Register Assembler::value(const Node& node) {
  const Register own = register_of(node);
  if (!is_leaf(node)) compute(node, own);
  return own;
}

void Assembler::compute(const Node& node, Register to) {
  if (is_leaf(node) || node.op == Op::let) {
    if (node.op == Op::let) use_let(node);
    copy(node.type, to, register_of(node));
  } else if (node.op == Op::choice || is_condition(node.op)) {
    compute_choice(node, to);
  } else if (node.op == Op::list) {
    compute_list(node, to);
  } else {
    compute_function(node, to);
  }
}

/// A condition's value is a choice between 1 and 0.
void Assembler::compute_choice(const Node& node, Register to) {
  const bool is_choice = node.op == Op::choice;
  Jumps otherwise;
  branch(is_choice ? node.left() : node, false, otherwise);
  is_choice ? compute(*node.operands[1], to) : copy(Type::number, to, Bytecode::kOne);
  const Address done = add(Code::jump, 0);
  land(otherwise);
  is_choice ? compute(*node.operands[2], to) : copy(Type::number, to, Bytecode::kZero);
  land({done});
}

void Assembler::compute_list(const Node& node, Register to) {
  add(Code::to_list, to, 0, 0, &node);
  add_clauses(node.clauses, [&] {
    for (const Node* item : node.operands) add(Code::append, to, value(*item));
  });
}

/// One of many operands, such as min, takes them in two at a time.
void Assembler::compute_function(const Node& node, Register to) {
  Register left = value(node.left());
  if (node.operands.size() == 1) {
    constexpr std::int64_t kUsualBase = 10;
    add(code_for(node), to, left, node.op == Op::digits ? new_numbers(1, kUsualBase) : Bytecode::kZero,
        &node);
  }
  for (const Node* right : std::span(node.operands).subspan(1)) {
    add(code_for(node), to, left, value(*right), &node);
    left = to;
  }
}

void Assembler::copy(Type type, Register to, Register from) {
  if (to != from) add(type == Type::list ? Code::share_list : Code::copy, to, from);
}

// A `let` is fresh while its stamp is the position's number, or for a constant while it is 1.

void Assembler::use_let(const Node& let) {
  const auto [entry, is_new] = let_registers_.try_emplace(let.id);
  if (is_new) entry->second = new_numbers(2);
  const Register stamp = entry->second;
  add(Code::jump_if_equal, here() + 2, stamp, let.uses_position ? Bytecode::kPositionNumber : Bytecode::kOne);
  open_calls_.emplace_back(add(Code::call, 0, stamp + 1), &let);
}

void Assembler::add_let_bodies() {
  while (!open_calls_.empty()) {
    const auto [call, let] = open_calls_.back();
    open_calls_.pop_back();
    if (made(*let).body == Routine::kNoCode) {
      const Address begin = made(*let).body = here();
      const Register stamp = let_registers_.at(let->id);
      compute(let->left(), register_of(*let));
      add(Code::copy, stamp, let->uses_position ? Bytecode::kPositionNumber : Bytecode::kOne);
      add(Code::leave, 0, stamp + 1);
      code_.scopes.push_back({begin, here(), nullptr, stamp + 1});
    }
    code_.instructions[call].to = made(*let).body;
  }
}

// ---- Conditions

void Assembler::branch(const Node& condition, bool wanted, Jumps& jumps) {
  const Op op = condition.op;
  if (op == Op::negation) return branch(condition.left(), !wanted, jumps);
  if (is_test(op)) return branch_on_test(op, value(condition.left()), condition.right(), wanted, jumps);
  if (!is_condition(op)) {
    jumps.push_back(
        add(wanted ? Code::jump_if_unequal : Code::jump_if_equal, 0, value(condition), Bytecode::kZero));
    return;
  }
  // Each step but the last can settle it: by being true in "or", and else by being false.
  const bool settling = op == Op::either;
  Jumps is_settled;
  Jumps& early = wanted == settling ? jumps : is_settled;
  if (op == Op::chain) {
    value(condition.left());
    for (std::size_t i = 0; i < condition.links.size(); ++i) {
      const bool is_last = i + 1 == condition.links.size();
      branch_on_test(condition.links[i], register_of(*condition.operands[i]), *condition.operands[i + 1],
                     is_last && wanted, is_last ? jumps : early);
    }
  } else {
    branch(condition.left(), settling, early);
    branch(condition.right(), wanted, jumps);
  }
  land(is_settled);
}

void Assembler::branch_on_test(Op test, Register left, const Node& right, bool wanted, Jumps& jumps) {
  if (test == Op::not_in || test == Op::unequal || test == Op::at_least || test == Op::greater)
    wanted = !wanted;
  if (right.type == Type::range) {
    Jumps is_below;
    branch_on_test(Op::less, left, right.left(), true, wanted ? is_below : jumps);
    branch_on_test(Op::at_most, left, right.right(), wanted, jumps);
    return land(is_below);
  }
  const Register other = value(right);
  if (right.type == Type::list) {
    const Register is_member = new_numbers(1);
    code_.instructions[add(Code::of_list, is_member, other, left)].op = Op::in;
    jumps.push_back(add(wanted ? Code::jump_if_unequal : Code::jump_if_equal, 0, is_member, Bytecode::kZero));
  } else if (test == Op::equal || test == Op::unequal) {
    jumps.push_back(add(wanted ? Code::jump_if_equal : Code::jump_if_unequal, 0, left, other));
  } else {
    const bool is_strict = (test == Op::less || test == Op::at_least) == wanted;
    jumps.push_back(add(is_strict ? Code::jump_if_less : Code::jump_if_at_most, 0, wanted ? left : other,
                        wanted ? other : left));
  }
}

// ---- Registers and addresses

Register Assembler::register_of(const Node& node) {
  if (made(node).own != Made::kNone) return made(node).own;
  if (node.type == Type::list) code_.lists.emplace_back(node.items);
  // A loop's variable has its index after it.
  return made(node).own = node.type == Type::list ? static_cast<Register>(code_.lists.size() - 1)
                                                  : new_numbers(node.op == Op::variable ? 2 : 1, node.value);
}

Register Assembler::new_numbers(std::size_t count, std::int64_t content) {
  code_.numbers.resize(code_.numbers.size() + count, content);
  return static_cast<Register>(code_.numbers.size() - count);
}

Assembler::Made& Assembler::made(const Node& node) {
  made_.resize(program_.nodes.size());
  return made_[node.id];
}

Address Assembler::add(Code code, std::uint32_t to, Register a, Register b, const Node* origin) {
  code_.instructions.push_back({code, origin == nullptr ? Op::constant : origin->op, to, a, b});
  code_.offsets.push_back(origin == nullptr ? 0 : origin->offset);
  return here() - 1;
}

void Assembler::land(const Jumps& jumps) {
  for (const Address jump : jumps) code_.instructions[jump].to = here();
}

}  // namespace nimber
