"""The supported providers, in the order in which they are tried on a file."""

from cleansheet.common.input_file import InputFile
from cleansheet.ingest.providers import (
    corrections,
    fbref,
    goalkeepers,
    keeper_mapping,
    opta,
    penalty_tables,
    statsbomb,
    tracking,
    wyscout,
)
from cleansheet.ingest.providers.base import FileGroupMember, FileGroupProvider, Provider
from cleansheet.ingest.providers.shot_tables import fotmob, fotmob_details, sofascore, spreadsheet, understat

PROVIDERS: tuple[Provider, ...] = (
    fotmob_details,
    statsbomb,
    opta,
    wyscout,
    corrections,
    fotmob,
    fbref,
    penalty_tables,
    spreadsheet,
    sofascore,
    understat,
    keeper_mapping,
    goalkeepers,
)
_BULK_PROVIDER_COUNT = 2
FILE_GROUP_PROVIDERS: dict[str, FileGroupProvider] = {tracking.NAME: tracking}
ALL_PROVIDERS: tuple[Provider | FileGroupProvider, ...] = (*PROVIDERS, *FILE_GROUP_PROVIDERS.values())


def detect_provider(file: InputFile, prefix: bytes) -> Provider | FileGroupMember | None:
    """Detect the format of a file from its content.

    FotMob and StatsBomb are tried first, because their files come in thousands. File group providers are tried next,
    because the remaining providers' checks are less specific.

    Parameters
    ----------
    file : InputFile
        The file, which a file group provider may open.
    prefix : bytes
        Its first bytes.

    Returns
    -------
    Provider, FileGroupMember or None
        The provider that parses the file alone, its description if it belongs to a file group, or None if its format
        is unknown.

    Raises
    ------
    UnreadableFileError
        If the format is recognised but unsupported, or the file exceeds the format's size limit.
    """
    for provider in PROVIDERS[:_BULK_PROVIDER_COUNT]:
        if provider.can_read(prefix):
            return provider
    members = (provider.identify_file(file, prefix) for provider in FILE_GROUP_PROVIDERS.values())
    providers = (provider for provider in PROVIDERS[_BULK_PROVIDER_COUNT:] if provider.can_read(prefix))
    return next(filter(None, members), None) or next(providers, None)
