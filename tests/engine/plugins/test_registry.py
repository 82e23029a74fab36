import json
import shutil
import types
from functools import partial

import pytest
from attrs import evolve

from tests.support import install_plugin, registry, run_process, select
from vp_engine import api
from vp_engine.errors import InputError
from vp_engine.plugins.registry import Registry

GOOD = """
from vp_engine import api as vp

@vp.hookimpl
def vp_variants():
    rows, tables = [vp.Row("flush", vp.flush())], [vp.PayTable("t", [9])]
    return [vp.DrawVariant(name="NAME", title="T", summary="Mine.", rows=rows, tables=tables)]
"""
FEATURE = """
from vp_engine import api as vp

@vp.hookimpl
def vp_features():
    states = lambda setup: [vp.LineState(1, 10, 2)]
    return [vp.Feature(name="NAME", title="T", summary="Mine.", states=states)]
"""
BROKEN = {
    "bad-name": (GOOD.replace('"flush"', '"Full House"'), "such as 'full"),
    "no-import": ("import no_such_module", "No module named 'no_such_module'"),
    "syntax": ("def (", "SyntaxError"),
    "exits": ("raise SystemExit(3)", "SystemExit"),
    "raises": (GOOD.replace("return [", "return [1 / 0, "), "ZeroDivisionError"),
    "misspelt": (GOOD.replace("vp_variants", "vp_varients"), "Did you mean vp_variants?"),
    "unmarked": (GOOD.replace("@vp.hookimpl", ""), "marked with @hookimpl"),
    "junk": (GOOD.replace("return [", "return [7, ").replace("NAME", "j"), "must return a list"),
    "twin": (GOOD.replace("NAME", "mine"), "a-good already has that name"),
    "future": ("from vp_engine import api\napi.require_api(99)", "needs plugin API 99"),
    "new-name": ("from vp_engine.api import Roulette", "may need a newer vp"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, (source, _) in BROKEN.items():
        install_plugin(folder, f"a-{name}", source)
    install_plugin(folder, "a-good", GOOD.replace("NAME", "mine"))
    return folder


def listed(site, **env):
    result = run_process("variants", "--json", env={"PYTHONPATH": str(site), **env})
    assert result.returncode == 0
    rows = map(json.loads, result.stdout.splitlines())
    return {row["name"]: row["provider"] for row in rows}, result.stderr.splitlines()


def test_each_bad_plugin_is_named_and_every_other_game_works(site):
    providers, warnings = listed(site)
    assert providers == registry().providers | {"mine": "a-good"}
    for name, (_, cause) in BROKEN.items():
        (warning,) = (line for line in warnings if f"plugin a-{name} " in line)
        assert cause in warning


@pytest.mark.parametrize(("setting", "loaded"), [("", False), ("other, A_Good", True)])
def test_vp_plugins_limits_third_parties(site, setting, loaded):
    providers, warnings = listed(site, VP_PLUGINS=setting)
    assert ("jacks" in providers, "mine" in providers, warnings) == (True, loaded, [])


def test_a_failure_in_loading_has_its_file_and_line(site):
    _, warnings = listed(site)
    for name, line in {"raises": 7, "syntax": 1, "no-import": 1, "bad-name": 6}.items():
        (warning,) = (each for each in warnings if f"plugin a-{name} " in each)
        assert f"line {line} of {site / f'a_{name}.py'.replace('-', '_')}" in warning


def test_a_zipped_plugin_is_found_beside_a_package_with_bad_metadata(tmp_path):
    install_plugin(tmp_path / "src", "zipped", GOOD.replace("NAME", "mine"))
    install_plugin(tmp_path / "src", "spoilt", "")
    (tmp_path / "src/spoilt-1.0.dist-info/entry_points.txt").write_bytes(b"[vp.plugins]\n\xff")
    providers, warnings = listed(shutil.make_archive(tmp_path / "site", "zip", tmp_path / "src"))
    assert (providers["mine"], warnings) == ("zipped", [])


def module_of(source):
    module = types.ModuleType("plugin")
    exec(source, vars(module))
    return module


def plugin_from(source):
    variants = Registry()
    variants.add_plugin("mine", partial(module_of, source))
    return variants


def test_an_unknown_hook_may_be_optional():
    later = "@vp.hookimpl(optionalhook=True)\ndef vp_roulette(wheel): pass"
    variants = plugin_from(GOOD.replace("NAME", "mine") + later)
    assert ("mine" in variants, variants.failures) == (True, [])


@pytest.mark.parametrize(("name", "problems"), [("double", 0), ("none", 1)])
def test_a_package_may_offer_only_features(name, problems):
    variants = plugin_from(FEATURE.replace("NAME", name))
    assert (name in variants.features, len(variants.failures)) == (not problems, problems)


@pytest.mark.parametrize("typed", ["Deuces Wild", " DEUCES ", "deuces-wild"])
def test_a_variant_answers_to_its_title(typed):
    assert registry()[typed].name == "deuces"


def test_a_plugin_takes_the_place_of_a_built_in_game_or_feature():
    variants = Registry.installed()
    for source, name in (GOOD, "jacks"), (FEATURE, "ultimate-x"):
        variants.add_plugin("mine", partial(module_of, source.replace("NAME", name)))
    assert variants.replaced == {"jacks": "mine", "ultimate-x": "mine"}
    assert (variants["jacks"].title, variants.feature("ultimate-x").title) == ("T", "T")


def test_a_name_beats_a_nickname():
    first = evolve(registry()["tens"], nicknames=("jacks", "TOB"))
    variants = Registry([first, registry()["jacks"]])
    assert [variants[typed].name for typed in ("Jacks", "tob")] == ["jacks", "tens"]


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
            *(
                "Feature",
                "FeatureOption",
                "Setup",
                "LineState",
                "Roll",
                "WiderRow",
                "check_feature",
            ),
        ]
    )
    assert all(hasattr(api, name) for name in api.__all__)


def test_a_plugin_that_prints_does_not_spoil_json(tmp_path):
    install_plugin(tmp_path, "chatty", GOOD.replace("NAME", "mine") + "print('Hello!')")
    providers, warnings = listed(tmp_path)
    assert (providers["mine"], warnings) == ("chatty", ["Hello!"])
