// Who may cut an edge: 0-1L, "0 1 blue" in a file, or an attribute such as color=red.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "core/budget.hpp"
#include "core/side.hpp"

namespace nimber {

/// Empty for an edge of both players.
using Colour = std::optional<Side>;
using Colours = std::pmr::vector<Colour>;

/// The words of one column or attribute. They are colours only if all are, since an edge may be named B.
class ColourColumn {
 public:
  void add(std::string_view word);
  [[nodiscard]] bool has_only_colours() const { return non_colour_.empty(); }
  /// Throws InputError if unambiguous colours, such as L or red, stand among other words.
  void expect_unmixed() const;

 private:
  std::string unambiguous_colour_;
  std::string non_colour_;
};

/// The colours that stand among the numbers of a list of edges.
class ColourMarks {
 public:
  /// Blanks the colours out. With `may_mix`, a column of colours and other words is taken for names.
  ColourMarks(std::span<char> text, bool may_mix, Budget& budget);

  [[nodiscard]] bool empty() const { return marks_.empty(); }
  /// A colour belongs to the edge before it on its line, or else to the first there. `ends` says where the
  /// two ends of each edge stand in the text.
  [[nodiscard]] Colours of_edges(std::span<const char* const> ends) const;

 private:
  /// How many numbers stand before a word on its line, and how many words after the last of those.
  using Column = std::pair<std::size_t, std::size_t>;

  struct Mark {
    std::string_view line;
    std::string_view word;
    Column column;
    bool is_attached = false;  ///< It ends a number, as in 0-1L.
    Colour colour{};
  };

  /// The line's words other than numbers. In a table, a cell is one word.
  static std::pmr::vector<Mark> words_of(std::string_view line, Budget& budget);

  std::pmr::vector<Mark> marks_;
};

/// The colours that attributes give: `color`, or a label that names a player.
class ColourAttributes {
 public:
  explicit ColourAttributes(Budget& budget) : edges_(&budget) {}

  /// Passes over other keys. Throws InputError for a `color` that says nothing of who may cut.
  void set(std::size_t edge, std::string_view key, std::string_view value);
  /// Empty if no attribute was set.
  [[nodiscard]] Colours of_edges(std::size_t count) const;

 private:
  struct Attributes {
    Colour colour;
    std::string_view label;
  };

  std::pmr::vector<Attributes> edges_;
};

/// A header or an attribute that can only say who may cut: "color", "player".
bool is_colour_key(std::string_view word);

}  // namespace nimber
