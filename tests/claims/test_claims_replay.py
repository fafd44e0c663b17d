import subprocess
import sys

import pytest

from pacsym import InputError, Rejected, prove, replay
from pacsym.kernel import rules
from pacsym.kernel.certificate import dumps
from pacsym.terms.tree import function, variable


@pytest.fixture
def saved(tmp_path):
    prove("ln(1 + x) <= x", "x > -1").certificate(path := tmp_path / "proof.json")
    return path


def test_replay_states_what_is_proved(saved):
    [row] = replay(saved).rows()
    assert (row["verdict"], row["claim"], row["given"], row["assumes"]) == ("proved", "ln(1 + x) <= x", ["x > -1"], [])
    assert "if x > -1, then ln(1 + x) <= x" in str(replay(saved))


def test_replay_never_imports_the_search(saved):
    script = "import sys; from pacsym.cli import main; assert main(sys.argv[1:]) == 0; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, "replay", saved], text=True).split()
    assert "pacsym.kernel.rules" in loaded
    assert "pacsym.search" not in loaded


def test_a_vacuous_claim_is_not_passed_off_as_proved(tmp_path):
    prove("x > 5", ["x < 0", "x > 1"]).certificate(path := tmp_path / "proof.json")
    assert replay(path).rows()[0]["verdict"] == "vacuous"
    assert "no point at which x < 0 and x > 1" in str(replay(path))


def test_assumed_facts_and_definitions_are_shown(tmp_path, assert_typesets):
    x = variable("x")
    fact = function(["x"], x**2, "square")(x) > 1
    (path := tmp_path / "proof.json").write_text(dumps([rules.assume(fact)], {fact: "Lemma_1 \\par 5%"}))
    replayed = replay(path)
    assert "It assumes (Lemma_1 \\par 5%): square(x) > 1." in str(replayed)
    assert "square(x) = x^2" in str(replayed)
    assert "No other fact" not in str(replayed)
    assert_typesets(replayed.latex(), notebook=replayed._repr_latex_())


def test_a_certificate_as_people_pass_it_on(saved):
    text, rows = saved.read_text(), replay(saved).rows()
    saved.write_text(f"```json\n// from the appendix\n{text}```\n", "utf-8-sig", newline="\r\n")
    assert replay(saved).rows() == rows
    for content, cause in ((text.encode("utf-16"), "save the file as UTF-8"), (b"\n", "the file is empty")):
        saved.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            replay(saved)


def test_an_altered_certificate_is_rejected(saved):
    saved.write_text(saved.read_text().replace('"<="', '"<"'))
    with pytest.raises(Rejected):
        replay(saved)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"{}", dumps([]).encode()], ids=range(4))
def test_another_kind_of_file_is_bad_input(tmp_path, content):
    (path := tmp_path / "other.json").write_bytes(content)
    with pytest.raises(InputError, match="other.json"):
        replay(path)
