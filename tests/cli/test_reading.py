"""An ordinary input reads like a clean one, and a doubtful one gets a note or is refused."""

import json

import pytest


def read(nimber, position, content=None):
    """The position as nimber understood it, and its notes, which standard error must have too."""
    if content is not None:
        nimber.write("f", content)
    out, err = nimber.run(f"solve --json {position}")
    answer = json.loads(out)
    notes = answer.get("notes", [])
    assert err == "".join(f"nimber: note: {note}\n" for note in notes)
    return answer["position"], " ".join(notes)


@pytest.mark.parametrize(
    "content",
    [
        "3 4 5\n",
        "\ufeff3,4,5",
        "3\r\n4\r\n\r\n5\r\n",
        "3\r4\r5\r",
        "3\t4;5\n",
        "[\n\t3,\n\t4,\n\t5,\n]\n",
        "{3, 4, 5}",
        "price\n3\n4\n5\n",
        "价格表\n\n价格\n3\n4\n5\n",
        "My heaps\n3 4 5\n",
        "# heaps of 2024\n3 # the first\n#9\n4\n5#last\n",
        "item,price\napple,3\npear,4\nfig,5\n",
        'Fruit,,\nitem,price,sold\n"apple, ""red""",3,2024-01-05\nitem #2,4,2024-01-06\n7up,"5",\n,,\n',
        "green apple\t3\npear\t4\nfig\t5\n",
        "item price\ngreen apple 3\npear 4\nfig 5\n",
        "sep=;\nitem;price\napple;3\npear;4\nfig;5\n",
        ",3\n,4\n,5\n",
        '"3","4";"5"',
        "heaps = [3, 4, 5]",
        "array([3., 4.,\n       5.], dtype=float32)",
        '{"heaps": [3, 4, 5]}',
        "heaps <- c(3, 4, 5)",
        "3.0\n4.00\n5.000000000000000000e+00\n",
        "\uff13\uff0c\uff14\u3001\uff15",
        "3\u00a04\u30005",
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one(nimber, content):
    assert read(nimber, "nim @f", content) == ("nim 3 4 5", "")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("subtraction:{1,3,4} 100", "subtraction:1,3,4 100"),
        ("subtraction:(1, 3, 4) 100", "subtraction:1,3,4 100"),
        ("nim (3, 4, 5)", "nim 3 4 5"),
        ("Nim(3,4,5)", "nim 3 4 5"),
        ("nim[3, 4]+Kayles{7}+bash:3(10)+0.[3](2)", "nim 3 4 + kayles 7 + bash:3 10 + 0.[3] 2"),
        ("nim 10**18 2*10**5 10**9+7", "nim 1000000000000000000 200000 1000000007"),
        ("nim\u30003\uff0c4\uff0c5", "nim 3 4 5"),
        ("bash\uff1a3 \uff08\uff11\uff10\uff09", "bash:3 10"),
        ("purchase:100,200,300 5 5", "purchase:100,200,300 5 5"),
        ("graph:[(0, 1), (1, 2)] 0", "graph:0-1,1-2 0"),
        ("hackenbush:1-2,2-3 1", "hackenbush:1-2,2-3 1"),
    ],
)
def test_what_people_type_works(nimber, typed, meant):
    assert read(nimber, f"'{typed}'") == (meant, "")


def test_a_plain_list_needs_no_note(nimber):
    assert read(nimber, "nim @f", "100,200,300\n") == ("nim 100 200 300", "")
    assert read(nimber, "purchase:@f 9 9", "5,6,7\n8,9\n") == ("purchase:5,6,7,8,9 9 9", "")


def test_batch_lines_from_a_spreadsheet(nimber):
    answers = nimber.solve_all(
        ["nim 3 4 # comment", "nim,3,4,5", "nim,100,200,,", '"nim 1, 2"', ",,", '"bash:3",5']
    )
    assert [each["position"] for each in answers] == [
        "nim 3 4",
        "nim 3 4 5",
        "nim 100 200",
        "nim 1 2",
        "bash:3 5",
    ]


@pytest.mark.parametrize("name", ["b.game.txt", ".game", "游戏\uff081\uff09.game", "my game(2).game"])
def test_a_rule_file_keeps_its_name(nimber, name):
    nimber.write(name, "position n\nmove n - 1")
    assert nimber.solve(f"'{name}' 3")["winner"] == "first"


