"""The colours of a frame's lines, noted as they change."""

from vgaemu._layout import Layout

_BEFORE_ALL = -(1 << 30)


# All that colours a scan line and blanks it: the DAC, the border's entry, and the layout.
Tint = tuple[bytes, int, Layout]


# The lines at which all but the first begin, and the tints: each holds until the next. Lines before
# the display are negative.
Tints = tuple[tuple[int, ...], tuple[Tint, ...]]


class Tinting:
    """From one retrace to the next. Lines are counted from the first of the display."""

    def __init__(self) -> None:
        self._line = _BEFORE_ALL  # the first that has no tint yet
        self._stops: list[int] = []
        self._tints: list[Tint] = []

    @property
    def begun(self) -> bool:
        return bool(self._tints)

    def clear(self) -> None:
        self._line, self._stops, self._tints = _BEFORE_ALL, [], []

    def note(self, tint: Tint, stop: int) -> None:
        """Give the tint to the lines before `stop` that have none."""
        if stop <= self._line:
            return
        self._line = stop
        if self._tints and self._tints[-1] == tint:
            self._stops[-1] = stop
        else:
            self._stops.append(stop)
            self._tints.append(tint)

    def so_far(self, rest: Tint) -> Tints:
        """With that tint for all the lines to come."""
        if self._tints and self._tints[-1] == rest:
            return tuple(self._stops[:-1]), tuple(self._tints)
        return tuple(self._stops), (*self._tints, rest)
