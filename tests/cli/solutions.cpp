// Contest solutions for `nimber check` to try. Usage: solutions PROBLEM [FAULT]
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace {

using Number = std::int64_t;
using Numbers = std::vector<Number>;

std::string fault;

Number read() {
  Number number = 0;
  std::cin >> number;
  return number;
}

Numbers read_list(Number count) {
  Numbers numbers(count);
  std::ranges::generate(numbers, read);
  return numbers;
}

Number xor_of(const Numbers& heaps) {
  Number total = 0;
  for (const Number heap : heaps) total ^= heap;
  return total;
}

bool loses_wythoff(Number a, Number b) {
  if (a > b && fault != "unsorted") std::swap(a, b);
  const Number k = b - a;
  if (fault == "double") return a == static_cast<Number>(static_cast<double>(k) * std::numbers::phi);
  if (fault == "long-double") return a == static_cast<Number>(k * std::numbers::phi_v<long double>);
  const auto form = [&](__int128 x) { return x * x - x * k - static_cast<__int128>(k) * k; };
  return k >= 0 && form(a) <= 0 && form(a + 1) > 0;
}

void poj_1067() {
  for (Number a = 0, b = 0; std::cin >> a >> b;) {
    if (fault == "stops-at-zeros" && a + b == 0) return;
    std::cout << (loses_wythoff(a, b) ? 0 : 1) << (fault == "crlf" ? " \r\n" : "\n");
    if (fault == "one-case") return;
  }
}

void nod_1185() {
  for (Number cases = read(); cases > 0; --cases) {
    const Numbers heaps = read_list(2);
    std::cout << (loses_wythoff(heaps[0], heaps[1]) ? "B\n" : "A\n");
  }
}

void hdu_4701() {
  for (Number count = 0, a = 0, b = 0; std::cin >> count >> a >> b;) {
    const Numbers prices = read_list(count);
    Numbers left{fault == "32-bits" ? static_cast<std::int32_t>(a + b) : a + b};
    for (const Number price : prices) {
      if (price > left.back() || (fault == "positive-prices" && left.back() == 0)) break;
      left.push_back(left.back() - price);
    }
    std::size_t item = left.size() - 1;
    Number needed = item > 0 ? prices[--item] : fault == "nothing-affordable" ? 0 : a + 1;
    while (item-- > 0) needed = std::min(prices[item] + needed, left[item] - needed + 1);
    std::cout << (a >= needed ? "ALICE\n" : "BOB\n");
  }
}

void hdu_2177() {
  for (Number a = 0, b = 0, cases = 1; std::cin >> a >> b && b > 0; ++cases) {
    if ((fault == "slow" && cases > 100) || (fault == "hangs" && a == 7 && b == 9))
      std::this_thread::sleep_for(std::chrono::hours(1));
    const auto smaller_of = [](Number k) {
      auto x = static_cast<Number>(static_cast<double>(k) * std::numbers::phi);
      while (!loses_wythoff(x, x + k)) ++x;
      return x;
    };
    std::cout << (loses_wythoff(a, b) ? "0\n" : "1\n");
    const Number low = smaller_of(b - a);
    if (low < a) std::cout << low << ' ' << low + b - a << '\n';
    std::set<std::pair<Number, Number>> pairs;
    for (const auto& [kept, lowered] : {std::pair(a, b), std::pair(b, a)}) {
      for (const double ratio : {std::numbers::phi, 1 / std::numbers::phi}) {
        const auto near = static_cast<Number>(static_cast<double>(kept) * ratio);
        for (Number other = near; other <= near + 1 && other < lowered; ++other) {
          if (loses_wythoff(kept, other)) pairs.insert(std::minmax(kept, other));
        }
      }
    }
    if (fault == "each-pair-once" && low < a) pairs.erase({low, low + b - a});
    for (const auto& [x, y] : pairs) std::cout << x << ' ' << y << '\n';
  }
}

void hdu_1907() {
  for (Number cases = read(); cases > 0; --cases) {
    const Numbers heaps = read_list(read());
    const bool are_ones = std::ranges::max(heaps) == 1 && fault != "normal-play";
    std::cout << ((xor_of(heaps) != 0) != are_ones ? "John\n" : "Brother\n");
  }
}

void hdu_2176() {
  for (Numbers heaps; !(heaps = read_list(read())).empty();) {
    const Number total = xor_of(heaps);
    std::cout << (total != 0 ? "Yes\n" : "No\n");
    if (fault == "other-order") std::ranges::reverse(heaps);
    for (const Number heap : heaps) {
      if ((heap ^ total) >= heap) continue;
      std::cout << heap << ' ' << (heap ^ total) << '\n';
      if (fault == "first-move-only") break;
    }
  }
}

void poj_1704() {
  for (Number cases = read(); cases > 0; --cases) {
    Numbers cells = read_list(read());
    if (fault != "unsorted") std::ranges::sort(cells);
    if (cells.size() % 2 == 1) cells.insert(cells.begin(), 0);
    Number total = 0;
    for (std::size_t i = 0; i < cells.size(); i += 2) total ^= cells[i + 1] - cells[i] - 1;
    std::cout << (total != 0 ? "Georgia will win\n" : "Bob will win\n");
  }
}

void cses_1730() {
  Number total = 0;
  for (Number cases = read(); cases > 0; --cases) {
    Numbers heaps = read_list(read());
    if (fault == "short-array" && heaps.size() > 100'000) heaps.resize(100'000);
    total = xor_of(heaps) ^ (fault == "keeps-state" ? total : 0);
    std::cout << ((fault == "16-bits" ? total % 65536 : total) != 0 ? "first\n" : "second\n");
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  if (argc > 2) fault = argv[2];
  const std::map<std::string, void (*)()> solutions{
      {"poj-1067", poj_1067}, {"51nod-1185", nod_1185}, {"hdu-4701", hdu_4701},   {"hdu-1907", hdu_1907},
      {"hdu-2176", hdu_2176}, {"poj-1704", poj_1704},   {"cses-1730", cses_1730}, {"hdu-2177", hdu_2177}};
  solutions.at(argv[1])();
}
