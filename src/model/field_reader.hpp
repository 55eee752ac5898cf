// Strings, grids and lists of lists, as they are typed in a position or for a parameter.
// Each may also be "@FILE". They come back as model/fields.hpp lays them out.
#pragma once

#include "model/fields.hpp"
#include "syntax/lists.hpp"

namespace nimber {

/// Numbers of 64 bits, with any sign.
Words read_words(std::string_view text, ListReader& lists);

/// "[[1, 2], [3]]", or a file with a row on each line. Pairs may also be written as a graph's edges are.
Words read_rows(std::string_view text, bool are_pairs, ListReader& lists);

/// A bare word, or one in quotation marks.
Words read_string(std::string_view word, ListReader& lists);

/// "..#/..." or "..#|...", "3x4" for so many rows and columns of ".", or ["..#", "..."].
Words read_grid(std::string_view word, ListReader& lists);

// The inverses of `read_string` and `read_grid`.
std::string write_string(WordRow characters);
std::string write_grid(WordRow rows);

}  // namespace nimber
