// A list of numbers in a file. Where it could be read in two ways, it gets a note or is refused.
#pragma once

#include "syntax/data_file.hpp"

namespace nimber {

using ItemVisitor = absl::FunctionRef<void(std::string_view)>;

/// Visits the text of each item. An error that the visitor throws gets the file's name and line.
void each_item_in(DataFile& file, ItemVisitor visit_whole);

}  // namespace nimber
