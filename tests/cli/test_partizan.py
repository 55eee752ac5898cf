"""Partizan games as users ask about them. Published values are from the tests of CGSuite, pycgt, cgt-tools and MCGS."""

import xml.etree.ElementTree as ET

import pytest
from program import IS_SANITIZED, ROOT

EXAMPLES = ROOT / "examples"
CHASE = """position a, b
lose if a == b
left move (a + k, b) for k in [-1, 1] if a + k <= 5
right move (a, b + k) for k in [-2, -1, 1, 2] if b + k <= 5
"""
MAUNDY_CAKE = """position rows, columns
left split [(rows, columns / k) for j in 1..k] for k in 2..columns if columns % k == 0
right split [(rows / k, columns) for j in 1..k] for k in 2..rows if rows % k == 0
"""
# A row of places. Only Left may take an l, only Right an r, and nobody a #. A move bars one player from its neighbours.
PLACES = """position s: string
def barred(c, own, other) = other if c == "." else "#" if c == own else c
def after(i, own, other) = ["#" if j == i else barred(s[j], own, other) if abs(j - i) == 1 else s[j] for j in indices(s)]
left move after(i, {}) for i in indices(s) if s[i] in ".l"
right move after(i, {}) for i in indices(s) if s[i] in ".r"
"""
COL = PLACES.format('"l", "r"', '"r", "l"')
SNORT = PLACES.format('"r", "l"', '"l", "r"')

FORMS = {
    "domineering 2x1": "1",
    "domineering 2x2": "+-1",
    "domineering 2x3": "{2|-1/2}",
    "domineering 2x4": "Miny(2)",
    "domineering 4x2": "Tiny(2)",
    "domineering 2x5": "1/2",
    "domineering 2x6": "{1Miny(2)|-1}",
    "domineering 2x8": "{2Miny(2)|0||-1/2|-2}",
    "domineering 11x2": "{1|||1/2|-1||-3/2|-7/2}",
    "domineering 2x13": "0",
    "domineering 4x5": "1",
    "domineering 4x4": "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}",
    "domineering ...|...|...": "+-1",
    "domineering .#|..": "*",
    "domineering .#.#|.#..": "1*",
    "toads t.f": "*",
    "toads t.tff": "^",
    "toads ttf.f": "v",
    "toads tt.tf": "1*",
    "toads tt.f": "{1/2|0}",
    "toads tt.t.": "5",
    "toads tft.tff": "^",
    "toads tftft.f": "*",
    "toads ttttt..fffff": "+-{{2|*},{5/2||2|{0||||{0||v<2>|-1},{0||||0||Miny(1/32)|-2|||-1/2*}|||v<2>|-1/2||-1*}|||0}}",
    "clobber xo": "*",
    "clobber xxo": "^",
    "clobber xoxo": "+-{*,^}",
    "clobber xoxoxo": "0",
    "clobber xo|ox": "*",
    "clobber xox|oxo": "0",
    "clobber xoxo|oxox": "*",
    "hackenbush:0-1L,1-2R": "1/2",
    "hackenbush:0-1L,1-2R,2-3R": "1/4",
    "hackenbush:0-1L,1-2R,2-3L": "3/4",
    "hackenbush:0-1R,1-2L": "-1/2",
    "hackenbush:0-1l,1-2r,2-3l,3-4e,4-5r,5-6r,6-7r": "3/4v[3]*",
    "hackenbush:0-1L,1-2L,1-3R,3-4L": "3/2",
    "subtraction:1,3/2,3 6": "{1|1,{1|0}||0,{1|0}|0|||0,{1|0}|0}",
    f"{EXAMPLES}/toppling.game lrrlrrl": "Tiny(1/2)",
    f"{EXAMPLES}/toppling.game lere": "{1|0,{0|-1}}",
    "col.game l.l.r.l.l.": "7/8",
    "snort.game l...l": "{4|0,+-1}",
}
TEMPERATURES_AND_MEANS = {
    "domineering 2x2": ("1", "0"),
    "domineering 2x3": ("5/4", "3/4"),
    "domineering 2x4": ("0", "0"),
    "domineering 2x5": ("-1/2", "1/2"),
    "domineering 2x6": ("1", "0"),
    "domineering 2x8": ("9/8", "-1/8"),
    "domineering 2x10": ("19/16", "-5/16"),
    "domineering 2x12": ("0", "-1/2"),
    "domineering ....|#..#|.#..|.#..": ("0", "0"),
    "domineering ....|....|..#.|..#.": ("1", "1"),
    "{3||2*|1*}": ("3/4", "9/4"),
    "{3/2*|1/2||{0|-3},{-1*,{-1/2|-1*}|-5/2}}": ("21/16", "-5/16"),
    "25/16": ("-1/16", "25/16"),
    "Tiny(3/2)": ("0", "0"),
}


