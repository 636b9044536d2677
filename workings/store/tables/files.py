"""The table of files, which are kept byte for byte and found by their SHA-256."""

import hashlib
from typing import NamedTuple

from workings.store.sqlite.compression import Dictionary, compress, dictionary_of
from workings.store.tables.table import Table

_MOST_DICTIONARIES = 16
# By digest, so those of every course can share it.
_dictionaries: dict[str, Dictionary] = {}


class CompressedFile(NamedTuple):
    digest: str
    # The digest of the file that served as its dictionary, or empty.
    dictionary: str
    content: bytes


class FileTable(Table):
    def compressed(self, content: bytes, dictionary: str = "") -> CompressedFile:
        """This is apart from `add`, so that it can be done before the write lock is taken."""
        digest = hashlib.sha256(content).hexdigest()
        return CompressedFile(digest, dictionary, compress(content, self._dictionary(dictionary)))

    def add(self, file: CompressedFile) -> None:
        self._sql("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", *file)

    def keep(self, content: bytes) -> str:
        """Returns its digest."""
        self.add(file := self.compressed(content))
        return file.digest

    def read(self, digest: str) -> bytes:
        dictionary, content = self._sql("SELECT dictionary, content FROM files WHERE digest = ?", digest)[0]
        return self._database.decompressed(content, self._dictionary(dictionary))

    def _dictionary(self, digest: str) -> Dictionary | None:
        if not digest:
            return None
        if (found := _dictionaries.get(digest)) is None:
            if len(_dictionaries) >= _MOST_DICTIONARIES:
                _dictionaries.clear()
            found = _dictionaries[digest] = dictionary_of(self.read(digest))
        return found
