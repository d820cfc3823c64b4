"""Blackjack with records: one player against the computer."""
