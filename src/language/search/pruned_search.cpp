#include "language/search/pruned_search.hpp"

#include "planner/tuning.hpp"

namespace nimber {

std::optional<unsigned> PrunedSearch::value(WordRow position) {
  std::optional<unsigned> found;
  ask([&](PartSearch& search) {
    found = search.value([&](OptionList& options) { add_part(space_.stand_in(position), options); });
  });
  return found;
}

std::optional<bool> PrunedSearch::has_value(std::span<const Words> positions, unsigned value) {
  std::optional<bool> found;
  const auto sum = [&](OptionList& options) {
    for (const Words& position : positions) add_part(space_.stand_in(position), options);
  };
  ask([&](PartSearch& search) { found = search.has_value(sum, value); });
  return found;
}

void PrunedSearch::ask(absl::FunctionRef<void(PartSearch&)> question) {
  constexpr std::size_t kLongestKey = 32;
  if (!parts_ && !has_given_up_) parts_.emplace(*this, 2);
  while (parts_) {
    try {
      PartSearch& search = parts_->search;
      if (is_worthwhile_) return question(search);
      if (budget_.finishes_within(tuning::kPruningOnTrial, [&] { question(search); })) return;
      // Where values are large, a part is asked about many of them, and one look at all its moves costs less.
      is_worthwhile_ = 2 * search.nodes() < 3 * search.parts_stored();
      has_given_up_ = !is_worthwhile_;
    } catch (const KeyTooShort& key) {
      has_given_up_ = key.words > kLongestKey;
      if (!has_given_up_) parts_.emplace(*this, key.words);
    } catch (const TooDeep&) {
      has_given_up_ = true;
    }
    if (has_given_up_) parts_.reset();
  }
}

void PrunedSearch::add_part(WordRow position, OptionList& options) {
  bytes_.clear();
  const std::size_t size = packing::pack(position, bytes_.extend(packing::most_bytes(position)));
  const std::size_t words = parts_.value().key_words;
  if (size > words * sizeof(KeyWord)) throw KeyTooShort{(size + sizeof(KeyWord) - 1) / sizeof(KeyWord)};
  KeyWord* key = options.add_part();
  std::fill_n(key, words, 0);
  std::memcpy(key, bytes_.data(), size);
}

bool PrunedSearch::move(WordRow state, Word /*gain*/) { return split({state.data(), state.size(), 1}); }

bool PrunedSearch::split(const WordStates& states) {
  for (std::size_t i = 0; i < states.size(); ++i) add_part(states[i], *options_);
  return options_->end_option();
}

void PrunedSearch::Parts::list_options(const KeyWord* part, OptionList& options) {
  outer.options_ = &options;
  outer.space_.list_moves(packing::unpack(reinterpret_cast<const std::uint8_t*>(part), outer.scratch_),
                          static_cast<MoveSink&>(outer));
}

/// The rules do not say which positions are simple, so shorter ones count as simpler.
int PrunedSearch::Parts::weight(const KeyWord* part) const {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(part);
  return 16 * static_cast<int>(packing::unpack_number(bytes));
}

}  // namespace nimber
