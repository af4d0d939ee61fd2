"""Tiles made of characters: a snake is a band of colour with a line along its back."""

from functools import cache

from snakeduel.arena.grid import DIRECTIONS, Direction
from snakeduel.devices.terminal.charsets import Charset
from snakeduel.devices.terminal.palette import Palette
from snakeduel.devices.terminal.style import Glyph, Style
from snakeduel.devices.themes import WHITE, rgb
from snakeduel.view.board import JAW, NUMERAL, Kind, Mark, Tile
from snakeduel.view.looks import ITEM_LOOKS, SNAKE_LOOKS

UP, RIGHT, DOWN, LEFT = DIRECTIONS
Rows = tuple[tuple[Glyph, ...], ...]

# For the two directions in which a segment joins its neighbours, the index of its character in a
# line style.
_JOINTS = {
    frozenset(ways): index
    for index, ways in enumerate(
        [(LEFT, RIGHT), (UP, DOWN), (RIGHT, DOWN), (LEFT, DOWN), (UP, RIGHT), (UP, LEFT)]
    )
}
# Where two cells share one character: the character for the top cell alone, the bottom cell alone,
# and both.
_HALVES = {Kind.WALL: '"_#', Kind.CRASH: "XXX"}
_JAWS = ("\\/", ":<", "/\\", ">:")  # open towards up, right, down and left
_BLOCK_HALVES = ("▀▄█", "╨╥║")  # for the first two players, where there are such characters


