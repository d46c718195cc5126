"""The index by which a browser searches an export. Pagefind reads the finished pages, so it holds nothing else.

Pagefind cannot add to an index, so the pages are indexed in parts, which the browser joins. Each part slows
the browser a little, so they are small only at the end of a series, where pages are added.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from zlib import crc32

import msgspec

from nomicbot.errors import NomicError

FOLDER = "pagefind/"
_FIRST = "rules-0"
"""The part that has the lowest rule. It also holds the scripts and styles."""
_NUMBERED = re.compile(r"(rules|proposals|cases|applications|rulings)/([0-9]+)\.html")
_MAIL = re.compile(r"archive/([0-9]{4}-[0-9]{2})-([0-9]{2})/[0-9]{6}-\w+\.html")
_MAIN = b'<main id="main" class="column" data-pagefind-body>'
_OPTIONS = ("--silent", "--max-fragments", "64")
_TO_A_PART, _TO_A_LATE_PART = 1000, 250


def _searched(page: bytes) -> bytes:
    """Without the menus, the sidebar and the thread, which Pagefind would read only to ignore."""
    head, main, rest = page.partition(_MAIN)
    if not main:
        return page
    rest = rest.rpartition(b"</main>")[0] or rest
    for tag in (b"aside", b"nav"):
        start = rest.rfind(b"<" + tag)
        if rest[start : rest.find(b">", start)].endswith(b" data-pagefind-ignore"):
            rest = rest[:start] + rest[start:].partition(b"</%s>" % tag)[2]
    return head.partition(b"<link")[0] + main + rest + b"</main>"


def digest(path: str, page: bytes) -> int:
    return crc32(_searched(page)) if _NUMBERED.fullmatch(path) or _MAIL.fullmatch(path) else 0


def _parts(pages: Iterable[str]) -> dict[str, list[str]]:
    series: dict[str, list[tuple[int, str]]] = defaultdict(list)
    mail = []
    for path in pages:
        if found := _MAIL.fullmatch(path):
            mail.append((found[1], int(found[2]), path))
        elif found := _NUMBERED.fullmatch(path):
            series[found[1]].append((int(found[2]), path))
    parts: dict[str, list[str]] = defaultdict(list)
    for kind, numbered in series.items():
        late = max(numbered)[0] // _TO_A_PART * _TO_A_PART
        for number, path in sorted(numbered):
            parts[f"{kind}-{number - number % (_TO_A_PART if number < late else _TO_A_LATE_PART)}"].append(path)
    if lowest := next((name for name in parts if name.startswith("rules-")), None):
        parts[_FIRST] = parts.pop(lowest)
    mail.sort()
    for month, day, path in mail:
        span = month if month < mail[-1][0] else f"week-{day // 7}" if day < mail[-1][1] else "latest"
        parts[f"mail-{span}"].append(path)
    return parts


def _prefix(part: str) -> str:
    return FOLDER if part == _FIRST else f"{FOLDER}parts/{part}/"


def index(
    folder: Path, pages: dict[str, int], digests: dict[str, int], earlier: set[str], keep: Callable[[str], bool]
) -> Iterator[tuple[str, bytes]]:
    """The files to write. `digests` of the parts is brought up to date, and `earlier` files are kept where it was."""
    parts, before = _parts(pages), dict(digests)
    digests.clear()
    digests |= {name: crc32(msgspec.json.encode([(it, pages[it]) for it in paths])) for name, paths in parts.items()}
    stale = {name for name in parts if digests[name] != before.get(name)}
    for path in earlier:
        name = path.split("/")[2] if path.startswith(f"{FOLDER}parts/") else _FIRST
        if name in parts and name not in stale and not keep(path):
            stale.add(name)
    with ThreadPoolExecutor(2) as pool:
        for files in pool.map(partial(_index_part, folder), [it for it in parts.items() if it[0] in stale]):
            yield from files
    yield f"{FOLDER}parts.json", msgspec.json.encode(sorted(parts.keys() - {_FIRST}))


def _index_part(folder: Path, part: tuple[str, list[str]]) -> list[tuple[str, bytes]]:
    name, paths = part
    with tempfile.TemporaryDirectory() as scratch:
        site, output = Path(scratch) / "site", Path(scratch) / "index"
        for parent in {os.path.dirname(path) for path in paths}:
            (site / parent).mkdir(parents=True, exist_ok=True)
        for path in paths:
            with open(f"{folder}/{path}", "rb") as page, open(f"{site}/{path}", "wb") as copy:
                copy.write(_searched(page.read()))
        command = [sys.executable, "-m", "pagefind", "--site", str(site), "--output-path", str(output), *_OPTIONS]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode:
            raise NomicError(f"The pages are written, but Pagefind could not index them: {done.stderr.strip()}")
        files = []
        for parent, _, names in os.walk(output):
            prefix = _prefix(name) + f"{Path(parent).relative_to(output).as_posix()}/".removeprefix("./")
            wanted = [it for it in names if name == _FIRST or not it.endswith((".js", ".css"))]
            files += [(prefix + it, Path(parent, it).read_bytes()) for it in wanted]
        return files
