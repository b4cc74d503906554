"""List the competitions and seasons on the server, and resolve a user's query to one of them."""

from collections import defaultdict

import msgspec

from cleansheet.common.names import choose_name, is_same_season
from cleansheet.errors import CleansheetError
from cleansheet.ingest.open_data.client import DownloadError, OpenDataClient


# Ids become file names. Decoding them as integers prevents path traversal by a server.
class Season(msgspec.Struct, frozen=True):
    """A row of `competitions.json`."""

    competition_id: int
    season_id: int
    competition_name: str
    season_name: str
    country_name: str | None = None
    competition_gender: str | None = None

    @property
    def match_list_path(self) -> str:
        return f"matches/{self.competition_id}/{self.season_id}.json"


class Match(msgspec.Struct, frozen=True):
    """A row of a season's match list."""

    match_id: int
    last_updated: str | None = None


def fetch_rows[Row](client: OpenDataClient, path: str, row_type: type[Row]) -> tuple[list[Row], bytes]:
    """Download the JSON list at `path`, and return its rows validated as `row_type` with the raw content."""
    try:
        content = client.fetch_file(path)
        return msgspec.convert(msgspec.json.decode(content), list[row_type]), content  # type: ignore[valid-type]
    except DownloadError as error:
        raise CleansheetError(
            f"Cannot download {client.url}/{path}: {error}. Check your connection and --url."
        ) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise CleansheetError(f"{client.url}/{path} is not in StatsBomb's format: {error}.") from error


def list_competitions(client: OpenDataClient) -> list[list[Season]]:
    """Return the seasons of each competition, oldest first. Competitions are ordered by name."""
    seasons, _ = fetch_rows(client, "competitions.json", Season)
    competitions = defaultdict(list)
    for season in sorted(seasons, key=lambda season: (season.competition_name.casefold(), season.season_name)):
        competitions[season.competition_id].append(season)
    return list(competitions.values())


def choose_competition(query: str, competitions: list[list[Season]]) -> list[Season]:
    """Return the seasons of the competition whose id or name matches `query`. Raise unless exactly one does."""
    if query.isdecimal():
        for seasons in competitions:
            if seasons[0].competition_id == int(query):
                return seasons
        raise CleansheetError(f"No competition has the id {query}. `cleansheet fetch` lists them.")
    name = choose_name(query, (seasons[0].competition_name for seasons in competitions), "competition")
    candidates = [seasons for seasons in competitions if seasons[0].competition_name == name]
    if len(candidates) > 1:
        ids = "; ".join(f"{season.competition_id} ({season.country_name})" for season, *_ in candidates)
        raise CleansheetError(f"More than one competition is named {name}. Pass its id to --competition: {ids}.")
    return candidates[0]


def choose_season(query: str, seasons: list[Season]) -> Season:
    """Return the season whose id or name matches `query`. Raise unless exactly one does."""
    candidates = [season for season in seasons if str(season.season_id) == query]
    candidates = candidates or [season for season in seasons if is_same_season(query, season.season_name)]
    if len(candidates) == 1:
        return candidates[0]
    seasons_by_name = {season.season_name: season for season in candidates or seasons}
    description = f"season of {seasons[0].competition_name}"
    # A mistyped id such as 5 must not match 2015/2016 as a substring.
    if not candidates and query.isdecimal() and len(query) < len("2015"):
        raise CleansheetError(f"No {description} has the id {query}. Its seasons are: {'; '.join(seasons_by_name)}.")
    return seasons_by_name[choose_name(query, seasons_by_name, description)]
