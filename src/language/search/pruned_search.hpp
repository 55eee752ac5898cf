// The search of parts, on the positions of a program that has `split`.
#pragma once

#include "language/search/program_space.hpp"
#include "search/parts/part_search.hpp"

namespace nimber {

/// Gives up for good if keys or play get too long, or if pruning does not pay. Its answers are then empty.
class PrunedSearch final : private MoveSink {
 public:
  PrunedSearch(ProgramSpace& space, Budget& budget)
      : space_(space), budget_(budget), bytes_(budget), scratch_(budget) {}

  std::optional<unsigned> value(WordRow position);
  std::optional<bool> has_value(std::span<const Words> positions, unsigned value);

 private:
  /// Its keys are packed positions, and zeros after them.
  struct Parts final : PartSpace {
    Parts(PrunedSearch& owner, std::size_t words)
        : PartSpace(words, false), outer(owner), search(*this, owner.budget_) {}

    void list_options(const KeyWord* part, OptionList& options) override;
    [[nodiscard]] int weight(const KeyWord* part) const override;

    PrunedSearch& outer;
    PartSearch search;
  };

  struct KeyTooShort {
    std::size_t words;
  };

  bool move(WordRow state, Word gain) override;
  bool split(const WordStates& states) override;
  void add_part(WordRow position, OptionList& options);
  void ask(absl::FunctionRef<void(PartSearch&)> question);

  ProgramSpace& space_;
  Budget& budget_;
  std::optional<Parts> parts_;
  OptionList* options_ = nullptr;
  Stack<std::uint8_t> bytes_;
  Stack<Word> scratch_;
  bool is_worthwhile_ = false;
  bool has_given_up_ = false;
};

}  // namespace nimber
