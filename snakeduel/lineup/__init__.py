"""Who plays what: the settings in force, the lobby, the waiting list and the choice of map."""
