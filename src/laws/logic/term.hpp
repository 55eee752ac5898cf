// Terms and facts about whole numbers and unknown functions. None has a quantifier: "some item" is a function
// that finds the first such item, and a sum is a function of how many items it has read.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/hash/hash.h>

#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "core/budget.hpp"
#include "core/integer_math.hpp"

namespace nimber::logic {

class Store;
struct Symbol;
struct Vertex;

/// A constant plus multiples of vertices.
struct Term {
  using Part = std::pair<const Vertex*, Integer>;

  Term() = default;
  Term(Integer number) : constant(std::move(number)) {}
  Term(std::integral auto number) : constant(number) {}
  static Term of(const Vertex* vertex);

  [[nodiscard]] bool is_constant() const { return parts.empty(); }
  /// Null unless it is just one vertex.
  [[nodiscard]] const Vertex* vertex() const;
  [[nodiscard]] Integer factor_of(const Term& single) const;

  friend Term operator+(const Term& a, const Term& b);
  friend Term operator*(Term a, const Integer& factor);
  friend Term operator-(const Term& a, const Term& b) { return a + b * -1; }
  friend bool operator==(const Term&, const Term&) = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash state, const Term& term) {
    return Hash::combine(std::move(state), term.parts, term.constant);
  }

  /// In the order in which the vertices were made. No factor is 0.
  absl::InlinedVector<Part, 2> parts;
  Integer constant;
};

/// Without a vertex it is "true", or if negated "false".
struct Fact {
  static Fact truth(bool holds) { return {nullptr, !holds}; }
  [[nodiscard]] bool is(bool holds) const { return vertex == nullptr && is_negated != holds; }

  Fact operator!() const { return {vertex, !is_negated}; }
  friend bool operator==(const Fact&, const Fact&) = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash state, const Fact& fact) {
    return Hash::combine(std::move(state), fact.vertex, fact.is_negated);
  }

  const Vertex* vertex = nullptr;
  bool is_negated = false;
};

using Terms = std::vector<Term>;
using Facts = std::vector<Fact>;

/// Hashed by address, so nothing may depend on their order.
template <typename Key, typename Mapped>
using Lookup = std::unordered_map<Key, Mapped, absl::Hash<Key>>;
template <typename Key>
using Seen = std::unordered_set<Key, absl::Hash<Key>>;

/// A part of a term or a fact. Equal ones are made only once.
struct Vertex {
  enum class Kind : std::uint8_t {
    call,     ///< Of the symbol, on the terms.
    choice,   ///< The first term if the fact holds, and else the second.
    at_most,  ///< The term is 0 or less.
    zero,     ///< The term is 0.
    all,      ///< All facts hold.
  };

  [[nodiscard]] bool is_fact() const { return kind > Kind::choice; }

  Kind kind;
  const Symbol* symbol = nullptr;
  Terms terms{};
  Facts facts{};

  // The store fills in the rest.
  Store* store = nullptr;
  std::size_t id = 0;
  /// The variables in it.
  std::vector<const Vertex*> variables{};
};

/// A fact for all values of its variables.
struct Axiom {
  std::string name;
  Terms variables;
  Fact body;
  /// For an axiom of a symbol: so many of the variables are the first operands of a call.
  std::size_t given = 0;
};

struct Symbol {
  enum class Role : std::uint8_t {
    variable,
    unknown,  ///< Any number, or any function that meets its axioms.
    times,
    quotient,  ///< Rounded down. It and the remainder are known only for a positive divisor.
    remainder,
    bit_xor,
    // The last operand of these three is a number of rounds.
    sum,      ///< Of `item` for each `index` from 0 to before that number.
    xor_sum,  ///< The same with xor.
    fold,     ///< It begins as `start`, and each round makes `item` of it.
    first,    ///< The least `index` from 0 on that passes the `test`.
    best,     ///< An `index` below `span` that passes the `test`, with the greatest `item`.
    defined,  ///< A function of the rule language, whose body is `item`.
  };

  [[nodiscard]] bool is_division() const { return role == Role::quotient || role == Role::remainder; }
  [[nodiscard]] bool has_rounds() const { return role >= Role::sum && role <= Role::fold; }
  Term operator()(Terms given) const;

  Role role;
  std::string name;
  Store* store = nullptr;
  Terms operands{};
  std::size_t id = 0;

  // The definition, as far as the role has one.
  Term index{};
  Term span{};
  Term start{};
  Term item{};
  Fact test{};
  std::vector<const Axiom*> axioms{};
};

using Kind = Vertex::Kind;
using Role = Symbol::Role;

