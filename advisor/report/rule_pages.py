"""Rules as people read them: `advisor rules list`, `advisor rules show` and the pages in docs/."""

from collections.abc import Sequence

from advisor.model.rule import RulePage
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
    """Markdown that reads as plain text too."""
    info = page.info
    logic = [f"{name}: {' '.join(source.split())}" for name, source in page.logic.items()]
    logic += [f"{name} = {value:g}" for name, value in page.params.items()]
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
    }
    parts = [f"# {info.id}", info.title]
    for name, text in sections.items():
        parts += [f"## {translate(f'rule-page.{name}', lang)}", text] if text else []
    return "\n\n".join(parts) + "\n"
