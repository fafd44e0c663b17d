"""Fixtures that several folders of tests share."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from pacsym.cli import main

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    """Output does not depend on the developer's terminal, and subprocesses run the source that is being tested."""
    for name in ("COLUMNS", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def run_pacsym(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def claims_file(tmp_path):
    """Writes a claims file. A string is a line as it stands."""

    def write(*lines):
        path = tmp_path / "claims.jsonl"
        path.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines), "utf-8")
        return path

    return write


@pytest.fixture
def assert_typesets(compile_latex):
    """Compiles a fragment that may also use amsthm. A notebook scrolls, so its formulas may be of any width."""

    def check(fragment, notebook=""):
        preamble = r"\documentclass[11pt]{article}\usepackage{amsmath,amssymb,amsthm}"
        compile_latex(f"{preamble}\n\\begin{{document}}\n{fragment}\\sbox0{{{notebook}}}\n\\end{{document}}\n")

    return check


@pytest.fixture
def compile_latex(tmp_path):
    """A function that compiles a fragment or a whole document and returns the PDF's path.

    It fails the test on a TeX error or an overfull box. A fragment goes into an article with amsmath and amssymb.
    """
    if shutil.which("pdflatex") is None:
        if os.environ.get("PACSYM_REQUIRE_TEX"):
            pytest.fail("pdflatex is not installed, and PACSYM_REQUIRE_TEX is set")
        pytest.skip("pdflatex is not installed")

    def compiled(source, size="10pt"):
        if r"\documentclass" not in source:
            preamble = rf"\documentclass[{size}]{{article}}\usepackage{{amsmath,amssymb}}\allowdisplaybreaks"
            source = f"{preamble}\n\\begin{{document}}\n{source}\n\\end{{document}}\n"
        (tmp_path / "document.tex").write_text(source, encoding="utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "document.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", timeout=120)
        assert run.returncode == 0, run.stdout[-2000:]
        log = (tmp_path / "document.log").read_text(errors="replace")
        overfull = [line for line in log.splitlines() if line.startswith("Overfull")]
        assert not overfull, f"{tmp_path / 'document.tex'}:\n" + "\n".join(overfull)
        return tmp_path / "document.pdf"

    return compiled
