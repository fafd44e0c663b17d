"""Figures for a paper: one style, and a file that is written whole or not at all. Matplotlib is loaded on use."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pacsym.errors import InputError
from pacsym.files import write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers do the same in grey print.
COLOURS = ("#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
_UNDATED: dict[str, dict[str, None]] = {".pdf": {"CreationDate": None}, ".png": {}, ".svg": {"Date": None}}
_STYLE: dict[str, Any] = {
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "0.9",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "savefig.dpi": 200,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.hashsalt": "pacsym",
}


def check_plot(path: str | os.PathLike[str]) -> None:
    """Refuses a plot that could not be saved. Call it before any long computation."""
    name, target = os.fspath(path), Path(os.path.realpath(path))
    if Path(path).suffix.lower() not in _UNDATED:
        raise InputError(f"cannot write {name}: a plot's name must end in .pdf, .png or .svg")
    if not os.path.isdir(target.parent):
        raise InputError(f"cannot write {name}: its directory does not exist")
    if os.path.exists(target) and not os.path.isfile(target):
        raise InputError(f"cannot write {name}: it is not a regular file")
    if find_spec("matplotlib") is None:
        raise InputError("a plot needs Matplotlib, which is not installed: pip install matplotlib")


@contextmanager
def figure(path: str | os.PathLike[str], width: float = 6.0, height: float = 3.8) -> Iterator[Figure]:
    """An empty figure of this size in inches, saved when the block ends well. It opens no window."""
    check_plot(path)
    from matplotlib import style
    from matplotlib.figure import Figure

    suffix, image = Path(path).suffix.lower(), BytesIO()
    with style.context(_STYLE, after_reset=True):
        yield (drawn := Figure(figsize=(width, height), layout="constrained"))
        drawn.savefig(image, format=suffix[1:], metadata=_UNDATED[suffix])
    write_whole(path, image.getvalue())
