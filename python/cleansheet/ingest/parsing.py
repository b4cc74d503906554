"""Parse a batch of input files into one Parquet file per raw table."""

import contextlib
import dataclasses
import io
import tempfile
import traceback
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from msgspec.structs import replace
from xxhash import xxh3_128_hexdigest

from cleansheet.common.files import compute_file_digest
from cleansheet.common.input_file import InputFile
from cleansheet.errors import ObjectStoreError, UnreadableFileError
from cleansheet.ingest import object_store
from cleansheet.ingest.batches import BatchResult, ParseJob
from cleansheet.ingest.discovery import resolve_input_path
from cleansheet.ingest.load_state import OUTDATED_PREFIX, FileRecord, LoadResult, get_parquet_name
from cleansheet.ingest.providers import diagnosis
from cleansheet.ingest.providers.base import FileGroupMember, ParseResult, Provider
from cleansheet.ingest.providers.registry import FILE_GROUP_PROVIDERS, detect_provider
from cleansheet.ingest.providers.shot_tables import small_files, spreadsheet
from cleansheet.tabular import is_own_output, read_file_prefix
from cleansheet.tabular.readers import check_file_size

_MAX_QUOTED_REJECTIONS = 3
_NO_ROWS_REASON = "it has no rows, so it holds no shots or other data"
_TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods", ".parquet"})
_ARCHIVE_SUFFIXES = frozenset({".zip", ".gz", ".xz", ".tar", ".7z"})
_DATA_SUFFIXES = _ARCHIVE_SUFFIXES | _TABLE_SUFFIXES | {".json", ".jsonl", ".xml"}


def parse_batch(directory: Path | str, jobs: Sequence[ParseJob], parquet_url: str | None) -> BatchResult:
    """Parse `jobs`, and upload the Parquet files to `parquet_url`, or return their content if it is None."""
    parser = _BatchParser()
    file_jobs = [job for job in jobs if not job.file_group]
    files = zip(file_jobs, _iter_input_files(directory, file_jobs), strict=True)
    records = parser.parse_files(files)
    records |= {job.path: parser.parse_file_group(directory, job) for job in jobs if job.file_group}
    result = BatchResult(records, parser.tracebacks, {}, {})
    for table_name, tables in parser.tables.items():
        buffer = io.BytesIO()
        pq.write_table(pa.concat_tables(tables).combine_chunks(), buffer, write_statistics=False)
        name, content = get_parquet_name(table_name, parser.batch_id), buffer.getvalue()
        result.parquet_digests[name] = xxh3_128_hexdigest(content)
        if parquet_url:
            object_store.write_object(f"{parquet_url}/{name}", content)
        else:
            result.parquet_contents[name] = content
    return result


class _ChangedFile(NamedTuple):
    """A file whose content must be parsed."""

    job: ParseJob
    provider: Provider
    name: str
    content: bytes
    digest: str


