"""The benchmarks, as the tables of docs/performance.md. Build the dev preset first.

With --against, nimber's own commands also run in another build, and a last table compares the two.
"""

import argparse
import gzip
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from false_laws import false_laws
from measure import BUILD, ROOT, Run, best, comparison, expect, heading, once, print_comparison, row
from proved_laws import proved_laws
from solutions import solutions

generator = random.Random(1)


def write(name: str, lines: Iterable[object]) -> str:
    with Path(name).open("w") as file:
        file.writelines(f"{line}\n" for line in lines)
    return name


def numbers(count: int, most: int) -> str:
    return " ".join(map(str, generator.choices(range(1, most + 1), k=count)))


def purchases(cases: int, items: int) -> list[str]:
    return [f"{items} 1000000000 1000000000\n{numbers(items, 4 * 10**9 // items)}" for _ in range(cases)]


def judge() -> None:
    heading("Judge input", "scanf, s", "nimber, s", "Ratio")
    for problem, size, lines in (
        ("hdu-4701", "10 cases of 10^6 items", purchases(10, 10**6)),
        ("poj-1067", "3 million pairs", (numbers(2, 10**9) for _ in range(3 * 10**6))),
        ("poj-2234", "300,000 lines", (f"20 {numbers(20, 10**7)}" for _ in range(300_000))),
    ):
        write("input", lines)
        baseline, ours = best(f"scanf_judge {problem} < @input", f"nimber judge {problem} < @input")
        expect(ours.output == baseline.output, problem)
        row(f"{problem}, {size}", baseline.seconds, ours.seconds, baseline.seconds / ours.seconds)


def start() -> None:
    """Means of many runs, without the cost of the program that measures memory."""
    heading("Start-up", "scanf, ms", "nimber, ms", "Ratio")
    builds = [BUILD, *filter(None, [comparison.build])]
    commands = [
        [f"{BUILD}/scanf_judge", "poj-1067"],
        *([f"{b}/nimber", "solve", "nim 3 4 5"] for b in builds),
    ]
    totals = [0.0] * len(commands)
    for _ in range(1000):
        for index, command in enumerate(commands):
            begin = time.perf_counter()
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
            totals[index] += time.perf_counter() - begin
    names = "`solve nim 3 4 5`, against a judge with no input", "The same in the other build"
    for name, total in zip(names, totals[1:], strict=False):
        row(name, totals[0], total, total / totals[0])


def waiting() -> None:
    """Requests whose answer is known long before all of their work could be done."""
    heading("Request", "Time, s", "With ten times the limit, s")
    for request in (
        "solve examples/half.game 1000000",
        "solve examples/wythoff.game 3000 5000",
        "solve examples/problems/cf-1382b.game 1 1 1000000000 5",
        "solve examples/doubling.game 100000 99999",
        "solve examples/nim3.game 1000 2000 3000",
        "solve domineering 5x6",
        "table kayles 1e12 --summary",
        "table nim 1e10 --losing",
        "table examples/wythoff.game 3000 --losing",
        "pattern cram",
        "export examples/problems/stone-game-8.game",
    ):
        command = f"nimber {request.replace('examples/', f'{ROOT}/examples/')} --time-limit"
        usual, patient = (
            min((once(f"{command} {limit}") for _ in range(3)), key=lambda run: run.seconds)
            for limit in (10, 100)
        )
        expect(usual.output == patient.output, request)
        row(f"`{request}`", usual.seconds, patient.seconds)


