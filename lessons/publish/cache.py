"""What one build keeps for the next. It may hold solutions, so it is not kept in the site."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from lessons.files import digest, write_whole

MOST_KEPT = 60  # records of each kind, of a few MB each


def record_path(kind: str, key: str) -> Path:
    return user_cache_path("density-lessons") / kind / digest(key.encode())


def keep(record: Path, content: bytes) -> None:
    """Write the record, and forget the oldest of its kind."""
    # With no room, or with another build clearing the same files, the next build is only slower.
    with suppress(OSError):
        record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(record, content)
        for old in sorted(record.parent.iterdir(), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()
