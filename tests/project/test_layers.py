import re

from program import ROOT


def test_no_include_runs_up_the_layers():
    table = (ROOT / "src" / "README.md").read_text().split("Above them")[0]
    layers = re.findall(r"^\| `(\w+)/` \|", table, re.M)
    assert sorted(layers) == sorted(path.name for path in (ROOT / "src").iterdir() if path.is_dir())
    for depth, layer in enumerate(layers):
        # The budget needs the machine, and the machine's errors need words, so those two may use each other.
        allowed = {*layers[depth:], "core", "nimber"}
        for path in (ROOT / "src" / layer).rglob("*.?pp"):
            included = set(re.findall(r'#include "(\w+)/', path.read_text()))
            assert included <= allowed, path


def test_public_headers_stand_alone():
    for path in (ROOT / "include" / "nimber").iterdir():
        for name in re.findall(r"#include [<\"](.*)[>\"]", path.read_text()):
            assert re.fullmatch(r"\w+|nimber/\w+\.hpp", name), path


def test_front_ends_go_through_the_engine():
    for path in [*(ROOT / "app").rglob("*.?pp"), ROOT / "python" / "module.cpp"]:
        included = set(re.findall(r'#include "(\w+)/', path.read_text()))
        assert included <= {
            "cli",
            "routes",
            "server",
            "engine",
            "report",
            "syntax",
            "planner",
            "core",
            "platform",
        }, path


def sources_with(pattern):
    paths = [path for folder in ("src", "app", "python") for path in (ROOT / folder).rglob("*.?pp")]
    return {str(path.relative_to(ROOT)) for path in paths if re.search(pattern, path.read_text())}


def test_only_the_budget_the_progress_line_and_the_runner_read_the_clock():
    assert sources_with(r"chrono|<c?time(\.h)?>|sys/time|clock_gettime|emscripten_get_now") <= {
        "src/platform/clock.cpp"
    }
    assert sources_with("platform/clock.hpp") == {
        "src/platform/clock.cpp",
        "src/core/budget.cpp",
        "app/cli/terminal.cpp",
        "src/platform/runner.cpp",
    }


def test_only_the_platform_calls_the_system():
    """Elsewhere, a header that ends in .h must be a library's."""
    libraries = "absl|fmt|hwy|pybind11|emscripten|gmp|zlib|civetweb"
    callers = sources_with(rf"#include <(?!{libraries})[\w/]+\.h>|#include <csignal>")
    assert "src/platform/process.cpp" in callers
    assert {path for path in callers if not path.startswith("src/platform/")} == set()


def test_nothing_is_built_inside_a_co_yield():
    """GCC 12 would destroy its members twice."""
    yields = [
        operand
        for path in (ROOT / "src").rglob("*.?pp")
        for operand in re.findall(r"^[^/\n]*\bco_yield\b([^;]*);", path.read_text(), re.M)
    ]
    assert len(yields) > 20
    assert [operand for operand in yields if re.search(r"[{?]", operand)] == []
