"""The commands that messages offer, pasted into a shell."""

import json
import subprocess
import sys

import pytest

from boards import run
from proofboard.problems import command, python_command

ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
SHARED = ["a=b[0].c", "two words", "it's", "a,b", "@home", "a&b|c;d", "(x)", "语言=中文", "#1", "*", "~", r"C:\a b"]


def pasted(line):
    return json.loads(subprocess.run(["sh", "-c", line], capture_output=True, check=True).stdout)


@pytest.mark.parametrize("word", SHARED)
def test_a_word_is_bare_or_in_the_double_quotes_that_cmd_and_powershell_share(word):
    assert command("--map", word) == f'--map "{word}"' or word.replace("=", "").isalpha()
    assert pasted(python_command("-c", ECHO, word)) == [word]


def test_no_shell_expands_a_files_own_names():
    words = ["$(echo x)", "$HOME", "`echo x`", 'a"b', "a\\", ""]
    assert pasted(python_command("-c", ECHO, *words)) == words


def test_a_python_in_a_folder_with_a_space_does_not_start_with_a_quote(tmp_path, monkeypatch):
    (python := tmp_path / "my python").symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(python))
    line = python_command("-c", ECHO, "x")
    assert (line[:2], pasted(line)) == ('/"', ["x"])


def test_init_quotes_the_folder_in_its_next_step(tmp_path):
    assert f'proofboard -C "{tmp_path}/my board" import --help' in run("init", tmp_path / "my board").err
