"""Geometry in StatsBomb's coordinates, in yards. The acting team attacks x = 120, with y = 0 on its left."""

import math

Point = tuple[float, float]

LENGTH = 120.0
WIDTH = 80.0
CENTRE_Y = 40.0
GOAL_HALF_WIDTH = 4.0
CROSSBAR_HEIGHT = 2.67
BOX_DEPTH = 18.0
BOX_HALF_WIDTH = 22.0

CENTRE_SPOT = (60.0, CENTRE_Y)
PENALTY_SPOT = (108.0, CENTRE_Y)
GOAL = (LENGTH, CENTRE_Y)
POSTS = ((LENGTH, CENTRE_Y - GOAL_HALF_WIDTH), (LENGTH, CENTRE_Y + GOAL_HALF_WIDTH))


def clamp(value: float, low: float, high: float) -> float:
    """Limit `value` to the range from `low` to `high`."""
    return low if value < low else high if value > high else value


def clamp_point(x: float, y: float) -> Point:
    """Return the nearest point on the pitch, rounded to the files' precision of 0.1 yards."""
    return round(clamp(x, 0.1, LENGTH - 0.1) * 10) / 10, round(clamp(y, 0.1, WIDTH - 0.1) * 10) / 10


def flip_point(point: Point) -> Point:
    """Convert `point` to the other team's coordinates."""
    return clamp_point(LENGTH - point[0], WIDTH - point[1])


def project_to_touchline(point: Point) -> Point:
    """Return the nearest point on a touchline."""
    return clamp_point(point[0], 0 if point[1] < CENTRE_Y else WIDTH)


def interpolate_point(start: Point, end: Point, fraction: float) -> Point:
    """Return the point at `fraction` of the distance from `start` to `end`."""
    return clamp_point(start[0] + fraction * (end[0] - start[0]), start[1] + fraction * (end[1] - start[1]))


def move_point(start: Point, length: float, direction: float) -> Point:
    """Return the point `length` yards from `start`, at the bearing `direction`."""
    return clamp_point(start[0] + length * math.cos(direction), start[1] + length * math.sin(direction))


def compute_bearing(start: Point, end: Point) -> float:
    """Return the direction from `start` to `end`, in radians clockwise from the positive x axis."""
    return math.atan2(end[1] - start[1], end[0] - start[0])


def compute_goal_angle(point: Point) -> float:
    """Return the angle that the goal subtends at `point`, in radians."""
    return compute_bearing(point, POSTS[1]) - compute_bearing(point, POSTS[0])


def compute_bisector_foot(point: Point) -> Point:
    """Return the intersection of the goal line with the bisector of the goal angle at `point`."""
    left, right = (math.dist(point, post) for post in POSTS)
    return LENGTH, POSTS[0][1] + 2 * GOAL_HALF_WIDTH * left / (left + right)


def compute_distance_to_line(point: Point, start: Point, end: Point) -> float:
    """Return the perpendicular distance from `point` to the line through `start` and `end`."""
    return abs(math.dist(start, point) * math.sin(compute_bearing(start, point) - compute_bearing(start, end)))


def is_in_own_box(point: Point) -> bool:
    """Return whether `point` is in the acting team's penalty area."""
    return point[0] <= BOX_DEPTH and abs(point[1] - CENTRE_Y) <= BOX_HALF_WIDTH
