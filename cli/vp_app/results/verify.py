"""What checking a log found, as docs/reference/replay.md describes it."""

from vp_engine.errors import LogLineError
from vp_engine.history import History


def verify_result(history: History, damage: LogLineError | None) -> dict[str, object]:
    """Return the state of a log that has been read to its end, or to its first damage."""
    state = history.state
    fields: dict[str, object] = {
        "ok": damage is None,
        "player": state.start.player if state else None,
        "hands": state.hands if state else 0,
        "balance": state.balance if state else 0,
        "open": bool(state and state.is_open),
        "remarks": history.remarks,
    }
    return fields | ({"line": damage.line, "error": str(damage)} if damage else {})
