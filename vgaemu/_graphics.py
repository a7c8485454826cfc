"""The graphics controller's registers."""

from vgaemu._fields import Bits, Field, RegisterFile, bit

GRAPHICS_MODE = 0x05
SHIFT_MODE_BITS = 0x60  # all that this unit has to say about the picture


class Graphics(RegisterFile):
    """Ports 3CEh and 3CFh: the path between the processor, the latches and the planes.

    Source: IBM's VGA/XGA Technical Reference (May 1992), pages 2-78 to 2-88. Stored without
    effect: `graphics_mode`, as the attribute controller's twin of it decides.
    """

    UNIT = "Graphics"
    INDEX_MASK = 0x0F
    NAMES = (
        "Set/Reset",
        "Enable Set/Reset",
        "Colour Compare",
        "Data Rotate",
        "Read Map Select",
        "Graphics Mode",
        "Miscellaneous",
        "Colour Don't Care",
        "Bit Mask",
    )
    POWER_ON = bytes([0x00, 0x00, 0x00, 0x00, 0x00, 0x10, 0x0E, 0x00, 0xFF])
    SHOWING = tuple(SHIFT_MODE_BITS * (index == GRAPHICS_MODE) for index in range(16))

    set_reset = Field(Bits(0x00, 3, 0))
    enable_set_reset = Field(Bits(0x01, 3, 0))
    colour_compare = Field(Bits(0x02, 3, 0))

    rotate_count = Field(Bits(0x03, 2, 0))
    function_select = Field(Bits(0x03, 4, 3))  # replace, AND, OR, XOR with the latches

    read_map = Field(Bits(0x04, 1, 0))

    write_mode = Field(Bits(0x05, 1, 0))
    read_mode = Field(bit(0x05, 3))
    odd_even = Field(bit(0x05, 4))  # A0 picks the even or the odd plane for reads
    shift_interleave = Field(bit(0x05, 5))  # two bits a pixel, as on the CGA
    shift_256 = Field(bit(0x05, 6))

    graphics_mode = Field(bit(0x06, 0))
    chain_odd_even = Field(bit(0x06, 1))  # A0 is left out of the address in the planes
    memory_map = Field(Bits(0x06, 3, 2))

    colour_dont_care = Field(Bits(0x07, 3, 0))  # despite the name, a 1 makes the plane count
    bit_mask = Field(Bits(0x08))
