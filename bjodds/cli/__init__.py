"""The commands. Each parses its input, calls the library and prints."""
