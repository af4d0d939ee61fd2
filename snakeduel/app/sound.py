"""Turning what happens in a match into sound, or into the bell."""

from collections.abc import Container, Sequence

from snakeduel.app.service import Service
from snakeduel.devices.display import Display
from snakeduel.devices.speaker import Speaker
from snakeduel.match.events import MatchEvent
from snakeduel.match.match import Match
from snakeduel.settings.preferences import Preferences
from snakeduel.ui.machine import Machine
from snakeduel.view.cues import Cue, cues_for

FADE_OUT_SECONDS = 0.5
BELL_CUES = {Cue.GO, Cue.BONUS, Cue.CRASH, Cue.ALARM}


class Sound(Service):
    """Plays each frame's cues, and closes the audio device while nothing moves."""

    def __init__(self, preferences: Preferences, display: Display) -> None:
        self._preferences = preferences
        self._display = display
        self._speaker = Speaker()
        self._cues: list[Cue] = []
        self._moving = False

    def follow(self, match: Match, event: MatchEvent) -> None:
        self._cues += cues_for(match, event)

    def queue(self, cues: Sequence[Cue]) -> None:
        self._cues += cues

    def frame_drawn(self, machine: Machine) -> None:
        self._moving = machine.in_motion
        if not self._cues:
            return
        cues = dict.fromkeys(self._cues)
        self._cues = []
        settings = self._preferences.settings
        # Open the speaker even when muted, because opening it in mid-round would delay a tick.
        audible = settings.volume and self._speaker.open()
        if settings.mute:
            return
        if audible:
            for cue in cues:
                self._speaker.play(cue, settings.volume)
        elif settings.bell and not BELL_CUES.isdisjoint(cues):
            self._display.ring()

    def timeout(self) -> float | None:
        return FADE_OUT_SECONDS if self._speaker.is_open and not self._moving else None

    def receive(self, readable: Container[int]) -> bool:
        if not self._moving:
            self._speaker.close(when_quiet=True)
        return False

    def close(self) -> None:
        self._speaker.close()
