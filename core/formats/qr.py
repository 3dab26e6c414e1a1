"""A link as a QR code."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


def qr_code(link: str) -> "QRCode":
    """With the least error correction, which gives the largest squares."""
    import segno  # slow to import, and few visits need it

    return segno.make(link, error="l", micro=False)
