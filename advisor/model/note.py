"""Something the reader of a report must know that is not a finding."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from advisor.model.severity import Severity
from advisor.support.messages import Lang, Message, translate

UPDATE_PROMPT: Final = "baseline-outdated"
"""The code of the note that asks for a new baseline. Reports show it beside the verdict."""


@dataclass(frozen=True)
class Note:
    """A decision that was taken, or data that could not be used.

    Its text is the message `note.<code>` in templates/messages, filled in from `args`. Arguments go
    on tickets and into baselines, so they hold no absolute path and no host name.
    """

    code: str
    args: Mapping[str, str | int | float | Message] = field(default_factory=dict)
    hides: Severity | None = None
    """The worst finding that this could hide. A gate at or below it is incomplete."""
    profile: str | None = None
    """The label of the profile that it is about. Filled in when summaries are combined."""
    case: str | None = None
    """The case that it is about, in a suite."""

    def text(self, lang: Lang = "en") -> str:
        text = translate(f"note.{self.code}", lang, **self.args)
        about = self.profile or self.case
        return f"{about}: {text}" if about else text

    def plain_args(self) -> dict[str, str | int | float]:
        """The arguments as JSON holds them, with each message in English."""
        return {k: str(v) if isinstance(v, Message) else v for k, v in self.args.items()}
