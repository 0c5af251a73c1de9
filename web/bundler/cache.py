"""Keep slow results between builds. Several builds may share the cache at once."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from web.bundler.paths import CACHE


def digest(*parts: bytes) -> str:
    """A short name that changes whenever any part does."""
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()[:16]


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that no reader ever sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)


def cached(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns. Only the latest result is kept under each name."""
    path, stamp = CACHE / name, key.encode()
    stored = path.read_bytes() if path.exists() else b""
    if stored.startswith(stamp):
        return stored.removeprefix(stamp)
    data = make()
    write_whole(path, stamp + data)
    return data
