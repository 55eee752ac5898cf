"""A release's checkpoints still resume. Each holds its rule's identity, down to how operators are spelled."""

import shutil
import struct
import zlib

import pytest
from record import CHECKPOINT_GAMES, HERE

HEADER = struct.Struct("<8sIIQQ")
NAMES = list(CHECKPOINT_GAMES)


def read(path):
    data = path.read_bytes()
    _, _, width, count, size = HEADER.unpack_from(data)
    values = struct.unpack_from(f"<{count}{'H' if width == 2 else 'I'}", data, HEADER.size + size)
    return data[HEADER.size : HEADER.size + size], list(values)


def version_of(path):
    return HEADER.unpack_from(path.read_bytes())[1]


def write(path, identity, values, version=1):
    width, code = (2, "H") if max(values) < 2**16 else (4, "I")
    data = HEADER.pack(b"NIMBERCP", version, width, len(values), len(identity)) + identity
    data += struct.pack(f"<{len(values)}{code}", *values)
    path.write_bytes(data + struct.pack("<I", zlib.crc32(data)))


@pytest.fixture
def path(nimber, name):
    shutil.copytree(HERE / "games", nimber.folder, dirs_exist_ok=True)
    return nimber.write("run.ckpt", (HERE / "checkpoints" / f"{name}.ckpt").read_bytes())


def test_each_format_is_here():
    assert {version_of(path) for path in HERE.glob("checkpoints/*.ckpt")} == {1, 2}


@pytest.mark.parametrize("name", NAMES)
def test_it_resumes_and_grows(nimber, name, path):
    game = CHECKPOINT_GAMES[name]
    _, stored = read(path)
    last = len(stored) + 1000
    fresh = nimber.values(game, last)
    assert fresh[: len(stored)] == stored
    assert nimber.values(f"{game} --checkpoint run.ckpt", last) == fresh
    _, grown = read(path)
    assert len(grown) > len(stored)
    assert grown[: last + 1] == fresh[: len(grown)]


@pytest.mark.parametrize(("name", "shift"), [*((name, 1) for name in NAMES), ("octal", 2**16)])
def test_every_stored_value_is_used(nimber, name, shift, path):
    # Right values could have been computed again. Wrong ones can only come from the file.
    identity, stored = read(path)
    wrong = [value + shift for value in stored]
    write(path, identity, wrong, version_of(path))
    assert nimber.values(f"{CHECKPOINT_GAMES[name]} --checkpoint run.ckpt", len(wrong) - 1) == wrong


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("octal", "0.07"),
        ("squares", "subtraction:primes"),
        ("equal", CHECKPOINT_GAMES["unequal"]),
        ("parameter", "filter.game --set m=6"),
    ],
)
def test_another_game_is_refused(nimber, game, path):
    before = path.read_bytes()
    nimber.run(f"table {game} 300 --checkpoint run.ckpt", code=2)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("condition", "first_wrong"), [("k % 2 == 1", 2048), ("k > 1500", 1024)])
def test_wrong_values_of_a_filter_are_computed_again(nimber, condition, first_wrong):
    # The release took each 1,024th take that a filter rejects for a move. Marked values show what is kept.
    game = f"--moves 'n - k for k in 1..n if {condition}'"
    fresh = nimber.values(f"{game} --checkpoint run.ckpt", 3000)
    path = nimber.folder / "run.ckpt"
    identity, _ = read(path)
    write(path, identity, fresh[:first_wrong] + [77] * 1000)
    assert nimber.values(f"{game} --checkpoint run.ckpt", 3000) == fresh
    assert version_of(path) == 2
    write(path, identity, [77] * 3000)
    assert nimber.values(f"{game} --checkpoint run.ckpt", first_wrong - 1) == [77] * first_wrong
