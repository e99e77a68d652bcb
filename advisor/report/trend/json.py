"""A trend as JSON, with one point on each line."""

import json
from dataclasses import asdict

from advisor.model.trend import Trend
from advisor.model.version import __version__
from advisor.report.view.trend import records


def render(trend: Trend) -> str:
    lang = trend.settings.lang
    lists = {
        "runs": [asdict(run) for run in trend.runs],
        "series": records(trend.series),
        "points": records(trend.points),
        "notes": [{"code": n.code, "text": n.text(lang), "hides": n.hides} for n in trend.notes],
    }
    head = {"advisor_trend": 1, "advisor_version": __version__, "command": trend.command}
    fields = [f'"{name}": {_json(value)}' for name, value in head.items()]
    for name, rows in lists.items():
        fields.append(f'"{name}": [' + ",".join(f"\n    {_json(row)}" for row in rows) + "\n  ]")
    return "{\n  " + ",\n  ".join(fields) + "\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="replace").decode()
