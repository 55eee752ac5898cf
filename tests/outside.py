"""Helpers for using nimber from outside its checkout."""

import shutil
import subprocess

from program import ROOT


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def git_url(folder):
    """A new repository with the working tree, as it is now."""
    copy = folder / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", "build", "node_modules"))
    identity = ["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
    for command in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "All"]):
        run("git", *command, cwd=copy)
    return copy.as_uri()