class _BatchParser:
    """Parses the files of one batch, and accumulates their rows by raw table."""

    def __init__(self) -> None:
        self.batch_id = uuid.uuid4().hex
        self.tables: defaultdict[str, list[pa.Table]] = defaultdict(list)
        self.tracebacks: dict[str, str] = {}

    def parse_files(self, files: Iterable[tuple[ParseJob, InputFile]]) -> dict[str, FileRecord]:
        """Return the new record of each file, by path. Small plain shot tables are parsed together, after the rest."""
        records, small_tables = {}, []
        for job, file in files:
            changed_file = self._read_file(file, job)
            if isinstance(changed_file, FileRecord):
                records[job.path] = changed_file
            elif changed_file.provider is spreadsheet and job.signature.size <= small_files.MAX_FILE_BYTES:
                small_tables.append(changed_file)
            else:
                records[job.path] = self._parse_file(changed_file)
        results = {}
        # An unexpected error recurs when its file is parsed alone, and is then recorded for that file only.
        with contextlib.suppress(Exception):
            results = small_files.parse_files([table.content for table in small_tables])
        return records | {
            table.job.path: self._parse_file(table, results.get(index)) for index, table in enumerate(small_tables)
        }

    def _read_file(self, file: InputFile, job: ParseJob) -> FileRecord | _ChangedFile:
        """Return the content of `file`, or its new record if it is unchanged, unreadable or a group member."""
        previous = job.previous_record
        try:
            provider = _identify_file(file, job.signature.size, was_loaded=previous.load_result is not None)
            if provider is None:
                return FileRecord(job.signature)
            if isinstance(provider, FileGroupMember):
                return FileRecord(job.signature, previous.digest, previous.load_result, group_member=provider)
            content = file.read_bytes()
            if len(content) != job.signature.size:
                raise UnreadableFileError("it is still being written")
        except Exception as error:
            return self._reject_file(job, "", error)
        digest = xxh3_128_hexdigest(content)
        if digest == previous.digest:
            return replace(previous, signature=job.signature)
        return _ChangedFile(job, provider, job.path if hasattr(provider, "READS_PATH") else file.name, content, digest)

    def _parse_file(self, file: _ChangedFile, result: ParseResult | None = None) -> FileRecord:
        """Return the new record of `file`, which is parsed unless its `result` is given."""
        try:
            result = result or file.provider.parse_file(file.name, file.content)
            result = _check_has_rows(result, _get_fallback_result(file.job.previous_record, file.digest))
        except Exception as error:
            return self._reject_file(file.job, file.digest, error)
        return FileRecord(file.job.signature, file.digest, self._add_rows(result, file.provider.NAME, file.job))

    def _reject_file(self, job: ParseJob, digest: str, error: Exception) -> FileRecord:
        if isinstance(error, UnreadableFileError):
            return FileRecord(job.signature, "", _get_fallback_result(job.previous_record, digest), str(error))
        # No signature, so that the next load retries the file.
        return FileRecord(None, "", job.previous_record.load_result, self._record_unexpected_error(job, error))

    def parse_file_group(self, directory: Path | str, job: ParseJob) -> FileRecord:
        """Return the new record of a group's primary file. A group with unchanged content is not parsed."""
        member, digest = job.previous_record.group_member, ""
        assert member and job.file_group
        record = replace(job.previous_record, group_signature=job.file_group.signature, rejection_reason=None)
        try:
            with _materialize_files(directory, job.paths) as files:
                digest = "".join(map(compute_file_digest, files))
                if digest == record.digest:
                    return record
                parse_result = FILE_GROUP_PROVIDERS[member.provider].parse_file_group(member, files)
            return replace(record, digest=digest, load_result=self._add_rows(parse_result, member.provider, job))
        except UnreadableFileError as error:
            return replace(record, load_result=_get_fallback_result(record, digest), rejection_reason=str(error))
        except Exception as error:
            return replace(record, group_signature=(), rejection_reason=self._record_unexpected_error(job, error))

    def _add_rows(self, parse_result: ParseResult, provider_name: str, job: ParseJob) -> LoadResult:
        """Append the parsed rows to the batch under a new `file_id`."""
        file_id = uuid.uuid4().hex
        tables = {f"{provider_name}_{name}": table for name, table in parse_result.tables.items()}
        for name, table in tables.items():
            self.tables[name].append(
                table.append_column("file_id", pa.repeat(pa.scalar(file_id, pa.string()), len(table)))
            )
        return LoadResult(
            file_id=file_id,
            provider=parse_result.provider or provider_name,
            batch_id=self.batch_id,
            tables=tuple(tables),
            modified_ns=job.signature.modified_ns,
            matches=parse_result.matches,
            rejected_rows=parse_result.rejected_rows,
            penalty_count=parse_result.penalty_count,
            season_count=parse_result.season_count,
        )

    def _record_unexpected_error(self, job: ParseJob, error: Exception) -> str:
        """Save the traceback of `error` and return a rejection reason, so that one file cannot stop the others.

        Re-raise an ObjectStoreError, because an object store failure affects every file.
        """
        if isinstance(error, ObjectStoreError):
            raise error
        self.tracebacks[job.path] = "".join(traceback.format_exception(error))
        if isinstance(error, MemoryError):
            return "there was not enough memory to read it"
        if isinstance(error, OSError):
            return f"it cannot be opened: {error.strerror or error}"
        return f"its parser raised {error!r:.200}, which is a bug in cleansheet"


