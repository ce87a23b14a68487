"""Writes reports. This package knows tables, not blackjack."""
