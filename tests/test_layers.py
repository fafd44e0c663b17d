"""Each layer imports only those below it, and the package exports what it says."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import pacsym
import pacsym.derivation

LAYERS = [
    "errors",
    "files",
    "terms",
    "kernel",
    "render",
    "learning",
    "search",
    "claims",
    "documents",
    "sample_sizes",
    "optimum",
    "derivation",
    "papers",
    "tightening",
    "cli",
]
PACKAGE = Path(pacsym.__file__).parent


def layers_imported_by(path):
    """Imports inside functions count too. A name from the top of the package counts as the highest layer."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for top, _, rest in (name.partition(".") for name in names):
            if top == "pacsym":
                layer = rest.partition(".")[0]
                yield layer if layer in LAYERS else LAYERS[-1]


def test_every_module_is_in_a_layer():
    found = {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    assert found == {*LAYERS, "__init__", "__main__"}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_nothing_above_it(layer):
    above = LAYERS[LAYERS.index(layer) + 1 :]
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    assert [(path.name, used) for path in paths for used in layers_imported_by(path) if used in above] == []


def test_the_package_exports_its_functions_and_the_language_of_derivations():
    assert set(pacsym.derivation.__all__) <= set(pacsym.__all__) <= set(dir(pacsym))
    assert all(callable(getattr(pacsym, name)) for name in pacsym.__all__)
    assert not hasattr(pacsym, "solve")


def test_proving_a_claim_loads_no_heavy_library():
    script = "import sys; from pacsym.cli import main; main(['prove', 'exp(x) > x']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "pacsym.search" in loaded
    assert not loaded & {"sympy", "mpmath", "numpy", "highspy", "rich", "pacsym.papers"}
