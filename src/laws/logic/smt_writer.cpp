#include "laws/logic/smt_writer.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "core/text.hpp"

namespace nimber::logic {
namespace {

/// The number keeps it apart from other names, and from the words of the language.
std::string smt_name(std::string name, std::size_t number) {
  std::ranges::replace_if(
      name, [](char letter) { return !absl::ascii_isalnum(static_cast<unsigned char>(letter)); }, '_');
  return fmt::format("{}.{}", name, number);
}

std::string smt_name(const Symbol& symbol) {
  static const std::map<Role, std::string> kOperators{
      {Role::times, "times"}, {Role::quotient, "over"}, {Role::remainder, "modulo"}, {Role::bit_xor, "bxor"}};
  return kOperators.contains(symbol.role) ? kOperators.at(symbol.role) : smt_name(symbol.name, symbol.id);
}

std::string smt_number(const Integer& number) {
  return number < 0 ? fmt::format("(- {})", -number) : number.to_string();
}

std::string applied(const std::string& name, const std::vector<std::string>& operands) {
  return operands.empty() ? name : fmt::format("({} {})", name, fmt::join(operands, " "));
}

std::string sorts_of(const Terms& operands) {
  return fmt::to_string(fmt::join(std::vector<std::string>(operands.size(), "Int"), " "));
}

bool is_division(const Vertex& call) { return call.symbol != nullptr && call.symbol->is_division(); }
bool is_product(const Vertex& call) { return call.symbol != nullptr && call.symbol->role == Role::times; }
bool is_positive_constant(const Term& term) { return term.is_constant() && term.constant > 0; }

bool may_be_constant(const Term& term) {
  return term.is_constant() || std::ranges::any_of(term.parts, [](const Term::Part& part) {
           return part.first->kind == Kind::choice && std::ranges::any_of(part.first->terms, may_be_constant);
         });
}

}  // namespace

SmtWriter::SmtWriter(Store& store) : store_(store) {
  text = R"((set-option :smt.auto_config false)
(set-option :smt.mbqi false)
(declare-fun times (Int Int) Int)
(declare-fun over (Int Int) Int)
(declare-fun modulo (Int Int) Int)
(declare-fun multiply (Int Int) Bool)
(declare-fun divide (Int Int) Bool)
(assert (forall ((x Int) (y Int)) (! (= (times x y) (times y x)) :pattern ((times x y)))))
(assert (forall ((x Int) (y Int)) (! (= (times x y) (* x y)) :pattern ((multiply x y)))))
(assert (forall ((x Int) (y Int))
  (! (and (= (over x y) (ite (< y 0) (div (- x) (- y)) (div x y)))
          (= (modulo x y) (ite (< y 0) (- (mod (- x) (- y))) (mod x y)))) :pattern ((divide x y)))))
(declare-fun bxor (Int Int) Int)
(declare-fun bit (Int Int) Bool)
(declare-fun gap (Int Int) Int)
(declare-fun compare (Int Int) Bool)
(assert (forall ((x Int) (y Int)) (! (or (= x y) (distinct (bit x (gap x y)) (bit y (gap x y)))) :pattern ((compare x y)))))
(assert (forall ((x Int) (y Int) (u Int) (v Int))
  (! (= (bit (bxor x y) (gap u v)) (xor (bit x (gap u v)) (bit y (gap u v)))) :pattern ((bxor x y) (compare u v)))))
)";
}

void SmtWriter::comment(std::string_view lines) {
  text += '\n';
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(std::string(lines), '\n')))
    text += fmt::format("; {}\n", printable(line));
}

std::string SmtWriter::spell(const Term& term, const Names& names) {
  std::vector<std::string> parts;
  for (const auto& [part, factor] : term.parts)
    parts.push_back(factor == 1 ? spell(*part, names)
                                : fmt::format("(* {} {})", smt_number(factor), spell(*part, names)));
  if (term.constant != 0 || parts.empty()) parts.push_back(smt_number(term.constant));
  return parts.size() == 1 ? parts[0] : applied("+", parts);
}

