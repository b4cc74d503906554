"""Build the records of the competition, match and line-up files."""

from cleansheet.simulation.codes import COUNTRY, Code, Json
from cleansheet.simulation.fixtures import SEASON
from cleansheet.simulation.lineup import Spell, TeamState
from cleansheet.simulation.match_state import MatchState
from cleansheet.simulation.squads import Club, Player

_GENDER = "male"


def serialize_competition(competition: Code) -> Json:
    """Return an entry of competitions.json."""
    return {
        "competition_id": competition.id,
        "season_id": SEASON.id,
        "country_name": COUNTRY.name,
        "competition_name": competition.name,
        "competition_gender": _GENDER,
        "competition_youth": False,
        "competition_international": False,
        "season_name": SEASON.name,
    }


def serialize_match(state: MatchState) -> Json:
    """Return an entry of a season's file in matches/."""
    fixture = state.fixture
    return {
        "match_id": fixture.id,
        "match_date": fixture.kick_off.date().isoformat(),
        "kick_off": fixture.kick_off.time().isoformat(timespec="milliseconds"),
        "competition": {
            "competition_id": fixture.competition.id,
            "country_name": COUNTRY.name,
            "competition_name": fixture.competition.name,
        },
        "season": {"season_id": SEASON.id, "season_name": SEASON.name},
        "home_team": _serialize_team("home", fixture.home),
        "away_team": _serialize_team("away", fixture.away),
        "home_score": state.home.goals,
        "away_score": state.away.goals,
        "match_status": "available",
        "metadata": {"data_version": "1.1.0", "shot_fidelity_version": "2", "xy_fidelity_version": "2"},
        "match_week": fixture.week,
        "competition_stage": fixture.stage,
    }


def serialize_lineup(team: TeamState) -> Json:
    """Return one team's entry of a match's file in lineups/."""
    club = team.club
    squad = [_serialize_player(team, player) for player in club.keepers + club.outfielders]
    return {"team_id": club.code.id, "team_name": club.code.name, "lineup": squad}


def _serialize_team(venue: str, club: Club) -> Json:
    return {
        f"{venue}_team_id": club.code.id,
        f"{venue}_team_name": club.code.name,
        f"{venue}_team_gender": _GENDER,
        f"{venue}_team_group": None,
        "country": COUNTRY,
    }


def _serialize_player(team: TeamState, player: Player) -> Json:
    cards = [
        {
            "time": booking.time.clock,
            "card_type": booking.card.name,
            "reason": booking.reason,
            "period": booking.time.period,
        }
        for booking in team.bookings
        if booking.player is player
    ]
    return {
        "player_id": player.code.id,
        "player_name": player.code.name,
        "player_nickname": player.nickname,
        "jersey_number": player.shirt_number,
        "country": COUNTRY,
        "cards": cards,
        "positions": [_serialize_spell(spell) for spell in team.spells if spell.player is player],
    }


def _serialize_spell(spell: Spell) -> Json:
    return {
        "position_id": spell.position.id,
        "position": spell.position.name,
        "from": spell.start.clock,
        "to": spell.end and spell.end.clock,
        "from_period": spell.start.period,
        "to_period": spell.end and spell.end.period,
        "start_reason": spell.start_reason,
        "end_reason": spell.end_reason,
    }
