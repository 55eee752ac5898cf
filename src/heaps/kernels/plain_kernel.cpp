// G(n) is the least value that no move from n reaches, and the value of several heaps is their xor.
// The xors that k heaps of total m can have are kept, since k+1 heaps and longer takes use them again.
#include <array>
#include <bit>

#include "heaps/kernels/kernel.hpp"

namespace nimber {
namespace {

/// A set of values, one bit each.
class ValueSet {
 public:
  explicit ValueSet(Budget& budget) : words_(&budget) {}

  void insert(std::size_t value) { word_at(value / 64) |= std::uint64_t{1} << (value % 64); }

  /// Inserts v ^ x for every v in the other set.
  void insert_all(const ValueSet& other, std::size_t x) {
    for (std::size_t i = 0; i < other.words_.size(); ++i) {
      if (other.words_[i] != 0) word_at(i ^ (x / 64)) |= with_indices_xored(other.words_[i], x % 64);
    }
  }

  [[nodiscard]] std::size_t mex() const {
    std::size_t i = 0;
    while (i < words_.size() && ~words_[i] == 0) ++i;
    return 64 * i + static_cast<std::size_t>(i < words_.size() ? std::countr_one(words_[i]) : 0);
  }

  [[nodiscard]] std::size_t word_count() const { return words_.size(); }

 private:
  /// Each bit of x swaps neighbouring runs of 1, 2, 4, ... bits.
  static std::uint64_t with_indices_xored(std::uint64_t bits, std::size_t x) {
    static constexpr std::array<std::uint64_t, 6> kLowRuns{0x5555555555555555, 0x3333333333333333,
                                                           0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                                           0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    for (std::size_t i = 0; i < kLowRuns.size(); ++i) {
      const std::size_t run = x & (std::size_t{1} << i);
      bits = ((bits & kLowRuns[i]) << run) | ((bits & ~kLowRuns[i]) >> run);
    }
    return bits;
  }

  std::uint64_t& word_at(std::size_t i) {
    if (i >= words_.size()) words_.resize(i + 1);
    return words_[i];
  }

  std::pmr::vector<std::uint64_t> words_;
};

class PlainKernel final : public Kernel {
 public:
  PlainKernel(const HeapRule& rule, ValueTable& table, Budget& budget)
      : takes_(rule, budget),
        g_(table),
        budget_(budget),
        keeps_xors_(rule.most_parts() > 2 || !rule.tail.empty()) {}

  void extend(std::size_t count) override {
    while (g_.size() < count) {
      budget_.report(translatable("heaps"), g_.size());
      g_.push_back(options_of(g_.size()).mex());
    }
  }

 private:
  ValueSet options_of(std::size_t heap) {
    ValueSet options(budget_);
    for (const auto& [least, most, digit] : takes_.up_to(heap)) {
      for (std::size_t take = least; take <= std::min(most, heap); ++take) {
        const std::size_t rest = heap - take;
        budget_.spend();
        if (digit.leaves(0) && rest == 0) options.insert(0);
        if (digit.leaves(1) && rest > 0) options.insert(g_[rest]);
        for (std::size_t parts = 2; parts <= Digit::kMostParts; ++parts) {
          if (!digit.leaves(parts)) continue;
          if (digit.unequal || !keeps_xors_) {
            insert_pairs(rest, digit.unequal, options);
          } else {
            options.insert_all(xors_of(parts, rest), 0);
          }
        }
      }
    }
    return options;
  }

  void insert_pairs(std::size_t total, bool unequal, ValueSet& options) {
    budget_.spend(total);
    for (std::size_t a = 1; 2 * a + (unequal ? 1 : 0) <= total; ++a) options.insert(g_[a] ^ g_[total - a]);
  }

  const ValueSet& xors_of(std::size_t parts, std::size_t total) {
    std::vector<ValueSet>& known = xors_[parts];
    while (known.size() <= total) {
      ValueSet xors(budget_);
      if (parts == 2) insert_pairs(known.size(), false, xors);
      for (std::size_t smallest = 1; parts > 2 && smallest * parts <= known.size(); ++smallest) {
        const ValueSet& others = xors_of(parts - 1, known.size() - smallest);
        budget_.spend(others.word_count() + 1);
        xors.insert_all(others, g_[smallest]);
      }
      known.push_back(std::move(xors));
    }
    return known[total];
  }

  TakeList takes_;
  ValueTable& g_;
  Budget& budget_;
  bool keeps_xors_;
  std::array<std::vector<ValueSet>, Digit::kMostParts + 1> xors_;
};

}  // namespace

std::unique_ptr<Kernel> make_plain_kernel(const HeapRule& rule, ValueTable& table, Budget& budget) {
  return std::make_unique<PlainKernel>(rule, table, budget);
}

}  // namespace nimber
