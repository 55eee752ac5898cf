// Claims about natural numbers, in the logic that automata decide. A variable is known by its track.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "laws/automata/automaton.hpp"

namespace nimber::automata {

/// Neither number may be negative.

/// A constant plus multiples of variables.
struct Linear {
  Linear() = default;
  Linear(Integer number) : constant(std::move(number)) {}
  Linear(std::integral auto number) : constant(number) {}
  static Linear of(Track variable);

  [[nodiscard]] bool is_constant() const { return factors.empty(); }
  /// Whether neither the constant nor a coefficient is negative, so that the sum never is.
  [[nodiscard]] bool is_natural() const;
  [[nodiscard]] Tracks variables() const;

  friend Linear operator+(Linear a, const Linear& b) {
    a.constant += b.constant;
    for (const auto& [variable, factor] : b.factors) {
      if ((a.factors[variable] += factor) == 0) a.factors.erase(variable);
    }
    return a;
  }
  friend Linear operator-(const Linear& a, const Linear& b) { return a + b * -1; }
  friend Linear operator*(Linear a, const Integer& factor) {
    if (factor == 0) return {};
    a.constant *= factor;
    for (auto& [variable, own] : a.factors) own *= factor;
    return a;
  }
  friend auto operator<=>(const Linear&, const Linear&) = default;

  /// The coefficient of each variable, never 0.
  std::map<Track, Integer> factors;
  Integer constant;
};

/// Copies share their parts. The functions that make claims settle what is constant at once.
class Claim {
 public:
  enum class Kind : std::uint8_t {
    all,       ///< All parts hold. Without parts, this is "true".
    any,       ///< Some part holds. Without parts, this is "false".
    negation,  ///< The one part does not hold.
    exists,    ///< The one part holds for some values of `tracks`.
    at_most,   ///< sum <= 0.
    zero,      ///< sum = 0.
    multiple,  ///< `number` divides the sum.
    bitwise,   ///< Bit i of tracks[2] is bit 2x + y of `number`, where x and y are those of the other two.
    ones,      ///< The count of 1-bits of tracks[0] is the sum, modulo `number` unless that is 0.
    digit,     ///< tracks[1] is a digit of tracks[0], in base `number`.
    root,      ///< tracks[1] is tracks[0] times the square root of `number`, rounded down.
  };

  struct Form {
    Kind kind;
    std::vector<Claim> parts{};
    std::vector<Track> tracks{};
    Linear sum{};
    Integer number{};

    // The constructor fills in the fields below.
    Tracks free{};
    int height = 1;
    /// The bases whose digits it reads, and the numbers whose roots it takes.
    std::set<std::pair<Kind, Integer>> needs{};
  };

  explicit Claim(Form form);
  static Claim truth(bool holds) { return Claim({holds ? Kind::all : Kind::any}); }

  const Form* operator->() const { return form_.get(); }
  [[nodiscard]] bool is(bool truth) const {
    return form_->kind == (truth ? Kind::all : Kind::any) && form_->parts.empty();
  }
  /// Compares by identity, not by meaning.
  friend auto operator<=>(const Claim&, const Claim&) = default;

 private:
  std::shared_ptr<const Form> form_;
};

Claim all_of(const std::vector<Claim>& parts);
Claim any_of(const std::vector<Claim>& parts);
inline Claim operator&(const Claim& a, const Claim& b) { return all_of({a, b}); }
inline Claim operator|(const Claim& a, const Claim& b) { return any_of({a, b}); }
Claim operator!(const Claim& claim);
Claim exists(const Tracks& variables, const Claim& claim);

Claim at_most(const Linear& a, const Linear& b);
inline Claim below(const Linear& a, const Linear& b) { return at_most(a + 1, b); }
Claim equal(const Linear& a, const Linear& b);
/// The modulus is positive.
Claim is_multiple(const Linear& sum, const Integer& modulus);

}  // namespace nimber::automata
