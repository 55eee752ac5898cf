import gzip
import http.client
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from program import IS_SANITIZED, wait_until

SLOW = {"position": "0.007 1e9"}


class Server:
    def __init__(self, process):
        self.pid = process.pid
        self.url = urlsplit(process.stdout.readline().strip())

    def send(self, path, body=None, headers=None, method="POST"):
        connection = http.client.HTTPConnection(self.url.hostname, self.url.port, timeout=120)
        body = json.dumps(body) if isinstance(body, dict) else body
        try:
            connection.request(method, path, body, {"Content-Type": "application/json"} | (headers or {}))
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def post(self, path, body, headers=None, status=200):
        got, text = self.send(path, body, headers)
        assert got == status, text
        return json.loads(text)


@pytest.fixture
def server(nimber):
    with nimber.start("serve --port 0 --time-limit 100") as process:
        yield Server(process)
        process.terminate()


def test_routes_answer_as_the_commands_do(server, nimber):
    assert server.url.hostname == "127.0.0.1"
    assert server.post(
        "/api/solve", {"position": "nim 1 1 1", "misere": True, "max_moves": 1}
    ) == nimber.solve("nim 1 1 1 --misere --max-moves 1")
    assert server.post("/api/table", {"game": "wythoff", "to": 5, "losing": True}) == nimber.json(
        "table wythoff 5 --losing"
    )
    assert server.post("/api/pattern", {"game": "kayles"}) == nimber.json("pattern kayles")
    rules = "param k = 1\nposition n\nmove n - i for i in 1..k"
    assert server.post("/api/solve", {"position": "rules 7", "rules": rules, "set": {"k": 3}})["value"] == "3"


def test_partizan_values_and_misere_theory(server, nimber):
    assert server.post("/api/solve", {"position": "domineering 2x3 - *"}) == nimber.solve(
        "domineering 2x3 - '*'"
    )
    assert server.post("/api/table", {"game": "kayles", "to": 5, "show": "genus"})["genera"][5] == "4^146"
    assert "temperature 5/4" in server.post("/api/thermograph", {"position": "domineering 2x3"})["svg"]


