"""The page is checked against the types that vp really sends."""

from tests.web.page_types import TYPES, page_types


def test_the_pages_types_are_those_of_the_api():
    assert TYPES.read_text(encoding="utf-8") == page_types(), "run python -m tests.web.page_types"
