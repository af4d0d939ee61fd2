"""Who has gathered for a network game, and what the screens need from the network."""
