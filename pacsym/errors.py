"""The one exception that means "the input is at fault"."""


class InputError(ValueError):
    """Bad input. With `text` and `position`, the message ends with the line and a caret under the place."""

    def __init__(self, reason: str, text: str | None = None, position: int | None = None) -> None:
        super().__init__(reason, text, position)
        self.reason, self.text, self.position = reason, text, position

    def __str__(self) -> str:
        if self.text is None or self.position is None:
            return self.reason
        start = max(0, self.position - 50)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[start : start + 74])
        return f"{self.reason} (column {self.position + 1})\n  {excerpt}\n  {' ' * (self.position - start)}^"
