"""Copies text in any encoding to UTF-8."""

import re
from itertools import islice
from pathlib import Path

import chardet

from basketry.reading import InputError, ReadOptions
from basketry.reading.workspace import Workspace

BLOCK, DETECTED = 65_536, 1_000_000
MODERN = chardet.EncodingEra.MODERN_WEB
# A word of French can pass for Baltic or Vietnamese, `£` for KOI8, and CP932 for its like.
RARE = ["cp1257", "cp1258", "koi8-r", "koi8-u", "shift_jis_2004"]
PLAIN = bytes(byte for byte in range(256) if byte not in b'"\n')
# A word that is not all ASCII. The later bytes of a character may be letters or digits.
WORD = re.compile(rb"(?<![@-~])[@-~]*+[\x80-\xff][0-9@-\xff]*")
ACCENTED = re.compile(r"[\w ]{0,20}[^\x00-\x7f\ufeff][\w ]{0,20}")


def as_utf8(path: Path, options: ReadOptions, space: Workspace) -> tuple[Path, bool]:
    """The copy, and whether any line has an odd number of quotation marks."""
    with path.open("rb") as raw:
        telling = b"".join(row for row in islice(raw, DETECTED) if not row.isascii() or 0 in row)
    encoding, is_odd = (options.encoding or _detect(telling)).lower(), False
    try:
        with path.open(encoding=encoding) as file, (copy := space.new_file()).open("wb") as target:
            while block := (file.read(BLOCK) + file.readline()).removeprefix("\ufeff"):
                # DuckDB passes over an empty line, which would shift the rows' numbers.
                if block.startswith("\n") or "\n\n" in block:
                    block = re.sub("(?m)^\n", " \n", block)
                target.write(lines := block.encode())
                is_odd |= '"' in block and b'"' in lines.translate(None, PLAIN).replace(b'""', b"")
    except (LookupError, UnicodeError) as error:
        raise InputError(f"The file is not in {encoding!r}. Pass --encoding.") from error
    words = ACCENTED.search(telling[:BLOCK].decode(encoding, "ignore"))
    example = f", which reads {words[0]!r}" if words else ""
    space.choices.append(f"Encoding: {encoding}{example} (--encoding)")
    return copy, is_odd


def _detect(rows: bytes) -> str:
    """chardet knows prose. Ids and a till's capitals mislead it, so it scores lower-case words."""

    def score(encoding: str) -> float:
        lower = text.decode(encoding, "ignore").lower().encode(encoding, "ignore")
        result = chardet.detect(lower, include_encodings=[encoding], no_match_encoding=None)
        # Signs alone, as in `£5`, score next to nothing in every encoding.
        return result["confidence"] + (0.01 if encoding == "Windows-1252" else 0)

    # UTF-8, and UTF-16 with its zeros, are known by their form.
    is_unicode = 0 in rows or rows.decode(errors="ignore").encode() == rows
    text = rows if is_unicode else b"".join(dict.fromkeys(m[0] + b"," for m in WORD.finditer(rows)))
    found = chardet.detect_all(
        text,
        ignore_threshold=True,
        max_bytes=len(text) + 1,
        encoding_era=MODERN,
        exclude_encodings=RARE,
    )
    if not (encodings := [result["encoding"] for result in found if result["encoding"]]):
        raise InputError("This is not text, Excel or Parquet. If it is text, pass --encoding.")
    return (max(encodings, key=score) if encodings[1:] else encodings[0]).replace("ascii", "utf-8")
