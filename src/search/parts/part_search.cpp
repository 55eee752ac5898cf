// All threads search the same position, and meet in the table. Each marks the parts that it is working on,
// and the others put those off while they have other work. Between rounds of the search, the table may grow
// and threads may join. The table has all that was found, so to start again costs next to nothing.
#include "search/parts/part_search.hpp"

#include <absl/cleanup/cleanup.h>

#include "core/parallel.hpp"

namespace nimber {

void OptionList::look_up_sum(Option& option) {
  const std::size_t first = option.first_part;
  std::size_t end = first + option.part_count;
  for (std::size_t part = first; part < end;) {
    const Knowledge knowledge = knowledge_of(part);
    if (knowledge.is_exact()) {
      option.known ^= knowledge.value();
      exchange_parts(part, --end);
    } else if (part > first && hashes_[part] == hashes_[first] &&
               std::equal(key_of(part), key_of(part + 1), key_of(first))) {
      // Two equal parts cancel.
      exchange_parts(part, --end);
      exchange_parts(first, --end);
      part = first;
    } else {
      if (part == first) option.knowledge = knowledge;
      ++part;
    }
  }
  option.part_count = static_cast<std::uint32_t>(end - first);
}

struct PartSearch::Shared {
  Shared(PartSpace& own_space, Budget& own_budget)
      : space(own_space), budget(own_budget), table(space.key_words, budget) {}

  [[nodiscard]] bool needs_larger_table() const { return may_grow && 2 * slots_taken > table.slots(); }

  std::atomic<std::uint64_t>& mark_for(std::uint64_t question) { return marks[question >> 54]; }

  PartSpace& space;
  Budget& budget;
  PartTable table;
  bool may_grow = true;
  bool has_helpers = false;
  /// At this count of nodes a round on one thread ends, so that other threads can join.
  std::uint64_t last_node = 0;
  alignas(64) std::atomic<bool> is_round_over = false;
  std::atomic<std::uint64_t> nodes = 0;
  std::atomic<std::size_t> slots_taken = 0;
  /// The hashes of questions that some thread is working on.
  alignas(64) std::array<std::atomic<std::uint64_t>, 1024> marks{};
};

class PartSearch::Worker final : public OptionList {
 public:
  Worker(Shared& shared, bool owns_budget)
      : OptionList(shared.space.key_words, shared.table, shared.budget),
        shared_(shared),
        owns_budget_(owns_budget),
        path_(shared.budget) {}

  /// Empty if the round ends first.
  std::optional<Knowledge> answer(Sum sum, unsigned wanted) {
    const absl::Cleanup report = [&] { report_work(); };
    while (!shared_.is_round_over) {
      try {
        if (const std::optional<unsigned> value = known_value(sum)) return Knowledge::exactly(*value);
        return ask_option(0, wanted);
      } catch (const Restart&) {  // NOLINT(bugprone-empty-catch)
      }
    }
    return std::nullopt;
  }

  int weight(Sum sum) {
    list_parts(sum);
    int heaviest = 0;
    for (std::size_t part = 0; part < hashes_.size(); ++part)
      heaviest = std::max(heaviest, shared_.space.weight(key_of(part)));
    return heaviest;
  }

 protected:
  struct Restart {};

  struct Question {
    std::size_t part;
    unsigned wanted;
  };

  /// The options of one part, and the values that they are known to have.
  struct Choice {
    std::size_t first;
    std::size_t end;
    std::uint64_t reached;
  };

  void list_parts(Sum sum) {
    path_.clear();
    drop_from(0, 0);
    begin_list(kAnyValue);
    work_ = std::min(work_, kWorkBetweenPauses - 1);
    is_at_root_ = true;
    sum(*this);
  }

  /// The sum's value, if the table gives it. Otherwise the sum is left as the only option.
  std::optional<unsigned> known_value(Sum sum) {
    list_parts(sum);
    end_option();
    look_up_waiting();
    is_at_root_ = false;
    if (options_.empty()) return std::countr_zero(reached_);
    weigh(options_[0], 0);
    return options_[0].part_count == 0 ? std::optional(options_[0].known) : std::nullopt;
  }

