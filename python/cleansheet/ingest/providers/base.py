"""The interfaces that a provider's module implements, and the values that it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import msgspec

from cleansheet.common.input_file import InputFile

if TYPE_CHECKING:
    import pyarrow as pa


class MatchSummary(msgspec.Struct, frozen=True, omit_defaults=True):
    """A match whose events are in a file. It is stored in the load state.

    Attributes
    ----------
    match_id : str
        The provider's id of the match.
    event_count : int
        The number of events. If two files contain one match, the one with the higher count is used.
    fingerprint : str, optional
        A value that identifies the match in another file even if `match_id` differs there.
    has_guessed_id : bool
        Whether `match_id` was inferred because the file does not state it.
    is_placeholder : bool
        Whether this entry only groups shots that belong to no match.
    is_supplement : bool
        Whether the file adds values to another file's events, and so is not a copy of that file.
    fixture_key : str, optional
        Set if different matches can share `match_id`, to tell them apart. The copies of such a match in different files
        can each hold a part of it, so all of them are passed to staging.
    """

    match_id: str
    event_count: int = msgspec.field(name="events")
    fingerprint: str | None = None
    has_guessed_id: bool = False
    is_placeholder: bool = msgspec.field(default=False, name="is_stand_in")
    is_supplement: bool = False
    fixture_key: str | None = None


@dataclass(frozen=True)
class ParseResult:
    """The valid content of one file or file group.

    Attributes
    ----------
    tables : mapping of str to pyarrow.Table
        The tables, by their key in the provider's `SCHEMAS`. Each has a string column `match_id`.
    matches : tuple of MatchSummary
        The matches whose events are in `tables`.
    rejected_rows : tuple of str
        A message for each row or match that was dropped or is incomplete.
    provider : str, optional
        The provider that issued the ids, if the module parses the files of several.
    penalty_count : int
        The number of rows from a penalty table. They belong to no match, and a build needs no other input.
    season_count : int
        The number of keepers' season totals, which likewise belong to no match.
    """

    tables: Mapping[str, pa.Table] = field(default_factory=dict)
    matches: tuple[MatchSummary, ...] = ()
    rejected_rows: tuple[str, ...] = ()
    provider: str | None = None
    penalty_count: int = 0
    season_count: int = 0


class Provider(Protocol):
    """A module that parses one file at a time. dbt reads its table `t` as the source table `<NAME>_t`."""

    NAME: str
    FORMAT_DESCRIPTION: str
    SCHEMAS: dict[str, pa.Schema]

    def can_read(self, prefix: bytes, /) -> bool:
        """Return whether a file that starts with `prefix` is in this provider's format.

        For Excel and Parquet files, `prefix` is the first rows converted to CSV.
        """

    def parse_file(self, file_name: str, content: bytes, /) -> ParseResult:
        """Parse a file that `can_read` accepted.

        Parameters
        ----------
        file_name : str
            The file's base name, from which some formats take the match id. If the module sets `READS_PATH`, it is
            the path within the input directory.
        content : bytes
            The complete file.

        Returns
        -------
        ParseResult

        Raises
        ------
        UnreadableFileError
            If the file is invalid. The message is reported to the user as the rejection reason.
        """


class FileGroupMember(msgspec.Struct, frozen=True, omit_defaults=True):
    """The properties by which a file is assigned to its file group. It is stored in the load state.

    Attributes
    ----------
    provider : str
        The `NAME` of the `FileGroupProvider`.
    kind : str
        The vendor and the file's role, such as "Tracab metadata".
    match_ids : tuple of str
        The match ids that the file states.
    join_key : str
        Another value that related files share, such as a minute of play or two team ids.
    prefix_digest : str
        A hash of the file's first bytes, which distinguishes copies from conflicting files.
    """

    provider: str
    kind: str
    match_ids: tuple[str, ...] = ()
    join_key: str = msgspec.field(default="", name="link")
    prefix_digest: str = msgspec.field(default="", name="head_digest")


class FileGroupProvider(Protocol):
    """A module that parses several related files together. It receives paths, because the files can be large."""

    NAME: str
    FORMAT_DESCRIPTION: str
    SCHEMAS: dict[str, pa.Schema]

    def identify_file(self, file: InputFile, prefix: bytes, /) -> FileGroupMember | None:
        """Describe `file`, which starts with `prefix`, or return None if it is not in this provider's format."""

    def group_files(self, members: Mapping[str, FileGroupMember], /) -> tuple[dict[str, list[str]], dict[str, str]]:
        """Assign files to groups.

        Parameters
        ----------
        members : mapping of str to FileGroupMember
            The results of `identify_file`, by relative path.

        Returns
        -------
        related_paths : dict of str to list of str
            For each group's primary file, the paths of the other files.
        rejection_reasons : dict of str to str
            The reason for each file that is in no group.
        """

    def parse_file_group(self, primary: FileGroupMember, files: Sequence[Path], /) -> ParseResult:
        """Parse `files`, the primary file followed by its related files, or raise `UnreadableFileError`."""
