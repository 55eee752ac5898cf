// Random rule files on every kind of position. Each move makes its position smaller, so play ends.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "cases.hpp"

namespace nimber::testing {

class RandomRules {
 public:
  explicit RandomRules(unsigned seed) : random_(seed) {}

  /// With a start. The kinds of position and of result come in turn. Only a `draw if` makes play cycle.
  std::string next() {
    const Kind& kind = kinds()[count_ % kinds().size()];
    const std::size_t result = count_++ % 4;
    kind_ = &kind;
    has_steps_ = false;
    std::string text = fmt::format("{}{}\n", kDefinitions, kind.head);
    text += fmt::format("def steps(x) = {} % 3 if x < 2 else 1 + steps(x / 3)\n", number(1, {"x"}));
    has_steps_ = true;
    text += fmt::format("let z = {}\n", number(2, {}));
    if (result == 1) text += fmt::format("win if {} % 11 == 3\n", number(2, {"z"}));
    if (result == 1 && count_ % 3 != 0) text += fmt::format("draw if {} % 7 == 3\n", number(2, {"z"}));
    if (result == 2) text += fmt::format("lose if {} % 11 == 3\n", number(2, {"z"}));
    for (std::size_t lines = random_.between(2, 3); lines > 0; --lines) {
      const auto& [after, clauses] = random_.one_of(result % 2 == 0 && lines == 1 ? kind.splits : kind.moves);
      const std::string gain = result == 3 ? fmt::format("gain {} % 9 - 3", number(2, {"i", "z"})) : "";
      text += fmt::format("{} {} {} if {} % 4\n", after, gain, clauses, number(3, {"i", "z"}));
    }
    return text;
  }

  /// The lines of a problem for the last rules. Its output has random expressions of its input too.
  std::string problem() {
    static const Kind kInputs{
        "", {"u", "w", "len(items)"}, {"items", "runs(items)", "differences(items)"}, {}, {}};
    static constexpr std::array kOutcomes{"[value, winning_moves, length]",
                                          "[win, draw, winning_moves, length]", "[win, winning_moves]",
                                          "[score, winning_moves]"};
    kind_ = &kInputs;
    has_steps_ = false;
    std::string text =
        "cases t in 1..9\ninput u in -9..9, w in 0..9, size in 0..5\ninput items[size] in -9..9\n";
    for (int i = 0; i < 3; ++i) text += fmt::format("output {}\n", i == 0 ? list(2, {}) : number(3, {}));
    text += fmt::format("output join({}, \"+\") for x in items if x % 2\n", list(1, {"x"}));
    return text + fmt::format("output {}\noutput best_moves\n", kOutcomes[(count_ - 1) % 4]);
  }

 private:
  static constexpr std::string_view kDefinitions = R"(param p = [3, 1, 4, 1, 5]
param tree = [[0, 1], [1, 2], [3, 1], [3, 4], [0, 5]]
let ring = tree + [[4, 5], [7, 8]]
def f(x, y) = (x * 3 + y) % 5
def merged(a, b) = (a + b if len(a) * len(b) == 0 else
  a[:1] + merged(a[1:], b) if a[0] < b[0] else b[:1] + merged(a, b[1:]))
def ways(n) = 1 if n < 2 else sum(ways(n - k) for k in 1..2)
)";

  using Names = std::vector<std::string_view>;
  /// A statement up to its clauses, and those, which name an `i`.
  using Statements = std::vector<std::pair<std::string_view, std::string_view>>;

  struct Kind {
    std::string_view head;
    Names numbers;
    Names lists;
    Statements moves;
    Statements splits;
  };

