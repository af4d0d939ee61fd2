"""The numbers that both a match and the settings need."""

KEYBOARD_SEATS = 4
MOST_WAITING = 8  # people in the queue for a seat
MOST_WINS = 99
SEEDS = 10**15  # too many for a bot to find the seed by brute force from the food that it sees


EVENING_SECONDS = 12 * 3600  # what has happened within this long counts as tonight's
