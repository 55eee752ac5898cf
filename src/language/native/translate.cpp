// Each instruction becomes a line, and each register two local variables. The compiler does the rest.
#include "language/native/translate.hpp"

#include <map>
#include <set>

namespace nimber {
namespace {

/// In the order of Code, with a letter for the result and for each operand: a number, or a list.
constexpr std::array<std::pair<std::string_view, std::string_view>, 31> kFunctions{{
    // clang-format off
    {"add", "nnn"},     {"subtract", "nnn"}, {"multiply", "nnn"},   {"divide", "nnn"},      {"modulo", "nnn"},
    {"power", "nnn"},   {"shift_left", "nnn"}, {"shift_right", "nnn"}, {"bit_and", "nnn"},  {"bit_or", "nnn"},
    {"bit_xor", "nnn"}, {"min", "nnn"},      {"max", "nnn"},        {"gcd", "nnn"},         {"abs", "nn"},
    {"popcount", "nn"}, {"index", "nn"},     {"item", "nln"},       {"length", "nl"},       {"compare", "nll"},
    {"slice", "llnn"},  {"row", "lln"},      {"row_count", "nl"},   {"unpack", "lln"},      {"member", "nln"},
    {"join", "lll"},    {"replace", "llnn"}, {"remove", "lln"},     {"reversed", "ll"},     {"digits", "lnn"},
    {"keep", "ll"},
    // clang-format on
}};
static_assert(kFunctions.size() == static_cast<std::size_t>(Code::perform));

/// The instructions whose C++ is always the same. {a} is the number of a register, and {A} its list.
const std::map<Code, std::string_view> kFixedLines{
    {Code::copy, "r{to} = r{a};"},
    {Code::share_list, "l{to} = {A};"},
    {Code::clear, "b[{to}].clear();"},
    {Code::append, "b[{to}].words.push(r{a});"},
    {Code::append_words, "b[{to}].add({A});"},
    {Code::end_item, "b[{to}].end_item();"},
    {Code::finish, "l{to} = b[{to}].finish(); fuel.burn(l{to}.size() / 8);"},
    {Code::jump, "goto a{to};"},
    {Code::jump_if_at_most, "if (skips(r{a} <= r{b})) goto a{to};"},
    {Code::jump_if_equal, "if (skips(r{a} == r{b})) goto a{to};"},
    {Code::jump_if_unequal, "if (skips(r{a} != r{b})) goto a{to};"},
    {Code::jump_if_has_negative, "fuel.burn({A}.size() / 8); if (checked::has_negative({A})) goto a{to};"},
    {Code::next_in_list,
     "if (r{next} != checked::length({B})) {{ fuel.burn(1); r{a} = {B}[r{next}++]; goto a{to}; }}"},
    {Code::next_row,
     "if (r{next} != checked::row_count({B})) {{ fuel.burn(1); l{a} = rows_of({B})[r{next}++]; goto a{to}; "
     "}}"},
    {Code::refuse, "stop(Stop::fault);"},
    // Only the interpreter runs the bodies of functions.
    {Code::recur, "__builtin_trap();"},
    {Code::give_back, "__builtin_trap();"},
    {Code::emit_name, "sink.name({A});"},
    {Code::stop, "return fuel.leave(r{a} != 0);"},
};

std::string literal(Word number) { return fmt::format("Word({}ULL)", static_cast<std::uint64_t>(number)); }

class Translator {
 public:
  explicit Translator(Interpreter& interpreter)
      : machine_(interpreter),
        start_(interpreter.listing_start()),
        start_of_right_(interpreter.program().is_partizan() ? interpreter.listing_start(Side::right)
                                                            : start_),
        code_(interpreter.code()),
        arity_(code_.coordinates.size()) {
    for (Register i = 0; i < code_.lists.size(); ++i) {
      if (!code_.lists[i].empty()) fixed_lists_.insert(i);
    }
    for (Address at = 0; at < code_.instructions.size(); ++at) {
      const Instruction& now = code_.instructions[at];
      if (now.code == Code::next_in_range && now.to <= at) range_entries_.insert(now.to - 1);
      if (now.code != Code::call) continue;
      if (now.b != Bytecode::kOne) returns_[now.a + 1].push_back(at + 1);
      if (is_known_constant(now)) fixed_lists_.insert(now.c);
    }
  }

