"""A QR code as plain data, which a client can draw in any way."""

import segno


def qr_rows(text: str) -> list[str]:
    """From the top, with a 1 for each dark module, and without the light border."""
    return [
        "".join(map(str, row)) for row in segno.make_qr(text, error="M", encoding="utf-8").matrix
    ]
