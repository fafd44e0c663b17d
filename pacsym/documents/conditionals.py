r"""`\iffalse` and the author's own switches are followed. Of any other conditional, both branches are read."""

import re

from pacsym.documents.sources import Source

_ZERO = re.compile(r"0(?=\s|1)")  # \if0 is an old way to comment out
_TESTS = frozenset(f"\\if{name}" for name in ("", "x", "num", "dim", "odd", "mmode", "case", "defined"))


class Conditionals:
    def __init__(self) -> None:
        self._switches = {r"\iftrue": True, r"\iffalse": False}
        self._setters: dict[str, tuple[str, bool]] = {}
        self._open: list[bool] = []  # for each one, whether its value is known
        self.commands = {*self._switches, *_TESTS, r"\else", r"\fi", r"\newif"}

    @property
    def is_in_doubt(self) -> bool:
        """Whether TeX may pass over what is being read."""
        return False in self._open

    def follow(self, command: str, source: Source) -> bool:
        """Act on one of `commands`. False if it belongs to a conditional whose value is not known."""
        if command == r"\newif":
            self._declare(source.argument())
        elif command in self._setters:
            switch, value = self._setters[command]
            self._switches[switch] = value
        elif command in self._switches or (command == r"\if" and source.take(_ZERO)):
            if self._switches.get(command) or self._skip_branch(source) == r"\else":
                self._open.append(True)
        elif command in _TESTS:
            self._open.append(False)
            return False
        elif command == r"\fi":
            return bool(self._open) and self._open.pop()
        elif self._open and self._open[-1]:
            self._open.pop()
            self._skip_branch(source)
        else:
            return False
        return True

    def _declare(self, switch: str) -> None:
        stem = switch.replace(r"\if", "\\", 1)
        self._switches[switch] = False
        setters = {f"{stem}true": (switch, True), f"{stem}false": (switch, False)}
        self._setters |= setters
        self.commands |= {switch, *setters}

    def _skip_branch(self, source: Source) -> str:
        depth = 0
        for match in source.commands():
            if depth == 0 and match[0] in (r"\else", r"\fi"):
                source.at = match.end()
                return match[0]
            depth += (match[0] in self._switches or match[0] in _TESTS) - (match[0] == r"\fi")
        raise source.runaway(r"this conditional has no \fi")
