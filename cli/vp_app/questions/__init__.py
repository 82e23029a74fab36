"""The questions that vp answers. Each is the module of its name, which loads when it is asked."""

from typing import NamedTuple


class Entry(NamedTuple):
    """How a question is listed: under a heading, by its title on a screen or its summary."""

    heading: str
    title: str
    summary: str
    in_menu: bool = False
    """Whether a screen's menu shows it first, and not among the rest."""


START = "Start here"
BETTER, MACHINE, TRIP, LOGS = "Get better", "Know the machine", "Plan a trip", "Logs and plugins"

QUESTIONS = {
    "hint": Entry(BETTER, "Best hold", "Show the best way to play any hand.", True),
    "chart": Entry(BETTER, "Strategy chart", "Make a strategy chart for a pay table.", True),
    "review": Entry(BETTER, "Review", "Go over a log: mistakes, their cost, and luck.", True),
    "progress": Entry(BETTER, "Progress", "Show what you have learnt, and what is still weak."),
    "identify": Entry(
        MACHINE, "Name a machine", "Name a machine from the pays on its glass.", True
    ),
    "analyze": Entry(MACHINE, "What it returns", "Work out exactly what a pay table returns."),
    "simulate": Entry(MACHINE, "Simulate", "Have vp play many hands by itself."),
    "score": Entry(MACHINE, "What a hand pays", "Say what a hand is, and what it pays."),
    "compare": Entry(TRIP, "Compare machines", "Set machines side by side."),
    "progressive": Entry(TRIP, "Progressive", "Work out what a progressive meter is worth."),
    "bankroll": Entry(TRIP, "Bankroll", "Work out a trip's cost, and the chance of going broke."),
    "pack": Entry(TRIP, "Trip pack", "Rank your machines, and print their charts."),
    "vulture": Entry(TRIP, "Multipliers left behind", "Value the multipliers left on a machine."),
    "help": Entry(START, "Help", "Learn to play.", True),
    "verify": Entry(LOGS, "Check the log", "Check a log, or salvage a damaged one."),
    "variants": Entry(LOGS, "Installed games", "List the installed games."),
}
PRINTED_AS = {"compare": "pack"}
"""The question that a command's --html asks in its place, which is no command itself."""
