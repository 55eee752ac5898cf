import re

import pytest
from outside import git_url, run
from program import BUILD, PROGRAM, ROOT


def configure_example(folder, find_nimber, *options):
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(outside CXX)
        {find_nimber}
        add_executable(example {ROOT}/examples/solve.cpp)
        target_link_libraries(example PRIVATE nimber::nimber)
    """)
    run("cmake", "-G", "Ninja", "-S", folder, "-B", folder / "build", *options)


def test_install_and_find_package(tmp_path):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    assert "nim 1 4 5" in run(tmp_path / "prefix/bin/nimber", "solve", "nim 3 4 5")
    configure_example(tmp_path, "find_package(nimber 1.0 REQUIRED)", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    run("cmake", "--build", tmp_path / "build")
    assert run(tmp_path / "build" / "example") == "take 2 from heap 1\nfirst\n"


def test_fetch_content(tmp_path):
    """The wheel builds the whole library from git. Here one folder of it and the example show that the paths are right."""
    declare = f"FetchContent_Declare(nimber GIT_REPOSITORY {git_url(tmp_path)} GIT_TAG main)"
    configure_example(tmp_path, f"include(FetchContent)\n{declare}\nFetchContent_MakeAvailable(nimber)")
    commands = run("ninja", "-C", tmp_path / "build", "-t", "commands", "example")
    assert re.search(r"-o example .*libnimber\.a .*gmp", commands)
    run("ninja", "-C", tmp_path / "build", *re.findall(r" -o (\S*(?:solve\.cpp|unity_api\S*)\.o) ", commands))
    assert len(list(tmp_path.rglob("*.o"))) >= 2


def test_deb(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("nimber_*.deb")
    needed = run("dpkg-deb", "--field", package, "Depends")
    assert "libgmp10" in needed
    assert "libcivetweb" in needed
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root" / "usr"
    assert "nim 1 4 5" in run(usr / "bin/nimber", "solve", "nim 3 4 5")
    assert (usr / "share/man/man1/nimber.1").is_file()
    assert (usr / "share/bash-completion/completions/nimber").is_file()


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("p", "pattern play"),
        ("table --su", "--summary"),
        ("solve wy", "wythoff"),
        ("check hdu-47", "hdu-4701"),
    ],
)
def test_completion(tmp_path, typed, completed):
    words = [PROGRAM, *typed.split()]
    script = f"""source {ROOT}/packaging/nimber.bash; COMP_WORDS=("$@"); COMP_CWORD={len(words) - 1}
        _nimber "$1" "${{@: -1}}" "${{@: -2:1}}"; echo "${{COMPREPLY[@]}}" """
    assert run("bash", "-c", script, "bash", *words, cwd=tmp_path).strip() == completed


def test_no_library_that_is_slow_to_load_is_loaded_at_the_start():
    loaded = run("ldd", PROGRAM)
    assert "libgmp" in loaded
    assert not re.search("libhwy|libcrypto", loaded)


def test_the_versions_agree():
    assert (
        run(PROGRAM, "--version").split()[1]
        == re.search(r'^version = "(.*)"', (ROOT / "pyproject.toml").read_text(), re.M)[1]
    )
