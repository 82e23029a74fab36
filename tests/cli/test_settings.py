import pytest

from vp_cli.settings import Settings


def test_only_what_was_changed_is_remembered():
    Settings(coach="warn").change(music=True)
    Settings().change(theme="light")
    assert Settings.load() == Settings(music=True, theme="light")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('\ufeff{"music": true, "theme": "plaid", "future": 1}', Settings(music=True)),
        ("{oops", Settings()),
        ("[]", Settings()),
    ],
)
def test_a_bad_setting_spoils_no_other(vp_home, text, expected):
    vp_home.mkdir()
    (vp_home / "settings.json").write_text(text, encoding="utf-8")
    assert Settings.load() == expected
