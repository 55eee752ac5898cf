import re
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"


def test_formats(nimber):
    assert re.findall(r"\d+", nimber.text("table kayles 4 --format list")) == list("01231")
    assert nimber.text("table kayles 4 --from 3 --format bfile") == "3 3\n4 1\n"
    assert nimber.text("table kayles 2 --format csv") == "n,value\n0,0\n1,1\n2,2\n"
    assert nimber.json("table kayles 4") == {"from": 0, "values": [0, 1, 2, 3, 1]}


def test_grids(nimber):
    assert nimber.values("wythoff", 2) == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    assert nimber.losing("wythoff", 5) == [[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]]


def test_summary_names_the_first_largest(nimber):
    assert nimber.json("table bash:2 7 --summary") == {
        "largest": 2,
        "largest_at": 2,
        "histogram": {"0": 3, "1": 3, "2": 2},
    }


def test_misere_gives_winners(nimber):
    assert nimber.json("table nim 2 --misere")["winners"] == ["first", "second", "first"]


def test_far_range_comes_from_the_period(nimber):
    assert nimber.values("kayles --from 1e15", 10**15 + 11) == nimber.values("kayles --from 100", 111)


def plot(nimber, arguments):
    nimber.run(f"table {arguments} --plot plot.svg")
    path = nimber.folder / "plot.svg"
    assert path.stat().st_size < 2_000_000
    return ElementTree.parse(path).getroot()


def labels(svg):
    return " ".join(text.text or "" for text in svg.iter(SVG + "text"))


def test_plot_marks_the_period(nimber):
    assert "period 12" in labels(plot(nimber, "kayles 200"))


def test_large_plots_are_binned(nimber):
    assert "heap" in labels(plot(nimber, "0.16 1e7"))
    assert "wythoff" in labels(plot(nimber, "wythoff 1500"))


def test_a_name_stays_text_in_a_plot(nimber):
    nimber.write("<b>&.game", "position n\nmove n - 1")
    assert "<b>&.game" in labels(plot(nimber, "'<b>&.game' 9"))


@pytest.mark.parametrize(("flags", "first"), [("", 1), ("--offset 0", 0), ("--offset=-1", -1)])
def test_a_bfile_starts_at_its_offset(nimber, flags, first):
    lines = nimber.text(f"table subtraction:squares 7 --losing --format bfile {flags}").splitlines()
    assert lines == [f"{index} {heap}" for index, heap in enumerate([0, 2, 5, 7], first)]


def test_a_b_file_has_no_gaps(nimber):
    nimber.write("g.game", "position a, b\nrequire a <= b\nmove (a - 1, b)")
    assert nimber.text("table g.game 3 --format bfile") == "0 0\n1 0\n2 0\n3 1\n4 0\n5 1\n"
    nimber.write("g.game", "position n\nrequire n >= 2 and n != 4\nmove n - 1")
    assert nimber.text("table g.game 6 --format bfile") == "2 0\n3 1\n4 0\n5 1\n"
    assert nimber.text("table g.game 6 --format bfile --offset 0") == "0 0\n1 1\n2 0\n3 1\n"


def test_a_spreadsheet_takes_no_value_for_a_formula_or_a_date(nimber):
    rows = nimber.text("table domineering 3 --format csv").splitlines()
    assert rows[2:4] == ["1,0,0,-1,-1", "2,0,1,'+-1,{2|-1/2}"]
    nimber.write("g.game", "position n\nleft move 0 if n > 0\nright move n - 1 if n > 1")
    assert nimber.text("table g.game 3 --format csv") == "n,value\n0,0\n1,1\n2,'1/2\n3,'1/4\n"
