"""The countdown before a round, which labels each snake and makes one announcement."""

from math import ceil

from snakeduel.arena.snake import Snake
from snakeduel.evening.lessons import HANDICAP
from snakeduel.input.keys import ARROW_SIGNS
from snakeduel.match.pace import Phase
from snakeduel.text import clip
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import AwaitGuests, Move, Pause, PlayOn
from snakeduel.ui.screens.steering import SteeringScreen
from snakeduel.view.commentary import match_point
from snakeduel.view.effects import Numeral
from snakeduel.view.view import Line, Role, Span, Tag, View, hints

ANNOUNCEMENT_ROW = 2


class Countdown(SteeringScreen):
    """Shows who is who until the match sets the snakes off."""

    def __init__(self, context: Context, live: LiveMatch, after_pause: bool = False) -> None:
        super().__init__(context, live)
        self.match.warm_up = None
        live.is_warming_up = False
        self._seconds = live.countdown_seconds()
        if after_pause:  # a snake may be one cell from a wall
            self._seconds = max(1, context.settings.countdown)
        self._numeral = self._new_numeral()

    def shown(self) -> Move | None:
        if not self.board_fits or self.live.absences.unseen:
            return Pause(self.live)
        if move := self.refreshed():
            return move
        self.match.round.count_down(round(1000 * self._seconds))
        return self.after_tick()

    def refreshed(self) -> Move | None:
        super().refreshed()
        if self.live.absences.missing and self.match.arena.tick == 0:
            self._light(0)
            return AwaitGuests(self.live)
        if self.live.picture_has_wrong_snakes:
            self._light(0)
            self.live.draw_start()
            self._numeral = self._new_numeral()
            self._light(self.match.round.pace.seconds_left)
        return None

    def _new_numeral(self) -> Numeral | None:
        return Numeral(self.live.picture.board, ceil(self._seconds)) if self._seconds else None

    def tick(self, elapsed_ms: int) -> None:
        self.match.round.tick(elapsed_ms)
        self.context.notices.let_time_pass(elapsed_ms)

    def interrupted(self) -> Move:
        self._light(0)
        return super().interrupted()

    def _light(self, number: int) -> None:
        if self._numeral:
            self._numeral.show(number)

    def after_tick(self) -> Move | None:
        is_over = self.match.round.pace.phase is Phase.PLAYING
        self._light(0 if is_over else self.match.round.pace.seconds_left)
        return PlayOn(self.live) if is_over else None

    def _tags(self, snakes: list[Snake]) -> tuple[Tag, ...]:
        match = self.match
        tags = []
        for snake in snakes:
            tags.append(
                name := self.tag(snake, ARROW_SIGNS[match.round.inputs.intended(snake.index)])
            )
            if not match.seats[snake.index].is_bot:
                tags.append(self.keys_tag(snake, name))
        return tuple(tags)

    def _announcement(self) -> str:
        """Return the one thing that the players most need to know of this round."""
        match = self.match
        live = self.live
        if match.arena.tick:
            return ""
        at_match_point = match.scoring.at_match_point(match)
        last_winner = match.recaps[-1].winner if match.recaps else None
        if last_winner in at_match_point or (
            match.begun and len(at_match_point) == len(match.seats)
        ):
            return match_point(match)
        for seat in live.unaware_of(HANDICAP):
            if handicap := match.seats[seat].handicap:
                return f"{match.shown_names[seat]}: {handicap.explanation}"
        pad_is_arrows = live.controls.uses_number_pad and not self.context.size.knows_key_places
        if pad_is_arrows and not match.begun:
            return "Keep Num Lock on"
        if live.series.sides_swapped:
            return "Sides swap, because the starts on this map are unequal"
        return live.introduction()

    def _footer(self) -> Line:
        name = self.match.scoring.round_name(self.match.round_number) or "Get ready"
        if self._numeral and self._numeral.fits:
            return hints(name)
        return Span(f"{self.match.round.pace.seconds_left or 'Go'} · ", Role.TITLE), *hints(name)

    def guest_footer(self) -> Line:
        return self.context.notices.news or self._footer()

    def view(self) -> View:
        match = self.match
        picture = self.live.picture
        alive = [s for s in match.arena.snakes if s.alive and match.seats[s.index].present]
        for snake in alive:
            picture.aim(snake, match.round.inputs.intended(snake.index))
        picture.show_glances(match.round.inputs, self.live.people)
        tags = self._tags(alive)
        if words := clip(self._announcement(), self.context.size.columns - 2):
            cell = picture.board.width // 2, min(ANNOUNCEMENT_ROW, picture.board.height - 1)
            tags = *tags, Tag(cell, Span(words, Role.TITLE))  # last, so that it gives way to names
        footer = self.context.notices.flashing or self._footer()
        return View(self.header(), footer, board=picture.board, tags=tags)