class CharacterTiles:
    """Pictures for cells that are an even number of columns wide, or that share a character."""

    def __init__(self, palette: Palette, charset: Charset) -> None:
        self._palette = palette
        self._charset = charset
        self.rows = cache(self._rows)
        self.shared = cache(self._shared)

    def _rows(self, tile: Tile, chequer: int, edge: Direction | None, columns: int) -> Rows:
        """Return the rows of characters for a tile in a cell of this many columns.

        `chequer` is 0 or 1, and alternates from cell to cell. `edge` is the direction that leads
        off the board from this cell, if that edge wraps.
        """
        if tile.kind is Kind.BODY and not badge_on(tile):
            texts, style = self._segment(tile, columns)
        else:
            pair, fill, style = self._picture(tile, chequer, edge)
            texts = [fill * columns] * (columns // 2)
            texts[_middle(len(texts))] = pair.center(columns, fill)
        if tile.marked:
            style = self._palette.block(self._palette.of(self._palette.theme.of_mark(tile.marked)))
            if tile.marked is Mark.UNFAIR and tile.kind is Kind.WALL:
                texts = ["!" * columns] * len(texts)
            elif tile.kind is Kind.FLOOR:
                texts = [f"[{' ' * (columns - 2)}]"] * len(texts)
        return tuple(tuple((character, style) for character in text) for text in texts)

    def _segment(self, tile: Tile, columns: int) -> tuple[list[str], Style]:
        line = self._charset.lines[tile.owner]
        across = line[0]
        upright = line[1]
        ways = frozenset(way for way in (tile.ahead, tile.back) if way)
        joint = line[_JOINTS[ways]] if ways in _JOINTS else self._charset.dot
        left = _middle(columns)
        above = _middle(columns // 2)
        right = columns - left - 1
        below = columns // 2 - above - 1

        def arm(way: Direction, mark: str) -> str:
            return mark if way in ways else " "

        texts = [
            *[" " * left + arm(UP, upright) + " " * right] * above,
            arm(LEFT, across) * left + joint + arm(RIGHT, across) * right,
            *[" " * left + arm(DOWN, upright) + " " * right] * below,
        ]
        if not self._palette.has_colour:
            return texts, Style()
        style = self._palette.block(self._palette.snake(tile.owner).body)
        if tile.back is None and tile.ahead:  # a tail is the line alone
            tip = across if tile.ahead.dx else upright
            return [text.replace(joint, tip) for text in texts], style._replace(reverse=True)
        return texts, style

    def _picture(self, tile: Tile, chequer: int, edge: Direction | None) -> tuple[str, str, Style]:
        """Two characters, what fills a larger cell around them, and their style."""
        palette = self._palette
        charset = self._charset
        theme = self._palette.theme
        floor = palette.floor[chequer]
        if tile.kind is Kind.HEAD and tile.ahead:
            arrow = charset.heads[DIRECTIONS.index(tile.ahead)]
            if tile.item == JAW:
                colour = palette.of(theme.food)
                return _JAWS[DIRECTIONS.index(tile.ahead)], " ", palette.block(colour)
            if tile.back:
                return charset.faces[DIRECTIONS.index(tile.ahead)], " ", palette.face(tile.owner)
            # With no body to show whose it is, it has its player's number.
            pair = f"{arrow}{tile.owner + 1}" if tile.ahead is LEFT else f"{tile.owner + 1}{arrow}"
            return pair, " ", palette.face(tile.owner)
        if tile.kind is Kind.BODY:  # on the snake's own colour, unlike a pickup on the floor
            pair = self._picture(Tile(Kind.ITEM, item=tile.item), chequer, edge)[0]
            return pair, " ", palette.face(tile.owner)._replace(bold=True)
        if tile.kind is Kind.WALL:
            if not palette.has_colour:
                return charset.wall * 2, charset.wall, Style()
            fill = charset.wall if charset.is_ascii else " "
            if theme.scenery and not charset.is_ascii:
                style = Style(palette.wall(0), palette.shade(rgb(theme.wall), WHITE, 0.25))
                return theme.scenery.texture[chequer], fill, style
            return fill * 2, fill, palette.block(palette.wall(chequer))
        if tile.kind is Kind.PORTAL:
            letter = chr(tile.owner)
            style = Style(bold=True)
            if palette.has_colour:
                style = Style(palette.page, palette.portal(tile), bold=True)
            return (charset.ring or letter) + letter, " ", style
        if tile.kind is Kind.ITEM:
            item = ITEM_LOOKS[tile.item]
            colour = palette.item(tile) if palette.has_colour else floor
            style = palette.block(colour) if item.inverse else Style(floor, colour)
            pair = item.ascii if charset.is_ascii else charset.shown(item.text)
            return pair, pair[0] if item.is_ground else " ", style
        if tile.kind is Kind.CRASH:
            return charset.crash, " ", palette.face(tile.owner)._replace(bold=True)
        if tile == NUMERAL:
            return charset.numeral * 2, charset.numeral, Style(floor, palette.numeral)
        if edge and chequer:
            arrow = charset.arrows[DIRECTIONS.index(edge)]
            pair = f" {arrow}" if edge is RIGHT else f"{arrow} "
            return pair, " ", Style(floor, palette.open_edge)
        if chequer and palette.has_colour and not palette.has_shades:
            return f"{charset.dot} ", " ", Style(floor, palette.of(theme.wall))
        return "  ", " ", Style(floor)

    def _shared(self, top: Tile, bottom: Tile | None) -> Glyph:
        """Two cells as one character. A board of odd height has no bottom cell in its last row."""
        top, bottom = badge_on(top) or top, bottom and (badge_on(bottom) or bottom)
        tile = max(top, bottom or top, key=lambda half: half.kind)
        palette = self._palette
        if tile.kind is Kind.HEAD:
            return self._charset.heads[DIRECTIONS.index(tile.ahead or UP)], palette.face(tile.owner)
        if tile.kind in (Kind.FLOOR, Kind.PORTAL):
            return self.rows(tile, 0, None, 2)[0][1]
        if tile.kind is Kind.ITEM:
            halves = ITEM_LOOKS[tile.item].halves
            colour = palette.item(tile)
        elif tile.kind is Kind.BODY:
            halves = SNAKE_LOOKS[tile.owner].halves
            colour = rgb(palette.theme.players[tile.owner])
            if self._charset.has_half_blocks and tile.owner < len(_BLOCK_HALVES):
                halves = _BLOCK_HALVES[tile.owner]
        else:
            number = palette.theme.wall if tile.kind is Kind.WALL else palette.theme.crash
            halves = _HALVES[tile.kind]
            colour = rgb(number)
        if bottom and (top.kind, top.owner) == (bottom.kind, bottom.owner):
            character = halves[2]
        else:
            character = halves[0] if tile is top else halves[1]
        return character, Style(palette.floor[0], colour) if palette.has_colour else Style()


def badge_on(tile: Tile) -> Tile | None:
    """Return the pickup that is drawn on a segment, or None.

    A held pickup is drawn on the neck, so that the face stays clear.
    """
    if tile.kind is Kind.BODY and tile.item in ITEM_LOOKS:
        return Tile(Kind.ITEM, item=tile.item)
    return None


def _middle(count: int) -> int:
    return (count - 1) // 2
