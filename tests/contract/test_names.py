"""Whatever a released manual shows, as released.yaml lists it, still exists."""

import inspect
import json
from pathlib import Path

import pytest
import typer
import yaml

import advisor
from advisor.catalog.metrics import metrics
from advisor.cli.main import app
from advisor.engine.loading import load_rules
from advisor.support.resources import SCHEMAS
from tests.support import run

RELEASED = yaml.safe_load(Path(__file__).with_name("released.yaml").read_text())


def lost(released, present):
    """The names of a released list, written with spaces between them, that are gone."""
    return [name for name in released.split() if name not in present]


@pytest.mark.parametrize(("command", "options"), RELEASED["commands"].items())
def test_commands_and_options(command, options):
    found = typer.main.get_command(app)
    for word in command.split()[1:]:
        found = found.commands[word]
    assert lost(options, {flag for parameter in found.params for flag in parameter.opts}) == []


@pytest.mark.parametrize(("option", "values"), RELEASED["choices"].items())
def test_option_values(tmp_path, option, values):
    """A value is refused before the input is looked for."""
    command, flag = option.split()

    def is_accepted(value):
        return "no-capture" in run(command, tmp_path / "no-capture", flag, value).stderr

    assert not is_accepted("nonsense")
    assert [value for value in values.split() if not is_accepted(value)] == []


def test_rules_their_parameters_and_families():
    rules = {rule["id"]: rule for rule in run("rules", "list", "--format", "json").json}
    assert RELEASED["rules"].keys() - rules.keys() == set()
    # A configuration that sets a retired parameter still opens.
    known = {rule.id: {*rule.params, *rule.file.retired_params} for rule in load_rules([])}
    gone = {id_: lost(params, known[id_]) for id_, params in RELEASED["rules"].items()}
    assert {id_: params for id_, params in gone.items() if params} == {}
    assert lost(RELEASED["families"], {rule["family"] for rule in rules.values()}) == []


@pytest.mark.parametrize(("unit", "names"), RELEASED["metrics"].items())
def test_metrics_keep_their_units(unit, names):
    public = {m.name for m in metrics().values() if m.unit == unit and not m.internal}
    assert lost(names, public) == []


def alternatives(node, schema):
    """A node of a schema, with all that it refers to, chooses between or is a collection of."""
    yield node
    inner = [*node.get("anyOf", ()), *node.get("oneOf", ()), *node.get("allOf", ())]
    inner += [node.get("items"), node.get("additionalProperties"), node.get("propertyNames")]
    if "$ref" in node:
        inner.append(schema["$defs"][node["$ref"].removeprefix("#/$defs/")])
    for child in inner:
        if isinstance(child, dict):
            yield from alternatives(child, schema)


@pytest.mark.parametrize(("place", "names"), RELEASED["files"].items())
def test_fields_of_files(place, names):
    file, *path = place.split(".")
    schema = json.loads((SCHEMAS / f"{file}.schema.json").read_bytes())
    nodes = list(alternatives(schema, schema))
    for key in path:
        children = [node["properties"][key] for node in nodes if key in node.get("properties", ())]
        nodes = [node for child in children for node in alternatives(child, schema)]
    present = {
        name for node in nodes for kind in ("properties", "enum") for name in node.get(kind, ())
    }
    assert lost(names, present) == []


def test_python_names():
    assert lost(RELEASED["exports"], advisor.__all__) == []
    assert [name for name in advisor.__all__ if not hasattr(advisor, name)] == []


@pytest.mark.parametrize(("function", "names"), RELEASED["functions"].items())
def test_python_parameters_keep_their_places(function, names):
    parameters = list(inspect.signature(getattr(advisor, function)).parameters)
    assert parameters[: len(names.split())] == names.split()


@pytest.mark.parametrize(("record", "names"), RELEASED["records"].items())
def test_python_fields(record, names):
    kind = getattr(advisor, record)
    assert lost(names, {*kind.__annotations__, *dir(kind)}) == []
