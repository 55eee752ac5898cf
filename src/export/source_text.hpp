// The pieces of C++ source that know nothing of expressions: lines, names, types and literals.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "language/functions.hpp"

namespace nimber::cpp {

class Block {
 public:
  /// The text may have several lines.
  void add(std::string_view text);
  void add(const Block& more) { lines_.insert(lines_.end(), more.lines_.begin(), more.lines_.end()); }
  /// "for (...)" or "if (...)" with its body, on one line if that is short.
  void add(const std::string& head, const Block& body);
  /// The same with braces in any case, and `ending` after them.
  void add_braced(const std::string& head, const Block& body, std::string_view ending = {});

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::string> lines_;
};

/// Gives out identifiers, so that none hides another, a keyword or a macro.
class Names {
 public:
  std::string take(std::string_view wanted) { return take(wanted, scopes_.size() - 1, false); }

  /// Names that are taken while it lives are free again afterwards.
  class Scope {
   public:
    explicit Scope(Names& names) : names_(names), depth_(names.scopes_.size()) {
      names.scopes_.emplace_back();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { names_.scopes_.pop_back(); }

    /// Keeps the names of this scope taken in the scope around it.
    void keep() const { names_.scopes_[depth_ - 1].merge(names_.scopes_[depth_]); }

    /// For a declaration in this scope while inner ones are being written. The name was never used before.
    std::string take(std::string_view wanted) { return names_.take(wanted, depth_, true); }

   private:
    Names& names_;
    std::size_t depth_;
  };

 private:
  std::string take(std::string_view wanted, std::size_t depth, bool must_be_new);

  std::vector<std::set<std::string>> scopes_{1};
  std::set<std::string> ever_taken_;
};

std::string comma_separated(std::size_t count, auto item_text) {
  return join_items(count, ", ", Detail::full, item_text);
}

std::string type_name(Type type);
/// For an operand or a loop's variable: "Number", "const List&".
std::string passed_as(Type type);

std::string number_literal(Word number);
std::string string_literal(WordRow characters, char mark = '"');
/// "{1, 2, 3}", on several lines if it is long.
std::string braced_items(WordRow words, Type type);

/// Lines that open with "//", broken between words.
std::string comment(std::string_view text);

}  // namespace nimber::cpp
