import importlib.metadata
import json

import pytest

from tests.support import install_plugin, registry, run_process, select
from vp_engine import api
from vp_engine.errors import InputError
from vp_engine.plugins import discovery

GOOD = """
from vp_engine import api as vp

@vp.hookimpl
def vp_variants():
    rows, tables = [vp.Row("flush", vp.flush())], [vp.PayTable("t", [9])]
    return [vp.DrawVariant(name="NAME", title="T", summary="Mine.", rows=rows, tables=tables)]
"""
BROKEN = {
    "no-import": ("import no_such_module", "No module named 'no_such_module'"),
    "syntax": ("def (", "SyntaxError"),
    "exits": ("raise SystemExit(3)", "SystemExit"),
    "raises": (GOOD.replace("return [", "return [1 / 0, "), "ZeroDivisionError"),
    "misspelt": (GOOD.replace("vp_variants", "vp_varients"), "Did you mean vp_variants?"),
    "unmarked": (GOOD.replace("@vp.hookimpl", ""), "marked with @hookimpl"),
    "junk": (GOOD.replace("return [", "return [7, ").replace("NAME", "j"), "must return a list"),
    "squatter": (GOOD.replace("NAME", "jacks"), "vp-poker already has that name"),
    "future": ("from vp_engine import api\napi.require_api(99)", "needs plugin API 99"),
    "new-name": ("from vp_engine.api import Roulette", "may need a newer vp"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, (source, _) in BROKEN.items():
        install_plugin(folder, f"a-{name}", source)
    install_plugin(folder, "z-good", GOOD.replace("NAME", "mine"))
    return folder


def listed(site, **env):
    result = run_process("variants", "--json", env={"PYTHONPATH": str(site), **env})
    assert result.returncode == 0
    rows = map(json.loads, result.stdout.splitlines())
    return {row["name"]: row["provider"] for row in rows}, result.stderr.splitlines()


def test_each_bad_plugin_is_named_and_every_other_game_works(site):
    providers, warnings = listed(site)
    assert providers == registry().providers | {"mine": "z-good"}
    for name, (_, cause) in BROKEN.items():
        (warning,) = (line for line in warnings if f"plugin a-{name} " in line)
        assert cause in warning


@pytest.mark.parametrize(("setting", "loaded"), [("", False), ("other, Z_Good", True)])
def test_vp_plugins_limits_third_parties(site, setting, loaded):
    providers, warnings = listed(site, VP_PLUGINS=setting)
    assert ("jacks" in providers, "mine" in providers, warnings) == (True, loaded, [])


def test_discovery_agrees_with_the_standard_library(site, tmp_path, monkeypatch):
    install_plugin(tmp_path, "z-good", "")
    (tmp_path / "z_good-1.0.dist-info" / "entry_points.txt").write_text(
        "[console_scripts]\nx = y:z\n\n[vp.plugins]\n# old = gone\na = os.path\nb=os:path.sep [x]\n"
        "\n[other]\nc = d\n"
    )
    monkeypatch.syspath_prepend(site)
    monkeypatch.syspath_prepend(tmp_path)
    standard = importlib.metadata.entry_points(group=discovery.GROUP)
    found = {entry.name: entry for entry in discovery.entry_points()}
    assert set(found.values()) == {(each.dist.name, each.name, each.value) for each in standard}
    assert [found[name].load() for name in "ab"] == [standard[name].load() for name in "ab"]


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(InputError, match=r"no variant 'duces'\. Did you mean deuces"):
        select("duces")
    with pytest.raises(InputError, match=r"no scoring 'smrt'\. Did you mean smart"):
        select("stud", scoring="smrt")
    with pytest.raises(InputError, match="no stud option 'paytable'"):
        select("stud", paytable="9-6")


def test_the_public_names():
    """Adding a name is a promise, and removing one breaks plugins."""
    assert sorted(api.__all__) == sorted(
        [
            *("API_VERSION", "require_api", "hookimpl", "check_variant", "InputError"),
            *("Variant", "DrawVariant", "CustomVariant", "Option", "Row", "PayTable", "Pay"),
            *("Pattern", "of_a_kind", "two_pair", "full_house", "straight", "flush"),
            *("straight_flush", "royal_flush", "ranks_where"),
            *("Game", "Hand", "Seat", "Step", "AskBet", "AskHold", "AskAction", "Action", "Deal"),
            *("Settle", "Verdict", "Score", "Odds"),
            *("Card", "Cards", "JOKER", "STANDARD_DECK", "parse_cards"),
            *("Category", "Ranking", "rank_hand"),
        ]
    )
    assert all(hasattr(api, name) for name in api.__all__)


def test_a_plugin_that_prints_does_not_spoil_json(tmp_path):
    install_plugin(tmp_path, "chatty", GOOD.replace("NAME", "mine") + "print('Hello!')")
    providers, warnings = listed(tmp_path)
    assert (providers["mine"], warnings) == ("chatty", ["Hello!"])