  /// The body of a function of `machine`, `meter`, `position`, `sink` and `is_right`.
  std::string body() {
    const bool is_all_numbers = machine_.program().is_all_numbers();
    std::string text = is_all_numbers && code_.functions.empty() ? "" : "machine.enter(position);\n";
    text += "ListBuilder* const b = machine.builders;\nchecked::RunOfMoves run;\nFuel fuel{meter};\n";
    for (Register i = 0; i < code_.numbers.size(); ++i) {
      const auto coordinate =
          static_cast<std::size_t>(std::ranges::find(code_.coordinates, i) - code_.coordinates.begin());
      text += fmt::format("Word r{} = {};\n", i,
                          coordinate == arity_ ? literal(code_.numbers[i])
                          : is_all_numbers     ? fmt::format("position[{}]", coordinate)
                                               : fmt::format("machine.numbers[{}]", i));
      text += fmt::format(
          fmt::runtime(coordinate == arity_ ? "WordRow l{0};\n" : "WordRow l{0} = machine.lists[{0}];\n"), i);
    }
    for (const Address entry : range_entries_) text += fmt::format("Word end{} = 0;\n", entry);
    if (start_of_right_ != start_) text += fmt::format("if (is_right) goto a{};\n", start_of_right_);
    text += fmt::format("goto a{};\n", start_);
    for (Address at = 0; at < code_.instructions.size(); ++at)
      text += fmt::format("a{}: {{ {} }}\n", at, line(at));
    return text;
  }

 private:
  [[nodiscard]] bool is_known_constant(const Instruction& call) const {
    return call.b == Bytecode::kOne && machine_.numbers[call.a] == 1;
  }

  [[nodiscard]] std::string list(Register held) const {
    if (!fixed_lists_.contains(held)) return fmt::format("l{}", held);
    const WordRow items = machine_.lists[held];
    return fmt::format("WordRow((const Word*){}ULL, {})", reinterpret_cast<std::uintptr_t>(items.data()),
                       items.size());
  }

  [[nodiscard]] std::string words(std::size_t first, std::size_t count) const {
    std::string text = "const Word words[] = {";
    for (const Register held : std::span(code_.operands).subspan(first, count))
      text += fmt::format("r{}, ", held);
    return text + "0};";
  }

  [[nodiscard]] std::string function_call(const Instruction& now) const {
    const auto [name, letters] = kFunctions[static_cast<std::size_t>(now.code)];
    const std::array registers{now.a, now.b, now.c};
    std::vector<std::string> operands;
    for (const char letter : letters.substr(1)) {
      const Register held = registers[operands.size()];
      operands.push_back(letter == 'l' ? list(held) : fmt::format("r{}", held));
    }
    const std::string call = fmt::format("{}({})", name, fmt::join(operands, ", "));
    if (now.code >= Code::join)
      return fmt::format("l{0} = b[{0}].{1}; fuel.burn(l{0}.size() / 8);", now.to, call);
    return fmt::format(fmt::runtime(letters[0] == 'l' ? "l{} = checked::{};" : "r{} = checked::{};"), now.to,
                       call);
  }

  [[nodiscard]] std::string lists_handed_over(const Instruction& now) const {
    std::string text;
    for (const Register held : {now.a, now.b, now.c, now.d}) {
      if (held != Bytecode::kZero && !fixed_lists_.contains(held))
        text += fmt::format("machine.lists[{0}] = l{0}; ", held);
    }
    return text;
  }

  /// The interpreter gets the operands, and the position that a move leads to.
  [[nodiscard]] std::string invocation(const Instruction& now, Address at) const {
    std::vector<Register> given = code_.target;
    std::ranges::copy(std::span(code_.operands).subspan(now.c, now.d), std::back_inserter(given));
    std::string text;
    for (const Register held : given)
      text += fmt::format("machine.numbers[{0}] = r{0}; machine.lists[{0}] = {1}; ", held, list(held));
    return text + fmt::format("machine.invoke({1}); r{0} = machine.numbers[{0}]; l{0} = machine.lists[{0}];",
                              now.to, at);
  }

  /// A constant that the interpreter has not needed yet is left for it to compute.
  [[nodiscard]] std::string let_call(const Instruction& now, Address at) const {
    if (is_known_constant(now)) return fmt::format("r{} = {};", now.c, literal(machine_.numbers[now.c]));
    if (now.b == Bytecode::kOne)
      return fmt::format(
          "if (machine.numbers[{0}] != 1) machine.compute_constant({2}); r{1} = machine.numbers[{1}]; l{1} = "
          "machine.lists[{1}];",
          now.a, now.c, at);
    return fmt::format("if (r{} != r{}) {{ r{} = {}; goto a{}; }}", now.a, now.b, now.a + 1, at + 1, now.to);
  }

  [[nodiscard]] std::string let_return(Register held) const {
    std::string text;
    if (returns_.contains(held)) {
      for (const Address back : returns_.at(held))
        text += fmt::format("if (r{0} == {1}) goto a{1}; ", held, back);
    }
    return text + "__builtin_unreachable();";
  }

