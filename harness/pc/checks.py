"""Checks of what a program hands to the machine."""

import inspect
from collections.abc import Callable
from operator import index
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_] | None

RAM_SIZE, ADDRESS_SPACE = 0xA0000, 0x100000

# One look-up both checks a byte and makes it a plain int, as a numpy one would overflow.
BYTES = {value: value for value in range(256)}


def check_byte(byte: int) -> int:
    try:
        return BYTES[byte]
    except KeyError:
        raise ValueError(f"{byte!r} is not a byte: use 0 to 255") from None


def check_word(word: int) -> int:
    word = index(word)
    if word >> 16:
        raise ValueError(f"{word!r} is not a word: use 0 to 0xFFFF")
    return word


def check_count(count: int) -> int:
    count = index(count)
    if count < 0:
        raise ValueError(f"a count cannot be negative, as {count} is")
    return count


def check_port(port: int) -> None:
    if index(port) not in range(0x10000):
        raise ValueError(f"there is no port {port:#x}: use 0 to 0xFFFF")


def check_address(address: int) -> int:
    if not 0 <= address < ADDRESS_SPACE:
        raise ValueError(f"there is no address {address:#x}: use 0 to 0xFFFFF")
    return index(address)


def check_handler(handler: Callable[[Any], None]) -> None:
    """Refuse now what would fail at the first interrupt, far from the line that is to blame."""
    function = getattr(handler, "__func__", handler)
    if type(function) is FunctionType:  # the usual case, told without building a signature
        code, bound = function.__code__, function is not handler
        if code.co_argcount == 1 + bound and not code.co_kwonlyargcount:
            return
    if not callable(handler):
        raise TypeError(f"an interrupt handler must be a function, not {type(handler).__name__}")
    try:
        inspect.signature(handler, follow_wrapped=False).bind(None)
    except TypeError:
        name = getattr(handler, "__name__", type(handler).__name__)
        raise TypeError(
            f"the interrupt handler {name} must take one argument, the machine"
        ) from None
    except ValueError:  # some built-in functions do not say what they take
        return


def as_bytes(data: bytes) -> bytes:
    """Also from a list or an array of byte values; `bytes` would take a wide array's raw memory."""
    if type(data) is bytes:
        return data
    if isinstance(data, bytes | bytearray):
        return bytes(data)
    if getattr(data, "itemsize", None) == 1:
        return memoryview(data).tobytes()
    return bytes(iter(data))


def count_accesses(width: int, height: int, mask: Mask) -> int:
    """How many bytes of a rectangle are reached."""
    if mask is None:
        if width < 0 or height < 0:
            check_count(min(width, height))
        return width * height
    if mask.shape != (height, width) or mask.dtype.kind != "b":
        raise ValueError(f"the mask must be a ({height}, {width}) array of bool")
    return width * height - mask.tobytes().count(0)  # quicker than numpy's count, for a sprite


def rectangle(address: int, width: int, height: int, stride: int, mask: Mask) -> NDArray[np.int64]:
    """The addresses that a string or a rectangle reaches, in order."""
    address, width, height = index(address), check_count(width), check_count(height)
    if not width * height:
        return np.zeros(0, np.int64)
    last_row = address + (height - 1) * index(stride)
    check_address(min(address, last_row))
    check_address(max(address, last_row) + width - 1)
    if width * height > ADDRESS_SPACE:
        raise ValueError(f"{width} x {height} bytes are more than the PC's 1 MB")
    if height == 1 and mask is None:
        return np.arange(address, address + width, dtype=np.int64)
    rows = address + stride * np.arange(height, dtype=np.int64)
    addresses: NDArray[np.int64] = rows[:, None] + np.arange(width)
    return addresses.ravel() if mask is None else addresses[mask]
