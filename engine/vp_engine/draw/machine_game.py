"""Moved to `vp_engine.draw.game`."""

from vp_engine.draw.game import MachineGame

__all__ = ["MachineGame"]
