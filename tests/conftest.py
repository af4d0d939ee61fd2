import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "steady",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("steady")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty home, no other games, no desktop and no sound."""
    home = tmp_path / "home"
    home.mkdir()
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {
        "HOME": home,
        "XDG_CONFIG_HOME": home / "config",
        "XDG_DATA_HOME": home / "data",
        "XDG_DATA_DIRS": home / "shared",
        "SDL_AUDIODRIVER": "none",
        "LANG": "C.UTF-8",
    }.items():
        monkeypatch.setenv(name, str(value))
    return home


@pytest.fixture
def command(capsys):
    """Run a command line in this process, and return its status, stdout and stderr."""
    from snakeduel.cli.main import main

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def launch():
    """Start the real program on a pty."""
    from tests.support.terminal import Terminal

    started = []

    def start(*words, **options):
        started.append(Terminal(*words, **options))
        return started[-1]

    yield start
    for terminal in started:
        terminal.kill()