def boards() -> None:
    """A unit is the time of `sparse_space 0.6 1048576`. The values are those of beling/impartial-games."""
    heading("Position", "Job", "All cores, s", "Units", "One thread, s", "Units", "Memory, MB")
    (unit,) = best("sparse_space 0.6 1048576")
    for position, value in {"cram 5x7": 1, "cram 5x8": 1, "cram 4x11": 1, "chomp 12x12": 41}.items():
        game, size = position.split()
        rows, columns = size.split("x")
        jobs = {"the value and all winning moves": f"solve {position}"}
        if game == "cram":
            jobs["the value"] = f"table cram --at '({rows}, n)' {columns} --from {columns}"
        for job, command in jobs.items():
            ours, single = best(
                *(f"nimber {command} --json --time-limit 0 {flag}" for flag in ("", "--threads 1"))
            )
            answer = json.loads(ours.output)
            expect(
                ours.output == single.output and int(answer.get("value") or answer["values"][0]) == value,
                position,
            )
            times = [figure for run in (ours, single) for figure in (run.seconds, run.seconds / unit.seconds)]
            row(f"`{position}`", job, *times, round(ours.megabytes))


def against_peer(job: str, command: str, peer: str, arguments: str) -> tuple[Run, str]:
    """A peer is timed too if the environment has its command. Gives nimber's run, and the peer's output."""
    ours, *others = best(
        f"nimber {command}",
        *([f"{os.environ[peer]} {arguments}"] if peer in os.environ and arguments else []),
    )
    theirs = (others[0].seconds, others[0].seconds / ours.seconds) if others else ("", "")
    row(job, ours.seconds, round(ours.megabytes), *theirs)
    return ours, others[0].output if others else ""


def partizan() -> None:
    """MCGS names the program of ualberta-mueller-group/MCGS. The results are those that have been published."""
    heading("Job", "nimber, s", "Memory, MB", "MCGS, s", "Ratio")
    for side in (6, 7, 8):
        board = "|".join(["." * side] * side)
        command = f"solve domineering {side}x{side} --winner-only --json --time-limit 0"
        ours, theirs = against_peer(
            f"Domineering {side}x{side}, the winner",
            command,
            "MCGS",
            f"'[domineering] {board} {{B}}'" if side == 6 else "",
        )
        expect(json.loads(ours.output)["winner"] == "first" and (not theirs or "Win" in theirs), command)
    ours, _ = against_peer("Domineering 5x5, the canonical form", "solve domineering 5x5 --json", "MCGS", "")
    expect(json.loads(ours.output)["canonical"] == "0", "domineering 5x5")
    files = {"NoGo": ROOT / "examples" / "nogo.game", "Clobber": ROOT / "bench" / "clobber.game"}
    for name, rows, winner in (
        ("NoGo", ["...."] * 4, "second"),
        ("NoGo", ["...."] * 3, "second"),
        ("NoGo", ["." * 16], "first"),
        ("Clobber", ["xoxoxoxox", "oxoxoxoxo"], "second"),
        ("Clobber", ["xoxox", "oxoxo"] * 2, "first"),
    ):
        ours, theirs = against_peer(
            f"{name} {len(rows)}x{len(rows[0])} as a rule file, the winner",
            f"solve {files[name]} {'/'.join(rows)} --winner-only --json",
            "MCGS",
            f"'[{name.lower()}] {'|'.join(rows).upper()} {{B}}'",
        )
        expect(json.loads(ours.output)["winner"] == winner, name)
        expect(not theirs or ("Got: Win" in theirs) == (winner == "first"), name)


def misere() -> None:
    """MISERE_SOLVER names a program that runs MisereSolver on a code up to a heap, and prints the orders."""
    heading("Job", "nimber, s", "Memory, MB", "MisereSolver, s", "Ratio")
    for code, order in (("0.77", 40), ("0.123", 20)):
        ours, _ = against_peer(
            f"{code}, the whole quotient and its period",
            f"pattern {code} --misere --json",
            "MISERE_SOLVER",
            "",
        )
        expect(json.loads(ours.output)["patterns"][-1]["order"] == order, code)
    # No search reaches so many heaps, so they take the quotient.
    ours, theirs = against_peer(
        "0.07 to heap 33", "solve 0.07 33 33 33 33 32 31 --misere --explain", "MISERE_SOLVER", "0.07 33"
    )
    expect("638 elements" in ours.output and (not theirs or "638" in theirs), "0.07")


