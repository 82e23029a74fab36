"""Moved to `vp_engine.log.files`."""

from vp_engine.log.files import holds_log

__all__ = ["holds_log"]
