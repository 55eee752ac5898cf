// The pieces of a solution's source that are the same in each language: lines, names, comments and helpers.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "language/built_ins/table.hpp"

namespace nimber::source {

class Block {
 public:
  /// The text may have several lines.
  void add(std::string_view text);
  void add(const Block& more) { lines_.insert(lines_.end(), more.lines_.begin(), more.lines_.end()); }
  /// For C++: "for (...)" or "if (...)" with its body, on one line if that is short.
  void add(const std::string& head, const Block& body);
  /// The same with braces in any case, and `ending` after them.
  void add_braced(const std::string& head, const Block& body, std::string_view ending = {});
  /// For Python: the head, a colon, and the body below.
  void add_indented(const std::string& head, const Block& body);

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::string> lines_;
};

/// Gives out identifiers, so that none hides another or is reserved.
class Names {
 public:
  explicit Names(bool (*is_reserved)(std::string_view)) : is_reserved_(is_reserved) {}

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

  bool (*is_reserved_)(std::string_view);
  std::vector<std::set<std::string>> scopes_{1};
  std::set<std::string> ever_taken_;
};

std::string comma_separated(std::size_t count, auto item_text) {
  return join_items(count, ", ", Detail::full, item_text);
}

/// Lines that open with the mark, broken between words.
std::string comment(std::string_view text, std::string_view mark);
/// The text without its comments and the contents of its strings.
std::string code_of(std::string_view text, std::string_view comment_mark);
/// Whether the name stands in the text as a word of its own.
bool mentions(std::string_view text, std::string_view name);

/// The call of a Spelling. `operand` gets each mark with its digit.
std::string filled(std::string_view call,
                   absl::FunctionRef<std::string(char mark, std::size_t index)> operand);
/// Whether the text has an operator outside all brackets.
bool has_operator(std::string_view call);

/// The functions that a solution may define: some of the language's own, and those of the built-ins.
class Helpers {
 public:
  Helpers(std::span<const Spelling> own, Spelling BuiltIn::* language, std::string_view comment_mark);

  [[nodiscard]] bool has(std::string_view name) const { return definitions_.contains(name); }
  /// Those that the text calls, directly or not, each after the ones that it calls.
  [[nodiscard]] std::vector<std::string_view> needed_by(std::string_view text) const;

 private:
  std::map<std::string_view, std::string_view> definitions_;
  std::string_view comment_mark_;
};

}  // namespace nimber::source
