"""What Zeek, IoT-23 and nfdump write around the rows of a table."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass

_FIELDS = b"#fields"
_JOINED_LABELS = re.compile(rb"([,;\t|])[^,;\t|]+   label   ")
_NFDUMP_SUMMARY = re.compile(rb"^Summary(:.total flows|,*\s+flows,).*", re.M | re.S)


@dataclass(frozen=True)
class Dialect:
    fields: bytes = b""
    """The line that names the columns of a Zeek log."""
    three_spaces: bytes = b""
    """The separator that they stand for before IoT-23's labels."""

    @classmethod
    def of(cls, lines: Sequence[bytes]) -> "Dialect":
        bare = (line.removeprefix(codecs.BOM_UTF8).rstrip() for line in lines)
        fields = next((line for line in bare if re.match(_FIELDS + rb"[,;\t|]", line)), b"")
        joined = _JOINED_LABELS.search(fields or lines[0])
        return cls(fields, joined[1] if joined else b"")

    @property
    def has_quotes(self) -> bool:
        """To Zeek, a quote is text like any other."""
        return not self.fields.startswith(_FIELDS + b"\t")

    def is_comment(self, line: bytes) -> bool:
        return bool(self.fields) and line.startswith(b"#")

    def header(self, line: bytes) -> bytes:
        """A line at the top of the file, as a plain table would have it."""
        line = line.removeprefix(codecs.BOM_UTF8)
        names = line[len(_FIELDS) + 1 :] if line.rstrip() == self.fields else line
        return self.parted(self.rows(names))

    def rows(self, data: bytes, last: bool = False) -> bytes:
        """Whole lines without the comments, whose line ends stay."""
        if self.fields and b"#" in data:
            data = re.sub(rb"\n#[^\r\n]*", self._comment, b"\n" + data)[1:]
        if last and (summary := _NFDUMP_SUMMARY.search(data, max(len(data) - 1000, 0))):
            data = data[: summary.start()]
        return data

    def parted(self, data: bytes) -> bytes:
        return data.replace(b"   ", self.three_spaces) if self.three_spaces else data

    def _comment(self, match: re.Match[bytes]) -> bytes:
        """The header of a log with other columns stays, so that it is refused as a row."""
        line = match[0].strip()
        return match[0] if line.startswith(_FIELDS) and line != self.fields else b"\n"
