"""Read FBref's standard and advanced goalkeeping tables, which have a row for each keeper, club and season."""

import re
from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from cleansheet.common.names import normalize_name
from cleansheet.common.team_categories import infer_gender
from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.fbref import competitions
from cleansheet.ingest.providers.fbref.columns import PLAYER, STATS, has_keeper_header, read_keeper_table
from cleansheet.ingest.providers.shot_tables.matches import derive_id
from cleansheet.ingest.providers.shot_tables.vocabulary import GENDERS
from cleansheet.tabular import Table, values

NAME = "fbref"
FORMAT_DESCRIPTION = "FBref's goalkeeping tables"
COLUMNS = ("Player", "Squad", "GA", ("PSxG", "SoTA"))
# The season or the competition is often only in the name of a directory.
READS_PATH = True
_TEXT_COLUMNS = (
    *("match_id", "player_id", "name_id", "player_name", "nationality", "team_id", "team_name", "competition_id"),
    *("competition_name", "gender", "season_name", "psxg_model"),
)
SCHEMAS = {
    "keeper_seasons": pa.schema(
        dict.fromkeys(_TEXT_COLUMNS, pa.string()) | dict.fromkeys(("birth_year", *STATS), pa.float64())
    )
}

_TEAM = ("squad", "team", "club", "team_name")
_COMPETITION = ("comp", "competition", "competition_name", "league", "comp_level")
_SEASON = ("season_end_year", "season", "season_name", "year", "year_id")
# FBref's CSV ends with the id, under the headings -additional and -9999.
_PLAYER_ID = ("9999", "player_additional", "additional", "player_id", "id", "url", "player_url", "player_href")
_MATCH_COLUMNS = ("date", "match_date", "game", "game_url", "match_url", "opponent")
_SUMMARY_ROWS = ("Player", "Squad Total", "Opponent Total")
_RANGES = {"psxg_net": (-200, 200), "psxg_per_shot": (0, 3), "psxg": (0, 300), "goals_against": (0, 300)}
_LAST_STATSBOMB_YEAR = 2022
# Over 5 seasons of the big five leagues, StatsBomb counted 8.4 to 9.5 crosses per 90 minutes and Opta 13.6 to 14.4.
# In the European cups, Opta counted 11.3 to 13.2.
_MAX_STATSBOMB_CROSSES_PER_90 = 10.4
_MIN_NINETIES, _MIN_PENALTY_GOALS = 100, 20


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` has the header of a keeper table."""
    return has_keeper_header(prefix)


def parse_file(path: str, content: bytes) -> ParseResult:
    """Parse a keeper table, whose `path` may state its competition and season."""
    table, stat_columns = read_keeper_table(content)
    if table.has_columns([_MATCH_COLUMNS]):
        raise UnreadableFileError("it is an FBref table of matches: save the competition's table of season totals")
    if not table.has_columns([_TEAM]):
        raise UnreadableFileError("it is an FBref keeper table that names no team: add the column Squad")
    players = table.read_text(*PLAYER)
    is_keeper = pc.and_not(players.is_valid(), pc.is_in(players, pa.array(_SUMMARY_ROWS)))
    stats = {name: _read_stat(table, name, stat_columns.get(name)) for name in STATS}
    table.reject(pc.greater(stats["own_goals"], stats["goals_against"]), "it has more own goals than goals against")
    columns = stats | _read_players(table)
    columns |= _read_leagues(table, path, is_keeper, columns["birth_year"])
    teams = [text and competitions.split_country(text)[1] for text in table.read_text(*_TEAM).to_pylist()]
    team_suffixes = ["-women" * (gender == "female") for gender in columns["gender"].to_pylist()]
    team_ids = [team and derive_id(team) + suffix for team, suffix in zip(teams, team_suffixes, strict=True)]
    columns |= {"team_name": pa.array(teams, pa.string()), "team_id": pa.array(team_ids, pa.string())}
    table.reject(columns["team_id"].is_null(), "it names no team")
    table.reject(_find_repeated_rows(columns, table), "another row has the same keeper, team and season")
    rows = pa.table(columns).filter(pc.and_not(is_keeper, pa.array(table.is_rejected)))
    psxg_model = _detect_psxg_model(path, stat_columns.get("psxg", ""), rows)
    rows = rows.append_column("psxg_model", pa.repeat(pa.scalar(psxg_model, pa.string()), len(rows)))
    rows = rows.append_column("match_id", pa.nulls(len(rows), pa.string()))
    # Repeated headers and totals are not errors.
    other_rows = {table.describe_row(index) for index in np.flatnonzero(~is_keeper.to_numpy(False)).tolist()}
    messages = tuple(message for message in table.list_rejections() if message.partition(":")[0] not in other_rows)
    schema = SCHEMAS["keeper_seasons"]
    return ParseResult({"keeper_seasons": rows.select(schema.names).cast(schema)}, (), messages, season_count=len(rows))


def _read_stat(table: Table, name: str, column: str | None) -> pa.Array:
    if column is None:
        return table.get_null_column(pa.float64())
    if name == "minutes":
        return table.optional.convert(_parse_minutes, pa.float64(), column)
    low, high = _RANGES.get(name, (0, 100 if name.endswith("percentage") else 10_000))
    return table.optional.read_numbers(column, low=low, high=high)


def _parse_minutes(text: str) -> float:
    """Parse a number that may have a thousands separator, as 3,420 does."""
    minutes = values.parse_number(re.sub(r"^(\d)[,.\s'](\d{3})$", r"\1\2", text), unit="")
    if not 0 <= minutes <= 10_000:
        raise ValueError("outside 0 to 10,000")
    return minutes


def _read_players(table: Table) -> dict[str, pa.Array]:
    # Until 2022, FBref's CSV had cells such as `Alisson\7a2e46a8\Alisson`.
    names = pc.replace_substring_regex(table.read_text(*PLAYER), r"\\.*", "")
    id_columns = (table.convert(_find_player_id, pa.string(), name) for name in (*_PLAYER_ID, PLAYER[0]))
    return {
        "player_id": pc.coalesce(*id_columns),
        "player_name": names,
        "name_id": pa.array([name and derive_id(normalize_name(name)) for name in names.to_pylist()], pa.string()),
        "nationality": table.convert(
            lambda text: competitions.split_country(text)[1], pa.string(), "nation", "nationality"
        ),
        "birth_year": table.optional.read_numbers("born", "birth_year", "year_born", low=1850, high=2100),
    }


def _find_player_id(text: str) -> str | None:
    match = re.search(r"(?:^|/players/|\\)([0-9a-f]{8})(?:$|[/\\])", text)
    return match[1] if match else None


def _read_leagues(table: Table, path: str, is_keeper: pa.Array, birth_years: pa.Array) -> dict[str, pa.Array]:
    """Return each row's competition, gender and season. Raise UnreadableFileError if the file states too little."""
    texts = {
        label: table.read_ids(*names).fill_null(pa.scalar(default, pa.string()))
        for label, names, default in (
            ("competition", _COMPETITION, competitions.find_competition(path)),
            ("season", _SEASON, competitions.find_season(path)),
        )
    }
    if missing := [label for label, column in texts.items() if len(column) and column.null_count == len(column)]:
        hints = {"competition": ("Comp", "competition=Premier League"), "season": ("Season", "2023-2024")}
        raise UnreadableFileError(
            f"it is an FBref keeper table, but neither it nor its path states its {' or '.join(missing)}: add the "
            f"column {' and '.join(hints[label][0] for label in missing)}, or move it into a directory such as "
            f"'{'/'.join(hints[label][1] for label in missing)}'"
        )
    for label, column in texts.items():
        table.reject(column.is_null(), f"it names no {label}")
    genders = table.optional.read_choices(GENDERS, "gender").fill_null(pa.scalar(infer_gender(path), pa.string()))
    # The age in a current season, such as 27-123, is that on the day of the download.
    ages = table.convert(lambda text: float(text) if re.fullmatch(r"\d+(\.0)?", text) else None, pa.float64(), "age")
    age_years = pc.add(ages, birth_years).to_pylist()
    keys = (column.to_pylist() for column in (*texts.values(), table.read_text("country"), genders))
    indices_by_league = defaultdict(list)
    for index, key in enumerate(zip(*keys, strict=True)):
        if is_keeper[index].as_py() and None not in key[:2]:
            indices_by_league[key].append(index)
    rows: list[dict[str, Any]] = [{}] * len(table)
    for (competition_text, season_text, country, gender), indices in indices_by_league.items():
        competition = competitions.parse_competition(competition_text, country, gender)
        years = [age_years[index] for index in indices if age_years[index]]
        try:
            season = competitions.parse_season(
                season_text, competition, years, is_end_year=table.has_columns(_SEASON[:1])
            )
        except ValueError as error:
            if len(indices_by_league) == 1:
                raise UnreadableFileError(f"its season is '{season_text}', {error}") from error
            table.reject(np.isin(np.arange(len(table)), indices), f"its season is '{season_text}', {error}")
            continue
        league = {
            "competition_id": derive_id(normalize_name(competition.name)),
            "competition_name": competition.name,
            "gender": competition.gender,
            "season_name": season,
        }
        for index in indices:
            rows[index] = league
    names = ("competition_id", "competition_name", "gender", "season_name")
    return {name: pa.array([row.get(name) for row in rows], pa.string()) for name in names}


def _find_repeated_rows(columns: dict[str, pa.Array], table: Table) -> NDArray[np.bool_]:
    """Return a mask of all but the row with the most playing time, for each keeper, team and season."""
    keys = ["name_id", "birth_year", "team_id", "competition_id", "season_name"]
    frame = pa.table({name: columns[name] for name in (*keys, "nineties", "minutes")}).to_pandas()
    frame["is_valid"] = ~table.is_rejected
    ordered = frame.sort_values(["is_valid", "nineties", "minutes"], ascending=False, kind="stable")
    return np.asarray(ordered.duplicated(keys).sort_index())


def _detect_psxg_model(path: str, psxg_column: str, rows: pa.Table) -> str | None:
    """Return "opta" or "statsbomb" for the table's PSxG, or None if nothing shows which.

    FBref replaced StatsBomb's figures with Opta's in October 2022, for past seasons too, and no column says which.
    """
    frame = rows.filter(rows["psxg"].is_valid()).to_pandas()
    if frame.empty:
        return None
    if len(named_models := set(re.findall("opta|statsbomb", path.lower()))) == 1:
        return str(named_models.pop())
    if psxg_column == "psxg_gk":
        return "statsbomb"
    if int(frame["season_name"].max()[-4:]) > _LAST_STATSBOMB_YEAR:
        return "opta"
    # StatsBomb's SoTA leaves out the penalties that were scored.
    missing_shots = frame["saves"] + frame["goals_against"] - frame["own_goals"] - frame["shots_on_target"]
    if (penalty_goals := frame["penalties_conceded"][missing_shots.notna()].sum()) >= _MIN_PENALTY_GOALS:
        return "statsbomb" if missing_shots.sum() > 0.4 * penalty_goals else "opta"
    if (nineties := frame["nineties"][frame["crosses_faced"].notna()].sum()) >= _MIN_NINETIES:
        return "statsbomb" if frame["crosses_faced"].sum() < _MAX_STATSBOMB_CROSSES_PER_90 * nineties else "opta"
    return None
