"""The built-in features. Their names are their makers' trademarks, and vp has no tie to them."""

from vp_variants.features.bonus_streak import BONUS_STREAK
from vp_variants.features.hot_roll import HOT_ROLL
from vp_variants.features.multi_strike import MULTI_STRIKE
from vp_variants.features.quick_quads import QUICK_QUADS
from vp_variants.features.spin_poker import SPIN_POKER
from vp_variants.features.super_times_pay import DOUBLE_SUPER_TIMES_PAY, SUPER_TIMES_PAY
from vp_variants.features.ultimate_x import ULTIMATE_X

FEATURES = (
    ULTIMATE_X,
    SUPER_TIMES_PAY,
    MULTI_STRIKE,
    DOUBLE_SUPER_TIMES_PAY,
    HOT_ROLL,
    BONUS_STREAK,
    QUICK_QUADS,
    SPIN_POKER,
)
