"""All that we print. A file's name or contents cannot move the cursor or forge a line."""

import errno
import json
import sys

from bsv.disk import reason
from bsv.wording import UNPRINTABLE
from harness.errors import UserError


def printable(text: str) -> str:
    """The text on one line, with Python's escapes for what a terminal would obey."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(*lines: str) -> None:
    """Print each as one line of standard output."""
    _write("".join(f"{printable(line)}\n" for line in lines))


def say_indented(heading: str, *lines: str) -> None:
    say(heading, *(f"  {line}" for line in lines))


def say_json(value: object, *, indent: int | None = None) -> None:
    _write(json.dumps(value, indent=indent) + "\n")


def warn(*lines: str) -> None:
    """Print each as one line of standard error. If that fails, there is nobody left to tell."""
    _write_error("".join(f"{printable(line)}\n" for line in lines))


def show_progress(text: str) -> None:
    """Keep one line of a terminal up to date. An empty text clears it."""
    if sys.stderr.isatty():
        _write_error(f"\r{printable(text):40}\r")


def flush() -> None:
    """Send on what a script has printed, with the errors of `say`."""
    _write("")


def _write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Windows calls a pipe that has lost its reader an invalid argument.
        if error.errno == errno.EPIPE or (sys.platform, error.errno) == ("win32", errno.EINVAL):
            raise BrokenPipeError from error
        raise UserError(f"cannot write to standard output: {reason(error)}") from error


def _write_error(text: str) -> None:
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except (OSError, AttributeError):  # Under pythonw the stream is None.
        pass
