"""Turning the screens' cues into sound, or into the bell."""

from collections.abc import Container

from snakeduel.app.service import Service
from snakeduel.devices.display import Display
from snakeduel.devices.speaker import Speaker
from snakeduel.ui.cues import Cue
from snakeduel.ui.machine import Machine
from snakeduel.ui.view import View

FADE_OUT_SECONDS = 0.5
BELL_CUES = {Cue.GO, Cue.BONUS, Cue.CRASH}


class Sound(Service):
    def __init__(self, machine: Machine, display: Display) -> None:
        self._machine, self._display = machine, display
        self._speaker = Speaker()
        self._moving = False

    def follow(self, view: View) -> None:
        session = self._machine.session
        settings = session.settings
        self._moving = bool(view.glide_ms) or self._machine.period is not None
        if not session.cues:
            return
        # It is opened even when muted, because opening it in mid-round would hold up a tick.
        audible = settings.volume and self._speaker.open()
        cues = () if settings.mute else dict.fromkeys(session.cues)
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
