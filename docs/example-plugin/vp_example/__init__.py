"""Examples for vp: a game that is only data, one with rules of its own, and a feature."""

from vp_engine import api as vp
from vp_example.caribbean import CARIBBEAN
from vp_example.comeback import COMEBACK
from vp_example.one_eyed import ONE_EYED

vp.require_api(2)


@vp.hookimpl
def vp_variants() -> list[vp.Variant]:
    """Tell vp which games this plugin offers."""
    return [ONE_EYED, CARIBBEAN]


@vp.hookimpl
def vp_features() -> list[vp.Feature]:
    """Tell vp which features this plugin offers."""
    return [COMEBACK]