def test_published_forms_are_found_and_read_back(nimber):
    nimber.write("col.game", COL)
    nimber.write("snort.game", SNORT)
    assert [answer["canonical"] for answer in nimber.solve_all(FORMS)] == list(FORMS.values())
    differences = nimber.solve_all(f"{form} - {position}" for position, form in FORMS.items())
    assert {(answer["canonical"], answer["outcome"]) for answer in differences} == {("0", "P")}


def test_published_temperatures_and_means(nimber):
    answers = nimber.solve_all(TEMPERATURES_AND_MEANS)
    assert [(answer["temperature"], answer["mean"]) for answer in answers] == list(
        TEMPERATURES_AND_MEANS.values()
    )


def test_published_tables_of_cakes(nimber):
    nimber.write("maundy.game", MAUNDY_CAKE)
    assert nimber.values(EXAMPLES / "cutcake.game", "8 --from 1")[7] == [
        "-7",
        "-3",
        "-3",
        "-1",
        "-1",
        "-1",
        "-1",
        "0",
    ]
    assert nimber.values("maundy.game", "8 --from 1")[7] == ["-7", "-3", "-3", "-1", "-3", "-1", "-3", "0"]


def test_published_outcomes_come_from_the_search_alone(nimber):
    positions = {
        "clobber 2x6": "second",
        "clobber 3x5": "first",
        "domineering 6x6": "first",
        "domineering 5x5": "second",
    }
    answers = nimber.solve_all(positions, "--winner-only --time-limit 100")
    assert [answer["winner"] for answer in answers] == list(positions.values())
    assert [answer["outcome"] for answer in answers[2:]] == ["N", "P"]
    assert {answer["canonical"] for answer in answers} == {None}


@pytest.mark.skipif(IS_SANITIZED, reason="smaller boards take the same paths")
def test_large_boards_of_domineering(nimber):
    assert nimber.solve("domineering 5x5 --time-limit 100")["canonical"] == "0"
    assert nimber.solve("domineering 7x7 --winner-only --time-limit 100")["outcome"] == "N"


@pytest.mark.parametrize(
    "position",
    [
        "domineering 3x3 + nim 2 + toads tt.f.",
        "right purchase:2,3,1 4 3 + {1|0,*} - clobber xxo",
        f"{EXAMPLES}/toppling.game lrel - {EXAMPLES}/toppling.game rl + *2",
        "hackenbush:0-1L,1-2,0-3 + kayles 4",
        f"{EXAMPLES}/toppling.game lr - {{1|-3}}",
        "right - subtraction:1,3/2 7 +-1 + v",
    ],
)
def test_each_winning_move_leaves_a_lost_position_until_the_end(nimber, position):
    answer = nimber.solve_all([position])[0]
    assert answer["winner"] == "first"
    for reply in nimber.solve_all([move["to"] for move in answer["winning_moves"]]):
        assert reply["winner"] == "second"
        assert reply["position"].startswith("right ") != position.startswith("right ")


def test_the_purchase_game_lists_the_movers_purse_first_and_is_as_it_was_alone(nimber):
    assert "outcome" not in nimber.solve("purchase:5,6,7,8,9 12 8")
    assert nimber.solve("purchase:5,6,7,8,9 12 8 + 0")["winning_moves"] == [
        {"text": "in part 1, buy 1 item for 5", "to": "right purchase:6,7,8,9 8 7 + 0"}
    ]
    assert nimber.solve("purchase:9 1 2 + nim 1")["winning_moves"][0]["to"] == "right purchase:9 2 1 + nim 0"
    assert nimber.solve("right purchase:3 5 0 + 0")["canonical"] == "-1"


def test_values_are_exact_at_any_size(nimber):
    huge = 10**30
    answer = nimber.solve("nim 1e30 + domineering 2x3")
    assert answer["canonical"] == f"{{2*{huge}|-1/2*{huge}}}"
    assert nimber.solve("1 + nim 1e30")["winning_move_count"] == str(huge)
    assert nimber.solve("kayles 1e30 - kayles 1e30 + ^")["canonical"] == "^"
    assert nimber.solve("domineering 9x9 - domineering 9x9")["outcome"] == "P"
    stalk = ",".join(f"{i}-{i + 1}R" for i in range(1, 201))
    assert nimber.solve(f"hackenbush:0-1L,{stalk}")["canonical"] == f"1/{2**200}"


