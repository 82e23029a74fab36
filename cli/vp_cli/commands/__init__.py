"""One module for each command. A module loads only when its command is called."""

COMMANDS = {
    "Start here": {
        "play": "Play a game, or pick up where you left off.",
        "replay": "Retell a saved game, hand by hand.",
        "help": "Learn to play, or read about a command or a game.",
        "serve": "Play in a browser, or on your phone.",
    },
    "Get better": {
        "hint": "Show the best way to play any hand.",
        "train": "Practise hard hands and your own mistakes.",
        "review": "Go over a log: mistakes, their cost, and luck.",
        "chart": "Make a strategy chart for a pay table.",
    },
    "Know the machine": {
        "identify": "Name a machine from the pays on its glass.",
        "analyze": "Work out exactly what a pay table returns.",
        "simulate": "Have vp play many hands by itself.",
        "score": "Say what a hand is, and what it pays.",
    },
    "Plan a trip": {
        "compare": "Set machines side by side.",
        "progressive": "Work out what a progressive meter is worth.",
        "bankroll": "Work out a trip's cost, and the chance of going broke.",
    },
    "Logs and plugins": {
        "resume": "Carry on with a saved game.",
        "verify": "Check a log, or salvage a damaged one.",
        "variants": "List the installed games.",
        "plugin": "Start a plugin of your own, or test one.",
    },
}
"""Each command is the attribute of that name in the module of that name."""

SUMMARIES = {name: summary for group in COMMANDS.values() for name, summary in group.items()}
