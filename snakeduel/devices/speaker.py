"""Playing the sound effects through SDL. Without pygame or an audio device, nothing is played."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from snakeduel.devices.sdl import import_pygame
from snakeduel.devices.synth import RATE, TUNES, samples
from snakeduel.errors import UserError
from snakeduel.view.cues import Cue

STDERR = 2


class Speaker:
    """The audio device, opened when it is first wanted."""

    def __init__(self) -> None:
        self._mixer: ModuleType | None = None  # while the device is open
        self._broken = False

    @property
    def is_open(self) -> bool:
        return self._mixer is not None

    def open(self) -> bool:
        if not self._mixer and not self._broken:
            try:
                with _stderr_hidden():
                    mixer = import_pygame().mixer
                    mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            except (UserError, RuntimeError):  # pygame's errors are RuntimeErrors
                self._broken = True
            else:
                self._mixer = mixer
                for cue in TUNES:  # now, so that none is first made in the middle of a round
                    samples(cue)
        return self.is_open

    def play(self, cue: Cue, volume: int) -> None:
        if self._mixer:
            sound = self._mixer.Sound(buffer=samples(cue))
            sound.set_volume((volume / 100) ** 2)
            sound.play()

    def close(self, when_quiet: bool = False) -> None:
        """Close the audio device. With `when_quiet`, do so only if no sound is playing.

        An open device keeps a thread awake, so the game closes it in menus.
        """
        if self._mixer and not (when_quiet and self._mixer.get_busy()):
            self._mixer.quit()
            self._mixer = None


@contextmanager
def _stderr_hidden() -> Iterator[None]:
    """Discard standard error for a while, since ALSA's warnings would be printed over the game."""
    kept = os.dup(STDERR)
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), STDERR)
    try:
        yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
