"""An ordinary snake game for one player, without its drawing. It has one bug."""

import random

WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
OPPOSITE = {"up": "down", "right": "left", "down": "up", "left": "right"}
WIDTH = 20
HEIGHT = 15


class Game:
    def __init__(self):
        self.snake = [(5, 7), (4, 7), (3, 7)]
        self.heading = "right"
        self.food = (12, 7)
        self.is_over = False

    def press(self, key):
        if key != OPPOSITE[self.heading]:
            self.heading = key

    def tick(self):
        (x, y) = self.snake[0]
        (dx, dy) = WAYS[self.heading]
        head = x + dx, y + dy
        if head in self.snake or not (0 <= head[0] < WIDTH and 0 <= head[1] < HEIGHT):
            self.is_over = True
            return
        self.snake.insert(0, head)
        if head == self.food:
            cells = [(x, y) for x in range(WIDTH) for y in range(HEIGHT)]
            self.food = random.choice([cell for cell in cells if cell not in self.snake])
        else:
            self.snake.pop()
