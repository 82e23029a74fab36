"""The failures that vp expects. Each message is written for the person who will read it."""


class VpError(Exception):
    """A failure with a known cause."""


class InputError(VpError, ValueError):
    """Something that the user typed or named is wrong. Nothing has changed."""


class IllegalMoveError(InputError):
    """The rules do not allow this now."""


class MissingOptionError(InputError):
    """A feature needs numbers from the machine's glass, and vp does not guess them.

    Ask for one for each of `labels`, and give them as `option`, joined by hyphens; or, if they
    `are_streaks`, by slashes. `reason` names no flag. On `known_lines`, nothing need be asked.
    """

    def __init__(
        self,
        option: str,
        what: str,
        labels: tuple[str, ...],
        reason: str = "",
        known_lines: tuple[int, ...] = (),
        are_streaks: bool = False,
    ) -> None:
        super().__init__(option, what, labels, reason, known_lines, are_streaks)
        self.are_streaks = are_streaks
        self.option = option
        self.what = what
        self.labels = labels
        self.reason = reason or f"vp knows no {what} for this machine"
        self.known_lines = known_lines

    def __str__(self) -> str:
        how = "joined by hyphens, in this order:" if self.labels[1:] else "for"
        how = "as in 2-4-8/2-4/1, where 1 is none, in this order:" if self.are_streaks else how
        lines = f"--lines {self.known_lines[0]}, say; or " if self.known_lines else ""
        return (
            f"{self.reason}. Give {lines}the machine's own with --{self.option}, "
            f"{how} {', '.join(self.labels)}."
        )


class PluginError(VpError):
    """A plugin raised an exception, or asked for the impossible."""


class RulesUnavailableError(VpError):
    """The rules that a log was played by are not installed."""


class LogError(VpError):
    """A log cannot be read or written."""


class LogInUseError(LogError):
    """Another process is playing a log."""


class LogChangedError(LogError):
    """Another program has changed, moved or removed a log that is being played."""


class NotALogError(LogError, InputError):
    """There is no vp log of that name."""


class LogLineError(LogError):
    """A log cannot be read past one line."""

    def __init__(self, name: str, line: int, reason: str) -> None:
        super().__init__(name, line, reason)
        self.name = name
        self.line = line
        self.reason = reason


class DamagedLogError(LogLineError):
    """A line fails its checksum or the rules."""

    def __str__(self) -> str:
        return f"{self.name} is damaged at line {self.line}: {self.reason}."


class NewerLogError(LogLineError):
    """A line was written by a later release."""

    def __str__(self) -> str:
        return f"{self.name} cannot be read from line {self.line}: {self.reason}; upgrade vp."
