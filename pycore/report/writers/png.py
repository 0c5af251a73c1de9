"""A grid of pixels as a PNG with a palette, for an SVG to embed."""

import zlib
from math import ceil

from pycore.report.figures.drawing import PALETTE, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Eight bits per pixel, a palette, and the standard compression, filtering and row order.
_PALETTE_IMAGE = bytes([8, 3, 0, 0, 0])
_UNFILTERED = b"\0"


def png_bytes(pixels: Pixels) -> bytes:
    # Enlarged here, since many viewers blur a small image when they enlarge it.
    across = ceil(pixels.width / len(pixels.rows[0]))
    down = ceil(pixels.height / len(pixels.rows))
    lines = b"".join((_UNFILTERED + _stretched(row, across)) * down for row in pixels.rows)
    width, height = len(pixels.rows[0]) * across, len(pixels.rows) * down
    colours = "".join(PALETTE[colour].removeprefix("#") for colour in pixels.colours)
    return (
        _SIGNATURE
        + _chunk(b"IHDR", width.to_bytes(4) + height.to_bytes(4) + _PALETTE_IMAGE)
        + _chunk(b"PLTE", bytes.fromhex(colours))
        + _chunk(b"IDAT", zlib.compress(lines, 3))
        + _chunk(b"IEND", b"")
    )


def _stretched(row: bytes, factor: int) -> bytearray:
    stretched = bytearray(len(row) * factor)
    for offset in range(factor):
        stretched[offset::factor] = row
    return stretched


def _chunk(kind: bytes, content: bytes) -> bytes:
    return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)
