"""Read the optional table of who kept goal for a team between two dates, and of keepers' names and details."""

import datetime
import re
from contextlib import suppress
from functools import partial, reduce
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.keeper_mapping import normalize_provider
from cleansheet.ingest.providers.shot_tables import matches, vocabulary
from cleansheet.tabular import Table, dates, has_columns, read_table
from cleansheet.tabular.headers import find_header, normalize_column_name
from cleansheet.tabular.templates import TemplateColumn

NAME = "goalkeepers"
FORMAT_DESCRIPTION = "a table of who kept goal (`cleansheet template goalkeepers`)"
_KEEPER, _KEEPER_ID = (*vocabulary.GOALKEEPER, "name"), ("goalkeeper_id", "keeper_id")
_FROM, _UNTIL = ("from_date", "from", "start_date", "since"), ("until_date", "until", "to_date", "to", "end_date")
_BIRTH_DATE, _CONTRACT_END = ("birth_date", "date_of_birth", "dob"), ("contract_end", "contract_until")
COLUMNS = ((*vocabulary.GOALKEEPER, *_KEEPER_ID), (*_FROM, *_UNTIL, *_BIRTH_DATE, *_CONTRACT_END, "market_value"))
_TEAM = ("team", "team_name", "club")
# These headers are also accepted, but with no unknown column, because that could belong to a table of shots.
_SHORT_HEADERS = ((vocabulary.GOALKEEPER, (*_KEEPER_ID, *_TEAM, "team_id")), (_KEEPER_ID, ("name", *_TEAM, "team_id")))
_SHORT_HEADER_NAMES = (*_KEEPER, *_KEEPER_ID, *_TEAM, "team_id", "match_id", "provider", "note", "")
_TEXT_COLUMNS = ("row_name", "entry_provider", "team_id", "team_name", "match_id", "goalkeeper_id", "goalkeeper_name")
SCHEMAS = {
    "entries": pa.schema(
        dict.fromkeys((*_TEXT_COLUMNS, "derived_id"), pa.string())
        | dict.fromkeys(("from_date", "until_date", "birth_date", "contract_end"), pa.date32())
        | {"market_value": pa.float64(), "row_index": pa.int64()}
    )
}
TEMPLATE = (
    TemplateColumn("provider", "As in dim_teams. If it is empty, the row applies to every provider."),
    TemplateColumn("team_id", "As in dim_teams. Required only if two teams share a name."),
    TemplateColumn("team", "The keeper's team. Leave it and team_id empty to give only a name or details."),
    TemplateColumn("goalkeeper", "The keeper's name. A row without a name or id is ignored."),
    TemplateColumn("from_date", "The first day in goal, as YYYY-MM-DD. If it is empty, there is no limit."),
    TemplateColumn("until_date", "The last day in goal. A row whose dates lie within another row's takes precedence."),
    TemplateColumn("goalkeeper_id", "Optional, as in dim_goalkeepers. With a name, it gives that id the name."),
    TemplateColumn("birth_date", "Optional, as YYYY-MM-DD."),
    TemplateColumn("contract_end", "Optional, as YYYY-MM-DD. A year alone means 30 June."),
    TemplateColumn("market_value", "Optional, such as 2500000 or 2.5m. Use one currency; FotMob's is the euro."),
    TemplateColumn("note", "It is not read."),
)
# Selects the prefilled rows from the marts: each team's season, and then each keeper who has only an id.
TEMPLATE_QUERY = """
    with sides as (
        select
            provider, competition_name, season_name, season_key, match_key, match_date,
            unnest([home_team_key, away_team_key]) as team_key
        from dim_matches
        where not is_simulated
    ),
    unattributed as (
        select match_key, defending_team_key as team_key, count(*) as shot_count
        from fct_shots
        where is_on_target and goalkeeper_id is null
        group by all
    )
    select * exclude (sort_order) from (
        select
            sides.provider, team_id, team_name as team, min(match_date) as from_date, max(match_date) as until_date,
            format(
                '{} {}: {} shots on target have no keeper',
                min(competition_name), min(season_name), coalesce(sum(shot_count), 0)::bigint
            ) as note,
            if(count(shot_count) > 0, 1, 3) as sort_order
        from sides inner join dim_teams using (team_key) left join unattributed using (match_key, team_key)
        group by sides.provider, team_id, team_name, season_key
        union all by name
        select provider, goalkeeper_id, 'An unnamed keeper of ' || latest_team_name as note, 2 as sort_order
        from dim_goalkeepers
        where goalkeeper_name = 'Keeper ' || goalkeeper_id
    )
    order by sort_order, provider, team, from_date, note, goalkeeper_id
"""
_AMOUNT_PATTERN = re.compile(r"(\d{1,3}(?:([,. ])\d{3})(?:\2\d{3})*|\d+(?:[.,]\d+)?(?:e\+?\d\d?)?) ?(k|m|mn|million)?")