def test_a_heap_of_any_size_has_the_winner_of_its_period(nimber):
    outcomes = nimber.json("table subtraction:1,4/2,3,5 450 --show outcome")["outcomes"]
    period = next(p for p in range(1, 100) if outcomes[200:350] == outcomes[200 + p : 350 + p])
    answer = nimber.solve(f"subtraction:1,4/2,3,5 {300 + period * 10**18} --winner-only")
    assert answer["outcome"] == outcomes[300]
    assert nimber.solve("subtraction:1,2/1,2 1e18")["canonical"] == "*"


def test_a_form_that_explodes_leaves_the_winner_and_a_note(nimber):
    switches = " + ".join(f"+-{3**i}" for i in range(19))
    answer = nimber.solve(f"{switches} --time-limit 100")
    assert (answer["outcome"], answer["canonical"]) == ("N", None)
    assert answer["winning_moves"][0]["text"] == f"in part 19, move to {3**18}"
    assert "canonical form was not found" in answer["notes"][-1]
    answer = nimber.solve("'Tiny(2)' + nim 1e30")
    assert (answer["outcome"], answer["canonical"], answer["winning_move_count"]) == ("N", None, "1")


@pytest.mark.parametrize(
    "text",
    ["{" * 5000, "(" * 10**5, "+-" * 10**4 + "1", "^[5000]", "{0|" * 1500 + "-1" + "}" * 1500],
    ids=len,
)
def test_deep_values_stop_at_the_limit(nimber, text):
    assert "levels" in nimber.error("solve --batch - --time-limit 100", text, code=3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{1|0", 'column 5: expected ",", "|" or "}", found the end'),
        ("{1,2}", 'column 5: expected "|"'),
        ("{3|2|1}", "column 5: these bars are as long as others"),
        ("{1|1/3}", "column 6: the denominator"),
        ("{0.5|0}", "column 3: a value has no decimal point"),
        ("nim 1 + {\u2191|x}", 'part 2: in "{\u2191|x}", column 4: expected a value'),
        ("Tiny 2", 'column 5: expected "("'),
        ("nim 1 -", 'expected a game on each side of "-"'),
        ("toads t.x", 'row 1, column 3: expected "t" for a toad'),
        ("subtraction:1/0 5", "Right's set: a move must take at least 1"),
        ("hackenbush:0-1X", 'found "1X"'),
    ],
)
def test_a_malformed_position_gets_its_place(nimber, text, message):
    assert message in nimber.error("solve --batch -", text)


def test_values_are_read_as_people_type_them(nimber):
    typed = ["{ 1 | 0 }", "{1|0}+*-*", "1/2 +- 1/2", "\u00b11/2+2/4", "- {0|\u22121}", "left -(+-1/2 - 1/2)"]
    assert {answer["canonical"] for answer in nimber.solve_all(typed)} == {"{1|0}"}
    assert [nimber.solve(word)["canonical"] for word in ["-1/2", "+-1", "'-*'", "'-{1|0}'", "v3"]] == [
        "-1/2",
        "+-1",
        "*",
        "{0|-1}",
        "v3",
    ]
    assert "number plus ups" in nimber.solve("10^18")["notes"][0]
    assert "5/64" in nimber.solve("5/2^6")["notes"][0]
    assert "a multiple is written as a sum" in nimber.solve("'^ - 2*Tiny(1)'")["notes"][0]
    assert "notes" not in nimber.solve("'1/2^* + 2*3 + 2Tiny(1)'")
    assert "read as a string" in nimber.solve(f"{EXAMPLES}/toppling.game lr - 1")["notes"][0]
    assert "no misere form" in nimber.error("solve ^ --misere")


@pytest.mark.parametrize(
    "text", ["0-1L\r\n1-2R\r\n1-3\r\n", "4 3\n0 1 L\n1 2 R\n1 3 G\n", "u,v,colour\n0,1,B\n1,2,R\n1,3,\n"]
)
def test_a_file_of_edges_has_colours(nimber, text):
    nimber.write("edges.txt", text)
    assert nimber.solve("hackenbush:@edges.txt")["position"] == "hackenbush:0-1L,1-2R,1-3"


