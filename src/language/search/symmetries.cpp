#include "language/search/symmetries.hpp"

namespace nimber {

WordRow Symmetries::twin_of(WordRow position) {
  constexpr std::size_t kLongestRemembered = 40;
  constexpr int kBits = 12;
  if (!has_splits_ || position.empty() || position.size() > kLongestRemembered) return least_image(position);
  // The hash is the same in every run, since it decides how many steps are spent.
  std::uint64_t hash = 0;
  for (const Word word : position) hash = (hash + word + 1) * 0x9e3779b97f4a7c15;
  budget_.spend(1 + position.size() / 4);
  memos_.resize(1 << kBits);
  Memo& memo = memos_[hash >> (64 - kBits)];
  if (!std::ranges::equal(memo.position, position)) {
    const WordRow twin = least_image(position);
    memo.position.assign(position.begin(), position.end());
    memo.twin.assign(twin.begin(), twin.end());
    memo.has_twin = twin.data() != nullptr;
    memo.twin.reserve(1);
  }
  return memo.has_twin ? WordRow(memo.twin) : WordRow();
}

WordRow Symmetries::least_image(WordRow position) {
  std::optional<std::size_t> least;
  if (requirements_ && !tests_each_image_) {
    try {
      std::size_t way = *(least = list_images(position));
      while (way != 0 && exists(images()[way])) way = sources_[way];
      tests_each_image_ = way != 0;
    } catch (const RuleError&) {
      tests_each_image_ = true;
    }
  }
  if (!least || tests_each_image_) least = list_images(position);
  return *least == 0 ? WordRow() : images()[*least];
}

bool Symmetries::exists(WordRow image) {
  return std::ranges::all_of(requirements_->program().requirements, [&](const auto& requirement) {
    return requirements_->value_at(image, *requirement.first).number != 0;
  });
}

/// Gives the number of the least.
std::size_t Symmetries::list_images(WordRow position) {
  words_.clear();
  ends_.clear();
  // Allocate now, since a view with null data would mean "no twin".
  words_.extend(1);
  words_.pop();
  move(position, 0);
  has_come_back_ = false;
  for (std::size_t i = 0; i < ends_.size() && ends_.size() < kMostImages; ++i) {
    // A copy, since listing adds images and may reallocate them.
    scratch_.clear();
    std::ranges::copy(images()[i], scratch_.extend(images()[i].size()));
    source_ = i;
    lister_.list_moves(scratch_, *this);
  }
  // A position that no symmetry leads back to, as with "symmetry sorted(a)", is never the one to keep.
  std::size_t least = has_come_back_ || ends_.size() == 1 || ends_.size() >= kMostImages ? 0 : 1;
  for (std::size_t i = least + 1; i < ends_.size(); ++i) {
    if (checked::compare(images()[i], images()[least]) < 0) least = i;
  }
  return least;
}

bool Symmetries::move(WordRow image, Word /*gain*/) {
  budget_.spend(ends_.size() + image.size() / 4);
  for (std::size_t i = 0; i < ends_.size(); ++i) {
    if (!std::ranges::equal(images()[i], image)) continue;
    has_come_back_ = has_come_back_ || i == 0;
    return true;
  }
  if (tests_each_image_ && !ends_.empty() && !exists(image)) return true;
  sources_[ends_.size()] = source_;
  std::ranges::copy(image, words_.extend(image.size()));
  ends_.push(std::ssize(words_));
  return ends_.size() < kMostImages;
}

bool SymmetricSink::split(const WordStates& states) {
  parts_.clear();
  for (std::size_t i = 0; i < states.size(); ++i) parts_.add_item(stand_in(twins_, states[i]));
  return sink_.split(rows_of(parts_.finish()));
}

}  // namespace nimber
