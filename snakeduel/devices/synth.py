"""The sound effects, made from a few notes each."""

from array import array
from functools import cache
from math import exp, pi, sin
from random import Random
from typing import NamedTuple

from snakeduel.view.cues import Cue

RATE = 22_050
PEAK = 14_000  # of 32,767, so that two effects at once do not clip


class Note(NamedTuple):
    """One tone of an effect."""

    semitones: float  # above concert A
    seconds: float
    slide: float = 0  # semitones, over the note
    noise: float = 0  # its share of the sound


TUNES = {
    Cue.COUNT: (Note(0, 0.11),),
    Cue.GO: (Note(12, 0.25),),
    Cue.EAT: (Note(3, 0.04), Note(10, 0.08)),
    Cue.BONUS: (Note(7, 0.05), Note(12, 0.05), Note(16, 0.05), Note(19, 0.16)),
    Cue.CRASH: (Note(-17, 0.3, slide=-14, noise=0.6),),
    Cue.DASH: (Note(-5, 0.09, slide=14, noise=0.5),),
    Cue.ALARM: (Note(-7, 0.14), Note(-12, 0.14), Note(-7, 0.14)),
    Cue.FLIP: (Note(12, 0.08, slide=-14), Note(-2, 0.1, slide=17)),
    Cue.BITE: (Note(-24, 0.22, slide=7, noise=0.35),),
    Cue.SPIT: (Note(22, 0.14, slide=-20, noise=0.25),),
    Cue.CUT: (Note(15, 0.03, noise=0.9), Note(-10, 0.05, noise=0.7), Note(-19, 0.12, slide=-5)),
    Cue.WIN: (Note(3, 0.11), Note(7, 0.11), Note(10, 0.11), Note(15, 0.36)),
}


@cache
def samples(cue: Cue) -> bytes:
    """Return a cue's sound as signed 16-bit mono samples, in the machine's byte order."""
    rng = Random(0)
    wave = array("h")
    for note in TUNES[cue]:
        count = round(note.seconds * RATE)
        phase = rumble = 0.0
        for index in range(count):
            along = index / count
            phase += 2 * pi * 440 * 2 ** ((note.semitones + note.slide * along) / 12) / RATE
            tone = 0.8 * sin(phase) + 0.2 * sin(2 * phase)
            rumble += 0.3 * (2 * rng.random() - 1 - rumble)
            # Fading in and out takes the click off each end.
            loudness = min(1, index / 60) * exp(-2 * along) * min(1, 8 * (1 - along))
            wave.append(round(PEAK * loudness * (tone + note.noise * (2 * rumble - tone))))
    return wave.tobytes()