  void pause() override {
    if (is_at_root_) return;
    report_work();
    const std::size_t work = std::exchange(work_, 0);
    if (owns_budget_) {
      shared_.budget.report_positions(shared_.nodes);
      shared_.budget.spend(work);
      if (shared_.needs_larger_table() || shared_.nodes > shared_.last_node) shared_.is_round_over = true;
    }
    // Another thread may have answered a question on the path.
    const auto is_answered = [&](Question question) {
      return knowledge_of(question.part).settles(question.wanted);
    };
    if (shared_.is_round_over || (shared_.has_helpers && std::ranges::any_of(path_, is_answered)))
      throw Restart();
  }

  /// Finds the part's value, or else that it is not the wanted one.
  Knowledge ask(std::size_t part, unsigned wanted) {
    // 1. The table may have the answer.
    const Knowledge before = knowledge_of(part);
    if (before.settles(wanted)) return before;
    if (path_.size() >= kDeepest) throw TooDeep(tr("past the limit of {} moves in a row", kDeepest));

    // 2. Mostly it has an option of the wanted value, and then the part's own value differs.
    const std::uint64_t first_node = nodes_++;
    const std::size_t first_part = hashes_.size();
    const std::size_t first_option = options_.size();
    path_.push({part, wanted});
    begin_list(wanted);
    shared_.space.list_options(key_of(part), *this);
    look_up_waiting();

    // 3. If not, the options are searched.
    Choice choice{first_option, options_.size(), reached_};
    const Knowledge found =
        is_reached(wanted) ? Knowledge::none_of(reached_) : search_options(part, wanted, before, choice);
    slots_taken_ += table_.store(key_of(part), hashes_[part], found, nodes_ - first_node) ? 1 : 0;
    path_.pop();
    drop_from(first_part, first_option);
    return found;
  }

  /// The value is the least that no option has.
  Knowledge search_options(std::size_t part, unsigned wanted, Knowledge before, Choice& choice) {
    const std::uint64_t question = hash_of(part, wanted);
    if (shared_.has_helpers) shared_.mark_for(question).store(question, std::memory_order_relaxed);
    const absl::Cleanup unmark = [&] {
      if (shared_.has_helpers) shared_.mark_for(question).store(0, std::memory_order_relaxed);
    };
    for (std::size_t i = choice.first; i < choice.end; ++i) weigh(options_[i], wanted);
    std::sort(&options_[choice.first], &options_[choice.end], [](const Option& a, const Option& b) {
      return std::pair(a.weight, a.first_part) < std::pair(b.weight, b.first_part);
    });
    // Options with a small value are common, so one is sought first. Ruling out a large value takes longer.
    const bool is_small = wanted <= 3;
    if (is_small && reaches(choice, wanted)) return Knowledge::none_of(choice.reached);
    unsigned least = 0;
    while (least != wanted && (before.settles(least) || reaches(choice, least))) ++least;
    if (least == wanted && !is_small && reaches(choice, wanted)) return Knowledge::none_of(choice.reached);
    return Knowledge::exactly(least);
  }

  void weigh(Option& option, unsigned wanted) {
    int heaviest = 0;
    for (std::size_t i = 0; i < option.part_count; ++i) {
      const int weight = shared_.space.weight(key_of(option.first_part + i));
      if (i > 0 && weight > heaviest) {
        exchange_parts(option.first_part, option.first_part + i);
        option.knowledge = {};
      }
      heaviest = std::max(heaviest, weight);
    }
    // Each smaller value has to be ruled out, and each that already is makes the wanted value likelier.
    const unsigned rest = ((wanted == kAnyValue ? 0 : wanted) ^ option.known) % 16;
    const std::uint32_t ruled_out = option.knowledge.bits;
    option.weight += heaviest + 16 * static_cast<int>(rest);
    for (std::uint32_t bits = ruled_out; bits != 0; bits &= bits - 1)
      option.weight -= std::cmp_less(std::countr_zero(bits), rest) ? 28 : 12;
  }

  /// Whether some option has the value.
  bool reaches(Choice& choice, unsigned value) {
    if (value < 64 && (choice.reached >> value & 1) != 0) return true;
    for (bool may_put_off = shared_.has_helpers;; may_put_off = false) {
      bool has_put_off = false;
      for (std::size_t i = choice.first; i < choice.end; ++i) {
        // A helper follows into the first option, which is the likeliest to be enough.
        if (may_put_off && i > choice.first && is_being_searched(options_[i], value)) {
          has_put_off = true;
          continue;
        }
        const Knowledge found = ask_option(i, value);
        if (found.is_exact() && found.value() < 64) choice.reached |= std::uint64_t{1} << found.value();
        if (found.is(value)) return true;
      }
      if (!has_put_off) return false;
    }
  }

