"""Moved to `vp_engine.game.transitions`."""

from vp_engine.game.transitions import machine_key, waiting_words

__all__ = ["machine_key", "waiting_words"]