  [[nodiscard]] std::string line(Address at) const {
    const Instruction& now = code_.instructions[at];
    const auto fill = [&](std::string_view form) {
      using fmt::arg;
      return fmt::format(fmt::runtime(form), arg("at", at), arg("to", now.to), arg("a", now.a),
                         arg("b", now.b), arg("c", now.c), arg("d", now.d), arg("next", now.a + 1),
                         arg("entry", now.to - 1), arg("A", list(now.a)), arg("B", list(now.b)),
                         arg("arity", arity_));
    };
    const auto emit = [&](std::string_view call) {
      return "if (!" + fill(call) + ") return fuel.leave(false);";
    };
    switch (now.code) {
      case Code::perform:
        return lists_handed_over(now) +
               fill("r{to} = machine.perform({at}, r{a}, r{b}, r{c}, r{d}); l{to} = machine.lists[{to}];");
      case Code::add:
        if (now.to != Bytecode::kTargetNumber) return function_call(now);
        return fill(code_.functions.empty() ? "++r{to};" : "++r{to}; ++machine.numbers[{to}];");
      case Code::invoke:
        return invocation(now, at);
      case Code::emit_same:
        return emit("sink.move(position, 0)");
      case Code::jump_if_less:
        return fill("if (skips(r{a} < r{b})) goto a{to};") +
               (range_entries_.contains(at) ? fill(" end{at} = Fuel::end_of_stretch(r{b}, r{a});") : "");
      case Code::compare:
      case Code::member:
        return fill("fuel.burn({A}.size() / 8); ") + function_call(now);
      case Code::next_in_range:
        if (now.to > at)
          return fill(
              "if (r{a} >= Fuel::end_of_stretch(r{a}, r{b})) fuel.burn(0); if (r{a} < r{b}) {{ fuel.count(); "
              "++r{a}; }}");
        return fill(
            "if (r{a} < end{entry}) {{ fuel.count(); ++r{a}; goto a{to}; }} fuel.burn(0); "
            "if (r{a} < r{b}) {{ fuel.count(); ++r{a}; goto a{entry}; }}");
      case Code::call:
        return let_call(now, at);
      case Code::leave:
        return let_return(now.a);
      case Code::trim_run:
        return words(now.c, 3 * std::size_t{now.d}) +
               fill("if (!run.trim(words, {d}, r{a}, r{b})) goto a{to};");
      case Code::emit_move:
        return words(now.to, arity_) + emit("sink.move(WordRow(words, {arity}), r{a})");
      case Code::emit_split:
        return words(now.to, now.d) + emit("sink.split(WordStates{{words, {arity}, {d} / {arity}}})");
      case Code::emit_list:
        return emit("sink.split(WordStates{{{A}.data(), {arity}, {A}.size() / {arity}}})");
      case Code::emit_state:
        return emit("sink.move({B}, r{a})");
      case Code::emit_parts:
        return emit("sink.split(rows_of({A}))");
      case Code::emit_run:
        return emit("run.emit(sink, {arity}, {d} / {arity}, r{a})");
      default:
        return kFixedLines.contains(now.code) ? fill(kFixedLines.at(now.code)) : function_call(now);
    }
  }

  const Interpreter& machine_;
  Address start_;
  Address start_of_right_;
  const Bytecode& code_;
  std::size_t arity_;
  /// The tests that open loops over ranges.
  std::set<Address> range_entries_;
  /// Registers whose lists never change again.
  std::set<Register> fixed_lists_;
  /// By the register that holds it: the addresses that a `let` may return to.
  std::map<Register, std::vector<Address>> returns_;
};

constexpr std::string_view kListing = R"(
extern "C" [[gnu::visibility("default")]] bool entry(Machine& machine, Meter& meter, WordRow position, MoveSink& sink, bool is_right) {{
{body}
}}
)";

constexpr std::string_view kDescent = R"(
struct Space {{
  template <typename Sink>
  [[gnu::always_inline]] bool list_moves(WordRow position, Sink& sink) const {{
{body}
  }}
  WordRow twin_of(WordRow position) const {{ return {has_twins} ? twins->twin_of(position) : WordRow(); }}
  Machine& machine;
  Meter& meter;
  TwinFinder* twins;
}};
extern "C" [[gnu::visibility("default")]] StateId entry(Machine& machine, Meter& meter, TwinFinder* twins, void* search, StateId root, StateId next) {{
  const Space space{{machine, meter, twins}};
  return static_cast<DepthFirst<{fold}, ArrayStore<{fold}::Entry, {arity}>>*>(search)->descend(space, root, next);
}}
)";

}  // namespace

std::string translate(Interpreter& interpreter, std::string_view fold) {
  using fmt::arg;
  const std::string body = Translator(interpreter).body();
  if (fold.empty()) return fmt::format(fmt::runtime(kListing), arg("body", body));
  return fmt::format(fmt::runtime(kDescent), arg("body", body), arg("fold", fold),
                     arg("arity", interpreter.program().arity()),
                     arg("has_twins", !interpreter.program().symmetries.empty()));
}

}  // namespace nimber