@pytest.mark.parametrize(
    ("content", "numbers", "note", "choice", "other"),
    [
        ("3\n3 5 6\n", "3 5 6", "count", "all", "3 3 5 6"),
        ("3\n3\n5\n6\n", "3 3 5 6", "count", "counted", "3 5 6"),
        ("2 7 9", "2 7 9", "count", "counted", "7 9"),
        (",0\n0,5\n1,6\n2,7\n", "5 6 7", "index", "1", "0 1 2"),
        ('"","x"\n"1",5\n"2",6\n', "5 6", "index", "1", "1 2"),
        ("5,5\n6,25\n", "5 5 6 25", "columns", "2", "5 25"),
        ("1,200", "1 200", "thousands", "thousands", "1200"),
        ("100 200\n300 400\n", "100 200 300 400", "thousands", "thousands", "100200 300400"),
        ("id,price\n4,9\n", "4 9", "columns", "price", "9"),
    ],
)
def test_a_note_names_the_other_reading(nimber, content, numbers, note, choice, other):
    position, notes = read(nimber, "nim @f", content)
    assert position == f"nim {numbers}"
    assert note in notes
    assert f"@f:{choice}" in notes
    assert read(nimber, f"nim @f:{choice}") == (f"nim {other}", "")


@pytest.mark.parametrize(
    ("content", "cause", "choice", "numbers"),
    [
        ("1 3\n2 5\n3 6\n", "index", "2", "3 5 6"),
        ("0,5\n1,6\n2,7\n", "index", "all", "0 5 1 6 2 7"),
        ("# A b-file\n5 3\n6 5\n7 9\n", "index", "2", "3 5 9"),
        ("id,price\n1,$5\n2,$6\n", "counts the rows", "id", "1 2"),
        ("37 990\n10 990\n22 990\n", "thousands", "thousands", "37990 10990 22990"),
        ("1,200\n3,450\n", "thousands", "all", "1 200 3 450"),
        ("3\n1,000\n", "line 2", "thousands", "3 1000"),
        ("1 200;3 450", "thousands", "thousands", "1200 3450"),
        ("5,5;6,25;7", "decimal comma", "all", "5 5 6 25 7"),
        (",5,7", "empty", "all", "5 7"),
        ("5\t\t7", "empty", "all", "5 7"),
        ('5\n""\n7\n', "line 2", "all", "5 7"),
        ("1,2,3\n,5,6\n", "line 2", "all", "1 2 3 5 6"),
        ("item,stock,price\napple,3,5\npear,2,6\n", "stock, price", "price", "5 6"),
    ],
)
def test_a_refusal_names_the_readings(nimber, content, cause, choice, numbers):
    nimber.write("f", content)
    message = nimber.error("solve nim @f")
    assert cause in message
    assert f"@f:{choice}" in message
    assert read(nimber, f"nim @f:{choice}") == (f"nim {numbers}", "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("3\n4\nfive\n", "line 3"),
        ("3 4 five\n5 6\n", "line 1"),
        ("NaN\n4\n", "line 1"),
        ("3\n#N/A\n4\n", "line 2"),
        ('3\n"1,234"\n', "line 2"),
        ("1\u00a0200\n", "no-break"),
        ("10\u00b2", "expected whole numbers"),
        ("1.000\n", "decimal point"),
        ("1.23457E+11\n", "decimal point"),
        ("1.250000000000000000e+01\n", "decimal point"),
        ("item,price\napple,\npear,6\n", "line 2"),
        ("item,price\napple,5\npear,\nfig,6\n", "line 3"),
        ("item,price\napple,5\npear,1,200\nfig,6\n", "line 3"),
        ("[3, 4\n", "not closed"),
        ("price\n", "no plain numbers"),
        ("3 4 5".encode("utf-16"), "UTF-16"),
        ("价格\n5\n".encode("gbk"), "GBK"),
        ("5\n3\uff0c4".encode("gbk"), "line 2"),
        (b"PK\3\4\x14\0", "workbook"),
    ],
)
def test_a_bad_file_gets_its_place_or_cause(nimber, content, cause):
    nimber.write("f", content)
    assert cause in nimber.error("solve nim @f")


