import sys

import pytest

from vp_app.settings import Settings
from vp_cli.shell.computer import default_log, saved_settings
from vp_engine.errors import LogError


def test_only_what_was_changed_is_remembered():
    flagged, other = saved_settings(), saved_settings()
    flagged.coach = "warn"
    flagged.change(music=True)
    other.change(theme="light")
    assert saved_settings() == Settings(music=True, theme="light")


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
    assert saved_settings() == expected


@pytest.mark.skipif(sys.platform != "linux", reason="the XDG specification is Linux's")
def test_a_relative_data_folder_is_ignored_and_a_new_one_is_private(tmp_path, monkeypatch):
    monkeypatch.delenv("VP_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "data")
    folder = default_log(create=True).parent
    assert (folder, folder.stat().st_mode & 0o777) == (tmp_path / ".local/share/vp", 0o700)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows names the folder itself")
def test_without_a_home_there_is_a_message_and_the_settings_are_the_defaults(monkeypatch):
    for name in "VP_HOME", "HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.raises(LogError, match="no home folder"):
        default_log()
    assert saved_settings() == Settings()
