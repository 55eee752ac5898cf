// Baseline: Grundy values of an octal game, or of Grundy's game, by the textbook scalar
// sparse-space method. Usage: sparse_space CODE|grundy N. Prints, for heaps 0..N, the largest
// value, the first heap that has it, and the sum of all values.
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string code = argv[1];
  const bool grundy = code == "grundy";
  const long last = std::atol(argv[2]);
  std::vector<int> digit;
  for (char c : grundy ? std::string("4") : code)
    if (c != '.') digit.push_back(c - '0');
  std::vector<long> splits;  // how many tokens each splitting move removes
  for (std::size_t t = 0; t < digit.size(); ++t)
    if (digit[t] & 4) splits.push_back(t);
  bool same_parity = !splits.empty();
  for (long t : splits) same_parity &= (t - splits[0]) % 2 == 0;
  const long shift = same_parity ? splits[0] : 0;

  std::vector<std::uint16_t> g(last + 1);
  std::vector<std::uint32_t> seen(1 << 16), rare;
  unsigned mask = 0, by_heap = 0, width = 2;
  auto common = [&](unsigned v, long n) { return (std::popcount(v & mask) ^ (by_heap & (n + shift))) & 1; };

  for (long n = 1; n <= last; ++n) {
    if (n >= 64 && std::has_single_bit(static_cast<unsigned long>(n))) {  // choose the best mask again
      std::vector<long> w(2 * width);
      for (long i = 1; i < n; ++i) ++w[2 * g[i] + ((i + shift) & 1)];
      for (unsigned s = 1; s < w.size(); s *= 2)
        for (unsigned i = 0; i < w.size(); ++i)
          if (!(i & s)) {
            long a = w[i], b = w[i | s];
            w[i] = a + b;
            w[i | s] = a - b;
          }
      unsigned best = 0;
      for (unsigned i = 2; i < w.size(); i += same_parity ? 1 : 2)
        if (w[i] < w[best]) best = i;
      mask = best / 2, by_heap = best % 2;
      rare.clear();
      for (long i = 1; i < n; ++i)
        if (!common(g[i], i)) rare.push_back(i);
    }
    const std::uint32_t stamp = n;
    for (long t = 1; t < std::ssize(digit) && t <= n; ++t)
      if (digit[t] & (t == n ? 1 : 2)) seen[g[n - t]] = stamp;
    for (long t : splits)
      for (long r : rare) {
        if (r >= n - t) break;
        if (!grundy || 2 * r != n) seen[g[r] ^ g[n - t - r]] = stamp;
      }
    unsigned value = 0, missing = 0;  // the least unreachable common value; rare ones below it not yet seen
    for (; value < width && (seen[value] == stamp || !common(value, n)); ++value)
      missing += seen[value] != stamp;
    for (long t : splits)
      for (long a = 1, m = n - t; missing && 2 * a + grundy <= m; ++a) {
        const unsigned v = g[a] ^ g[m - a];
        missing -= (v < value) & (seen[v] != stamp);
        seen[v] = stamp;
      }
    if (missing)
      for (value = 0; seen[value] == stamp;) ++value;
    g[n] = value;
    if (value == width) width *= 2;
    if (!common(value, n)) rare.push_back(n);
  }
  long at = 0, sum = 0;
  for (long n = 0; n <= last; ++n) {
    sum += g[n];
    if (g[n] > g[at]) at = n;
  }
  std::printf("%d %ld %ld\n", g[at], at, sum);
}
