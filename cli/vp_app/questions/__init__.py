"""The questions that vp answers. Each is the module of its name, which loads when it is asked."""

from typing import NamedTuple


class Entry(NamedTuple):
    """How a question is listed: under a heading, by its title on a screen or its summary."""

    heading: str
    title: str
    summary: str


BETTER, MACHINE, TRIP, LOGS = "Get better", "Know the machine", "Plan a trip", "Logs and plugins"

QUESTIONS = {
    "analyze": Entry(MACHINE, "What it returns", "Work out exactly what a pay table returns."),
}
