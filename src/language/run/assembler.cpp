#include "language/run/assembler.hpp"

#include "language/built_ins/table.hpp"

namespace nimber {
namespace {

/// Whether the function can consume a comprehension item by item, without building the list.
bool is_total_of_items(const Node& node) {
  const bool can_fold = node.op == Op::sum || node.op == Op::xor_of_items || node.op == Op::any ||
                        node.op == Op::all || node.op == Op::length;
  return can_fold && node.left().op == Op::list;
}

Code instruction_for(const Node& node) {
  // clang-format off
  static const std::map<Op, Code> kOwnCodes{
      {Op::add, Code::add},           {Op::subtract, Code::subtract},     {Op::multiply, Code::multiply},
      {Op::divide, Code::divide},     {Op::modulo, Code::modulo},         {Op::power, Code::power},
      {Op::bit_and, Code::bit_and},   {Op::bit_or, Code::bit_or},         {Op::bit_xor, Code::bit_xor},
      {Op::min, Code::min},           {Op::max, Code::max},               {Op::gcd, Code::gcd},
      {Op::abs, Code::abs},           {Op::popcount, Code::popcount},     {Op::index, Code::index},
      {Op::item, Code::item},         {Op::length, Code::length},         {Op::compare, Code::compare},
      {Op::slice, Code::slice},       {Op::unpack, Code::unpack},         {Op::ord, Code::copy},
      {Op::join, Code::join},         {Op::replace, Code::replace},       {Op::remove, Code::remove},
      {Op::reversed, Code::reversed}, {Op::digits, Code::digits},
      {Op::shift_left, Code::shift_left},                                 {Op::shift_right, Code::shift_right}};
  // clang-format on
  if (depth_of(node.left().type) > 1)
    return node.op == Op::item ? Code::row : node.op == Op::length ? Code::row_count : Code::perform;
  const auto own = kOwnCodes.find(node.op);
  return own == kOwnCodes.end() ? Code::perform : own->second;
}

}  // namespace

bool is_long_run(const MoveRule& rule) {
  if (!rule.ends_in_run) return false;
  const Node& range = *rule.clauses.back().source;
  return range.left().op != Op::constant || range.right().op != Op::constant ||
         static_cast<__int128_t>(range.right().value) - range.left().value >= 16;
}

// ---- Statements

Address Assembler::listing(Listing wanted, Side side) {
  const Address start = here();
  tests_requirements_ = wanted != Listing::images;
  for (const Node* coordinate : program_.coordinates) {
    if (!coordinate->is_signed) ranges_.assume(*coordinate, {0, width_.most(), Bounds::kLongest});
  }
  for (const EndRule& end : wanted == Listing::images ? std::span<const EndRule>() : program_.end_rules) {
    add_end(end, wanted);
  }
  for (const MoveRule& rule : wanted == Listing::images ? program_.symmetries : program_.move_rules) {
    if (rule.side.value_or(side) != side) continue;
    if (wanted == Listing::choices) {
      ranges_.enter(rule.clauses);
      add_clauses(rule.clauses, [&] { add(Code::emit_same, 0); });
    } else if (wanted != Listing::outline || rule.stretches.empty()) {
      add_rule(rule, wanted == Listing::named_moves);
    } else {
      for (const MoveStretch& stretch : rule.stretches) add_rule(stretch.moves, false);
    }
  }
  add(Code::stop, 0, {Bytecode::kZero});
  add_pending_bodies();
  return start;
}

void Assembler::add_rule(const MoveRule& rule, bool is_named) {
  const std::span<const Clause> clauses = rule.clauses;
  ranges_.enter(rule.clauses);
  ranges_.enter(rule.part_clauses);
  if (is_long_run(rule) && !is_named) {
    add_clauses(clauses.first(clauses.size() - 1), [&] { add_run(rule); });
  } else {
    add_clauses(clauses, [&] { add_move(rule, is_named); });
  }
}

void Assembler::add_end(const EndRule& end, Listing wanted) {
  Jumps goes_on;
  branch(*end.condition, false, goes_on);
  if (end.winner == Winner::draw && wanted == Listing::for_search) add(Code::emit_same, 0);
  add(Code::stop, 0, {end.winner == Winner::first ? Bytecode::kOne : Bytecode::kZero});
  backpatch(goes_on);
}

/// Only a run's first, second and last moves are computed. Any overflow between them shows at an end.
void Assembler::add_run(const MoveRule& rule) {
  const auto& [variable, range] = rule.clauses.back();
  const Register held = register_of(*variable);
  const Register first = value(range->left());
  const Register last = value(range->right());
  Jumps is_empty{add(Code::jump_if_less, 0, {last, first})};
  const Address begin = here();
  std::vector<Register> ends;
  const auto add_stop = [&] {
    for (const Node* coordinate : rule.coordinates) compute(*coordinate, ends.emplace_back(new_registers(1)));
  };
  copy(Type::number, held, first);
  add_stop();
  add(Code::next_in_range, here() + 1, {held, last});
  add_stop();
  copy(Type::number, held, last);
  add_stop();
  code_.scopes.push_back({begin, here(), variable, held});
  const auto words = static_cast<Register>(rule.coordinates.size());
  is_empty.push_back(add(Code::trim_run, 0, {first, last, store_operands(ends), words}));
  add(Code::emit_run, 0, {rule.gain == nullptr ? Bytecode::kZero : value(*rule.gain), 0, 0, words});
  backpatch(is_empty);
}

void Assembler::add_move(const MoveRule& rule, bool is_named) {
  const std::size_t arity = program_.arity();
  const bool is_lone = rule.coordinates.size() == arity && rule.part_clauses.empty();
  const bool builds_list = program_.is_all_numbers() ? !rule.part_clauses.empty() : !is_lone || arity > 1;
  const Register list = new_registers(1);
  Jumps is_no_move;
  std::vector<Register> all;
  if (builds_list) add(Code::clear, list);
  add_clauses(rule.part_clauses, [&] {
    for (std::size_t first = 0; first < rule.coordinates.size(); first += arity) {
      const std::vector<Register> fields = legal_position(rule, first, is_no_move);
      all.insert(all.end(), fields.begin(), fields.end());
      if (builds_list) append_position(fields, list);
      if (!is_lone && !program_.is_all_numbers()) add(Code::end_item, list);
    }
  });
  if (builds_list) add(Code::finish, list);
  const Register gain = rule.gain == nullptr ? Bytecode::kZero : value(*rule.gain);
  if (is_named && rule.name != nullptr) add(Code::emit_name, 0, {value(*rule.name)});
  if (!program_.is_all_numbers() && is_lone) {
    add(Code::emit_state, 0, {gain, builds_list ? list : all[0]});
  } else if (!program_.is_all_numbers()) {
    add(Code::emit_parts, 0, {list});
  } else if (builds_list) {
    add(Code::emit_list, 0, {list});
  } else {
    add(is_lone ? Code::emit_move : Code::emit_split, store_operands(all),
        {gain, 0, 0, static_cast<Register>(all.size())});
  }
  backpatch(is_no_move);
}

/// Computes the fields from `first` on, and jumps unless they are a position that exists.
std::vector<Register> Assembler::legal_position(const MoveRule& rule, std::size_t first, Jumps& is_no_move) {
  const auto fields = std::span(rule.coordinates).subspan(first, program_.arity());
  std::vector<Register> registers;
  for (const Node* field : fields) registers.push_back(value(*field));
  // "No move" is tested first, so that a move which does not exist raises no error.
  for (const OnNegative meaning : {OnNegative::no_move, OnNegative::error}) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (rule.on_negative[first + i] != meaning || ranges_.is_natural(*fields[i])) continue;
      const Address test = add(is_list(fields[i]->type) ? Code::jump_if_has_negative : Code::jump_if_less, 0,
                               {registers[i], Bytecode::kZero});
      if (meaning == OnNegative::no_move) {
        is_no_move.push_back(test);
      } else {
        add_negative_error(test, i, fields[i]->op == Op::constant ? rule.offset : fields[i]->offset);
      }
    }
  }
  if (program_.requirements.empty() || !tests_requirements_) return registers;
  context_.is_at_target = true;
  code_.target.clear();
  for (const Node* coordinate : program_.coordinates) code_.target.push_back(register_of(*coordinate));
  for (std::size_t i = 0; i < fields.size(); ++i)
    copy(fields[i]->type, register_of(*program_.coordinates[i]), registers[i]);
  const Address begin = add(Code::add, Bytecode::kTargetNumber, {Bytecode::kTargetNumber, Bytecode::kOne});
  for (const auto& [condition, offset] : program_.requirements) branch(*condition, false, is_no_move);
  for (std::size_t i = fields.size(); i-- > 0;)
    code_.scopes.push_back({begin, here(), program_.coordinates[i], register_of(*program_.coordinates[i])});
  context_.is_at_target = false;
  return registers;
}

