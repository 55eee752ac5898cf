// The kernel for octal games and their like. While rare heaps keep coming it scans heap by heap. Once
// they are far apart it guesses a batch of heaps while other threads verify the batch before. A wrong
// guess is a new rare heap: the guesses after it are dropped, and the scan takes over for a moment.
#include <algorithm>
#include <deque>

#include "heaps/kernels/guesser.hpp"
#include "heaps/kernels/kernel.hpp"
#include "heaps/kernels/scanner.hpp"
#include "heaps/kernels/verifier.hpp"

namespace nimber {
namespace {

class SplitKernel final : public Kernel {
 public:
  SplitKernel(const HeapRule& rule, ValueTable& table, Budget& budget)
      : moves_(rule),
        table_(table),
        budget_(budget),
        plain_(make_plain_kernel(rule, table, budget)),
        space_(moves_, budget),
        marks_(budget) {}

  void extend(std::size_t count) override {
    plain_->extend(std::min(count, 2 * moves_.longest_take + 2 * kBlockHeaps));
    if (!table_.is_narrow() || table_.size() >= count) return;
    table_.reserve(count);
    Crew crew;
    for (bool fits = true; fits && table_.size() < count;) {
      space_.update(g(), table_.size());
      if (!is_worth_guessing() || !guess_and_verify(count, crew)) fits = scan(count, crew);
    }
  }

  /// With a sparse space, a heap is compared with the rare heaps, and without one with all.
  [[nodiscard]] Steps steps_per_heap() const override {
    const std::size_t partners =
        space_.exists() ? std::min(2 * space_.rare_heaps().size(), table_.size()) : table_.size();
    return 1 + partners * moves_.splits.size() / 256;
  }

 private:
  /// The guesser and the verifier, with a copy of their colouring, since the space may choose another.
  struct SparseSteps {
    SparseSteps(const Splitting& moves, const SparseSpace& space, Budget& budget)
        : colouring(space.colouring()),
          guesser(moves, space, colouring, budget),
          verifier(moves, colouring, budget) {}

    const Colouring colouring;
    Guesser guesser;
    Verifier verifier;
  };

  [[nodiscard]] Value* g() const { return table_.data<Value>(); }

  [[nodiscard]] unsigned threads() const { return std::min(budget_.threads(), kMostThreads); }

  [[nodiscard]] bool rare_heaps_are_few() const {
    constexpr std::size_t kLeastGap = 256;
    constexpr std::size_t kGapsAveraged = 8;
    const auto& rare = space_.rare_heaps();
    const std::size_t width = space_.colouring().width;
    // A guess costs a lane of each row for each rare heap, and a scan a lane for each heap.
    return space_.exists() && rare.size() * width / 64 < table_.size() &&
           width <= Guesser::kWidestColouring &&
           table_.size() - (rare.size() < kGapsAveraged ? 0 : rare[rare.size() - kGapsAveraged]) >
               kGapsAveraged * kLeastGap;
  }

  [[nodiscard]] std::size_t first_guessable_heap() const { return Guesser::first_heap(moves_, space_); }

  bool is_worth_guessing() {
    if (sparse_ && (!space_.exists() || sparse_->colouring != space_.colouring())) sparse_.reset();
    if (!rare_heaps_are_few() || table_.size() < first_guessable_heap()) return false;
    if (sparse_) return true;
    // With little memory left, the scan goes on: it is slower, but needs next to none.
    if (!budget_.has_room(4 * space_.colouring().width, Bitmaps::kBytesPerValue)) return false;
    sparse_.emplace(moves_, space_, budget_);
    return true;
  }

  /// False if it stopped at a heap that is not common.
  bool guess_and_verify(std::size_t count, Crew& crew) {
    constexpr std::size_t kLongestBatch = 16384;
    // What a wrong guess throws away stays a small part of the way since the last one.
    const auto guess_from = [&](std::size_t first) {
      const std::size_t batch =
          std::clamp<std::size_t>((first - first_guessable_heap()) / 8, 256, kLongestBatch);
      return sparse_->guesser.guess(g(), first, std::min(first + batch, count));
    };
    const bool overlaps = threads() > 1;
    for (std::size_t guessed = guess_from(table_.size()); guessed > table_.size();) {
      Verifier::Job job{g(), table_.size(), guessed};
      crew.run(threads(), [&](unsigned worker) {
        if (worker == 0 && overlaps) guessed = guess_from(job.end);
        sparse_->verifier.work(job);
      });
      sparse_->verifier.forget_from(g(), job.failure);
      space_.skip_to(job.failure);
      table_.commit(job.failure);
      if (job.failure < job.end) break;
      if (!overlaps) guessed = guess_from(job.end);
    }
    sparse_->guesser.forget_from(table_.size());
    return table_.size() == count;
  }

  /// False if a value is too wide for the table.
  bool scan(std::size_t count, Crew& crew) {
    const std::size_t first = table_.size();
    const std::size_t splits_of_a_heap = first * moves_.splits.size() / 2;
    // Short enough for the time limit and Ctrl-C to act promptly.
    std::size_t end = first + std::clamp<std::size_t>((std::size_t{1} << 28) / splits_of_a_heap, 1, 512);
    if (sparse_ && rare_heaps_are_few()) end = std::clamp(first_guessable_heap(), first + 1, end);
    Scanner::Job job{.g = g(),
                     .first = first,
                     .end = std::min(end, count),
                     .front = front_,
                     .marks = marks_,
                     .width = space_.colouring().width};
    const bool is_worth_threads = job.end - first > 8 && (job.end - first) * splits_of_a_heap >= 1 << 20;
    const unsigned workers = is_worth_threads ? threads() : 1;
    if (moves_.splits.size() > 1 && splits_of_a_heap >= 1024) marks_.start_if_there_is_room();
    while (scanners_.size() < workers) scanners_.emplace_back(moves_, space_, budget_);
    front_.run(crew, first, workers, [&](unsigned worker) { scanners_[worker].work(job); });
    table_.commit(std::min<std::size_t>(job.end, job.overflow));
    return job.overflow == SIZE_MAX;
  }

  Wavefront front_;
  Splitting moves_;
  ValueTable& table_;
  Budget& budget_;
  /// For the first heaps, which are too short for some takes.
  std::unique_ptr<Kernel> plain_;
  SparseSpace space_;
  SharedMarks marks_;
  std::deque<Scanner> scanners_;
  std::optional<SparseSteps> sparse_;
};

}  // namespace

std::unique_ptr<Kernel> make_split_kernel(const HeapRule& rule, ValueTable& table, Budget& budget) {
  return std::make_unique<SplitKernel>(rule, table, budget);
}

}  // namespace nimber