std::string SmtWriter::spell(const Vertex& vertex, const Names& names) {
  store_.budget.spend(16);
  if (const auto named = names.find(&vertex); named != names.end()) return named->second;
  std::vector<std::string> parts;
  for (const Fact& fact : vertex.facts)
    parts.push_back(fact.is_negated ? applied("not", {spell(*fact.vertex, names)})
                                    : spell(*fact.vertex, names));
  for (const Term& term : vertex.terms) parts.push_back(spell(term, names));
  if (is_division(vertex) && is_positive_constant(vertex.terms[1]))
    return applied(vertex.symbol->role == Role::quotient ? "div" : "mod", parts);
  if (vertex.kind == Kind::call) return applied(smt_name(*vertex.symbol), parts);
  if (vertex.kind == Kind::choice || vertex.kind == Kind::all)
    return applied(vertex.kind == Kind::all ? "and" : "ite", parts);
  return applied(vertex.kind == Kind::zero ? "=" : "<=", {parts[0], "0"});
}

/// Of one term or one fact. A long part that comes twice gets a name.
std::string SmtWriter::with_lets(const Terms& terms, const Facts& facts) {
  constexpr std::size_t kShort = 60;
  Lookup<const Vertex*, int> uses;
  each_vertex(terms, facts, [&](const Vertex& vertex) {
    for (const Fact& fact : vertex.facts) ++uses[fact.vertex];
    for (const Term& term : vertex.terms) {
      for (const auto& [part, factor] : term.parts) ++uses[part];
    }
  });
  Names names;
  std::string opening;
  std::string closing;
  each_vertex(terms, facts, [&](const Vertex& vertex) {
    std::string own = spell(vertex, names);
    if (uses[&vertex] > 1 && own.size() > kShort) {
      opening += fmt::format("(let ((t{} {})) ", vertex.id, own);
      closing += ')';
      own = fmt::format("t{}", vertex.id);
    }
    names[&vertex] = std::move(own);
  });
  return opening + (terms.empty() ? names.at(facts[0].vertex) : spell(terms[0], names)) + closing;
}

std::string SmtWriter::text_of(const Term& term) { return with_lets({term}, {}); }

std::string SmtWriter::text_of(Fact fact) {
  if (fact.vertex == nullptr) return fact.is(true) ? "true" : "false";
  return fact.is_negated ? applied("not", {with_lets({}, {fact})}) : with_lets({}, {fact});
}

std::string SmtWriter::call(const std::string& name, const Terms& operands) {
  std::vector<std::string> texts;
  for (const Term& operand : operands) texts.push_back(text_of(operand));
  return applied(name, texts);
}

std::string SmtWriter::variables_text(const Terms& variables) {
  std::vector<std::string> all;
  for (const Term& variable : variables) all.push_back(fmt::format("({} Int)", text_of(variable)));
  return fmt::format("({})", fmt::join(all, " "));
}

std::string SmtWriter::define(std::string_view name, const Terms& variables, std::string_view sort,
                              const std::string& body) {
  std::string own = smt_name(std::string(name) + "_", ++names_);
  text += fmt::format("(define-fun {} {} {} {})\n", own, variables_text(variables), sort, body);
  return own;
}

void SmtWriter::assume(const Axiom& axiom, const std::string& body) {
  if (axiom.variables.empty()) return void(text += fmt::format("(assert {})\n", body));
  const std::string& hint = hints_[&axiom] = smt_name("use_" + axiom.name, ++names_);
  text += fmt::format("(declare-fun {} ({}) Bool)\n(assert (forall {} (! {} :pattern ({}))))\n", hint,
                      sorts_of(axiom.variables), variables_text(axiom.variables), body,
                      call(hint, axiom.variables));
}

void SmtWriter::declare(const Terms& terms, const Facts& facts) {
  std::vector<const Symbol*> fresh;
  each_symbol(terms, facts, [&](const Symbol& symbol) {
    if (symbol.role == Role::variable || !declared_.insert(&symbol).second) return;
    if (symbol.role == Role::unknown || symbol.role > Role::bit_xor)
      text += fmt::format("(declare-fun {} ({}) Int)\n", smt_name(symbol), sorts_of(symbol.operands));
    fresh.push_back(&symbol);
  });
  for (const Symbol* symbol : fresh) {
    // The checker knows division by itself.
    if (symbol->is_division()) continue;
    for (const Axiom* axiom : symbol->axioms)
      symbol->role == Role::defined ? waiting_.push_back(axiom) : assume(*axiom, text_of(axiom->body));
  }
}

void SmtWriter::admit_recursions() {
  for (const Axiom* axiom : std::exchange(waiting_, {})) assume(*axiom, text_of(axiom->body));
}

