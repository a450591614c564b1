"""A room: its members, its host, its lobby, and the game on its table."""
