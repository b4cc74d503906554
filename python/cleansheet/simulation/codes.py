"""The subset of StatsBomb's codes that the simulation uses."""

from typing import Any

import msgspec

Json = dict[str, Any]

# Far above StatsBomb's own ids, so that simulated and real ids never collide.
FIRST_ID = 9_000_001


class Code(msgspec.Struct, frozen=True):
    """A reference in StatsBomb's files, such as a player, a team or an event type."""

    id: int
    name: str


COUNTRY = Code(FIRST_ID, "Simulated")


class EventType:
    BALL_RECOVERY = Code(2, "Ball Recovery")
    DUEL = Code(4, "Duel")
    CLEARANCE = Code(9, "Clearance")
    INTERCEPTION = Code(10, "Interception")
    SHOT = Code(16, "Shot")
    HALF_START = Code(18, "Half Start")
    SUBSTITUTION = Code(19, "Substitution")
    OWN_GOAL_AGAINST = Code(20, "Own Goal Against")
    FOUL_COMMITTED = Code(22, "Foul Committed")
    GOAL_KEEPER = Code(23, "Goal Keeper")
    BAD_BEHAVIOUR = Code(24, "Bad Behaviour")
    OWN_GOAL_FOR = Code(25, "Own Goal For")
    PASS = Code(30, "Pass")
    HALF_END = Code(34, "Half End")
    STARTING_XI = Code(35, "Starting XI")
    TACTICAL_SHIFT = Code(36, "Tactical Shift")
    ERROR = Code(37, "Error")
    BALL_RECEIPT = Code(42, "Ball Receipt*")


class Pattern:
    REGULAR_PLAY = Code(1, "Regular Play")
    FROM_CORNER = Code(2, "From Corner")
    FROM_FREE_KICK = Code(3, "From Free Kick")
    FROM_THROW_IN = Code(4, "From Throw In")
    OTHER = Code(5, "Other")
    FROM_GOAL_KICK = Code(7, "From Goal Kick")
    FROM_KEEPER = Code(8, "From Keeper")
    FROM_KICK_OFF = Code(9, "From Kick Off")


class Position:
    GOALKEEPER = Code(1, "Goalkeeper")
    DEFENCE = (Code(2, "Right Back"), Code(3, "Right Center Back"), Code(5, "Left Center Back"), Code(6, "Left Back"))
    MIDFIELD = (
        Code(10, "Center Defensive Midfield"),
        Code(13, "Right Center Midfield"),
        Code(15, "Left Center Midfield"),
    )
    ATTACK = (Code(17, "Right Wing"), Code(21, "Left Wing"), Code(23, "Center Forward"))


class BodyPart:
    BOTH_HANDS = Code(35, "Both Hands")
    HEAD = Code(37, "Head")
    LEFT_FOOT = Code(38, "Left Foot")
    LEFT_HAND = Code(39, "Left Hand")
    RIGHT_FOOT = Code(40, "Right Foot")
    RIGHT_HAND = Code(41, "Right Hand")
    DROP_KICK = Code(68, "Drop Kick")
    KEEPER_ARM = Code(69, "Keeper Arm")


class Height:
    GROUND = Code(1, "Ground Pass")
    LOW = Code(2, "Low Pass")
    HIGH = Code(3, "High Pass")


class PassType:
    CORNER = Code(61, "Corner")
    FREE_KICK = Code(62, "Free Kick")
    GOAL_KICK = Code(63, "Goal Kick")
    KICK_OFF = Code(65, "Kick Off")
    THROW_IN = Code(67, "Throw-in")


class PassTechnique:
    INSWINGING = Code(104, "Inswinging")
    OUTSWINGING = Code(105, "Outswinging")
    THROUGH_BALL = Code(108, "Through Ball")


class PassOutcome:
    INCOMPLETE = Code(9, "Incomplete")
    OUT = Code(75, "Out")


class Challenge:
    WON = Code(4, "Won")
    TACKLE = Code(11, "Tackle")


class ShotType:
    FREE_KICK = Code(62, "Free Kick")
    OPEN_PLAY = Code(87, "Open Play")
    PENALTY = Code(88, "Penalty")


class ShotTechnique:
    HALF_VOLLEY = Code(91, "Half Volley")
    NORMAL = Code(93, "Normal")
    VOLLEY = Code(95, "Volley")


class ShotOutcome:
    BLOCKED = Code(96, "Blocked")
    GOAL = Code(97, "Goal")
    OFF_TARGET = Code(98, "Off T")
    POST = Code(99, "Post")
    SAVED = Code(100, "Saved")
    WAYWARD = Code(101, "Wayward")
    SAVED_OFF_TARGET = Code(115, "Saved Off Target")
    SAVED_TO_POST = Code(116, "Saved to Post")


class KeeperAction:
    COLLECTED = Code(25, "Collected")
    GOAL_CONCEDED = Code(26, "Goal Conceded")
    SWEEPER = Code(27, "Keeper Sweeper")
    PENALTY_CONCEDED = Code(28, "Penalty Conceded")
    PENALTY_SAVED = Code(29, "Penalty Saved")
    PUNCH = Code(30, "Punch")
    SHOT_FACED = Code(32, "Shot Faced")
    SHOT_SAVED = Code(33, "Shot Saved")
    SAVED_OFF_TARGET = Code(113, "Shot Saved Off Target")
    SAVED_TO_POST = Code(114, "Shot Saved to Post")


class KeeperOutcome:
    SUCCESS = Code(15, "Success")
    CLAIM = Code(47, "Claim")
    CLEAR = Code(48, "Clear")
    FAIL = Code(50, "Fail")
    IN_PLAY_DANGER = Code(52, "In Play Danger")
    IN_PLAY_SAFE = Code(53, "In Play Safe")
    NO_TOUCH = Code(55, "No Touch")
    TOUCHED_IN = Code(58, "Touched In")
    TOUCHED_OUT = Code(59, "Touched Out")


class Stance:
    SET = Code(44, "Set")
    DIVING = Code(45, "Diving")
    STANDING = Code(46, "Standing")


class Card:
    RED = Code(5, "Red Card")
    YELLOW = Code(7, "Yellow Card")


class SubstitutionReason:
    INJURY = Code(102, "Injury")
    TACTICAL = Code(103, "Tactical")


class Stage:
    REGULAR_SEASON = Code(1, "Regular Season")
    QUARTER_FINALS = Code(11, "Quarter-finals")
    SEMI_FINALS = Code(15, "Semi-finals")
    FINAL = Code(26, "Final")