/// Owns the vertices, symbols and axioms of one proof.
class Store {
 public:
  explicit Store(Budget& own_budget);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  const Vertex* made(Vertex vertex);
  Symbol& add(Symbol symbol);
  /// To add to what is known of it.
  Symbol& own(const Symbol& symbol) { return symbols_[symbol.id]; }
  [[nodiscard]] const std::deque<Symbol>& symbols() const { return symbols_; }
  const Axiom* add(Axiom axiom) { return &axioms_.emplace_back(std::move(axiom)); }
  Term variable(std::string name) { return add({Symbol::Role::variable, std::move(name)})({}); }
  Term unknown(std::string name) { return add({Symbol::Role::unknown, std::move(name)})({}); }
  /// The same variable for the same place, so that equal definitions look equal.
  Term placeholder(std::size_t place);
  [[nodiscard]] const Symbol& operation(Symbol::Role role) const { return *operations_.at(role); }

  /// The xor of two numbers has so many last bits from theirs, and the rest from their rest.
  const Axiom& xor_in_parts(int bits);

  Budget& budget;
  /// If the xor of x and y grows less by xor with t, then x or y does.
  const Axiom* xor_lowers = nullptr;

 private:
  using Key = std::tuple<Vertex::Kind, const Symbol*, Terms, Facts>;

  std::deque<Vertex> vertices_;
  std::deque<Symbol> symbols_;
  Lookup<Key, const Vertex*> known_;
  std::deque<Axiom> axioms_;
  std::map<Symbol::Role, Symbol*> operations_;
  std::map<int, const Axiom*> xors_in_parts_;
  Terms placeholders_;
  Reservation memory_;
};

// The functions below settle what is constant at once.

Fact at_most(const Term& a, const Term& b);
inline Fact below(const Term& a, const Term& b) { return at_most(a + 1, b); }
Fact equal(const Term& a, const Term& b);
Fact all_of(const Facts& facts);
Fact any_of(Facts facts);
inline Fact operator&(Fact a, Fact b) { return all_of({a, b}); }
inline Fact operator|(Fact a, Fact b) { return any_of({a, b}); }
inline Fact implies(Fact a, Fact b) { return !(a & !b); }
inline Fact either_way(Fact test, Fact yes, Fact no) { return (test & yes) | (no & !test); }
inline Fact same(Fact a, Fact b) { return either_way(a, b, !b); }
/// 0 <= index < span.
inline Fact within(const Term& index, const Term& span) { return at_most(0, index) & below(index, span); }

Term choice(Fact test, const Term& yes, const Term& no);
inline Term number_for(Fact fact) { return choice(fact, 1, 0); }
inline Term least(const Term& a, const Term& b) { return choice(at_most(a, b), a, b); }
inline Term greatest(const Term& a, const Term& b) { return choice(at_most(a, b), b, a); }
Term times(const Term& a, const Term& b);
Term quotient(const Term& a, const Term& b);
Term remainder(const Term& a, const Term& b);
Term bit_xor(const Term& a, const Term& b);
/// The xor of all, with operands that come twice left out.
Term shortest_xor(const Terms& terms);

/// Makes terms again from the inside out, with some vertices replaced.
class Rewriter {
 public:
  Rewriter() = default;
  Rewriter(std::span<const Term> variables, std::span<const Term> values);
  Rewriter(const Term& variable, const Term& value) : Rewriter({&variable, 1}, {&value, 1}) {}

  void settle(const Vertex* fact, bool holds) { facts_[fact] = Fact::truth(holds); }

  Term operator()(const Term& term);
  Fact operator()(Fact fact);
  Terms operator()(const Terms& terms);

  /// Gives the result of each call. Without it, what has no variable stays as it is.
  std::function<Term(const Symbol&, Terms)> on_call;

 private:
  [[nodiscard]] bool skips(const Vertex* vertex) const { return vertex->variables.empty() && !on_call; }

  Lookup<const Vertex*, Term> terms_;
  Lookup<const Vertex*, Fact> facts_;
};

/// Visits each vertex once, after its parts.
void each_vertex(const Terms& terms, const Facts& facts, absl::FunctionRef<void(const Vertex&)> visit);
/// Visits each symbol that they call once, and before it those that its axioms call.
void each_symbol(const Terms& terms, const Facts& facts, absl::FunctionRef<void(const Symbol&)> visit);
/// In the order in which they were made.
Terms variables_in(const Terms& terms, const Facts& facts = {});
bool reads(const Vertex* vertex, const Term& variable);
bool reads(const Term& term, const Term& variable);

}  // namespace nimber::logic