  /// Finds the values of all parts but the heaviest, and then asks only whether that part has the rest.
  Knowledge ask_option(std::size_t i, unsigned wanted) {
    while (options_[i].part_count > 1) {
      const unsigned value = ask(options_[i].first_part + options_[i].part_count - 1, kAnyValue).value();
      options_[i].known ^= value;
      --options_[i].part_count;
    }
    const Option option = options_[i];
    if (option.part_count == 0) return Knowledge::exactly(option.known);
    const unsigned rest = wanted == kAnyValue ? wanted : wanted ^ option.known;
    const Knowledge found = option.knowledge.settles(rest) ? option.knowledge : ask(option.first_part, rest);
    options_[i].knowledge = found;
    return found.is_exact() ? Knowledge::exactly(found.value() ^ option.known) : Knowledge();
  }

  [[nodiscard]] std::uint64_t hash_of(std::size_t part, unsigned wanted) const {
    return hashes_[part] + wanted;
  }

  [[nodiscard]] bool is_being_searched(const Option& option, unsigned wanted) const {
    if (option.part_count != 1) return false;
    const std::uint64_t question = hash_of(option.first_part, wanted ^ option.known);
    return shared_.mark_for(question).load(std::memory_order_relaxed) == question;
  }

  void begin_list(unsigned wanted) {
    wanted_ = wanted;
    reached_ = known_ = 0;
    first_part_ = static_cast<std::uint32_t>(hashes_.size());
    waiting_ = 0;
  }

  void drop_from(std::size_t part, std::size_t option) {
    keys_.pop(keys_.size() - part * key_words_);
    hashes_.pop(hashes_.size() - part);
    options_.pop(options_.size() - option);
  }

  void report_work() {
    shared_.nodes += nodes_ - std::exchange(reported_nodes_, nodes_);
    shared_.slots_taken += std::exchange(slots_taken_, 0);
  }

  Shared& shared_;
  const bool owns_budget_;
  bool is_at_root_ = false;
  Stack<Question> path_;
  std::uint64_t nodes_ = 0;
  std::uint64_t reported_nodes_ = 0;
  std::size_t slots_taken_ = 0;
};

PartSearch::PartSearch(PartSpace& space, Budget& budget)
    : shared_(std::make_unique<Shared>(space, budget)),
      own_worker_(std::make_unique<Worker>(*shared_, true)) {}

PartSearch::~PartSearch() = default;

int PartSearch::weight(Sum sum) { return own_worker_->weight(sum); }

std::uint64_t PartSearch::nodes() const { return shared_->nodes; }

std::size_t PartSearch::parts_stored() const { return shared_->slots_taken; }

// The steps of several threads vary from run to run, so threads are used only where steps decide nothing.
Knowledge PartSearch::run(Sum sum, unsigned wanted) {
  Budget& budget = shared_->budget;
  if (!shared_->space.is_thread_safe || budget.is_counting()) return run_on(1, sum, wanted);
  Knowledge found;
  budget.without_counting([&] { found = run_on(budget.threads(), sum, wanted); });
  return found;
}

Knowledge PartSearch::run_on(unsigned threads, Sum sum, unsigned wanted) {
  constexpr std::uint64_t kNodesWorthThreads = 1000;
  Shared& shared = *shared_;
  shared.may_grow = true;
  shared.last_node = threads > 1 ? shared.nodes + kNodesWorthThreads : UINT64_MAX;
  std::atomic<std::uint32_t> answer = UINT32_MAX;
  for (Crew crew; answer == UINT32_MAX;) {
    if (shared.needs_larger_table()) shared.may_grow = shared.table.grow(crew, threads);
    if (shared.nodes > shared.last_node) shared.last_node = UINT64_MAX;
    shared.has_helpers = threads > 1 && shared.last_node == UINT64_MAX;
    shared.is_round_over = false;
    crew.run(shared.has_helpers ? threads : 1, [&](unsigned worker) {
      const absl::Cleanup end_round = [&] { shared.is_round_over = true; };
      if (const auto found =
              worker == 0 ? own_worker_->answer(sum, wanted) : Worker(shared, false).answer(sum, wanted))
        answer = found->bits;
    });
  }
  return {answer};
}

}  // namespace nimber
