#include "search/follower_walk.hpp"

#include <absl/cleanup/cleanup.h>

#include "search/searcher.hpp"

namespace nimber {

void FollowerWalk::run(PieceId root, const Steps& steps) {
  if (steps.is_finished(root)) return;
  const absl::Cleanup abandon = [this] {
    for (const Frame& frame : path_) is_on_path_[frame.id] = false;
    path_.clear();
    ends_.clear();
    parts_.clear();
  };
  for (enter(root, steps); !path_.empty();) {
    std::size_t& next = path_.top().next_part;
    while (next < parts_.size() && steps.is_finished(parts_[next])) ++next;
    next < parts_.size() ? enter(parts_[next], steps) : leave(steps);
  }
}

void FollowerWalk::run(PieceId root, Pieces& pieces, absl::FunctionRef<bool(PieceId)> is_finished,
                       absl::FunctionRef<void(PieceId, std::span<const Option>)> finish) {
  const auto list_options = [&](PieceId id, AddOption add) {
    for (const Side side : kSides) {
      pieces.each_option(id, side, [&](PieceView parts) { return add(side, parts), true; });
      if (!pieces[id].first.traits.is_partizan) return;
    }
  };
  run(root, {is_finished, list_options, finish, [&](PieceId id) { return join(pieces[id].second, ", "); }});
}

void FollowerWalk::enter(PieceId id, const Steps& steps) {
  if (id >= std::ssize(is_on_path_)) is_on_path_.resize(id + 1);
  if (is_on_path_[id]) throw_cycle(steps.describe(id));
  path_.push({id, ends_.size(), parts_.size(), parts_.size()});
  is_on_path_[id] = true;
  steps.list_options(id, [&](Side side, PieceView parts) {
    budget_.spend(1 + parts.size());
    std::ranges::copy(parts, parts_.extend(parts.size()));
    ends_.push({side, parts_.size()});
  });
}

void FollowerWalk::leave(const Steps& steps) {
  const Frame frame = path_.top();
  options_.clear();
  for (std::size_t i = frame.first_end, start = frame.first_part; i < ends_.size(); start = ends_[i++].part)
    options_.push_back({ends_[i].side, {parts_.data() + start, ends_[i].part - start}});
  steps.finish(frame.id, options_);
  is_on_path_[frame.id] = false;
  path_.pop();
  ends_.pop(ends_.size() - frame.first_end);
  parts_.pop(parts_.size() - frame.first_part);
}

}  // namespace nimber
