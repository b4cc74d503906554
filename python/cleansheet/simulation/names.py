"""Generate obviously fictional names: clubs are named after weeds, and players after minerals."""

import itertools
from collections.abc import Iterator

from cleansheet.simulation.random_source import RandomSource

_WEEDS = """
    Bindweed Bladderwort Bogbean Butterbur Chickweed Cranesbill Fleabane Goosefoot Hawkbit Henbane Knapweed Lousewort
    Mugwort Navelwort Pignut Ragwort Selfheal Sneezewort Sowthistle Spurge Stitchwort Teasel Toadflax Woundwort
"""
_CLUB_SUFFIXES = "Albion Athletic Atlético Rovers Town Wanderers"
_MINERALS = """
    Albite Andesite Apatite Azurite Barite Basalt Bauxite Biotite Borax Calcite Cinnabar Corundum Diopside Diorite
    Dolomite Epidote Feldspar Fluorite Gabbro Gneiss Graphite Gypsum Halite Hematite Kaolin Kyanite Lazurite Lignite
    Malachite Obsidian Olivine Peridot Pumice Pyrite Pyroxène Quartzite Rhyolite Rutile Schist Siderite Sodalite Spinel
    Stibnite Talc Tephra Travertine Zéolite Zircón
"""
_GIVEN_NAME_PREFIXES = (
    "Blem Brov Crel Dwen Drux Flim Fróz Glov Grel Jurv Klem Mörv Nuv Olb Plov Quen Skel Thrun Ulv Vesk Wob Zév"
)
_GIVEN_NAME_SUFFIXES = "ax eth ibor ick iffo olt omir ond osk umo und yx"

MAX_CLUB_COUNT = len(_WEEDS.split()) * len(_CLUB_SUFFIXES.split())


def generate_club_names(rng: RandomSource) -> Iterator[str]:
    """Return an iterator over `MAX_CLUB_COUNT` distinct club names."""
    return (f"{weed} {suffix}" for weed, suffix in _sample_pairs(rng, _WEEDS.split(), _CLUB_SUFFIXES.split()))


def generate_player_names(rng: RandomSource) -> Iterator[tuple[str, str | None]]:
    """Yield distinct pairs of a full name and a nickname. As in the real files, only long names have a nickname."""
    given_names = [
        "".join(syllables)
        for syllables in itertools.product(_GIVEN_NAME_PREFIXES.split(), _GIVEN_NAME_SUFFIXES.split())
    ]
    for surname, given in _sample_pairs(rng, _MINERALS.split(), given_names):
        name = f"{given} {surname}"
        yield (f"{given} {rng.choice(given_names)} {surname}", name) if rng.sample_bernoulli(0.2) else (name, None)


def _sample_pairs(rng: RandomSource, first_words: list[str], second_words: list[str]) -> Iterator[tuple[str, str]]:
    """Return every pair once, in a random order that uses each of `first_words` before repeating any."""
    partners = {
        first: rng.sample(second_words, len(second_words)) for first in rng.sample(first_words, len(first_words))
    }
    return ((first, partners[first][index]) for index in range(len(second_words)) for first in partners)