  static const std::vector<Kind>& kinds() {
    static const std::vector<Kind> all{
        {"position a, b\nstart (13, 11)",
         {"a", "b"},
         {"digits(a * 37 + b)", "divisors(a)", "factors(b + 1)"},
         {{"move (a - i, b)", "for i in 1..a"},
          {"move (b, a - i)", "for i in p"},
          {"move (a - i, b - i * i)", "for i in 1..3"}},
         {{"split [(i, b / 2), (a - 1 - i, b / 3)]", "for i in 0..a-1"}}},
        {"position a: list, b\nstart ([3, 1, 4, 2], 2)\nrequire len(a) != 1 or b != 1",
         {"b", "len(a)"},
         {"a"},
         {{"move (replace(a, i, v), b)", "for i in indices(a) for v in 0..a[i]-1"},
          {"move (reversed(a[i:]), b)", "for i in 1..len(a)"},
          {"move (a[i:] + a[:i], b - 1)", "for i in indices(a)"}},
         {{"split [(a[:i], b), (a[i+1:], 0)]", "for i in indices(a)"}}},
        {"position a: multiset\nstart [1, 2, 4, 4]",
         {"len(a)"},
         {"a", "set(a)"},
         {{"move remove(a, i)", "for i in indices(a)"},
          {"move remove(remove(a, j), i) + [a[i] + a[j]]", "for i, j in subsets(indices(a), 2)"},
          {"move [a[k] - (k in s) for k in indices(a)]", "for i in 1..2 for s in subsets(indices(a), i)"}},
         {{"split [[x for x in a if x < i], [x for x in a if x > i]]", "for i in a"}}},
        {"param e = [[0, 1], [1, 2], [2, 3], [1, 4], [4, 5], [5, 0]]\nposition a: set\nstart [v for v in "
         "0..6]",
         {"len(a)"},
         {"a", "neighbours(e, len(a))"},
         {{"move [v for v in a if v != i]", "for i in a"},
          {"move [v for v in a if v != i and v not in neighbours(e, i)]", "for i in a"}},
         {{"split components(e, [v for v in a if v != i])", "for i in a"}}},
        {"position s: string\nstart \"abbabaab\"",
         {"count(s, \"a\")", "(\"ab\" in s)", "(s < reversed(s))"},
         {"[ord(c) for c in s]"},
         {{"move s[:i] + s[i+1:]", "for i in indices(s)"},
          {"move replace(s, i, \"a\")", "for i in indices(s) if s[i] == \"b\""},
          {"move s[i::2]", "for i in 0..1 if len(s) > 1"}},
         {{"split [s[:i], s[i+2:]]", "for i in 0..len(s)-2"}}},
        {"position g: grid\nstart [\"...\", \".#.\", \"...\"]",
         {"len(g)", "len(cells(g, \"#\"))", "(g == mirrored(g))"},
         {"[count(row, \".\") for row in g]"},
         {{"move replace(g, i, c, \"#\")", "for i, c in cells(g, \".\")"},
          {"move turned(replace(g, i, c, \"#\"))",
           "for i, c in cells(g, \".\") if len(neighbours(g, i, c)) < 3"}},
         {{"split components(replace(g, i, c, \"#\"), \"#\")", "for i, c in cells(g, \".\")"}}},
        {"position a, b: signed\nstart (9, -2)",
         {"a", "b"},
         {"digits(abs(b))"},
         {{"move (a - i, -(b + i))", "for i in 1..3"}, {"move (a - 1, b - i)", "for i in -1..1"}},
         {{"split [(i, -b), (a - 2 - i, b / 2)]", "for i in 0..a-2"}}},
        {"position m: matrix\nstart [[1, 2], [0, 1], [2, 1]]",
         {"m[0][1]", "len(groups(m, 1, 8))", "len(components(m, 0))", "has_cell(m, m[1][1], 2 - m[0][0])"},
         {"m[-1]", "transposed(m)[0]", "[m[r][c] for r, c in neighbours(m, 1, 0, 8)]"},
         {{"move replace(m, i, c, m[i][c] - 1)", "for i, c in cells(m)"},
          {"move [[x - (r == i) for x in m[r]] for r in indices(m)]", "for i in indices(m)"}},
         {{"split [replace(m, i, 0, 0), replace(m, i, 0, 0)]", "for i in indices(m) if m[i][0] > 1"}}},
        {"position a\nstart 300",
         {"a"},
         {"digits(a, 3)", "digits(a)"},
         {{"move a - i", "for i in digits(a) if i > 0"},
          {"move a xor 1 << i", "for i in 0..8 if a >> i & 1"}},
         {{"split [a / i for j in 1..i]", "for i in 2..4 if a > 0"}}}};
    return all;
  }

