import errno
import os
import stat
import subprocess
import sys

import pytest

from pacsym import InputError
from pacsym.cli import main
from pacsym.files import write_whole

COMMANDS = ["verify", "constants", "latex", "prove", "check", "replay", "tighten", "bounds", "simulate"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and a shell")


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(tmp_path, mode):
    path = tmp_path / "proof.json"
    path.write_text("old")
    path.chmod(mode)
    write_whole(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "proof.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"proof\.json: No space left"):
        write_whole(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_missing_directory_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot write .*absent"):
        write_whole(tmp_path / "absent" / "proof.json", "new")


@posix_only
@pytest.mark.parametrize(
    ("arguments", "code"), [("'x^2 >= 0' >&-", 0), ("'x^2 >= 0' --json >&-", 0), ("'x^2 >=' --json 2>&-", 2)]
)
def test_a_closed_stream_changes_neither_the_exit_code_nor_the_other_stream(arguments, code):
    process = subprocess.run(["sh", "-c", f'"$0" -m pacsym prove {arguments}', sys.executable], capture_output=True)
    assert (process.returncode, process.stdout, process.stderr) == (code, b"", b"")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_80_columns(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert max(map(len, capsys.readouterr().out.splitlines())) <= 80
