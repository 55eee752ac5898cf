#include "model/state.hpp"

namespace nimber {

void StateList::push_back(StateView state) {
  if (empty()) length_ = state.size();
  if (state.size() != length_ && starts_.empty()) {
    for (std::size_t i = 0; i <= size_; ++i) starts_.push_back(i * length_);
  }
  numbers_.insert(numbers_.end(), state.begin(), state.end());
  if (!starts_.empty()) starts_.push_back(numbers_.size());
  ++size_;
}

}  // namespace nimber