/// Sends the jump `test` to the error for a negative number in this coordinate.
void Assembler::add_negative_error(Address test, std::size_t coordinate, std::size_t offset) {
  const Address goes_on = add(Code::jump, 0);
  backpatch({test});
  add(Code::refuse, 0, {0, static_cast<Register>(coordinate)});
  code_.offsets.back() = offset;
  backpatch({goes_on});
}

void Assembler::append_position(std::span<const Register> fields, Register list) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const bool is_number = program_.coordinates[i]->type == Type::number;
    if (!is_number && i + 1 < fields.size()) {
      const Register length = new_registers(1);
      add(Code::length, length, {fields[i]});
      add(Code::append, list, {length});
    }
    add(is_number ? Code::append : Code::append_words, list, {fields[i]});
  }
}

void Assembler::add_clauses(std::span<const Clause> clauses, absl::FunctionRef<void()> body) {
  if (clauses.empty()) return body();
  const auto& [variable, source] = clauses[0];
  const auto add_rest = [&] { add_clauses(clauses.subspan(1), body); };
  if (variable == nullptr) {
    Jumps fails;
    branch(*source, false, fails);
    add_rest();
    backpatch(fails);
  } else if (clauses[0].is_naming()) {
    compute(*source, register_of(*variable));
    const Address begin = here();
    add_rest();
    code_.scopes.push_back({begin, here(), variable, register_of(*variable)});
  } else {
    add_loop(clauses[0], add_rest);
  }
}

