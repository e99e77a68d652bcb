"""Rules as people read them: `advisor rules list`, `advisor rules show` and the pages in docs/."""

from collections.abc import Mapping, Sequence

from advisor.model.rule import Definition, RulePage
from advisor.report.terminal.layout import Screen
from advisor.report.terminal.tables import table_lines
from advisor.report.view.words import Column, Table
from advisor.support.messages import Lang, translate


def rule_list(pages: Sequence[RulePage]) -> str:
    """Each rule's id and title, under the name of its family."""
    # Whatever the terminal's width, a rule has one line, for grep.
    heads = [Column("", "word"), Column("", "word")]
    rows: list[tuple[str, str]] = []
    for family in sorted({page.family for page in pages}):
        rows.append((family, ""))
        rows += [(f"  {one.info.id}", one.info.title) for one in pages if one.family == family]
    return "\n".join(table_lines(Table(heads, rows), Screen(), header=False))


def rule_page(page: RulePage, lang: Lang) -> str:
    """A rule's page, in Markdown that reads as plain text too."""
    info = page.info
    logic = [_formula(key, source) for key, source in page.logic.items()]
    logic += _numbers(page.params)
    trait = translate("rule-page.trait", lang)
    shared = [
        f"{name}: {one.value}" if one.value else f"{name}: {trait}  # {one.meaning}"
        for name, one in page.shared.items()
    ]
    shared += _numbers(page.thresholds)
    facts = {
        "scope": ", ".join(page.scopes),
        "explains": ", ".join(f"`{id_}`" for id_ in info.explains),
        "seen-in": page.seen_in and translate(f"rule-page.seen-in.{page.seen_in}", lang),
        "source": " ".join(info.source.split()),
    }
    listed = [f"- {translate(f'rule-page.{k}', lang)}: {v}" for k, v in facts.items() if v]
    sections = {
        "why": info.why,
        "fix": info.fix,
        "logic": "\n".join(["```text", *logic, "```", "", *listed]),
        "shared": "\n".join(["```text", *shared, "```"]) if shared else "",
    }
    parts = [f"# {info.id}", info.title]
    for name, text in sections.items():
        parts += [f"## {translate(f'rule-page.{name}', lang)}", text] if text else []
    return "\n\n".join(parts) + "\n"


def _formula(key: str, source: str) -> str:
    lines = source.splitlines()
    return "\n  ".join([f"{key}:", *lines]) if len(lines) > 1 else f"{key}: {source}"


def _numbers(named: Mapping[str, Definition[float]]) -> list[str]:
    """A line for each, with its meaning as a comment."""
    return [
        f"{name} = {one.value:.12g}  # {' '.join(one.meaning.split())}".removesuffix("  # ")
        for name, one in named.items()
    ]