@pytest.mark.parametrize(
    "text",
    [
        'graph { 0 -- 1 [color=blue]; 1 -- 2 [style=bold, color="#FF0000"] }',
        "graph { edge [color=blue] 0 -- 1; { edge [color=red] 1 -- 2 } }",
        "graph { { edge [color=red] } edge [label=L] 0 -- 1; 1 -- 2 [label=R] }",
        "strict graph { 0 -- 1 -- 2 [color=blue]; 2 -- 1 [color=red] }",
        "graph { 0 -- 1 [color=blue, label=stem]; 1 -- 2 [color=red, label=left] }",
        "0 1 {'color': 'L'}\n1 2 {'weight': 3, 'color': 'R'}\n",
        "[(0, 1, {'player': 'left'}), (1, 2, {'player': 'right'})]",
        "[(0, 1, 'blue'), (1, 2, 'red')]",
        "source,target,color\n0,1,blue\n1,2,red\n",
        'name,colour,source,target,weight\nstem,"Blue",0,1,5\nleft arm,"Red",1,2,7\n',
        "起点,终点,颜色\n0,1,蓝\n1,2,红\n",
        "blue 0 1\nred 1 2\n",
        "0 -> 1 color=blue\n1 -> 2 color=red\n",
        "p edge 3 2\ne 0 1 blue\ne 1 2 red\n",
    ],
)
def test_a_blue_edge_under_a_red_one_is_a_half(nimber, text):
    nimber.write("f", text)
    answer = nimber.solve("hackenbush:@f")
    assert (answer["position"], answer["canonical"]) == ("hackenbush:0-1L,1-2R", "1/2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("graph { 0 -- 1 [color=purple] }", '"purple" does not say who'),
        ("graph { 0 -- 1 [color=red, label=L] }", "both Left and Right"),
        ("graph { 0 -- 1 [label=L]; 1 -- 2 [label=X] }", '"X" in its place'),
        ("0 1 {'player': 'Alice'}\n", '"Alice" does not say who'),
        ("0,1,blue\n1,2,purple\n", '"purple" in its place'),
        ("u,v,color\n0,1,1\n1,2,2\n", "the column of colours has none"),
        ("0L 1\n", "follows both ends"),
    ],
)
def test_a_colour_is_never_dropped(nimber, text, cause):
    nimber.write("f", text)
    assert cause in nimber.error("solve hackenbush:@f")


@pytest.mark.parametrize(
    "text", ["graph { 0 -- 1 [label=A]; 1 -- 2 [label=B, color=black] }", "0,1,A\n1,2,B\n"]
)
def test_an_edge_may_be_named_b(nimber, text):
    nimber.write("f", text)
    assert nimber.solve("hackenbush:@f")["value"] == "2"


def test_a_green_edge_is_told_from_its_twin(nimber):
    assert [move["text"] for move in nimber.solve("hackenbush:0-1L,0-1")["winning_moves"]] == [
        "cut green edge 0-1"
    ]


@pytest.mark.parametrize(
    "position", ["nim 3 + 3", "kayles 5 + 5", "bash:3 10 - 2", "nim 2^64 - 1", "nim 1e9 + 7 + nim 1"]
)
def test_a_loose_number_is_refused_with_its_spellings(nimber, position):
    error = nimber.error(f"solve {position}")
    assert all(words in error for words in [f" {position.split()[0]} ", "leave out the spaces", '"left"'])
    assert "outcome" in nimber.solve(f"left {position}")


def test_a_position_after_a_move_can_be_typed_again(nimber):
    assert nimber.solve("left nim 3 + 3")["canonical"] == nimber.solve("3 + nim 3")["canonical"] == "3*3"
    (move,) = nimber.solve("'right nim 1 + {0|1} - 1/2 + {5|-3}' --max-moves 1")["winning_moves"]
    assert nimber.solve(f"'{move['to']}'")["winner"] == "second"
    moves = nimber.solve("'right nim 2 - {1|-5}'")["winning_moves"]
    assert moves[0]["to"] == "left nim 2 - 1"


@pytest.mark.parametrize(
    ("position", "canonical"),
    [
        ("'1e30*'", f"{10**30}*"),
        ("'1e30*2'", f"{10**30}*2"),
        ("'{1e30|1e30}'", f"{10**30}*"),
        ("toads ''", "0"),
        ("toads 'TT□F'", "{1/2|0}"),
        ("'+-(^,*)'", "+-{*,^}"),
        ("""'Clobber("XXO")'""", "^"),
        ("left purchase:4,1 7 9", "*2"),
    ],
)
def test_other_spellings_have_their_values(nimber, position, canonical):
    answer = nimber.solve(position)
    assert answer["canonical"] == nimber.solve(f"'{answer['position']}' + 0")["canonical"] == canonical