  /// In a form, N stands for a number and L for a list of numbers.
  std::string filled(std::string_view form, int depth, const Names& names) {
    std::string text;
    for (const char letter : form)
      text += letter == 'N'   ? number(depth - 1, names)
              : letter == 'L' ? list(depth - 1, names)
                              : std::string{letter};
    return text;
  }

  std::string number(int depth, const Names& names) {
    static constexpr std::array kForms{
        "(N + N)", "(N - N)", "(N * N)", "(N / (abs(N) + 1))", "(N % -7)", "(N xor N)", "(N & N | N)",
        "(N << N % 5)", "(N >> N % 70)", "(N ** (N % 3))", "(N < N <= N)", "(N and N or not N)",
        "(N if N % 2 else N)", "-N", "gcd(N, N)", "min(N, N)", "isqrt(abs(N))", "popcount(abs(N))",
        "is_prime(N)", "nimmul(N % 16, N % 16)", "f(N, N)", "sum(L)", "len(L)", "max(L + [N])", "xor(L)",
        "count(L, N)", "any(L)", "all(L)", "(N in L)", "(L < L)", "(L == L)", "(L + [N])[-1]", "p[N % 5]",
        "gcd(L)", "ways(N % 6)", "fold(t = N, (t * 2 + y) % 97 for y in L if y % 5)",
        "len(product([L[:3], L[:2]]))", "degree(ring, N % 9)", "distance(tree, N % 6, N % 6)",
        "distance(ring, N % 6, 2)", "has_path(ring, N % 9, 0)", "parent(tree, N % 6, N % 6)",
        "diameter(tree[:N % 3 + 1])", "len(join(L))", "STEPS",
        // These go wrong now and then.
        "(N / (N % 97))", "(N * 2**56)"};
    if (depth > 0) {
      const std::string_view form = random_.one_of(kForms);
      return filled(form != "STEPS" ? form : has_steps_ ? "steps(N)" : "N", depth, names);
    }
    const std::size_t choice = random_.between(0, 3);
    if (choice == 0) return std::to_string(random_.between(1, 9));
    return std::string(random_.one_of(choice == 1 && !names.empty() ? names : kind_->numbers));
  }

  std::string list(int depth, const Names& names) {
    static constexpr std::array kForms{"[N, N]",
                                       "(L + L)",
                                       "L[N % 3:]",
                                       "L[:-1]",
                                       "sorted(L)",
                                       "reversed(L)",
                                       "set(L)",
                                       "([N] * (N % 3))",
                                       "[q + N for q in L if q % 3]",
                                       "L[::2]",
                                       "remove(L + [1], 0)",
                                       "replace([0] + L, -1, N)",
                                       "merged(L, L)",
                                       "scan(t = N, t xor y for y in L)",
                                       "fold(t = [], [y] + t[:2] for y in L)",
                                       "successors(ring, N % 9)",
                                       "children(tree, N % 6, N % 6)"};
    if (depth > 0) return filled(random_.one_of(kForms), depth, names);
    return std::string(random_.one_of(kind_->lists));
  }

  Random random_;
  std::size_t count_ = 0;
  const Kind* kind_ = nullptr;
  /// Whether `steps`, which reads the position, may be called.
  bool has_steps_ = false;
};

}  // namespace nimber::testing
