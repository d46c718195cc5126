"""The index by which a browser searches an export. Pagefind reads the finished pages, so it holds nothing else.

Pagefind cannot add to an index, so the pages are indexed in parts, which the browser joins.
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import msgspec

from nomicbot.errors import NomicError

FOLDER = "pagefind/"
_FIRST = "rules-0"
"""The part that also holds the scripts and styles."""
_NUMBERED = re.compile(r"(rules|proposals|cases|applications|rulings)/([0-9]+)\.html")
_MAIL = re.compile(r"archive/([0-9]{4}-[0-9]{2})-[0-9]{2}/[0-9]{6}-\w+\.html")
_TO_A_PART = 1000


def _parts(pages: set[str]) -> dict[str, list[str]]:
    """A page stays in its part as the game grows."""
    parts: dict[str, list[str]] = defaultdict(list, {_FIRST: []})
    for path in sorted(pages):
        if found := _NUMBERED.fullmatch(path):
            first = int(found[2]) // _TO_A_PART
            parts[f"{found[1]}-{first}" if first else _FIRST].append(path)
        elif found := _MAIL.fullmatch(path):
            parts[f"mail-{found[1]}"].append(path)
    return parts


def _prefix(part: str) -> str:
    return FOLDER if part == _FIRST else f"{FOLDER}parts/{part}/"


def index(folder: Path, pages: set[str], changed: set[str], earlier: set[str]) -> Iterator[tuple[str, bytes | None]]:
    """Each file of the index, with its content unless it is among the `earlier` ones, and still right."""
    parts, stale = _parts(pages), {name for name, paths in _parts(changed).items() if paths}
    stale |= {name for name in parts if f"{_prefix(name)}pagefind-entry.json" not in earlier}
    for path in earlier:
        name = path.split("/")[2] if path.startswith(f"{FOLDER}parts/") else _FIRST
        if name in parts and name not in stale:
            yield path, None
    with ThreadPoolExecutor(2) as pool:
        for files in pool.map(partial(_index_part, folder), [it for it in parts.items() if it[0] in stale]):
            yield from files
    yield f"{FOLDER}parts.json", msgspec.json.encode(sorted(parts.keys() - {_FIRST}))


def _index_part(folder: Path, part: tuple[str, list[str]]) -> list[tuple[str, bytes]]:
    name, paths = part
    with tempfile.TemporaryDirectory() as scratch:
        site, output = Path(scratch) / "site", Path(scratch) / "index"
        for path in paths:
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_bytes((folder / path).read_bytes())
        command = [sys.executable, "-m", "pagefind", "--site", str(site), "--output-path", str(output), "--silent"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode:
            raise NomicError(f"The pages are written, but Pagefind could not index them: {done.stderr.strip()}")
        files = [file for file in sorted(output.rglob("*")) if file.is_file()]
        files = [file for file in files if name == _FIRST or file.suffix not in (".js", ".css")]
        return [(_prefix(name) + file.relative_to(output).as_posix(), file.read_bytes()) for file in files]