def can_read(head: bytes) -> bool:
    """Return whether `head` has the header of a table of goalkeepers."""
    known_names = set(map(normalize_column_name, _SHORT_HEADER_NAMES))
    short_headers = filter(None, (find_header(head, columns) for columns in _SHORT_HEADERS))
    return has_columns(head, COLUMNS) or any(header.normalized_names <= known_names for header in short_headers)


def parse_file(name: str, content: bytes) -> ParseResult:
    """Parse the valid rows that name a keeper."""
    table = _read_any_header(content)
    keepers = matches.read_named_entity(table, "goalkeeper", *_KEEPER)
    # The order of day and month is inferred from both ends of the ranges.
    texts = (table.read_text(*names).drop_null().to_pylist() for names in (_FROM, _UNTIL))
    parse_date = partial(dates.parse_date, orders=dates.infer_orders(list(chain(*texts))))
    columns = {
        "row_name": pa.array(map(table.describe_row, range(len(table))), pa.string()),
        "row_index": pa.array(range(len(table)), pa.int64()),
        "entry_provider": table.convert(normalize_provider, pa.string(), "provider"),
        "team_id": table.read_ids("team_id"),
        "team_name": table.read_text(*_TEAM),
        "match_id": table.read_ids("match_id"),
        "goalkeeper_id": table.read_ids(*_KEEPER_ID),
        "goalkeeper_name": keepers["goalkeeper_name"],
        "derived_id": keepers["goalkeeper_id"],
        "from_date": table.convert(parse_date, pa.date32(), *_FROM),
        "until_date": table.convert(parse_date, pa.date32(), *_UNTIL),
        "birth_date": table.optional.read_dates(*_BIRTH_DATE),
        "contract_end": _read_contract_ends(table.optional),
        "market_value": table.optional.convert(_parse_amount, pa.float64(), "market_value"),
    }
    table.reject(pc.greater(columns["from_date"], columns["until_date"]), "from_date is after until_date")
    has_keeper = pc.coalesce(columns["goalkeeper_id"], columns["goalkeeper_name"]).is_valid()
    has_details = reduce(pc.or_, (columns[name].is_valid() for name in ("birth_date", "contract_end", "market_value")))
    table.reject(pc.and_not(has_details, has_keeper), "goalkeeper is empty")
    table.note_unread_columns(vocabulary.COMMENT_COLUMNS)
    entries = pa.table(columns).filter(pc.and_not(has_keeper, table.is_rejected))
    return ParseResult({"entries": entries.select(SCHEMAS["entries"].names)}, rejected_rows=table.list_rejections())


def _read_any_header(content: bytes) -> Table:
    for columns in _SHORT_HEADERS:
        with suppress(UnreadableFileError):
            return read_table(content, columns)
    return read_table(content, COLUMNS)


def _read_contract_ends(table: Table) -> pa.Array:
    orders = dates.infer_orders(table.read_text(*_CONTRACT_END).drop_null().to_pylist())

    def parse_contract_end(text: str) -> datetime.date:
        is_year = re.fullmatch(r"(19|20)\d\d(\.0)?", text)
        return datetime.date(int(text[:4]), 6, 30) if is_year else dates.parse_date(text, orders=orders)

    return table.convert(parse_contract_end, pa.date32(), *_CONTRACT_END)


def _parse_amount(text: str) -> float:
    """Parse an amount such as 2500000, 2,500,000, 2.5m or €800k."""
    match = _AMOUNT_PATTERN.fullmatch(" ".join(text.lower().split()).strip("€£$ "))
    if not match:
        raise ValueError("not an amount such as 2500000 or 2.5m")
    number, separator, multiplier = match.groups()
    if separator and multiplier:
        raise ValueError("whose separator could be for decimals or thousands: write it in full, such as 2500000")
    factor = {None: 1, "k": 1e3}.get(multiplier, 1e6)
    return float(number.replace(separator, "") if separator else number.replace(",", ".")) * factor
