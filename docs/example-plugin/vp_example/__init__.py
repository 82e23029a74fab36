"""Two example games for vp: one that is only data, and one with rules of its own."""

from vp_engine import api as vp
from vp_example.caribbean import CARIBBEAN
from vp_example.one_eyed import ONE_EYED

vp.require_api(1)


@vp.hookimpl
def vp_variants() -> list[vp.Variant]:
    """Tell vp which games this plugin offers."""
    return [ONE_EYED, CARIBBEAN]
