import re

from program import ROOT


def test_no_include_runs_up_the_layers():
    table = (ROOT / "src" / "README.md").read_text().split("Above them")[0]
    layers = re.findall(r"^\| `(\w+)/` \|", table, re.M)
    assert sorted(layers) == sorted(path.name for path in (ROOT / "src").iterdir() if path.is_dir())
    for depth, layer in enumerate(layers):
        for path in (ROOT / "src" / layer).rglob("*.?pp"):
            included = set(re.findall(r'#include "(\w+)/', path.read_text()))
            assert included <= {*layers[depth:], "nimber"}, path


def test_public_headers_stand_alone():
    for path in (ROOT / "include" / "nimber").iterdir():
        for name in re.findall(r"#include [<\"](.*)[>\"]", path.read_text()):
            assert re.fullmatch(r"\w+|nimber/\w+\.hpp", name), path


def test_front_ends_go_through_the_engine():
    for path in [*(ROOT / "app").rglob("*.?pp"), ROOT / "python" / "module.cpp"]:
        included = set(re.findall(r'#include "(\w+)/', path.read_text()))
        assert included <= {"cli", "routes", "server", "engine", "report", "syntax", "core"}, path


def test_nothing_is_built_inside_a_co_yield():
    """GCC 12 would destroy its members twice."""
    yields = [
        operand
        for path in (ROOT / "src").rglob("*.?pp")
        for operand in re.findall(r"^[^/\n]*\bco_yield\b([^;]*);", path.read_text(), re.M)
    ]
    assert len(yields) > 20
    assert [operand for operand in yields if re.search(r"[{?]", operand)] == []
