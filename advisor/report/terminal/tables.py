"""Tables for a terminal, laid out by rich."""

from collections.abc import Iterator
from io import StringIO
from typing import Final

import rich.table
from msgspec import Struct
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.text import Text

from advisor.report.terminal.layout import STYLES, Screen
from advisor.report.view.words import Badge, Table, clip
from advisor.support.text import printable

_GAP: Final = 2
_SHORTEST_NAME: Final = 10


class _Cell(Struct, frozen=True):
    """One line of plain text, never markup, that loses its middle where its column is narrow."""

    text: str
    tone: str

    @property
    def width(self) -> int:
        return cell_len(printable(self.text))

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(0, self.width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        yield Text.styled(clip(self.text, options.max_width), STYLES.get(self.tone, ""))


def table_lines(
    table: Table, screen: Screen, *, header: bool = True, indent: str = "", title: str | None = None
) -> list[str]:
    """The header, and one line for each row. A `title` replaces the first column's, unindented."""
    first, *others = [column.title for column in table.columns]
    texts = [(indent + lead, *rest) for lead, *rest in table.rows]
    rows = [[_Cell(t, t.tone if isinstance(t, Badge) else "") for t in row] for row in texts]
    if header:
        rows.insert(0, [_Cell(text, "dim") for text in (title or indent + first, *others)])

    # Only names are cut, unless the screen is too narrow even for short ones.
    widths = (max(cell.width for cell in cells) for cells in zip(*rows, strict=True))
    needed = _GAP * len(others) + sum(
        min(width, _SHORTEST_NAME) if column.kind == "name" else width
        for column, width in zip(table.columns, widths, strict=True)
    )
    grid = rich.table.Table.grid(padding=(0, _GAP, 0, 0), collapse_padding=False)
    for column in table.columns:
        grid.add_column(
            justify="right" if column.kind == "number" else "left",
            no_wrap=column.kind != "name" and needed <= screen.width,
        )
    for row in rows:
        grid.add_row(*row)

    output = StringIO()
    Console(
        file=output,
        width=screen.width,
        color_system="standard" if screen.color else None,
        # The screen decides, not the environment.
        force_terminal=False,
        force_jupyter=False,
        legacy_windows=False,
        no_color=False,
    ).print(grid)
    return [line.rstrip() for line in output.getvalue().splitlines()]