void Assembler::add_loop(const Clause& loop, absl::FunctionRef<void()> body) {
  const Register variable = register_of(*loop.variable);
  const bool is_range = loop.source->type == Type::range;
  if (is_range) compute(loop.source->left(), variable);
  const Register source = value(is_range ? loop.source->right() : *loop.source);
  if (!is_range) add(Code::copy, variable + 1, {Bytecode::kZero});
  const Address entry = is_range ? add(Code::jump_if_less, 0, {source, variable}) : add(Code::jump, 0);
  body();
  code_.scopes.push_back({entry + 1, here(), loop.variable, variable});
  if (!is_range) backpatch({entry});
  add(is_range                       ? Code::next_in_range
      : is_list(loop.variable->type) ? Code::next_row
                                     : Code::next_in_list,
      entry + 1, {variable, source});
  if (is_range) backpatch({entry});
}

// ---- Expressions

Routine Assembler::routine_for(const Node& node) {
  if (!node.is_leaf() && code_of(node).start == Routine::kNoCode) {
    code_of(node).start = here();
    value(node);
    add(Code::stop, 0, {Bytecode::kZero});
    add_pending_bodies();
  }
  return {code_of(node).start, register_of(node)};
}

Register Assembler::value(const Node& node) {
  const Register own = register_of(node);
  if (!node.is_leaf()) compute(node, own);
  return own;
}

