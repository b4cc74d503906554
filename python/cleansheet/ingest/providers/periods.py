"""The numbering and nominal length of a match's periods, which the parsers share."""

SHOOTOUT_PERIOD = 5
# The minutes at which periods 1, 2 and 3 nominally end.
PERIOD_END_MINUTES = (45, 90, 105)
