// Random expressions and rules of the kinds that proofs cover.
#pragma once

#include <fmt/format.h>

#include "cases.hpp"
#include "model/fields.hpp"

namespace nimber::testing {

/// In a form, N stands for a number, L for a list, K for a constant and M for a small one.
class RandomLinear {
 public:
  explicit RandomLinear(unsigned seed, std::vector<const char*> plain_lists = {"[a, b]", "[b, K]"})
      : random_(seed), plain_lists_(std::move(plain_lists)) {}

  std::string filled(std::string_view form, int depth) {
    static constexpr std::array kNumbers{
        "(N + N)", "(N - N)", "(K * N)", "(N / K)", "(N / -M)", "(N % K)", "(N % -K)", "(N xor N)", "(N & N)",
        "(N | N)", "(N & 3)", "(N << M)", "(N >> M)", "(N < N <= N)", "(N != N)", "(N and N or not N)",
        "(N if N > K else N)", "-N", "abs(N)", "min(N, N, K)", "max(N, N)", "((popcount(abs(N)) + N) % M)",
        "(popcount(abs(N)) <= M)", "(N in M..K)", "sum(L)", "len(L)", "max(L + [N])", "min([N] + L)",
        "xor(L)", "count(L, N)", "leading(L, N)", "any(L)", "all(L)", "(N not in L)", "(L < L)", "(L == L)",
        "(L + [N])[-1]", "[3, 1, 4][N % 3]", "any([q % K == M for q in -M..N])",
        "all([is_prime(q) or q < N for q in 1..12])", "max([q % K for q in 0..a])", "(0 in digits(b, 2))",
        "len(subsets(L, 2))",
        // These go wrong at some positions.
        "[3, 1, 4][a]", "(b > 2 or [5, 6, 7][b])", "min(L)"};
    static constexpr std::array kLists{"[N, N]",
                                       "(L + [N])",
                                       "L[1:]",
                                       "sorted(L)",
                                       "reversed(L)",
                                       "set(L)",
                                       "([N] * M)",
                                       "[q + N for q in L if q % 3]",
                                       "differences(L)",
                                       "remove(L + [1], 0)",
                                       "replace([0, 1] + L, N % 2, N)"};
    static constexpr std::array kPlainNumbers{"a", "b", "a", "b", "K"};
    std::string text;
    for (const char letter : form) {
      if (letter == 'N') {
        text += filled(depth > 0 ? random_.one_of(kNumbers) : random_.one_of(kPlainNumbers), depth - 1);
      } else if (letter == 'L') {
        text += filled(depth > 0 ? random_.one_of(kLists) : random_.one_of(plain_lists_), depth - 1);
      } else {
        text += letter == 'K' || letter == 'M' ? std::to_string(random_.between(1, letter == 'K' ? 7 : 3))
                                               : std::string{letter};
      }
    }
    return text;
  }

  /// Some have cycles.
  std::string rules(int kind) {
    static constexpr std::array kMoves{"(a - K, b)",
                                       "(a, b - M)",
                                       "(a - k, b) for k in 1..a",
                                       "(a, b - k) for k in 1..K",
                                       "(a - k, b - k) for k in 1..M",
                                       "(a / 2, b) if a > 0",
                                       "(a - M, b + M)",
                                       "(b, a - M)",
                                       "(a - k, (b + k) % 3) for k in 1..a/2",
                                       "(a - k, k) for k in 1..min(a, K)",
                                       "(a + 1, b - 1)"};
    static constexpr std::array kListMoves{
        "replace(a, i, v) for i in indices(a) for v in 0..a[i]-1", "a[1:] if len(a) > 0",
        "replace(a, i, a[i] - K) for i in indices(a)", "[x - 1 for x in a] if len(a) > 0",
        "remove(a, i) for i in indices(a) if a[i] % M == 0"};
    static constexpr std::array kGuards{"", "", " if a % M == 0", " if a > b", " if a + b > K"};
    static constexpr std::array kOthers{"",
                                        "require b <= M\n",
                                        "require b <= M\n",
                                        "require a != b\n",
                                        "lose if a == K\n",
                                        "win if a + b == K\n"};
    const bool has_list = kind % 4 == 0;
    std::string text =
        has_list ? fmt::format("position a: {}\nrequire len(a) <= 2\n", kFieldKindNames[1 + kind / 4 % 3])
                 : "position a, b\n" + filled(random_.one_of(kOthers), 0);
    for (std::size_t lines = random_.between(1, 3); lines > 0; --lines) {
      text += filled(has_list ? fmt::format("move {}\n", random_.one_of(kListMoves))
                              : fmt::format("move {}{}\n", random_.one_of(kMoves), random_.one_of(kGuards)),
                     0);
    }
    return text;
  }

 private:
  Random random_;
  std::vector<const char*> plain_lists_;
};

}  // namespace nimber::testing
