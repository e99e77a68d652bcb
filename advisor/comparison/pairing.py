"""Decides which profile of the baseline each profile of the candidate is compared with."""

from collections.abc import Mapping, Sequence

from advisor.model.note import Note
from advisor.model.workload import Profile, Workload
from advisor.support.columns import numbers, owners


def pair_profiles(base: Workload, new: Workload) -> tuple[dict[int, int], list[Note]]:
    """The baseline's profile for each of the candidate's, and notes on those left over."""
    (base_npus, base_hosts), (new_npus, new_hosts) = _split(base), _split(new)
    pairs = _pair_npus(base_npus, new_npus) | _pair_hosts(base_hosts, new_hosts)
    paired = set(pairs.values())
    # A host report is judged in full without a baseline, so one on its own hides nothing.
    notes = [
        Note("baseline-lacks-profile", {}, "high" if i in new_npus or not pairs else None, p.path)
        for i, p in enumerate(new.profiles)
        if i not in pairs
    ]
    notes += [
        Note("baseline-profile-missing", {"name": p.path}, "high")
        for i, p in enumerate(base.profiles)
        if i not in paired
    ]
    if pairs.keys() & set(owners(new.table("cpu")).tolist()):
        notes.append(Note("baseline-host-findings-only"))
    return pairs, notes


def host_profiles(workload: Workload) -> set[int]:
    tables = (workload.table("cpu"), workload.table("gpu"))
    return {int(index) for table in tables for index in numbers(table, "profile")}


def _split(workload: Workload) -> tuple[dict[int, Profile], dict[int, Profile]]:
    hosts = host_profiles(workload)
    ordered = sorted(enumerate(workload.profiles), key=lambda entry: entry[1].lane)
    return {i: p for i, p in ordered if i not in hosts}, {i: p for i, p in ordered if i in hosts}


def _pair_npus(base: Mapping[int, Profile], new: Mapping[int, Profile]) -> dict[int, int]:
    ranked = all(_has_ranks(list(side.values())) for side in (base, new))
    # Device ids are whatever the scheduler handed out, so only their order counts.
    if len(base) == len(new) and (len(new) == 1 or not ranked):
        return dict(zip(new, base, strict=True))

    def lane(profile: Profile) -> int | None:
        return profile.facts.rank if ranked else profile.lane

    free = {lane(profile): index for index, profile in base.items()}
    return {i: free.pop(lane(profile)) for i, profile in new.items() if lane(profile) in free}


def _has_ranks(profiles: Sequence[Profile]) -> bool:
    return len({profile.facts.rank for profile in profiles} - {None}) == len(profiles)


def _pair_hosts(base: Mapping[int, Profile], new: Mapping[int, Profile]) -> dict[int, int]:
    """By kind: those with the same name first, then in order."""
    pairs: dict[int, int] = {}
    for by_name in (True, False):
        for index, profile in new.items():
            fitting = (
                i
                for i, other in base.items()
                if other.kind == profile.kind
                and i not in pairs.values()
                and (other.path == profile.path or not by_name)
            )
            if index not in pairs and (found := next(fitting, None)) is not None:
                pairs[index] = found
    return pairs
