"""Errors that users can mend. The command line prints them without a traceback and exits 2."""

from advisor.support.text import printable


class AdvisorError(Exception):
    """Names the file or option at fault, the cause and the way out."""

    def __init__(self, source: object, cause: str, remedy: str = "") -> None:
        super().__init__(str(source), cause, remedy)
        self.source = str(source)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        cause = self.cause if self.cause.endswith("?") else f"{self.cause.rstrip('.')}."
        return f"{printable(self.source)}: {cause} {printable(self.remedy)}".rstrip()


class InputError(AdvisorError):
    """A capture or baseline cannot be read, or holds nothing to judge."""


class ConfigError(AdvisorError):
    """An option, a configuration file, a rule or a cost declaration is wrong."""


class OutputError(AdvisorError):
    """A report cannot be written."""
