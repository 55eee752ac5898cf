// A game: its rules, how it is written, and its theory. Every part of the theory has a default that
// works from the rules alone, so a new game needs only `moves`.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/rules.hpp"
#include "games/verdict.hpp"
#include "heaps/period.hpp"
#include "language/rule_source.hpp"
#include "syntax/lists.hpp"

namespace nimber {

class HeapSequence;
class Search;

/// A list of numbers with a stretch of it replaced, without a copy.
struct Splice {
  explicit Splice(NumberSpan whole) : head(whole) {}
  Splice(NumberSpan whole, NumberSpan stretch, NumberSpan replacement)
      : head(whole.begin(), stretch.begin()), middle(replacement), tail(stretch.end(), whole.end()) {}

  [[nodiscard]] std::size_t size() const { return head.size() + middle.size() + tail.size(); }
  const Integer& operator[](std::size_t i) const {
    if (i < head.size()) return head[i];
    return i - head.size() < middle.size() ? middle[i - head.size()] : tail[i - head.size() - middle.size()];
  }

  NumberSpan head;
  NumberSpan middle;
  NumberSpan tail;
};

/// What a table of the game holds, and what a lone position of it is asked for.
enum class Result : std::uint8_t { values, winners, scores };

/// How to draw a part of a position.
struct Board {
  enum class Shape : std::uint8_t {
    none,
    heaps,  ///< A row of stones for each number.
    queen,  ///< The two numbers are a square of a chessboard.
    shelf,  ///< The numbers are the purses, the mover's first, and the items are prices.
  };

  Shape shape = Shape::none;
  NumberSpan numbers{};
  NumberSpan items{};
  std::string_view row_name = "heap";
};

class Game : public Rules {
 public:
  explicit Game(Budget& budget);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() override;

  // ---- Notation

  /// With its parameter: "bash:3".
  [[nodiscard]] virtual std::string name(Detail detail) const = 0;

  /// Checks the numbers that were typed after the name, and turns them into components.
  /// `given` is false if there were none, and true for the empty list "[]".
  [[nodiscard]] virtual Numbers read(Numbers typed, bool given) const;

  /// The text that `read` turns into these numbers, name and all.
  [[nodiscard]] virtual std::string write(const Splice& numbers, Detail detail) const;

  /// The move in words. `index` counts components from 0.
  [[nodiscard]] virtual std::string describe(NumberSpan before, const Move& move, std::size_t index,
                                             Detail detail) const;

  /// Whether the rules list the move. A game with huge numbers of moves answers without the list.
  [[nodiscard]] virtual bool allows(NumberSpan before, const Move& move) const;

  [[nodiscard]] virtual Board board(NumberSpan numbers) const {
    return arity() <= 1 ? Board{Board::Shape::heaps, numbers} : Board();
  }

  /// For a game from a rule file: its own names, and the position to use when none is given.
  void set_user_terms(Vocabulary vocabulary, std::optional<Numbers> start) {
    vocabulary_ = std::move(vocabulary);
    start_ = std::move(start);
  }

  /// What formulas call the axes of the table: the user's names, or n, or a and b.
  [[nodiscard]] Vocabulary vocabulary() const;

  // ---- Theory

  [[nodiscard]] virtual Result result() const { return Result::values; }

  /// Why the game cannot be in a sum, unless its result is a value.
  [[nodiscard]] virtual std::string_view why_no_value() const { return ""; }

  /// Whether `can_cycle` is ever true.
  [[nodiscard]] virtual bool may_cycle() const { return false; }

  /// Whether play from the component can come back to a position. If so, it has no plain value.
  virtual bool can_cycle(NumberSpan /*component*/) { return false; }

  virtual Integer value(NumberSpan component);
  Integer value_after(const Move& move);

  /// Counts and lists the moves that leave a component with the target value, in the order of the rules.
  virtual void find_moves(NumberSpan component, const Integer& target, MoveTally& tally);

  /// The verdict on a position that holds nothing else, if the game has a way that needs no values.
  virtual std::optional<Verdict> decide_alone(NumberSpan /*numbers*/, const Question& /*question*/) {
    return std::nullopt;
  }

  /// Explains the values of the components.
  virtual void explain_values(NumberSpan numbers, Explanation& out);

  /// Explains what `decide_alone` decided.
  virtual void explain_alone(NumberSpan /*numbers*/, bool /*misere*/, Explanation& /*out*/) {}

  // ---- Tables

  /// How many typed numbers name a cell of the game's table; 0 if it has none.
  [[nodiscard]] virtual std::size_t axes() const { return arity(); }

  /// Says that values up to this coordinate will be asked for. Throws at once if they cannot fit.
  virtual void prepare_values(const Integer& /*last*/) {}

  /// Writes the values of the cells from `first` on, along the last axis.
  virtual void fill_values(NumberSpan first, std::span<std::int64_t> values);

  /// For a grid with exactly one losing cell in each row, known by formula: that cell's column.
  [[nodiscard]] virtual std::optional<Integer> losing_column(const Integer& /*row*/, bool /*misere*/) const {
    return std::nullopt;
  }

  /// The period that the game's own formula has.
  [[nodiscard]] virtual std::optional<ProvedPeriod> formula_period() const { return std::nullopt; }

  /// The table behind a game that computes one heap after another.
  virtual HeapSequence* sequence() { return nullptr; }

 protected:
  [[nodiscard]] Budget& budget() const { return budget_; }

  /// The general search for values, on these rules.
  Search& search();

  /// Throws unless exactly `count` numbers were typed.
  void expect_count(NumberSpan typed, std::size_t count, std::string_view what) const;

  /// Lists the first options of a component with their values.
  void explain_by_options(NumberSpan component, Explanation& out);

 private:
  Budget& budget_;
  std::unique_ptr<Search> search_;
  Vocabulary vocabulary_;
  std::optional<Numbers> start_;
};

/// What stands after the colon in a game's name, and the means to read it.
struct GameArguments {
  std::string_view name;
  std::optional<std::string_view> parameter;
  ListReader& lists;
  Budget& budget;
};

/// "A..B" or "B"; the first number is empty for the latter.
std::pair<std::optional<Integer>, Integer> parse_range(std::string_view text);

/// A cell of a table, or a LimitError if no table can hold it.
std::int64_t table_cell(const Integer& value);

}  // namespace nimber
