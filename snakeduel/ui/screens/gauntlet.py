"""The Gauntlet's screens: the whole climb, and the result of one stage."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial

from snakeduel.evening.series import Series
from snakeduel.formats.specs import style_of
from snakeduel.gauntlet.stages import Stage, stages, switch_bumps
from snakeduel.gauntlet.stars import has_handicap
from snakeduel.input.keys import RETRY_KEY, Key
from snakeduel.match.handicap import Handicap
from snakeduel.match.match import Match
from snakeduel.match.result import StageRecord
from snakeduel.match.seat import shown_colours
from snakeduel.text import columns, counted, listed, short_name
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import MenuItem, MenuScreen
from snakeduel.ui.moves import Begin, CountDown, Move
from snakeduel.ui.screens.result import ResultScreen
from snakeduel.view.board import Board
from snakeduel.view.view import BLANK, Layout, Line, Role, Span, View, hints, line, wrapped

NAME_COLUMNS = 19
CAPTION_ROWS = 6


def star_signs(earned: int) -> str:
    return "★" * earned + "☆" * (3 - earned)


def _tasks(stage: Stage, people: int) -> list[str]:
    """Return what earns each star."""
    return [stage.goal_in_words(people), *map(str, stage.challenge(people).conditions)]


def _task_lines(tasks: Sequence[str], earned: Sequence[bool], role: Role) -> list[Line]:
    width = max(map(columns, tasks))
    return [
        (
            Span("★" if is_earned else "☆", Role.TITLE, width=2),
            Span(task, Role.TEXT if is_earned else role, width=width),
        )
        for task, is_earned in zip(tasks, earned, strict=True)
    ]


class StageMatch(LiveMatch):
    """One try at a stage."""

    def __init__(
        self, context: Context, stage: Stage, names: Sequence[str], is_retry: bool = False
    ) -> None:
        series = Series(context)
        config = stage.config(names, context.settings)
        game_map = stage.game_map(context.store.maps, len(names))
        series.match = Match.start(config, game_map, context.events.publish)
        super().__init__(context, series)
        self.stage = stage
        self.names = names
        self._is_retry = is_retry

        context.lessons.read(names)

    def introduction(self) -> str:
        stage = self.stage
        return f"{stage.number}. {stage.name}: {stage.goal_in_words(len(self.names))}"

    def countdown_seconds(self) -> float:
        seconds = super().countdown_seconds()
        return min(1, seconds) if self._is_retry else seconds

    def retry(self) -> StageMatch:
        return StageMatch(self._context, self.stage, self.names, is_retry=True)

    def rematch(self, map_choice: str = "") -> StageMatch:
        return self.retry()

    def key_hints(self) -> list[str]:
        actions = " and ".join(self.controls.action_labels)
        return [f"action {actions}" if self.match.round.has_action_key else "", "Backspace retry"]


def _total(climb: dict[str, StageRecord]) -> int:
    return sum(record.stars for record in climb.values())


class Climb(MenuScreen):
    """Every stage with its stars, beside a preview of the one at the cursor."""

    def __init__(self, context: Context, people: int) -> None:
        super().__init__(context)
        self.people = people
        self._records: dict[str, StageRecord] = {}
        self._preview: tuple[tuple[Stage, int], Board] | None = None

    @property
    def _names(self) -> Sequence[str]:
        return self.context.settings.names[: self.people]

    @property
    def _stage(self) -> Stage:
        return stages()[self.menu.cursor]

    @property
    def colours(self) -> tuple[int, ...]:
        return shown_colours(self._stage.config(self._names, self.context.settings).seats)

    def shown(self) -> None:
        """Put the cursor on the first open stage that has not been won."""
        self._records = self.context.scores(()).climb_of(self._names)
        unwon = (s for s in stages() if s.name not in self._records and self._is_open(s))
        self.menu.cursor = next(unwon, self._stage).number - 1

    def _is_open(self, stage: Stage) -> bool:
        return stage.stars_needed <= _total(self._records) or stage.name in self._records

    def items(self) -> list[MenuItem]:
        items = []
        chapter = ""
        for stage in stages():
            record = self._records.get(stage.name)
            role = Role.TEXT if self._is_open(stage) else Role.DIM
            stars = Span(
                star_signs(record.stars if record else 0), Role.TITLE if record else role, width=4
            )
            cells = Span(f"{stage.number:2} {stage.name}", role, width=NAME_COLUMNS), stars
            if stage is self._stage:
                cells = cells[0]._replace(role=Role.SELECTED), stars._replace(role=Role.SELECTED)
            heading = () if stage.chapter == chapter else (line(stage.chapter, Role.TITLE),)
            items.append(
                MenuItem(
                    stage.name,
                    partial(self._play, stage),
                    "",
                    self._change_party,
                    "",
                    heading,
                    cells,
                )
            )
            chapter = stage.chapter
        return items

    @property
    def _handicap(self) -> Handicap:
        seats = self._stage.config(self._names, self.context.settings).seats
        return Handicap.of_team(seat.handicap for seat in seats if not seat.is_bot)

    def key(self, key: Key) -> Move | None:
        if key.name == "b" and not self.steering(key):
            switch_bumps(self.context.preferences, self._names, is_on=not self._handicap)
        return super().key(key)

    def _change_party(self, _by: int) -> None:
        self.people = 3 - self.people
        self.shown()

    def _play(self, stage: Stage) -> Move | None:
        if not self._is_open(stage):
            return None
        return Begin(StageMatch(self.context, stage, self._names))

    def _caption(self) -> list[Line]:
        stage = self._stage
        width = self.context.size.columns - NAME_COLUMNS - 12
        lines = _task_lines(_tasks(stage, self.people), [False] * 3, Role.TEXT)
        if not self._is_open(stage):
            lines.append(line(f"It opens at {counted(stage.stars_needed, 'star')}.", Role.WARNING))
        elif record := self._records.get(stage.name):
            lines.append(line(f"Best time: {record.play_ms / 1000:.1f} s", Role.TITLE))
        about = stage.advice or next(map(style_of, stage.opposition(self.people)), "")
        lines += wrapped(about, width, Role.DIM)
        return (lines + [line(" ")] * CAPTION_ROWS)[:CAPTION_ROWS]

    def view(self) -> View:
        if not self._preview or self._preview[0] != (self._stage, self.people):
            game_map = self._stage.game_map(self.context.store.maps, self.people)
            self._preview = (self._stage, self.people), Board.of_map(game_map)
        who = listed([short_name(name) for name in self._names])
        header = (
            Span("The Gauntlet   ", Role.TITLE),
            Span(f"{who}   ★ {_total(self._records)} of {3 * len(stages())}"),
        )
        other = "←→ play as a pair" if self.people == 1 else "←→ play alone"
        handicap = f"B {self._handicap}: one star" if self._handicap else "B handicap"
        footer = hints("Enter play", other, handicap, "Esc back")
        view = self.menu_view(with_note=False)._replace(header=header, footer=footer)
        return view._replace(
            board=self._preview[1], layout=Layout.LIST, caption=(*self._caption(),)
        )


class StageResult(ResultScreen):
    """The stars that were earned. Enter goes on after a win, and tries again after a loss."""

    def __init__(self, context: Context, live: StageMatch) -> None:
        super().__init__(context, live)
        self._stage = live.stage
        self._people = live.names
        challenge = self._stage.challenge(len(self._people))
        self._earned = challenge.stars(self.match)

    @cached_property
    def _climb(self) -> dict[str, StageRecord]:
        """The players' records, by stage. They are read late, once this result is stored."""
        return self.context.scores(()).climb_of(self._people)

    @property
    def _following(self) -> Stage | None:
        return next(iter(stages()[self._stage.number :]), None)

    @property
    def _next(self) -> Stage | None:
        stage = self._following
        return (
            stage
            if stage and self._earned[0] and stage.stars_needed <= _total(self._climb)
            else None
        )

    def go_on(self) -> Move | None:
        if stage := self._next:
            return Begin(StageMatch(self.context, stage, self._people))
        return self.leave() if self._earned[0] else CountDown(self.live.rematch())

    def key(self, key: Key) -> Move | None:
        if key.name == RETRY_KEY and not self.is_for_steering(key):
            return CountDown(self.live.rematch())
        return super().key(key)

    def result(self) -> View:
        banner = line("Not this time", Role.LARGE)
        if self._earned[0]:
            stars = Span(f"  {star_signs(sum(self._earned))}", Role.TITLE)
            banner = Span(self._stage.name, Role.LARGE), stars
        told = self.deaths or ([] if self._earned[0] else ["Time ran out"])
        caption = *map(line, told), *self.troubles()
        return View(BLANK, self._footer(), tuple(self._lines()), banner=banner, caption=caption)

    def _lines(self) -> list[Line]:
        arena = self.match.arena
        stage = self._stage
        is_won = self._earned[0]
        lines = _task_lines(_tasks(stage, len(self._people)), self._earned, Role.DIM)
        if not is_won:
            return [*lines, *wrapped(stage.advice, self.context.size.columns - 8)]
        if has_handicap(self.match):
            lines.append(line("With a handicap, a stage earns only one star", Role.WARNING))
        best = self._climb[stage.name].play_ms if stage.name in self._climb else arena.clock_ms
        lines.append(line(f"{arena.clock_ms / 1000:.1f} s · best {best / 1000:.1f} s", Role.DIM))
        if not self._following:
            lines.append(line("That was the last stage. You have run the Gauntlet!", Role.TITLE))
        elif not self._next:
            more = counted(self._following.stars_needed - _total(self._climb), "more star")
            lines.append(line(f"The next stage needs {more}", Role.WARNING))
        return lines

    def _footer(self) -> Line:
        if not self._earned[0]:
            return hints("Enter retry", "R replay", "Esc stages")
        onward = "Enter next stage" if self._next else "Enter stages"
        return hints(onward, "Backspace retry", "R replay", "Esc stages")