@pytest.mark.parametrize(
    ("position", "content", "meant", "note"),
    [
        ("nim @f", "Heaps 2024\n3\n4\n", "nim 3 4", "title"),
        ("nim @f", "item,price\na,3\nb,4\nTotal,7\n", "nim 3 4", "total"),
        ("nim @f", "4 2\n1 5 9 7\n", "nim 4 2 1 5 9 7", "short line"),
        ("hackenbush:@f", "0 1\n1 0\n1 2\n2 1\n", "hackenbush:0-1,1-0,1-2,2-1", "both directions"),
        ("nim @f", " [1] 3 4 5\n [4] 7\n", "nim 3 4 5 7", "R's mark"),
        ("nim @f", "name,heap\na,3\nb,4\n,7\n", "nim 3 4 7", "line 4"),
        ("nim @f", "id,fruit\n1,fig\n2,pear\n", "nim 1 2", "only column 1"),
        ("nim @f", "item,price\n(text),($)\na,3\nb,4\n", "nim 3 4", "title"),
        ("nim @f", "2024-03-01\n3\n4\n", "nim 3 4", "title"),
        ("graph:@f 1", "1\n3 2\n1 2\n2 3\n", "graph:1-2,2-3 1", "line 2"),
        ("graph:@f 1", "3 2\n1 2\n2 3\n0 0\n", "graph:1-2,2-3 1", "0 0"),
        ("graph:@f 1", "digraph { 1 -> 2 [dir=back] }", "graph:1-2 1", "dir"),
        ("nim 1 000", "", "nim 1 0", "two numbers"),
        ("nim 100,200,300", "", "nim 100 200 300", "list"),
        ("subtraction: 1,3 9", "", "subtraction: 1 3 9", "no amounts"),
        ("graph:0-1 5", "", "graph:0-1 5", "vertex 5 is in no edge"),
        ("graph:@f 2", "3 2\n1 2\n2 3\n", "graph:1-2,2-3 2", "@f:all"),
        ("graph:@f 2", "3 2\n2 1\n1 0\n", "graph:3-2,2-1,1-0 2", "@f:counted"),
        ("graph:@f 2", "3\n1 2\n2 3\n", "graph:1-2,2-3 2", "count"),
        ("graph:@f 1", "p edge 3 2\ne 1 2\ne 2 3\n", "graph:1-2,2-3 1", "no direction"),
        ("graph:@f 1", "p sp 3 5\na 1 2 7\n", "graph:1-2 1", "promises 5"),
        ("hackenbush:0-1,2-3", "", "hackenbush:0-1", "2-3"),
        ("--moves 'k for k in [1,3,5,7]' 100", "", "rules 100", "what remains"),
        ("--moves '[n-1, n-3]' 10", "", "rules 10", "splits"),
    ],
)
def test_a_doubtful_reading_is_said(nimber, position, content, meant, note):
    got, notes = read(nimber, position, content)
    assert got == meant
    assert note in notes


@pytest.mark.parametrize(
    "content",
    [
        "0 1\n1 2\n1 3\n",
        "# Directed graph\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n1\t3\n",
        "% asym\n0 1 {}\n1 2 {'weight': 3}\n1 3 {}\n",
        "source,target\n0,1\n1,2\n1,3\n",
        "source,target,name\n0,1,a\n1,2,b\n1,3,c\n",
        "0-1,1-2\n1-3\n",
        "id,target,source,weight\n1,1,0,5\n2,2,1,5\n3,3,1,5\n",
        "0 -> 1\n1->2\n1 - 3\n",
        "0->1\n1->2\n1->3\n",
        "0 -> 1;\n1 -> 2;\n1 -> 3;\n",
        "Edges\n-----\n0--1, 1--2\n1-3\n",
        "from to\n0 -> 1\n1 -> 2\n1 -> 3\n",
        "{\n0 1\n1 2\n1 3\n}\n",
        "[\n [0, 1],\n [1, 2],\n [1, 3]\n]\n",
        "c a tree\np edge 4 3\ne 0 1\ne 1 2\ne 1 3\n",
        "digraph { 0 -> 1 -> 2; 1 -> 3; }",
        '/* a */ strict graph "G" {\n rankdir=LR // b\n node [color="#f00", label=<<b>]</b>>]\n "0":n -- 1 -- {2 3}\n 1 -- 0 [w=-1.5]\n}',
    ],
)
def test_a_graph_reads_like_a_clean_one(nimber, content):
    assert read(nimber, "hackenbush:@f", content) == ("hackenbush:0-1,1-2,1-3", "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0 1\n2\n", "line 2"),
        ("0-1\n2-\n", "line 2"),
        ("0 1 5\n1 2 7\n", "@f:1:2"),
        ("0 1\n1 <- 2\n", "line 2"),
        ("digraph {\n a -> b\n}", "line 2"),
        ("digraph { 0 -> 1", "not closed"),
        ("p edge 2 1\nx 1 2\n", "line 2"),
        ("1 2\n2 3\n2 4\n4 5\n", "ground"),
    ],
)
def test_a_bad_graph_gets_its_place_or_cause(nimber, content, cause):
    nimber.write("f", content)
    assert cause in nimber.error("solve hackenbush:@f")


