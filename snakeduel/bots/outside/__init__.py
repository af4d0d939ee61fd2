"""Players in other processes: starting them, talking to them and ending them."""
