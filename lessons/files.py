"""Where the shipped notebooks are, and writing files so that none is ever left half written."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
if (_PACKAGE / "notebooks").is_dir():  # installed from a wheel
    NOTEBOOKS = _PACKAGE / "notebooks"
    LICENSE = next(_PACKAGE.parent.glob("density_lessons-*.dist-info")) / "licenses" / "LICENSE"
else:
    NOTEBOOKS = _PACKAGE.parent / "notebooks"
    LICENSE = _PACKAGE.parent / "LICENSE"
GLOSSARY = "glossary.md"


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def has_marking(content: bytes) -> bool:
    """Whether a file has homework's hidden tests or marking schemes, and so is for no student."""
    return re.search(rb"BEGIN (HIDDEN TESTS|MARK SCHEME)", content) is not None


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_record(path: Path) -> dict[str, Any]:
    """What we noted about the files that we wrote. Without a record, no file counts as ours."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, json.dumps(record, indent=1, sort_keys=True).encode())