def problems() -> None:
    """Files with their own rules, whose laws nimber must find and prove."""
    heading("Judge input", "scanf, s", "Rule file, s", "Ratio")
    many = range(3 * 10**6)
    for problem, size, lines in (
        ("poj-2234", "300,000 lines", (f"20 {numbers(20, 10**7)}" for _ in range(300_000))),
        ("hdu-1846", "3 million cases", [len(many), *(numbers(2, 1000) for _ in many)]),
        ("cses-1098", "6 million heaps", [30, *(f"200000 {numbers(200_000, 10**9)}" for _ in range(30))]),
        ("hdu-1847", "3 million cases", (numbers(1, 1000) for _ in many)),
    ):
        write("input", lines)
        path = ROOT / "bench" / "problems" / f"{problem}.game"
        baseline, ours = best(f"scanf_judge {problem} < @input", f"nimber judge {path} < @input")
        expect(ours.output == baseline.output, problem)
        row(f"{problem}, {size}", baseline.seconds, ours.seconds, baseline.seconds / ours.seconds)


def laws() -> None:
    heading("Game", "Law", "Time, s")
    known = "stone-game-strategist cf-1382b poj-1740 stone-game-9 tower-breakers cf-630r hdu-4111 hdu-3389 cses-2208 abc297-g"
    paths = [ROOT / "examples" / "problems" / f"{name}.game" for name in known.split()]
    for path in [*paths, *sorted((ROOT / "bench" / "games").iterdir())]:
        (run,) = best(f"nimber pattern {path} --json")
        row(path.stem, "yes" if json.loads(run.output)["patterns"] else "no", run.seconds)


