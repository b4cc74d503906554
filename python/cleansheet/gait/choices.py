"""Enumerations shared by the gait commands, result tables and models."""

from enum import StrEnum

SIDES = ("left", "center", "right")
"""Sides in the keeper's view. A side's index is its class label, so mirroring maps label n to 2 − n."""


class Cut(StrEnum):
    """The point, relative to ball contact, at which a run-up is truncated."""

    WHOLE = "whole"
    CONTACT = "contact"
    BEFORE_CONTACT = "before-contact"


class Head(StrEnum):
    """The classifier architecture that is fitted on the embeddings."""

    LSTM = "lstm"
    LINEAR = "linear"
