"""How large a terminal a board needs."""

TEXT_ROWS = 2  # the status line above a board, and the hint line below it


def terminal_size(width: int, height: int, half_blocks: bool = False) -> tuple[int, int]:
    if half_blocks:
        return width, (height + 1) // 2 + TEXT_ROWS
    return 2 * width, height + TEXT_ROWS