void Assembler::compute(const Node& node, Register to) {
  if (node.is_leaf() || node.op == Op::let) {
    if (node.op == Op::let) use_let(node);
    copy(node.type, to, register_of(node));
  } else if (node.op == Op::choice || is_condition(node.op)) {
    compute_choice(node, to);
  } else if (node.op == Op::list) {
    compute_list(node, to);
  } else if (node.op == Op::with) {
    add_clauses(node.clauses, [&] { compute(node.left(), to); });
  } else if (is_total_of_items(node)) {
    compute_total(node, to);
  } else if (is_fold(node.op)) {
    compute_fold(node, to);
  } else if (node.op == Op::call || node.op == Op::ask) {
    compute_call(node, to);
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
  backpatch(otherwise);
  is_choice ? compute(*node.operands[2], to) : copy(Type::number, to, Bytecode::kZero);
  backpatch({done});
}

void Assembler::compute_list(const Node& node, Register to) {
  add(Code::clear, to);
  add_clauses(node.clauses, [&] {
    for (const Node* item : node.operands) {
      append(*item, to);
    }
  });
  add(Code::finish, to);
}

void Assembler::append(const Node& item, Register list) {
  add(is_list(item.type) ? Code::append_words : Code::append, list, {value(item)});
  if (is_list(item.type)) add(Code::end_item, list);
}

void Assembler::compute_fold(const Node& node, Register to) {
  const Node& running = *node.operands[2];
  const Register held = register_of(running);
  // The step is computed into its own storage again while it reads the running value, so that is a copy.
  const auto become = [&](const Node& next) {
    add(is_list(next.type) ? Code::keep : Code::copy, held, {value(next)});
    if (node.op == Op::scan) append(running, to);
  };
  if (node.op == Op::scan) add(Code::clear, to);
  become(node.left());
  const Address begin = here();
  add_clauses(node.clauses, [&] { become(node.right()); });
  code_.scopes.push_back({begin, here(), &running, held});
  node.op == Op::scan ? void(add(Code::finish, to)) : copy(node.type, to, held);
}

void Assembler::compute_call(const Node& node, Register to) {
  std::vector<Register> operands;
  for (const Node* operand : node.operands) operands.push_back(value(*operand));
  const Code code = node.op == Op::ask ? Code::ask : context_.is_in_function ? Code::recur : Code::invoke;
  const Address call =
      add(code, to, {0, 0, store_operands(operands), static_cast<Register>(operands.size())}, &node);
  if (node.op == Op::call) pending_calls_.push_back({call, &node, {context_.is_at_target, true}});
}

void Assembler::compute_total(const Node& node, Register to) {
  const bool is_all = node.op == Op::all;
  const bool can_settle = is_all || node.op == Op::any;
  Jumps is_settled;
  copy(Type::number, to, is_all ? Bytecode::kOne : Bytecode::kZero);
  add_clauses(node.left().clauses, [&] {
    for (const Node* item : node.left().operands) {
      if (can_settle) {
        branch(*item, !is_all, is_settled);
      } else {
        const Register term = value(*item);
        add(node.op == Op::xor_of_items ? Code::bit_xor : Code::add, to,
            {to, node.op == Op::length ? Bytecode::kOne : term}, &node);
      }
    }
  });
  if (!can_settle) return;
  const Address done = add(Code::jump, 0);
  backpatch(is_settled);
  copy(Type::number, to, is_all ? Bytecode::kZero : Bytecode::kOne);
  backpatch({done});
}

/// min, max and gcd take any number of operands, and combine them two at a time.
void Assembler::compute_function(const Node& node, Register to) {
  const bool takes_pairs = node.built_in->takes_pairs();
  std::array<Register, 4> operands{};
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    if (takes_pairs && i > 1) {
      add(instruction_for(node), to, operands, &node);
      operands[0] = to;
    }
    operands[takes_pairs && i > 1 ? 1 : i] = value(*node.operands[i]);
  }
  add(instruction_for(node), to, operands, &node);
}

void Assembler::copy(Type type, Register to, Register from) {
  if (to != from) add(is_list(type) ? Code::share_list : Code::copy, to, {from});
}

/// The cached value of a `let` is valid while its stamp equals this register.
Register Assembler::fresh_stamp(const Node& let) const {
  return !let.uses_position      ? Bytecode::kOne
         : let.is_shared()       ? Bytecode::kSharedNumber
         : context_.is_at_target ? Bytecode::kTargetNumber
                                 : Bytecode::kPositionNumber;
}

void Assembler::use_let(const Node& let) {
  if (code_of(let).stamp == NodeCode::kNone) code_of(let).stamp = new_registers(2, true);
  pending_calls_.push_back(
      {add(Code::call, 0, {code_of(let).stamp, fresh_stamp(let), register_of(let)}), &let, context_of(let)});
}

void Assembler::add_pending_bodies() {
  while (!pending_calls_.empty()) {
    const auto [call, node, context] = pending_calls_.back();
    pending_calls_.pop_back();
    context_ = context;
    if (node->op == Op::let) {
      if (code_of(*node).body == Routine::kNoCode) add_let_body(*node);
      code_.instructions[call].to = code_of(*node).body;
    } else {
      const auto [known, is_new] = functions_.try_emplace({context, node->function}, code_.functions.size());
      if (is_new) add_function_body(*node->function, code_.functions.emplace_back());
      code_.instructions[call].b = known->second;
    }
  }
  context_ = {};
}

void Assembler::add_let_body(const Node& let) {
  const Address begin = code_of(let).body = here();
  const Register stamp = code_of(let).stamp;
  compute(let.left(), register_of(let));
  add(Code::copy, stamp, {fresh_stamp(let)});
  add(Code::leave, 0, {stamp + 1});
  code_.scopes.push_back({begin, here(), nullptr, stamp + 1});
}

