#include "language/built_ins/checked.hpp"

#include "language/form/datum.hpp"

namespace nimber {
namespace {

std::string list_of_size(const Integer& size) {
  return counted(size, "a list of {} item", "a list of {} items");
}

}  // namespace

void checked::overflow() { throw Fault{tr("overflow: the result does not fit in 64 bits"), true}; }

void checked::refuse_zero() { throw Fault{tr("division by zero")}; }

void checked::refuse_negative(const char* operation, Word value) {
  throw Fault{tr("{} needs a number of 0 or more, but got {}", quote(operation), value)};
}

void checked::refuse_index(Word index, std::size_t size) {
  throw Fault{tr("index {} is outside {}", index, list_of_size(size))};
}

void checked::refuse_computed_index(Word index) {
  throw Fault{tr("index {} is negative; only one that is written so counts from the end", index)};
}

void checked::refuse_count(std::size_t size, Word wanted) {
  throw Fault{tr("expected {}, found one of {}", list_of_size(wanted), size)};
}

void checked::refuse_base(Word base) {
  throw Fault{tr("the base of \"digits\" must be 2 or more, but is {}", base)};
}

}  // namespace nimber
