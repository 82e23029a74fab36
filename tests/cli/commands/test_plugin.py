import pytest

from tests.support import install_plugin, run, run_process


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_plugin_passes_its_checks_and_a_broken_one_is_told_why(tmp_path):
    assert "pip install -e ./lucky-7s" in run("plugin", "new", "lucky-7s").stdout
    package = tmp_path / "lucky-7s"
    assert 'lucky-7s = "vp_plugin_lucky_7s"' in (package / "pyproject.toml").read_text()
    source = (package / "vp_plugin_lucky_7s" / "__init__.py").read_text()
    for folder, text, code, message in [
        ("good", source, 0, "passed every check"),
        ("bad", source.replace("800, 75", "800, 5"), 1, "every four_sevens is paid as"),
    ]:
        install_plugin(tmp_path / folder, "lucky", text)
        env = {"PYTHONPATH": str(tmp_path / folder)}
        result = run_process("plugin", "check", "lucky-7s", env=env)
        assert (result.returncode, message in " ".join(result.stdout.split())) == (code, True)


@pytest.mark.parametrize("name", ["Lucky", "7up", "../x", "a b", "jacks", "hands", "play", "taken"])
def test_a_name_that_will_not_do(tmp_path, name):
    (tmp_path / "taken").mkdir()
    result = run("plugin", "new", name)
    assert (result.exit_code, name in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]
