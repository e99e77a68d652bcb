"""Resolves `explains`, `explained_by` and tags into plain links from a cause to its symptoms."""

from collections.abc import Iterator, Sequence

from advisor.catalog.metrics import link_metric
from advisor.engine.rule import Rule
from advisor.model.note import Note


def symptoms_by_cause(rules: Sequence[Rule]) -> dict[str, tuple[str, ...]]:
    """The ids of each rule's symptoms. A name that no rule has stands for none."""
    known = rules_by_reference(rules)
    symptoms: dict[str, list[str]] = {rule.id: [] for rule in rules}
    for rule in rules:
        for key, _, name in references(rule):
            # A rule may name a tag that it has itself, and then means the others.
            for other in (id_ for id_ in known.get(name, ()) if id_ != rule.id or id_ == name):
                cause, symptom = (rule.id, other) if key == "explains" else (other, rule.id)
                symptoms[cause].append(symptom)
    return {cause: tuple(dict.fromkeys(ids)) for cause, ids in symptoms.items()}


def unlinked_notes(rules: Sequence[Rule]) -> Iterator[Note]:
    """A note for each reference that can have no effect, since the scopes cannot be linked."""
    known, scopes = rules_by_reference(rules), {rule.id: rule.scopes for rule in rules}
    for rule in rules:
        for key, _, name in references(rule):
            theirs = {scope for id_ in known.get(name, ()) for scope in scopes[id_]}
            if theirs and not any(link_metric(a, b) for a in rule.scopes for b in theirs):
                yield Note("explains-unlinked", {"rule": rule.id, "key": key, "name": name})


def rules_by_reference(rules: Sequence[Rule]) -> dict[str, list[str]]:
    """The ids that each id and each `tag:NAME` stands for."""
    known = {rule.id: [rule.id] for rule in rules}
    for rule in rules:
        for tag in rule.file.tags:
            known.setdefault(f"tag:{tag}", []).append(rule.id)
    return known


def references(rule: Rule) -> Iterator[tuple[str, int, str]]:
    """Each rule or tag that this rule names, after its key and its place in that list."""
    for key in ("explains", "explained_by"):
        for index, name in enumerate(getattr(rule.file, key)):
            yield key, index, name
