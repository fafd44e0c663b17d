"""The examples in the README and the manual give the output that they show. `...` stands for any text."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return re.findall(r"^```(pycon|console)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def run_console(block, run_pacsym):
    """`$ cat FILE` makes the file that it shows. Commands other than pacsym's are not run."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", ""), re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        if program == "cat":
            Path(arguments[0]).write_text(shown, "utf-8")
        elif program == "pacsym":
            arguments, _, target = (part.split("\0") for part in "\0".join(arguments).partition("\0>\0"))
            run = run_pacsym(*arguments)
            if any(target):
                Path(*target).write_text(run.out, "utf-8")
            printed = run.err if any(target) else run.out + run.err
            assert doctest.OutputChecker().check_output(shown, printed, FLAGS), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples(page, run_pacsym, tmp_path, monkeypatch):
    """A page's blocks run in order, and share their names and files."""
    monkeypatch.chdir(tmp_path)
    names, complaints = {}, []
    for language, block in blocks(page):
        if language == "console":
            run_console(block, run_pacsym)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, out=complaints.append, clear_globs=False)
            names = test.globs
    assert not complaints, "".join(complaints)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([\w./-]+\.(?:md|py|tex|png))(?:#[\w-]*)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
