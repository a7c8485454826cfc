"""The sequencer's registers."""

from vgaemu._fields import Bits, Field, RegisterFile, bit

MAP_MASK = 0x02


class Sequencer(RegisterFile):
    """Ports 3C4h and 3C5h: the character clock, and which planes the processor reaches.

    Source: IBM's VGA/XGA Technical Reference (May 1992), pages 2-47 to 2-54. Left out: the loss of
    memory in a long reset, and the limit of 64 KB without Extended Memory.
    """

    UNIT = "Sequencer"
    INDEX_MASK = 0x07
    NAMES = ("Reset", "Clocking Mode", "Map Mask", "Character Map Select", "Memory Mode")
    POWER_ON = bytes([0x03, 0x00, 0x03, 0x00, 0x02])
    SHOWING = tuple(0 if index == MAP_MASK else 0xFF for index in range(8))

    asynchronous_reset = Field(bit(0x00, 0))  # a 0 in either halts it, and the screen is black
    synchronous_reset = Field(bit(0x00, 1))

    eight_dots = Field(bit(0x01, 0))  # a character clock is 8 dots, else 9
    shift_load = Field(bit(0x01, 2))
    half_dot_clock = Field(bit(0x01, 3))
    shift_4 = Field(bit(0x01, 4))
    screen_off = Field(bit(0x01, 5))

    map_mask = Field(Bits(0x02, 3, 0))  # bit n lets the processor's writes reach plane n

    # Each font's place in plane 2, in units of 8 KB. Attribute bit 3 picks A when set, else B.
    character_map_a = Field(bit(0x03, 5), Bits(0x03, 3, 2))
    character_map_b = Field(bit(0x03, 4), Bits(0x03, 1, 0))

    extended_memory = Field(bit(0x04, 1))  # when 0, only the first font is shown
    odd_even_off = Field(bit(0x04, 2))  # when 0, A0 sends writes to the even or the odd planes
    chain_4 = Field(bit(0x04, 3))  # A1-A0 pick the plane, for reads and writes
