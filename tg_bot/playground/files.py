"""Uploaded photos and documents, reusable by file id."""

import io
import secrets
from collections import deque
from dataclasses import dataclass, field, replace
from typing import Literal

from PIL import Image

from .errors import bad_request

FileKind = Literal["photo", "document"]

MAX_PHOTO_BYTES = 10 * 2**20
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20
# A long run uploads a picture for every move. Past this, old ids stay valid but lose their bytes.
KEPT_BYTES = 128 * 2**20


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class File:
    id: str
    kind: FileKind
    name: str
    content: bytes = field(repr=False)
    width: int = 0
    height: int = 0


class Files:
    def __init__(self) -> None:
        self._by_id: dict[str, File] = {}
        self._kept: deque[File] = deque()
        self._kept_bytes = 0

    def resolve(self, kind: FileKind, source: object) -> File:
        """The file that a call names: a new upload, or the id of an earlier one."""
        if isinstance(source, Upload):
            return self._store(kind, source)
        if not source:
            raise bad_request(f"there is no {kind} in the request")
        file = self._by_id.get(str(source))
        if file is None:
            raise bad_request("wrong file identifier/HTTP URL specified")
        if file.kind != kind:
            raise bad_request(f"can't use file of type {file.kind.title()} as {kind.title()}")
        return file

    def _store(self, kind: FileKind, upload: Upload) -> File:
        if not upload.content:
            raise bad_request("file must be non-empty")
        width, height = _measure_photo(upload.content) if kind == "photo" else (0, 0)
        file = File(secrets.token_urlsafe(24), kind, upload.name, upload.content, width, height)
        self._by_id[file.id] = file
        self._kept.append(file)
        self._kept_bytes += len(file.content)
        while self._kept_bytes > KEPT_BYTES:
            oldest = self._kept.popleft()
            self._kept_bytes -= len(oldest.content)
            self._by_id[oldest.id] = replace(oldest, content=b"")
        return file


def _measure_photo(content: bytes) -> tuple[int, int]:
    if len(content) > MAX_PHOTO_BYTES:
        raise bad_request(f"file of size {len(content)} bytes is too big for a photo")
    try:
        with Image.open(io.BytesIO(content)) as image:  # reads the header only
            size = image.size
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if sum(size) > MAX_PHOTO_SIDES or max(size) > MAX_PHOTO_RATIO * min(size):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return size
