"""The one error that bad input raises."""


class Unusable(Exception):
    """Input that cannot be used. The message gives the cause and the likely fix."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.file = file

    def in_file(self, file: str) -> "Unusable":
        return Unusable(self.cause, self.line, self.file or file)

    def __str__(self) -> str:
        place = [self.file, f"line {self.line}" if self.line else None]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause
