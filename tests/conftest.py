import os

import pytest
from hypothesis import HealthCheck, settings

# As in `main`, and before NumPy loads: its threads only slow small matrices down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def vp_home(tmp_path, monkeypatch):
    """Keep every test away from the player's own log and settings."""
    home = tmp_path / "vp-home"
    monkeypatch.setenv("VP_HOME", str(home))
    for name in ("VP_PLUGINS", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def log_path(tmp_path):
    return tmp_path / "game.log"