def test_games_on_lists(server, nimber):
    rules = "param k = 2\nposition a: list\nstart [1] * k\nmove a[i:] for i in 1..min(2, len(a))"
    nimber.write("g.game", rules)
    for route, body, flags in [
        ("table", {"to": 2, "max_length": 2}, "2 --max-length 2"),
        ("table", {"to": 5, "at": "[0] * n"}, "5 --at '[0] * n'"),
    ]:
        answer = server.post(f"/api/{route}", {"game": "rules", "rules": rules} | body)
        assert answer | {"game": ""} == nimber.json(f"{route} g.game {flags}") | {"game": ""}
    served = server.post("/api/pattern", {"game": "rules", "rules": rules, "over": "k"})
    typed = nimber.json("pattern g.game --over k")
    assert [law["expression"] for law in served["patterns"]] == ["k % 3", "k % 3 == 0"]
    # How far a fitted law is checked depends on the clock. All else is the same in two runs.
    for part in [served, typed, *served["patterns"], *typed["patterns"]]:
        del part["checked_to"]
    assert served | {"game": ""} == typed | {"game": ""}
    body = {"position": "rules k=7", "rules": rules}
    assert server.post("/api/solve", body | {"length": True})["length"] == "5"
    answer = server.post("/api/solve", body | {"winner_only": True})
    assert (answer["winner"], answer["value"], len(answer["winning_moves"])) == ("first", None, 1)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "JSON"),
        (b'{"position": "\xff"}', 400, "UTF-8"),
        ("[" * 200_000, 400, "JSON"),
        ({"position": "nim x"}, 400, '"x"'),
        ({"position": "nim 1", "misery": True}, 400, '"misere"'),
        ({"position": "nim 1", "max_moves": 10**30}, 400, "as a string"),
        ({"position": "nim 10^10^10"}, 422, "digits"),
        (SLOW | {"time_limit": 0.2}, 422, "time limit"),
        ({"position": "grundy 300", "misere": True, "memory_limit": "2M"}, 422, "memory limit of 2 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusal_names_its_cause(server, body, status, cause):
    assert cause in server.post("/api/solve", body, status=status)["error"]


def test_no_file_is_read(server, nimber):
    nimber.write("heaps.txt", "4")
    nimber.write("g.game", "position n\nmove n - 1")
    rules = {"rules": "param s = [1]\nposition n\nmove n - k for k in s", "set": {"s": "@heaps.txt"}}
    for body in ({"position": "nim @heaps.txt"}, {"position": "g.game 3"}, {"position": "rules 5"} | rules):
        assert "command line" in server.post("/api/solve", body, status=400)["error"]
    assert server.send("/heaps.txt", method="GET")[0] == 404


@pytest.mark.parametrize(
    "headers", [{"Host": "example.com"}, {"Origin": "http://example.com"}, {"Origin": "null"}]
)
def test_foreign_host_or_origin_is_refused(server, headers):
    assert "error" in server.post("/api/solve", {"position": "nim 1"}, headers, status=403)


@pytest.mark.parametrize("size", [2**20, 2**20 + 1])
@pytest.mark.parametrize("form", ["plain", "chunked", "gzip"])
def test_body_limit_counts_decoded_bytes(server, form, size):
    body = b'{"position": "nim 1"}'.ljust(size)
    sent = {"plain": body, "chunked": iter([body[:9999], body[9999:]]), "gzip": gzip.compress(body)}[form]
    status, text = server.send("/api/solve", sent, {"Content-Encoding": "gzip"} if form == "gzip" else {})
    assert (status, "error" in json.loads(text)) == ((200, False) if size == 2**20 else (413, True))


def status_of(server, field):
    return re.search(rf"{field}:\s*(\S+)", Path(f"/proc/{server.pid}/status").read_text())[1]


def is_working(server):
    return any(task.read_text().split()[2] == "R" for task in Path(f"/proc/{server.pid}/task").glob("*/stat"))


def test_slow_work_blocks_nothing_and_ends_with_its_client(server):
    connection = http.client.HTTPConnection(server.url.hostname, server.url.port)
    connection.request("POST", "/api/solve", json.dumps(SLOW | {"threads": 1}))
    assert server.send("/", method="GET")[0] == 200
    assert server.post("/api/solve", {"position": "nim 1"})["winner"] == "first"
    wait_until(lambda: is_working(server))
    connection.close()
    wait_until(lambda: not is_working(server))


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer takes memory of its own")
def test_requests_share_one_memory_limit(nimber):
    heavy = {"position": "moore:2 " + " ".join(map(str, range(1, 3001))), "misere": True}
    with nimber.start("serve --port 0 --memory-limit 200M") as process, ThreadPoolExecutor(5) as clients:
        try:
            server = Server(process)
            refusals = list(clients.map(lambda _: server.post("/api/solve", heavy, status=422), range(10)))
            assert all("memory limit of 200 MiB" in refusal["error"] for refusal in refusals)
            assert int(status_of(server, "VmHWM")) / 1024 < 1.25 * 200 + 12
            # What an idle server kept would count against the next request.
            assert int(status_of(server, "RssAnon")) / 1024 < 12
            assert len(server.post("/api/table", {"game": "nim", "to": 10**6})["values"]) == 10**6 + 1
        finally:
            process.terminate()


def test_a_list_past_the_size_of_an_answer_is_cut(server):
    answer = server.post("/api/solve", {"position": "nim" + " 1e99" * 1001, "max_moves": "all"})
    assert (answer["winner"], answer["winning_move_count"], answer["cut_short"]) == ("first", "1001", True)
    assert 600 < len(answer["winning_moves"]) < 700
    assert "64 MiB" in answer["notes"][0]


def test_notes_are_in_the_answer(server):
    assert "vertex 5" in server.post("/api/solve", {"position": "graph:0-1 5"})["notes"][0]


def test_a_port_in_use_is_a_clear_error(server, nimber):
    assert "in use" in nimber.error(f"serve --port {server.url.port}")


def test_counts_and_certificates(server, nimber):
    request = {"game": "wythoff", "to": "1e18", "where": "a <= b", "sum": "b", "mod": 1000}
    assert server.post("/api/count", request) == nimber.json(
        "count wythoff 1e18 --where 'a <= b' --sum b --mod 1000"
    )
    assert "to" in server.post("/api/count", {"game": "nim"}, status=400)["error"]
    nimber.run("pattern nim --certificate proof.mona")
    assert server.post("/api/certificate", {"game": "nim"}) == {
        "certificate": (nimber.folder / "proof.mona").read_text()
    }
    assert (
        "false"
        in server.post("/api/certificate", {"game": "nim", "try_losing": "n < 2"}, status=400)["error"]
    )


def test_a_problem_is_judged_and_exported(server, nimber):
    rules = "position n\nmove n - k for k in 1..n/2\ninput n in 1..10**18\noutput value"
    assert server.post("/api/judge", {"rules": rules, "input": "8"}) == {
        "output": "4\n",
        "certainty": "proved",
    }
    answer = server.post("/api/judge", {"rules": rules, "input": "1e18", "conjecture": True})
    assert (answer["output"], answer["certainty"]) == (f"{5 * 10**17}\n", "conjectured")
    assert server.post("/api/judge", {"problem": "poj-1067", "input": "3 5"})["output"] == "0\n"
    assert server.post("/api/export", {"rules": rules})["method"] == "law"
    assert "def main()" in server.post("/api/export", {"rules": rules, "language": "python"})["source"]
    assert "n = 1" in server.post("/api/export", {"rules": rules, "value": "n"}, status=400)["error"]
    nimber.write("p.game", rules)
    assert "file" in server.post("/api/judge", {"problem": "p.game", "input": "8"}, status=400)["error"]


@pytest.mark.skipif(IS_SANITIZED, reason="it waits, and the sanitizer would add nothing")
def test_a_client_may_pause_in_a_long_answer(server):
    connection = http.client.HTTPConnection(server.url.hostname, server.url.port, timeout=120)
    body = json.dumps({"game": "nim", "to": 3_000_000})
    connection.request("POST", "/api/table", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    time.sleep(12)
    assert json.loads(response.read())["values"][-1] == 3_000_000
    connection.close()


def test_a_value_past_64_bits_leaves_the_server_running(server):
    for position in ["1e30*", "{1e30|1e30}"]:
        assert server.post("/api/solve", {"position": position})["canonical"] == f"{10**30}*"
