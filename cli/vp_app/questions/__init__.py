"""The questions that vp answers. Each is the module of its name, which loads when it is asked."""

from typing import NamedTuple


class Entry(NamedTuple):
    """How a question is listed: under a heading, by its title on a screen or its summary."""

    heading: str
    title: str
    summary: str
    in_menu: bool = False
    """Whether a screen's menu shows it first, and not among the rest."""
    in_planner: bool = False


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
    "analyze": Entry(
        MACHINE, "What it returns", "Work out exactly what a pay table returns.", in_planner=True
    ),
    "simulate": Entry(MACHINE, "Simulate", "Have vp play many hands by itself.", in_planner=True),
    "score": Entry(MACHINE, "What a hand pays", "Say what a hand is, and what it pays."),
    "compare": Entry(TRIP, "Compare machines", "Set machines side by side.", in_planner=True),
    "progressive": Entry(
        TRIP, "Progressive", "Work out what a progressive meter is worth.", in_planner=True
    ),
    "bankroll": Entry(
        TRIP, "Bankroll", "Work out a trip's cost, and the chance of going broke.", in_planner=True
    ),
    "pack": Entry(
        TRIP, "Trip pack", "Rank your machines, and print their charts.", in_planner=True
    ),
    "vulture": Entry(
        TRIP, "Multipliers left behind", "Value the multipliers left on a machine.", in_planner=True
    ),
    "help": Entry(START, "Help", "Learn to play.", True),
    "verify": Entry(LOGS, "Check the log", "Check a log, or salvage a damaged one."),
    "variants": Entry(LOGS, "Installed games", "List the installed games."),
}
PRINTED_AS = {"compare": "pack"}
"""The question that a command's --html asks in its place, which is no command itself."""
