// The rule language on one card. docs/rule-files.md has all of it.
import { element } from "../dom.js";
import { tr } from "../words.js";

export function ruleHelp() {
  const rows = [
    [
      "position a, b",
      tr("Names the numbers of a position. In Position, the game is called rules: rules 9 13."),
    ],
    ["position n, lead: signed", tr("A number that may be negative.")],
    ["position a: list", tr("Other kinds are multiset, set, string, grid and matrix.")],
    [
      "move n - k for k in 1..3 if k != 2",
      tr("What a move leaves. A range has both ends. A move that lowers a number past 0 does not exist."),
    ],
    ["move (a - k, b - k) for k in 1..a", tr("Several numbers go in round brackets.")],
    ["split [i, n - i] for i in 1..n-1", tr("Leaves several positions, which are played side by side.")],
    ['move n - k as "take {k}" for k in s', tr("Names the move.")],
    ["move n - 1 gain n", tr("Scores for the mover. The higher score wins.")],
    ["left move …, right move …", tr("Moves that only one player has.")],
    [
      "lose if n == 1, win if …, draw if …",
      tr("Play ends here; in a sum, only in that part. Otherwise, who cannot move loses."),
    ],
    ["require a <= b", tr("Only such positions exist.")],
    ["param k = 3", tr("A constant. Position can change it: rules k=5 20.")],
    [
      "let m = n / 2, def f(x) = x * x",
      tr("A name or a function for later lines. A function may call itself."),
    ],
    ["start (0, 4)", tr("The position when none is typed.")],
    ["+ - * / % ** & | xor << >> and or not", tr("As in Python, but / rounds down.")],
    ["min max abs gcd isqrt popcount is_prime divisors factors digits", tr("Functions of numbers.")],
    [
      "len sum any all count sorted reversed indices replace remove subsets product runs join",
      tr("Functions of lists. Slices and comprehensions are Python’s."),
    ],
    [
      "fold(t = 0, t + x for x in a)",
      tr("A value that each item changes in turn. scan lists all its steps."),
    ],
    ["cells has_cell neighbours components groups mirrored transposed", tr("Functions of grids.")],
    ["successors neighbours degree distance parent children diameter", tr("Functions of a list of edges.")],
    [
      "cases, input, output",
      tr("A problem’s format. With these, Explore writes a solution in C++ or Python."),
    ],
  ];
  const entry = (/** @type {string[]} */ [code, meaning]) => [
    element("dt", { className: "code" }, code),
    element("dd", {}, meaning),
  ];
  return [element("dl", {}, ...rows.flatMap(entry))];
}
