#include "judge/traps.hpp"

namespace nimber {

std::vector<Row> heap_list_traps(const Block& block) {
  const List list = block.list.value_or(List{});
  const std::int64_t most = list.item.most;
  Numbers heaps{0, 1, 2, 3, most - 3, most - 2, most - 1, most};
  for (Integer bit = 4; bit <= most + 1; bit *= 2) heaps.insert(heaps.end(), {bit - 1, bit});
  std::vector<Row> rows;
  for (const Integer& heap : heaps) {
    for (const std::size_t count : {1, 2, 3, 4, 5, 8, 9}) {
      for (const Integer& other : {Integer(0), Integer(1), Integer(2), heap, heap - 1, Integer(most)}) {
        rows.push_back({{}, Numbers(count, heap)});
        rows.back().items.back() = other;
      }
    }
  }
  return rows;
}

std::vector<Row> every_small_heap(const Block& block) {
  std::vector<Row> rows;
  for (std::int64_t heap = 0; heap <= std::min<std::int64_t>(block.fields[0].most, 2500); ++heap) {
    rows.push_back({Numbers(block.fields.size(), 1), {}});
    rows.back().fields.back() = heap;
  }
  return rows;
}

std::vector<Row> wythoff_traps(const Block& block) {
  Numbers fibonacci{1, 2};
  while (fibonacci.back() <= block.fields[0].most)
    fibonacci.push_back(fibonacci.back() + fibonacci[fibonacci.size() - 2]);
  // Small multiples and sums of Fibonacci numbers come nearly as close as the numbers themselves.
  Numbers differences;
  for (std::size_t i = 0; i < fibonacci.size(); ++i) {
    for (int times = 1; times <= 8; ++times) differences.push_back(fibonacci[i] * times);
    for (std::size_t j = i - std::min<std::size_t>(i, 6); j + 1 < i; ++j)
      differences.push_back(fibonacci[i] + fibonacci[j]);
  }
  std::ranges::sort(differences);
  differences.erase(std::ranges::unique(differences).begin(), differences.end());
  // The sharpest come first, for problems that take one case a run.
  std::ranges::reverse(differences);
  std::ranges::stable_partition(differences,
                                [&](const Integer& k) { return std::ranges::binary_search(fibonacci, k); });
  std::vector<Row> rows;
  for (const Integer& k : differences) {
    const Integer losing = (k + isqrt(5 * k * k)) / 2;
    for (Integer smaller = losing - 1; smaller <= losing + 1; ++smaller) {
      rows.push_back({{smaller, smaller + k}, {}});
      rows.push_back({{smaller + k, smaller}, {}});
    }
  }
  return rows;
}

std::vector<Row> purchase_traps(const Block& block) {
  const std::int64_t rich = block.fields[0].most;
  const std::int64_t dear = block.list.value_or(List{}).item.most;
  const Numbers purses{0, 1, 4, 100, rich / 2, dear, rich};
  const std::vector<Numbers> shelves{{5},
                                     {0},
                                     {0, 1},
                                     {1, 0},
                                     {0, 0, 1},
                                     {dear},
                                     {dear / 5, dear},
                                     {dear, dear},
                                     {1, dear, 1},
                                     Numbers(3, dear),
                                     Numbers(5, dear),
                                     Numbers(9, dear),
                                     Numbers(30, dear / 9)};
  std::vector<Row> rows;
  for (const Numbers& prices : shelves) {
    for (const Integer& own : purses) {
      for (const Integer& other : purses) rows.push_back({{own, other}, prices});
    }
  }
  return rows;
}

}  // namespace nimber