void SmtWriter::declare(const Step& step) {
  declare(step.unknowns, {step.claim->body});
  for (const Instance& instance : step.used) {
    declare(instance.values, {instance.fact});
    if (instance.axiom != nullptr && instance.axiom->name.starts_with("xor_") &&
        !hints_.contains(instance.axiom))
      assume(*instance.axiom, text_of(instance.axiom->body));
  }
}

void SmtWriter::check(std::span<const std::string> facts) {
  text += "(push)\n";
  for (const std::string& fact : facts) text += fmt::format("(assert {})\n", fact);
  text += "(check-sat)\n(pop)\n";
}

/// The checker is quick only if it is left to multiply and divide where that is linear.
void SmtWriter::add_linear_hints(const Axiom& axiom, const Terms& values, std::vector<std::string>& facts) {
  Rewriter there(axiom.variables, values);
  each_vertex({}, {axiom.body}, [&](const Vertex& own) {
    if (!is_product(own) && (!is_division(own) || is_positive_constant(own.terms[1]))) return;
    const Terms operands = there(own.terms);
    if (may_be_constant(operands[1]) || (is_product(own) && may_be_constant(operands[0])))
      facts.push_back(call(is_product(own) ? "multiply" : "divide", operands));
  });
}

void SmtWriter::prove(const Step& step) {
  declare(step);
  const Axiom& claim = *step.claim;
  const std::string name = define(claim.name, claim.variables, "Bool", text_of(claim.body));
  const std::string denied = applied("not", {call(name, step.unknowns)});
  std::vector facts{denied};
  add_linear_hints(claim, step.unknowns, facts);
  if (step.induction) {
    const Term bound = Rewriter(claim.variables, step.unknowns)(step.induction->bound);
    check(std::array{denied, text_of(below((step.unknowns.back() - bound) * step.induction->direction, 0))});
    facts.push_back(call(name, values_before(step)));
    add_linear_hints(claim, values_before(step), facts);
  }
  Seen<Fact> seen;
  for (const Instance& instance : step.used) {
    if (!seen.insert(instance.fact).second) continue;
    if (instance.axiom != nullptr && instance.axiom->name != "division") {
      if (!instance.values.empty()) facts.push_back(call(hints_.at(instance.axiom), instance.values));
      add_linear_hints(*instance.axiom, instance.values, facts);
      continue;
    }
    // A fact of arithmetic has a check of its own.
    std::vector own{text_of(!instance.fact)};
    std::vector<std::string> hints;
    if (instance.axiom != nullptr) hints.push_back(call("divide", instance.values));
    each_vertex({}, {instance.fact}, [&](const Vertex& part) {
      if (is_product(part)) hints.push_back(call("multiply", part.terms));
    });
    std::set<Integer> constants{0};
    for (std::size_t i = 0; instance.source == Instance::Source::xors && i < instance.values.size(); i += 2) {
      own.push_back(call("compare", {instance.values[i], instance.values[i + 1]}));
      each_vertex(instance.values, {instance.fact}, [&](const Vertex& part) {
        for (const Term& operand :
             part.symbol == &store_.operation(Role::bit_xor) ? part.terms : instance.values) {
          if (operand.is_constant() && operand.constant >= 0) constants.insert(operand.constant);
        }
      });
    }
    for (const Integer& number : own.size() > 1 ? constants : std::set<Integer>()) {
      std::vector<std::string> places{"false"};
      for (std::size_t i = 0; i < bit_length(number); ++i) {
        if (test_bit(number, i)) places.push_back(fmt::format("(= (gap u v) {})", i));
      }
      own.push_back(
          fmt::format("(forall ((u Int) (v Int)) (! (= (bit {} (gap u v)) {}) :pattern ((compare u v))))",
                      number, applied("or", places)));
    }
    own.insert(own.end(), hints.begin(), hints.end());
    check(own);
    facts.push_back(text_of(instance.fact));
  }
  check(facts);
  if (!claim.body.is(false)) assume(claim, call(name, claim.variables));
}

void SmtWriter::prove(const Argument& argument, const Lookup<const Axiom*, std::string>& bodies) {
  for (const Axiom* axiom : argument.assumed) declare({}, {axiom->body});
  for (const Step& step : argument.steps) declare(step);
  text += "(push)\n";
  for (const Axiom* axiom : argument.assumed)
    assume(*axiom, bodies.contains(axiom) ? bodies.at(axiom) : text_of(axiom->body));
  for (const Step& step : argument.steps) prove(step);
  text += "(pop)\n";
}

}  // namespace nimber::logic
