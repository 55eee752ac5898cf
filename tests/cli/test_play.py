"""`play`, and the progress bar, on a pseudo-terminal."""

import os
import pty
import re
import select
import signal

import pytest


class Terminal:
    def __init__(self, nimber, line):
        self.master, device = pty.openpty()
        self.process = nimber.start(line, stdin=device, stdout=device, stderr=device)
        os.close(device)

    def read_until(self, pattern):
        """All that appears until the pattern does, or until the program ends."""
        shown = b""
        while not re.search(pattern.encode(), shown):
            assert select.select([self.master], [], [], 60)[0], shown
            try:
                shown += os.read(self.master, 4096)
            except OSError:
                break
        return shown.decode()

    def answer(self, line):
        os.write(self.master, line.encode() + b"\n")
        return self.read_until(r"> $")


@pytest.fixture
def terminal(nimber):
    opened = []

    def open_terminal(line):
        opened.append(Terminal(nimber, line))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.master)


def test_a_game_with_mistakes_hint_and_undo(terminal):
    game = terminal("play nim 2 3")
    assert "ooo" in game.read_until(r"> $")
    assert "only 3" in game.answer("take 9 from heap 2")
    assert "take 1 from heap 2" in game.answer("hint")
    assert "nim 1 1" in game.answer("1 from 1")
    assert "nim 2 3" in game.answer("undo")
    game.answer("1 from 2")
    for _ in range(2):
        hint = re.search(r"take .*\d", game.answer("hint"))[0]
        if "You win" in game.answer(hint):
            break
    else:
        pytest.fail("the hints did not win")
    assert game.process.wait(60) == 0


def test_the_solver_can_start(terminal):
    game = terminal("play wythoff 4 4 --first solver")
    assert "nimber wins" in game.read_until("wins")


def test_end_of_input_leaves_the_game(terminal):
    game = terminal("play purchase:5,6,7 12 8")
    assert "[5] [6] [7]" in game.read_until(r"> $")
    os.write(game.master, b"\x04")
    assert "unfinished" in game.read_until("unfinished")
    assert game.process.wait(60) == 0


def test_long_work_shows_a_rate_and_the_time_left(terminal):
    run = terminal("table 0.007 1e7 --summary")
    assert re.search(r"heaps.*/s.*left", run.read_until("left"))
    run.process.send_signal(signal.SIGINT)
    assert run.process.wait(60) == -signal.SIGINT
