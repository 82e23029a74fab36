"""The commands. Most are made from questions; the rest are written in the modules here."""

from vp_app.questions import BETTER, LOGS, MACHINE, PRINTED_AS, QUESTIONS, START, TRIP

OWN_COMMANDS = {
    "play": (START, "Play a game, or pick up where you left off."),
    "replay": (START, "Retell a saved game, hand by hand."),
    "help": (START, "Learn to play, or read about a command or a game."),
    "serve": (START, "Play in a browser, or on your phone."),
    "train": (BETTER, "Practise hard hands and your own mistakes."),
    "resume": (LOGS, "Carry on with a saved game."),
    "plugin": (LOGS, "Start a plugin of your own, or test one."),
}


def commands_by_heading() -> dict[str, dict[str, str]]:
    """Return each command's summary, under its heading."""
    others = {*OWN_COMMANDS, *PRINTED_AS.values()}
    asked = {name: (it.heading, it.summary) for name, it in QUESTIONS.items() if name not in others}
    grouped: dict[str, dict[str, str]] = {each: {} for each in (START, BETTER, MACHINE, TRIP, LOGS)}
    for name, (heading, summary) in (asked | OWN_COMMANDS).items():
        grouped.setdefault(heading, {})[name] = summary
    return grouped


def command_names() -> list[str]:
    """List the commands, in the order of the help."""
    return [name for group in commands_by_heading().values() for name in group]