def _check_has_rows(result: ParseResult, previous: LoadResult | None) -> ParseResult:
    """Return `result`, with a message if it is empty. Raise UnreadableFileError if it must not replace `previous`.

    Deleting every row of a table that holds no match, such as corrections, is an intended edit.
    """
    if not result.tables or result.matches or any(map(len, result.tables.values())):
        return result
    if previous and previous.tables and result.rejected_rows:
        reasons = "; ".join(result.rejected_rows[:_MAX_QUOTED_REJECTIONS])
        raise UnreadableFileError(f"none of its rows is valid: {reasons}")
    if previous and previous.matches:
        raise UnreadableFileError(_NO_ROWS_REASON)
    return dataclasses.replace(result, tables={}, rejected_rows=result.rejected_rows or (_NO_ROWS_REASON,))


def _get_fallback_result(previous: FileRecord, digest: str) -> LoadResult | None:
    """Return the rows to keep for a rejected file whose content has `digest`.

    Keep none if an earlier version of the parsers accepted the same content, because that version misread it.
    """
    return None if digest and previous.digest == OUTDATED_PREFIX + digest else previous.load_result


def _identify_file(file: InputFile, size: int, *, was_loaded: bool) -> Provider | FileGroupMember | None:
    """Return the provider or group membership of `file`, or raise UnreadableFileError if it is unusable data.

    Return None for a file that is not input data, such as an image, a README or cleansheet's own output.
    """
    prefix = read_file_prefix(file)
    if is_own_output(prefix):
        return None
    provider = detect_provider(file, prefix)
    if provider:
        if not isinstance(provider, FileGroupMember):
            check_file_size(size)
        return provider
    suffix = file.suffix.lower()
    if reason := diagnosis.describe_unsupported_format(suffix, prefix) or diagnosis.describe_unread_table(
        prefix, diagnosis.list_table_formats(), is_table=suffix in _TABLE_SUFFIXES
    ):
        raise UnreadableFileError(reason)
    if not was_loaded and suffix not in _DATA_SUFFIXES:
        return None
    if prefix.strip() in (b"", b"[]", b"{}"):
        raise UnreadableFileError("it is empty")
    if suffix in _ARCHIVE_SUFFIXES:
        raise UnreadableFileError("it is an archive: unpack it")
    raise UnreadableFileError("it is not in a format that cleansheet reads, or its start is damaged")


def _iter_input_files(directory: Path | str, jobs: Sequence[ParseJob]) -> Iterator[InputFile]:
    if isinstance(directory, Path):
        return (resolve_input_path(directory, job.path) for job in jobs)
    return object_store.fetch_files([(f"{directory}/{job.path}", job.signature.size) for job in jobs])


@contextlib.contextmanager
def _materialize_files(directory: Path | str, paths: Sequence[str]) -> Iterator[list[Path]]:
    """Yield a local file for each of `paths`. Objects go to temporary files, as a group is too large for memory."""
    if isinstance(directory, Path):
        yield [resolve_input_path(directory, path) for path in paths]
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temp_directory:
        files = [Path(temp_directory, str(index), Path(path).name) for index, path in enumerate(paths)]
        for path, file in zip(paths, files, strict=True):
            file.parent.mkdir()
            with object_store.open_filesystem(url := f"{directory}/{path}", "download") as filesystem:
                filesystem.get_file(url, str(file))
        yield files
