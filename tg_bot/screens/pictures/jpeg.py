"""A picture as a JPEG file that is quick to make and to send."""

import os
from io import BytesIO
from typing import BinaryIO

from PIL import Image

MAX_BYTES = 200_000

_BEST = 75
# Lower qualities, and how large a crowded board comes out in each, relative to the best.
_SHARES = {68: 0.91, 60: 0.82, 50: 0.74, 40: 0.65, 32: 0.58, 25: 0.51, 15: 0.0}


def encode(image: Image.Image, max_bytes: int = MAX_BYTES) -> bytes:
    """Encoding is a large part of a picture's cost, so qualities that cannot fit are not tried."""
    file = best = _at(image, _BEST)
    for quality, share in _SHARES.items():
        if len(file) > max_bytes and len(best) * share <= max_bytes:
            file = _at(image, quality)
    return file


def _at(image: Image.Image, quality: int) -> bytes:
    with _scratch_file() as file:
        image.save(file, "JPEG", quality=quality)
        file.seek(0)
        return file.read()


def _scratch_file() -> BinaryIO:
    """In memory. Only with a descriptor does Pillow let other threads run while it encodes."""
    create = getattr(os, "memfd_create", None)
    return os.fdopen(create("picture"), "w+b", buffering=0) if create else BytesIO()
