"""The built-in features. Their names are their makers' trademarks, and vp has no tie to them."""

from vp_variants.features.multi_strike import MULTI_STRIKE
from vp_variants.features.super_times_pay import SUPER_TIMES_PAY
from vp_variants.features.ultimate_x import ULTIMATE_X

FEATURES = (ULTIMATE_X, SUPER_TIMES_PAY, MULTI_STRIKE)
