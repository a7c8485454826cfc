"""The CRT controller's registers."""

from vgaemu._fields import Bits, Field, RegisterFile, bit

_OVERFLOW = 0x07
START_HIGH, START_LOW = START_ADDRESS = (0x0C, 0x0D)
ROWS_ONLY = (0x08, 0x13, 0x18)  # they only pick the rows, and may change on every line
_LINE_COMPARE_BIT_8 = 0x10


class Crtc(RegisterFile):
    """Ports 3D4h and 3D5h (or 3B4h and 3B5h): the beam's timing and the addresses that it shows.

    Source: IBM's VGA/XGA Technical Reference (May 1992), pages 2-55 to 2-77. Stored without
    effect: the horizontal retrace, which moves the picture on a monitor; the refresh cycles; and
    the display skew, which IBM's later cards ignore too (2-58).
    """

    UNIT = "CRTC"
    NAMES = (
        "Horizontal Total",
        "Horizontal Display End",
        "Start Horizontal Blanking",
        "End Horizontal Blanking",
        "Start Horizontal Retrace",
        "End Horizontal Retrace",
        "Vertical Total",
        "Overflow",
        "Preset Row Scan",
        "Maximum Scan Line",
        "Cursor Start",
        "Cursor End",
        "Start Address High",
        "Start Address Low",
        "Cursor Location High",
        "Cursor Location Low",
        "Vertical Retrace Start",
        "Vertical Retrace End",
        "Vertical Display End",
        "Offset",
        "Underline Location",
        "Start Vertical Blanking",
        "End Vertical Blanking",
        "CRTC Mode Control",
        "Line Compare",
    )
    POWER_ON = bytes.fromhex("5F4F5082 5581BF1F 004F2D0E 00000000 9C0E8F28 1F96B9A3 FF")

    horizontal_total = Field(Bits(0x00))  # character clocks, less 5
    horizontal_display_end = Field(Bits(0x01))  # character clocks, less 1
    start_horizontal_blanking = Field(Bits(0x02))
    end_horizontal_blanking = Field(Bits(0x03, 4, 0), bit(0x05, 7))
    display_skew = Field(Bits(0x03, 6, 5))
    start_horizontal_retrace = Field(Bits(0x04))
    end_horizontal_retrace = Field(Bits(0x05, 4, 0))
    retrace_skew = Field(Bits(0x05, 6, 5))

    vertical_total = Field(Bits(0x06), bit(0x07, 0), bit(0x07, 5))  # scan lines, less 2
    vertical_display_end = Field(Bits(0x12), bit(0x07, 1), bit(0x07, 6))  # scan lines, less 1
    vertical_retrace_start = Field(Bits(0x10), bit(0x07, 2), bit(0x07, 7))
    vertical_retrace_end = Field(Bits(0x11, 3, 0))  # matched with the line count's low bits
    start_vertical_blanking = Field(Bits(0x15), bit(0x07, 3), bit(0x09, 5))
    end_vertical_blanking = Field(Bits(0x16))
    line_compare = Field(Bits(0x18), bit(0x07, 4), bit(0x09, 6))  # the last line above the split

    preset_row_scan = Field(Bits(0x08, 4, 0))
    byte_panning = Field(Bits(0x08, 6, 5))
    maximum_scan_line = Field(Bits(0x09, 4, 0))  # a row's height, less 1
    scan_doubling = Field(bit(0x09, 7))

    cursor_start = Field(Bits(0x0A, 4, 0))
    cursor_off = Field(bit(0x0A, 5))
    cursor_end = Field(Bits(0x0B, 4, 0))
    cursor_skew = Field(Bits(0x0B, 6, 5))
    start_address = Field(Bits(0x0D), Bits(0x0C))
    cursor_location = Field(Bits(0x0F), Bits(0x0E))

    interrupt_armed = Field(bit(0x11, 4))  # a 0 clears the vertical interrupt and holds it clear
    interrupt_off = Field(bit(0x11, 5))
    five_refresh_cycles = Field(bit(0x11, 6))
    protect = Field(bit(0x11, 7))

    offset = Field(Bits(0x13))  # half the address count from one row to the next
    underline_location = Field(Bits(0x14, 4, 0))
    count_by_4 = Field(bit(0x14, 5))
    doubleword_mode = Field(bit(0x14, 6))

    map_address_13 = Field(bit(0x17, 0))  # when 0, row scan bit 0 stands in for address bit 13
    map_address_14 = Field(bit(0x17, 1))  # when 0, row scan bit 1 stands in for address bit 14
    lines_by_2 = Field(bit(0x17, 2))  # the vertical counter steps on every second line
    count_by_2 = Field(bit(0x17, 3))
    address_wrap = Field(bit(0x17, 5))  # in word mode, bit 0 is count bit 15, else bit 13
    byte_mode = Field(bit(0x17, 6))
    sync_enable = Field(bit(0x17, 7))  # when 0 there is no retrace

    def accepted(self, value: int) -> int:
        """What the selected register would hold after a write: 0-7 can be write-protected."""
        if self.index > _OVERFLOW or not self.protect:
            return value
        writable = _LINE_COMPARE_BIT_8 if self.index == _OVERFLOW else 0
        return self.values[self.index] & ~writable | value & writable
