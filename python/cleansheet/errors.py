"""Errors whose message is written for the user. The CLI prints them without a traceback."""


class CleansheetError(Exception):
    """Base class of every error that cleansheet raises on purpose."""


class UnreadableFileError(CleansheetError):
    """One input file cannot be used. The message is the reason, without the file's name."""


class InputDirectoryError(CleansheetError):
    """The data directory cannot be used."""


class LakeError(CleansheetError):
    """The lake cannot be opened, built or published."""


class ObjectStoreError(CleansheetError):
    """The object store cannot be used. This affects every file, so it stops the load."""


class ClusterError(CleansheetError):
    """The Dask cluster cannot run the tasks."""