def growth_commands(n: int) -> dict[str, str]:
    below = generator.randrange
    edges = {
        "tree": (f"{below(i)} {i}" for i in range(1, n // 10 + 1)),
        "path": (f"{i} {i + 1}" for i in range(n // 10)),
        "acyclic": (f"{i // 4} {i // 4 + 1 + below(99)}" for i in range(n // 10)),
        "cyclic": (f"{0 if i == 0 else below(n // 30)} {below(n // 30)}" for i in range(n // 10)),
    }
    files = {name: write(f"{name}{n}", lines) for name, lines in edges.items()}
    stones = write(f"stones{n}", [" ".join(str(below(-(10**4), 10**4)) for _ in range(n // 10))])
    return {
        "Purchase, 10^7 items": f"nimber judge hdu-4701 < @{write(f'items{n}', purchases(1, n))}",
        "Nim, 10^7 heaps": f"nimber solve nim @{write(f'heaps{n}', [numbers(n, 10**9)])}",
        "Hackenbush tree, 10^6 edges": f"nimber solve hackenbush:@{files['tree']}",
        "Hackenbush path, 10^6 edges": f"nimber solve hackenbush:@{files['path']}",
        "Acyclic graph, 10^6 edges": f"nimber solve graph:@{files['acyclic']} 0 1 2",
        "Path graph, 10^6 edges": f"nimber solve graph:@{files['path']} 0",
        "Cyclic graph, 10^6 edges": f"nimber solve graph:@{files['cyclic']} 0",
        "Rule file, a chain of 10^7": f"nimber solve --moves 'n + 1 if n < {n}' 0 --thorough",
        "Take up to half, 10^6 values": f"nimber table {ROOT}/examples/half.game {n // 10} --summary",
        "Stone Game VIII, 10^6 stones": f"nimber solve {ROOT}/examples/problems/stone-game-8.game --set stones=@{stones}",
    }


def sizes() -> None:
    heading("Job", "A tenth of it, s", "Whole, s", "Ratio", "Memory, MB")
    small, large = growth_commands(10**6), growth_commands(10**7)
    for job in small:
        tenth, whole = best(small[job], large[job])
        row(job, tenth.seconds, whole.seconds, whole.seconds / tenth.seconds, round(whole.megabytes))

    heading("Wythoff", "Baseline, s", "nimber, s", "Ratio")
    solve = "nimber solve wythoff 7^1183431 3^2095903 --json"
    printed = len(set(re.findall(r"\d{1000,}", once(solve).output)))
    gmp, ours = best(f"gmp_root 1000000 {printed}", solve)
    row(
        "Million-digit heaps, against GMP's root and printing",
        gmp.seconds,
        ours.seconds,
        gmp.seconds / ours.seconds,
    )
    against_brute_force(
        "Values to 2,000, against the cubic loop", "wythoff 2000", "table wythoff 2000 --summary"
    )


def against_brute_force(name: str, brute_force: str, nimber: str) -> None:
    baseline, ours = best(f"brute_force {brute_force}", f"nimber {nimber} --json")
    answer = json.loads(ours.output)
    expect(int(baseline.output) == int(answer.get("largest", answer.get("score"))), name)
    row(name, baseline.seconds, ours.seconds, baseline.seconds / ours.seconds)


def rules() -> None:
    heading("Rule file", "C++ at -O2, s", "nimber, s", "Ratio")
    examples = ROOT / "examples"
    write("divisors.game", ["position n", "move n - d for d in divisors(n) if d < n"])
    write(
        "queen.game",
        [
            "position a, b",
            "move (a-k, b) for k in 1..a",
            "move (a, b-k) for k in 1..b",
            "move (a-k, b-k) for k in 1..min(a, b)",
        ],
    )
    write("coins", [numbers(5000, 10**9)])
    against_brute_force(
        "Subtract a square, to 10^6", "squares 1000000", f"table {examples}/squares.game 1e6 --summary"
    )
    against_brute_force(
        "Subtract a divisor, to 10^6", "divisors 1000000", "table divisors.game 1e6 --summary"
    )
    against_brute_force("Wythoff's moves, 500 x 500", "wythoff 500", "table queen.game 500 --summary")
    against_brute_force(
        "Scores on 5,000 coins", "coins 5000 < @coins", f"solve {examples}/coins.game --set coins=@coins"
    )
    against_brute_force(
        "`subtraction:squares`, to 10^6", "squares 1000000", "table subtraction:squares 1e6 --summary"
    )


def contests() -> None:
    """Each rule file of bench/rules, asked for what its C++ computes."""
    heading("Rule", "Covers", "C++, s", "nimber, s", "Ratio", "C++, MB", "nimber, MB")
    answered_by_proof = ["unequal_heaps"]
    ratios = []
    for name, covers, key in (
        ("coprime", "a guarded loop", "value"),
        ("unequal_heaps", "three coordinates, `require`", "value"),
        ("three_heaps", "three coordinates", "value"),
        ("rectangles", "splits", "value"),
        ("digit", "a long chain", "value"),
        ("ring", "a bit mask", "value"),
        ("can_i_win", "a bit mask", "winner"),
        ("merge_stones", "scores", "score"),
        ("growing_takes", "scores", "score"),
        ("blackboard", "a multiset", "value"),
        ("chomp", "a list", "winner"),
        ("flips", "a string", "winner"),
        ("palindrome", "a string, scores", "score"),
        ("cram", "a grid, `split`, `symmetry`", "value"),
        ("remainders", "cycles", "winner"),
        ("cards", "multisets, cycles", "winner"),
        ("staircases", "splits into many parts", "value"),
        ("fibonacci_heaps", "two heaps and a limit", "value"),
        ("double_takes", "two coordinates", "winner"),
        ("both_ends", "intervals of a list, scores", "score"),
        ("cat_and_mouse", "a graph, cycles", "winner"),
        ("multiples", "a sparse bit mask", "value"),
        ("cut_letters", "a string, `split`", "value"),
        ("tic_tac_toe", "a grid, `draw if`", "winner"),
    ):
        flags = "--json --time-limit 0" + (" --winner-only" if key == "winner" else " --thorough")
        cpp, ours = best(f"contestant_{name}", f"nimber solve {ROOT}/bench/rules/{name}.game {flags}")
        expect(json.loads(ours.output)[key] == cpp.output.strip(), name)
        ratio = cpp.seconds / ours.seconds
        if name not in answered_by_proof:
            ratios.append(ratio)
        memory = round(cpp.megabytes), round(ours.megabytes)
        row(name, f"{covers}; {key}", cpp.seconds, ours.seconds, ratio, *memory)
    row(
        f"Geometric mean, without {', '.join(answered_by_proof)}",
        "",
        "",
        "",
        statistics.geometric_mean(ratios),
        "",
        "",
    )


def searches() -> None:
    heading("Search", "Time, s", "Memory, MB")
    write("ring.game", ["position mask", "move mask xor 3 << i for i in 0..22 if mask >> i & 3 == 3"])
    write(
        "far.game",
        ["position a, b", "move (a - 10**9, b) if a > 0", "move (a, b - 1)", "move (a - 10**9, b - 2)"],
    )
    for name, arguments in {
        "An amount coprime to the heap, at 10,000": "--moves 'n - k for k in 1..n if gcd(n, k) == 1' 10000",
        "Dominoes on a strip of 24, as a bit mask": "ring.game 2^24-1",
        "A million positions that fit no array": "far.game 1e12 1000",
        "Misere Kayles 40": "kayles 40 --misere",
        "Misere Moore's Nim": "moore:2 9 9 9 9 --misere",
    }.items():
        effort = "" if "--misere" in arguments else "--thorough"
        (run,) = best(f"nimber solve {arguments} --time-limit 0 {effort}")
        row(name, run.seconds, round(run.megabytes))


def against_sparse_space(games: dict[str, int]) -> None:
    heading("Game", "Heaps", "Baseline, s", "All cores, s", "Ratio", "One thread, s", "Ratio")
    for game, bits in games.items():
        job = f"{game} {2**bits}"
        baseline, ours, single = best(f"sparse_space {job}", f"bench_kernel {job} 0", f"bench_kernel {job} 1")
        expect(baseline.output == ours.output == single.output, job)
        times = [
            baseline.seconds,
            ours.seconds,
            baseline.seconds / ours.seconds,
            single.seconds,
            baseline.seconds / single.seconds,
        ]
        row(game, f"2^{bits}", *times)


def kernels() -> None:
    against_sparse_space(
        {
            "0.6": 22,
            "grundy": 22,
            "0.007": 18,
            "0.376": 20,
            "0.161": 23,
            "0.354": 23,
            "0.16": 25,
            "0.56": 25,
            "0.454": 25,
            "0.104": 25,
        }
    )


def codes() -> None:
    against_sparse_space(
        {
            "0.04": 17,
            "0.06": 17,
            "0.14": 19,
            "0.36": 21,
            "0.74": 18,
            "0.142": 20,
            "0.172": 20,
            "0.204": 20,
            "0.264": 18,
            "0.744": 18,
            "4.007": 17,
        }
    )


def busy() -> None:
    """Two threads against one, while other programs keep half of the cores busy, and then all of them."""
    heading("Game", "Heaps", "Busy cores", "One thread, s", "Two threads, s", "Ratio")
    cores = len(os.sched_getaffinity(0))
    for count in (cores // 2, cores):
        with ExitStack() as stack:
            for _ in range(count):
                other = stack.enter_context(subprocess.Popen(["sh", "-c", "while :; do :; done"]))
                stack.callback(other.kill)
            for game, bits in {"0.6": 21, "0.104": 25, "0.007": 17}.items():
                one, two = best(*(f"bench_kernel {game} {2**bits} {threads}" for threads in (1, 2)))
                expect(one.output == two.output, game)
                row(game, f"2^{bits}", count, one.seconds, two.seconds, one.seconds / two.seconds)


def long() -> None:
    """The expected figures are from github.com/tczajka/octal-games and Achim Flammenkamp's pages."""
    heading("Command", "Result", "Time, s", "Memory, MB")
    commands: dict[str, dict[str, object]] = {
        "table 0.007 2^17 --summary": {"largest": 1024, "largest_at": 109362},
        "pattern 0.376": {"status": "proved", "preperiod": 2268248, "period": 4},
        "pattern 0.354": {"status": "proved", "preperiod": 10061916, "period": 1180},
        "pattern 0.454": {"status": "proved", "preperiod": 160949019, "period": 60620715},
        "pattern 0.104": {"status": "proved", "preperiod": 197769598, "period": 11770282},
        "solve grundy 47461861": {"value": "261"},
        "table grundy 2^26 --summary": {"largest": 280, "largest_at": 50666285},
    }
    for command, expected in commands.items():
        (run,) = best(f"nimber {command} --time-limit 0 --json")
        answer = json.loads(run.output)
        expect(expected.items() <= answer.get("patterns", [answer])[0].items(), command)
        row(
            f"`{command}`",
            ", ".join(f"{key} {value}" for key, value in expected.items()),
            run.seconds,
            round(run.megabytes),
        )


def site() -> None:
    """Run scripts/site first. Chromium optimises code as it runs, so a second request is quicker."""
    folder = Path(os.environ.get("NIMBER_SITE", ROOT / "build" / "site" / "www"))
    heading("Static site", "One native thread, s", "Chromium, s", "Ratio", "Again, s", "Ratio")
    loads: list[float] = []
    for command, body in {
        "table 0.6 2^20 --summary": {"game": "0.6", "to": "2^20", "summary": True},
        "solve cram 5x7": {"position": "cram 5x7"},
        "solve domineering 7x7 --winner-only": {"position": "domineering 7x7", "winner_only": True},
        "solve wythoff 1e1000000 7 --max-moves 0": {"position": "wythoff 1e1000000 7", "max_moves": 0},
    }.items():
        browser = ["node", str(ROOT / "bench" / "site.js"), str(folder), f"api/{command.split()[0]}"]
        turns: list[tuple[float, float, float]] = []
        for _ in range(5):
            native = once(f"nimber {command} --json --threads 1")
            sent = json.loads(subprocess.check_output([*browser, json.dumps(body)]))
            expect(json.loads(sent["first"]["text"]) == json.loads(native.output), command)
            turns.append((native.seconds, sent["first"]["seconds"], sent["again"]["seconds"]))
            loads.append(sent["load"]["seconds"])
        alone, first, again = (min(turn[column] for turn in turns) for column in range(3))
        row(f"`{command}`", alone, first, first / alone, again, again / alone)
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    heading("Folder, MB", "With gzip, MB", "From loading to a first answer, s")
    row(sum(map(len, files)) / 1e6, sum(len(gzip.compress(file, 6)) for file in files) / 1e6, min(loads))


if __name__ == "__main__":
    suites = {
        suite.__name__: suite
        for suite in (
            judge,
            start,
            waiting,
            boards,
            partizan,
            misere,
            problems,
            laws,
            sizes,
            rules,
            contests,
            searches,
            kernels,
            codes,
            busy,
            long,
            site,
            solutions,
            false_laws,
            proved_laws,
        )
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="*", help=f"any of {', '.join(suites)}; all by default")
    parser.add_argument("--against", metavar="BUILD", type=lambda path: Path(path).resolve())
    arguments = parser.parse_args()
    if unknown := set(arguments.suite) - suites.keys():
        parser.error(f"no such suite: {', '.join(unknown)}")
    comparison.build = arguments.against
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in arguments.suite or suites:
            suites[name]()
    if comparison.runs:
        print_comparison()