def test_the_purses_of_a_negative_change_hands(nimber):
    assert "coins: 3 for the player to move, 9 for the other" in nimber.text(
        "play -- - purchase:3,1,4 9 3", "quit\n"
    )


def test_the_explanation_says_what_became_of_each_option(nimber):
    text = nimber.text("solve '{-1,0,{2|*}|1,*}' --explain")
    assert "move to -1: dominated by 0" in text
    assert "move to 1: dominated by *" in text
    assert "move to *: kept" in text
    text = nimber.text("solve '{^|v}' --explain")
    assert "move to ^: reversed by Right's reply to *, and replaced by Left's options there: 0\n" in text
    assert "where Left has no move, so it is dropped" in nimber.text("solve '{*|1}' --explain")
    assert "and replaced by" in nimber.text("solve clobber xxoxo --explain")


def test_the_thermograph_has_its_corners(nimber):
    nimber.text("solve '{3||2*|1*}' --plot out.svg")
    picture = ET.parse(nimber.folder / "out.svg").getroot()
    assert {"3", "2", "9/4", "1/2", "3/4"} <= {text.text for text in picture.findall("{*}text")}
    assert [len(wall.get("points").split()) for wall in picture.findall("{*}polyline")] == [2, 3]
    assert "partizan" in nimber.error("solve nim 1 --plot none.svg")
    assert not (nimber.folder / "none.svg").exists()


def test_tables_show_values_in_every_format(nimber):
    assert nimber.values("domineering", "3 --at '(2, n)'") == ["0", "1", "+-1", "{2|-1/2}"]
    assert (
        nimber.text("table subtraction:1,3/2,3 3 --from 2 --format csv")
        == 'n,value\n2,{1|0}\n3,"{0,{1|0}|0}"\n'
    )
    assert nimber.json("table domineering 2 --from 1 --show outcome")["outcomes"] == [["P", "R"], ["L", "N"]]
    assert nimber.json("table subtraction:1/2 3 --summary")["histogram"] == {"0": 2, "1": 1, "{1|0}": 1}
    assert nimber.losing("subtraction:2/1", 4) == [0, 1, 3, 4]
    assert "no numbers" in nimber.error("table domineering 2 --format bfile")


def test_a_game_with_cycles_has_a_winner_only_alone(nimber):
    nimber.write("chase.game", CHASE)
    answer = nimber.solve("chase.game 0 5")
    assert (answer["winner"], answer["outcome"], answer["canonical"]) == ("second", "R", None)
    assert nimber.solve("chase.game 2 3")["winner"] == "first"
    for other in ["+ nim 1", "- chase.game 0 5"]:
        assert "only be solved on its own" in nimber.error(f"solve chase.game 0 5 {other}")


def test_rule_files_name_each_players_moves_and_keep_their_own_names(nimber):
    nimber.write(
        "sides.game", 'position left\nleft move left - 1 as "a step"\nright move left - 1 as "a hop"\n'
    )
    moves = [
        nimber.solve(f"{text} 1")["winning_moves"][0]["text"]
        for text in ["sides.game", "right sides.game", "- sides.game"]
    ]
    assert moves == ["a step", "a hop", "a hop"]
    nimber.write("bad.game", "position n\nleft take 1\n")
    assert 'bad.game:2:6: expected "move" or "split"' in nimber.error("solve bad.game 1")


def test_a_symmetry_that_swaps_the_players_is_caught(nimber):
    nimber.write("cake.game", (EXAMPLES / "cutcake.game").read_text() + "symmetry (columns, rows)\n")
    assert "not equal in play" in nimber.error("solve cake.game 5 3")


def test_each_game_can_be_played(nimber):
    for position, typed in [
        ("domineering 2x2", "2 1 1 1"),
        ("toads t.f", "1 2"),
        ("clobber xo", "1 1 1 2"),
        ("hackenbush:0-1L,1-2R", "0-1"),
        ("right subtraction:1/2 2", "take 2"),
        ("'{1/2,*|-1}'", "1/2"),
    ]:
        text = nimber.text(f"play {position}", f"{typed}\n")
        assert f"You are {'Right' if 'right' in position else 'Left'}." in text
        assert "You: " in text
        assert "not a legal move" not in text
