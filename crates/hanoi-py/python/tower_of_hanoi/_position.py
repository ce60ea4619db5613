from . import _native


class Position(str):
    """Each disk's peg, largest disk first, such as ``ABB``. A notebook shows it as a picture."""

    pegs: int

    def __new__(cls, word: str, pegs: int = 3) -> "Position":  # noqa: PYI034 (Self needs 3.11)
        position = super().__new__(cls, word)
        position.pegs = pegs
        return position

    def _repr_svg_(self) -> str | None:
        return _native.picture(self, self.pegs)
