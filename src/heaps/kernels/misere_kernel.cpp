// Who wins one heap in misere play, as 1 for the mover and 0 for the other player. The mover wins without
// a move, or with one to a loss. So each range of takes needs only the last loss that came into its reach.
#include <algorithm>

#include "heaps/kernels/kernel.hpp"

namespace nimber {
namespace {

class MisereKernel final : public Kernel {
 public:
  MisereKernel(const HeapRule& rule, ValueTable& table, Budget& budget)
      : table_(table), budget_(budget), takes_(rule, budget), last_losses_(&budget) {}

  void extend(std::size_t count) override {
    const auto& takes = takes_.up_to(count);
    while (last_losses_.size() < takes.size())
      last_losses_.push_back(last_loss_before(takes[last_losses_.size()]));
    for (std::size_t heap = table_.size(); heap < count; ++heap) {
      bool can_move = false;
      bool wins = false;
      std::size_t i = 0;
      for (; i < takes.size() && takes[i].least <= heap; ++i) {
        const auto& [least, most, digit] = takes[i];
        if (table_[heap - least] == 0) last_losses_[i] = heap - least;
        can_move = can_move || (digit.leaves(1) && heap > least) || (digit.leaves(0) && heap <= most);
        wins = wins || (digit.leaves(1) && last_losses_[i] > 0 && heap - last_losses_[i] <= most);
      }
      table_.push_back(wins || !can_move ? 1 : 0);
      budget_.spend(i + 1);
    }
    table_.commit(count);
  }

 private:
  /// Returns 0 if there is no such loss. Heap 0 is a win, so that cannot be mistaken.
  [[nodiscard]] std::size_t last_loss_before(const WordTake& take) const {
    std::size_t heap = table_.size() - std::min(table_.size(), take.least + 1);
    for (; heap > 0 && table_[heap] != 0; --heap) budget_.spend();
    return heap;
  }

  ValueTable& table_;
  Budget& budget_;
  TakeList takes_;
  std::pmr::vector<std::size_t> last_losses_;
};

}  // namespace

std::unique_ptr<Kernel> make_misere_kernel(const HeapRule& rule, ValueTable& table, Budget& budget) {
  return std::make_unique<MisereKernel>(rule, table, budget);
}

}  // namespace nimber
