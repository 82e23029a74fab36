"""A pay table as it was given, before it is known which game it belongs to."""

from attrs import frozen


@frozen
class Glass:
    """One column of pays, with the rows' `labels` if it had them."""

    pays: tuple[int, ...]
    labels: tuple[str, ...] = ()
    coins: int | None = None
    """The bet that these pays are for, where other columns show it."""
    one_coin_pays: tuple[int, ...] = ()
    short_coin_royal: int | None = None
    variant: str | None = None
    """The game that it is for, if it says so outright."""
    titles: tuple[str, ...] = ()
    """Its other lines, which may mention the game."""
    possible_rows: tuple[str, ...] = ()
    """Those of them that may be paying rows, though they are not plainly a hand and its pays."""
    is_literal: bool = False
    """Whether it is a typed list or TOML, whose pays are by definition per coin and in order."""
    file_name: str = ""
