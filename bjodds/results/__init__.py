"""What a game's questions return."""
