"""The file interface that format detection needs, for both local files and S3 objects."""

from typing import IO, Literal, Protocol


class InputFile(Protocol):
    """The subset of `pathlib.Path` that `S3InputFile` also implements."""

    @property
    def name(self) -> str: ...

    @property
    def suffix(self) -> str: ...

    def open(self, mode: Literal["rb"]) -> IO[bytes]: ...

    def read_bytes(self) -> bytes: ...