@pytest.mark.parametrize("edges", ["0-", "0--", "'0->'", "0-1,-"])
def test_half_an_edge_is_refused(nimber, edges):
    assert "the number of a vertex" in nimber.error(f"solve graph:{edges} 0")


def test_columns_are_chosen_in_any_file(nimber):
    nimber.write("my edges.csv", "id,from,to\n7,0,1\n8,1,2\n")
    assert read(nimber, "'graph:@my edges.csv:from:3' 0") == ("graph:0-1,1-2 0", "")
    nimber.write("a:b", "id,unit price\n1,5\n2,6\n")
    assert read(nimber, "nim '@a:b:unit price'") == ("nim 5 6", "")
    assert read(nimber, "'nim @a:b:2 + nim 1'") == ("nim 5 6 + nim 1", "")
    nimber.write("f", "a,b\n3,5kg\n4,2\n")
    assert "5kg" in nimber.error("solve nim @f:all")
    assert '"unit price"' in nimber.error("solve nim @a:b:cost")


def test_a_named_ground_stays_through_play(nimber):
    answer = nimber.solve("hackenbush:1-2,2-3,2-4,4-5 1 + nim 1")
    assert answer["value"] == "5"
    assert {nimber.solve(move["to"])["value"] for move in answer["winning_moves"]} == {"0"}


def test_notes_come_with_every_command_and_batch_line(nimber):
    nimber.write("f", "2\n3 4\n")
    nimber.write("g.game", "param s = [1]\nposition a, b\nmove (a - k, b) for k in s")
    assert "sum of 2 games" in read(nimber, "g.game 1 2 3 4")[1]
    assert "count" in nimber.json("table g.game 3 --set s=@f")["notes"][0]
    assert "count" in nimber.json("pattern subtraction:@f")["notes"][0]
    answers = nimber.solve_all(["subtraction:@f 5", "nim 1", "subtraction:@f 6"])
    assert [len(answer.get("notes", [])) for answer in answers] == [1, 0, 1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("alpha,about 3\nbeta,4\ngamma,9\n", 'line 1: "about 3"'),
        ("alpha,3kg\nbeta,4\n", 'line 1: "3kg"'),
        ("item,price\na,about 3\nb,4\n", 'line 2: expected a whole number, found "about 3"'),
        ("item,price\na,unknown\nb,4\n", 'line 2: expected a whole number, found "unknown"'),
        ("$5 $6 $7\n3\n4\n", 'line 1: expected whole numbers, found "$5 $6 $7"'),
        ("name,heap\n#1,3\nb,4\n", 'line 2: "#1,3" may be a comment or a row'),
        ("name,heap\na,3\nb,5\nAverage,4\n", 'line 4: "Average" may be a summary'),
        ("1.23457E+11\n3\n", "1.23457E+11"),
    ],
)
def test_no_row_is_lost_or_made_up(nimber, content, cause):
    nimber.write("f", content)
    assert cause in nimber.error("solve nim @f")


def test_a_header_may_have_a_number_if_its_column_is_named(nimber):
    assert read(nimber, """nim '@f:"Sales 2024"'""", "shop,Sales 2024\na,1.4E+01\nb,4\n") == ("nim 14 4", "")


def test_attributes_end_at_their_bracket(nimber):
    edges = "[(2, 1, {'weight': 3}), (1, 0, {'name': 'a}b', 'at': (4, 5)})]"
    assert read(nimber, "graph:@f 2", edges) == ("graph:2-1,1-0 2", "")
