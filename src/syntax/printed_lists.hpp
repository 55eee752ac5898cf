// Lists as programs print them. What is not the list is blanked out, so that lines keep their numbers.
#pragma once

#include "syntax/data_file.hpp"

namespace nimber {

/// Leaves only the list of `a = [3, 4]` or `array([3, 4], dtype=int32)`, if no other number stands beside it.
void remove_code_around_list(DataFile& file);

/// R opens each line with its place, as in "[1] 3 4" or "[1,] 3 4", and heads a matrix with "[,1] [,2]".
void remove_line_places(DataFile& file);

}  // namespace nimber