void Assembler::add_function_body(const Function& function, FunctionCode& code) {
  function_ = &code;
  code.start = here();
  for (const Node* operand : function.operands) code.operands.push_back(register_of(*operand));
  add(Code::give_back, 0, {value(*function.body)});
  for (std::size_t i = code.operands.size(); i-- > 0;)
    code_.scopes.push_back({code.start, here(), function.operands[i], code.operands[i]});
  for (Address at = code.start; at < here(); ++at) {
    const Instruction& now = code_.instructions[at];
    const bool makes_number = code_.origins[at] != nullptr && code_.origins[at]->type == Type::number;
    if (now.code == Code::clear || (now.code >= Code::join && now.code <= Code::recur && !makes_number))
      code.with_storage.push_back(now.to);
  }
  sort_unique(code.with_storage);
  function_ = nullptr;
}

// ---- Conditions

void Assembler::branch(const Node& condition, bool wanted, Jumps& jumps) {
  const Op op = condition.op;
  if (op == Op::negation) return branch(condition.left(), !wanted, jumps);
  if (is_comparison(op)) return branch_on_test(op, value(condition.left()), condition.right(), wanted, jumps);
  if (!is_condition(op)) {
    jumps.push_back(
        add(wanted ? Code::jump_if_unequal : Code::jump_if_equal, 0, {value(condition), Bytecode::kZero}));
    return;
  }
  // Short circuit: a true operand settles "or", and a false one settles "and" or a chain.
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
  backpatch(is_settled);
}

void Assembler::branch_on_test(Op test, Register left, const Node& right, bool wanted, Jumps& jumps) {
  if (test == Op::not_in || test == Op::unequal || test == Op::at_least || test == Op::greater)
    wanted = !wanted;
  if (right.type == Type::range) {
    Jumps is_below;
    branch_on_test(Op::less, left, right.left(), true, wanted ? is_below : jumps);
    branch_on_test(Op::at_most, left, right.right(), wanted, jumps);
    return backpatch(is_below);
  }
  const Register other = value(right);
  if (is_list(right.type)) {
    const Register is_member = new_registers(1);
    add(Code::member, is_member, {other, left});
    jumps.push_back(
        add(wanted ? Code::jump_if_unequal : Code::jump_if_equal, 0, {is_member, Bytecode::kZero}));
  } else if (test == Op::equal || test == Op::unequal) {
    jumps.push_back(add(wanted ? Code::jump_if_equal : Code::jump_if_unequal, 0, {left, other}));
  } else {
    const bool is_strict = (test == Op::less || test == Op::at_least) == wanted;
    jumps.push_back(add(is_strict ? Code::jump_if_less : Code::jump_if_at_most, 0,
                        {wanted ? left : other, wanted ? other : left}));
  }
}

// ---- Registers and addresses

Register Assembler::register_of(const Node& node) {
  Register& own = code_of(node).own;
  if (own != NodeCode::kNone) return own;
  // A loop's variable has its index after it.
  own = new_registers(node.op == Op::variable ? 2 : 1, node.is_free_to_reuse() && node.op != Op::variable);
  code_.numbers[own] = node.value;
  code_.lists[own] = node.items;
  return own;
}

/// A register that is shared keeps its value when a function returns.
Register Assembler::new_registers(std::size_t count, bool is_shared) {
  for (std::size_t i = 0; function_ != nullptr && !is_shared && i < count; ++i)
    function_->registers.push_back(static_cast<Register>(code_.numbers.size() + i));
  code_.numbers.resize(code_.numbers.size() + count);
  code_.lists.resize(code_.numbers.size());
  return static_cast<Register>(code_.numbers.size() - count);
}

Assembler::Context Assembler::context_of(const Node& node) const {
  if (node.op == Op::constant || (node.op == Op::let && !node.uses_position)) return {};
  return {context_.is_at_target, context_.is_in_function && node.op != Op::coordinate};
}

Address Assembler::add(Code code, std::uint32_t to, std::array<Register, 4> operands, const Node* origin) {
  const auto [a, b, c, d] = operands;
  code_.instructions.push_back({code, to, a, b, c, d});
  code_.origins.push_back(origin);
  code_.offsets.push_back(origin == nullptr ? 0 : origin->offset);
  return here() - 1;
}

std::uint32_t Assembler::store_operands(std::span<const Register> registers) {
  code_.operands.insert(code_.operands.end(), registers.begin(), registers.end());
  return static_cast<std::uint32_t>(code_.operands.size() - registers.size());
}

void Assembler::backpatch(const Jumps& jumps) {
  for (const Address jump : jumps) code_.instructions[jump].to = here();
}

}  // namespace nimber
