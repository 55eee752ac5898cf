// What a game tells the search of parts: for each move of a part, the parts that it leaves.
#pragma once

#include "core/stack.hpp"
#include "search/parts/part_table.hpp"

namespace nimber {

/// The options of all parts on one thread's path. An option is prefetched when it is listed, and looked up
/// a few options later.
class OptionList {
 public:
  /// As the wanted value, this asks for the part's value, whatever it is.
  static constexpr unsigned kAnyValue = Knowledge::kExact - 1;

  /// Adds a part to the option at hand, and gives the place for its key. Symmetric parts should have one key.
  KeyWord* add_part() {
    hashes_.extend(1);
    return keys_.extend(key_words_);
  }

  /// Adds a part whose value is known.
  void add_value(unsigned value) { known_ ^= value; }

  /// The delay counts as further weight. False if the search needs no more options.
  bool end_option(int delay = 0) {
    for (std::size_t part = first_part_; part < hashes_.size(); ++part)
      table_.prefetch(hashes_[part] = table_.hash_of(key_of(part)));
    if (waiting_ == kMostWaiting) look_up_next();
    const auto end = static_cast<std::uint32_t>(hashes_.size());
    options_.push({first_part_, end - first_part_, std::exchange(known_, 0), delay, {}});
    first_part_ = end;
    ++waiting_;
    // Keys of more than two words all use the widest sets, which are far slower.
    if ((work_ += key_words_ * key_words_ + (key_words_ > 2 ? 160 : 0)) >= kWorkBetweenPauses) pause();
    return !is_reached(wanted_);
  }

 protected:
  /// An option keeps only the parts whose values are unknown. Once it is weighed, the heaviest comes first.
  struct Option {
    std::uint32_t first_part;
    std::uint32_t part_count;
    /// The xor of the other parts' values.
    unsigned known;
    int weight;
    /// What is known of the first part.
    Knowledge knowledge;
  };

  static constexpr std::size_t kMostWaiting = 2;
  static constexpr std::size_t kWorkBetweenPauses = 1 << 14;

  OptionList(std::size_t key_words, PartTable& table, Budget& budget)
      : key_words_(key_words), table_(table), keys_(budget), hashes_(budget), options_(budget) {}
  ~OptionList() = default;

  /// Called now and then. It may throw.
  virtual void pause() = 0;

  [[nodiscard]] KeyWord* key_of(std::size_t part) const { return &keys_[part * key_words_]; }
  [[nodiscard]] Knowledge knowledge_of(std::size_t part) const {
    return table_.find(key_of(part), hashes_[part]);
  }
  [[nodiscard]] bool is_reached(unsigned value) const { return value < 64 && (reached_ >> value & 1) != 0; }

  void exchange_parts(std::size_t a, std::size_t b) {
    std::swap(hashes_[a], hashes_[b]);
    for (std::size_t i = 0; i < key_words_; ++i) std::swap(key_of(a)[i], key_of(b)[i]);
  }

  void look_up_waiting() {
    while (waiting_ > 0) look_up_next();
  }

  /// Drops the first waiting option if the table has all of its values, and marks their xor as reached.
  void look_up_next() {
    Option& option = options_[options_.size() - waiting_--];
    if (option.part_count == 1) {
      option.knowledge = knowledge_of(option.first_part);
      if (option.knowledge.is_exact()) option.known ^= option.knowledge.value(), option.part_count = 0;
    } else {
      look_up_sum(option);
    }
    if (option.part_count > 0 || option.known >= 64) return;
    reached_ |= std::uint64_t{1} << option.known;
    for (Option* place = &option; place != &options_.top(); ++place) *place = place[1];
    options_.pop();
  }

  const std::size_t key_words_;
  PartTable& table_;
  Stack<KeyWord> keys_;
  Stack<std::uint64_t> hashes_;
  Stack<Option> options_;
  std::size_t work_ = 0;

  // These belong to the part whose options are being listed.
  unsigned wanted_ = kAnyValue;
  std::uint64_t reached_ = 0;
  std::uint32_t first_part_ = 0;
  unsigned known_ = 0;
  /// The last options, which have not been looked up.
  std::size_t waiting_ = 0;

 private:
  void look_up_sum(Option& option);
};

class PartSpace {
 public:
  PartSpace(std::size_t words, bool may_share) : key_words(words), is_thread_safe(may_share) {}
  virtual ~PartSpace() = default;

  /// Adding a part to `options` may move the key that `part` points to.
  virtual void list_options(const KeyWord* part, OptionList& options) = 0;

  /// Light parts are tried first, so it should grow by about 100 where the work to solve one doubles.
  [[nodiscard]] virtual int weight(const KeyWord* part) const = 0;

  const std::size_t key_words;
  const bool is_thread_safe;
};

}  // namespace nimber
