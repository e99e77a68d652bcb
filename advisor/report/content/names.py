"""Names from a profile, without the parts that tell a reader nothing."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from advisor.model.workload import Chip, Profile


def shared_folder(profiles: Sequence[Profile]) -> str:
    """What the paths of several profiles start with, up to a slash."""
    paths = {profile.path for profile in profiles}
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False) if len(paths) > 1 else ()
    return "".join(f"{level[0]}/" for level in takewhile(lambda at: len(set(at)) == 1, levels))


def short_paths(profiles: Sequence[Profile]) -> list[str | None]:
    """What tells each profile from the others: nothing, where there is one."""
    folder = shared_folder(profiles)
    return [p.path.removeprefix(folder) if len(profiles) > 1 else None for p in profiles]


def without_guesses(chip: Chip) -> Chip:
    """Where the kernels tell only the family, the core counts are only the kindest assumption."""
    guessed = chip.basis == "inferred" and chip.family in (chip.name or "").split("/")
    return replace(chip, cube_cores=None, vector_cores=None) if guessed else chip


def shapes(text: str | None) -> str | None:
    """Without the empty places of optional inputs at the end."""
    return text and text.rstrip(";")
