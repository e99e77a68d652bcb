"""The names that programs rely on. A line of the .txt files may be added, but never changed."""

import dataclasses
import inspect
from pathlib import Path

import pytest
import typer

import advisor
from advisor.catalog.metrics import metrics
from advisor.cli.main import app
from advisor.support.documents import schema
from tests.support import run


def commands(command=None, path="advisor"):
    command = command or typer.main.get_command(app)
    yield path
    for parameter in command.params:
        if parameter.param_type_name == "option":
            yield from (f"{path} {flag}" for flag in parameter.opts)
            for choice in getattr(parameter.type, "choices", ()):
                yield f"{path} {parameter.opts[-1]} {getattr(choice, 'value', choice)}"
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def rules():
    for rule in run("rules", "list", "--format", "json").json:
        yield f"{rule['id']} in {rule['family']}"
        yield from (f"{rule['id']}.{name}" for name in rule["params"])


def metric_names():
    return (f"{metric.name} {metric.unit}" for metric in metrics().values() if not metric.internal)


def schema_keys(node, path):
    """Each property with its type, and each value of an enumeration."""
    for name, child in [*node.get("properties", {}).items(), *node.get("$defs", {}).items()]:
        yield f"{path}.{name} {child.get('type', '')}".rstrip()
        yield from schema_keys(child, f"{path}.{name}")
    yield from (f"{path} = {value}" for value in node.get("enum", ()))
    for child in (node.get("items"), node.get("additionalProperties")):
        if isinstance(child, dict):
            yield from schema_keys(child, f"{path}[]")


def file_formats():
    for name in ("report", "baseline", "config", "rule", "cost"):
        yield from schema_keys(schema(name), name)


def python_api():
    for name in advisor.__all__:
        value = getattr(advisor, name)
        yield name
        if inspect.isfunction(value):
            parameters = enumerate(inspect.signature(value).parameters)
            yield from (f"{name}({place}: {parameter})" for place, parameter in parameters)
        elif dataclasses.is_dataclass(value):
            members = [*value.__annotations__, *vars(value)]
            yield from (f"{name}.{member}" for member in members if not member.startswith("_"))
    yield from (f"Options.{name}" for name in advisor.Options.__annotations__)


NAMES = {
    "commands": commands,
    "rules": rules,
    "metrics": metric_names,
    "formats": file_formats,
    "api": python_api,
}


@pytest.mark.parametrize("kind", NAMES)
def test_released_names_stay(kind):
    released = set(Path(__file__).with_name(f"{kind}.txt").read_text().splitlines())
    current = set(NAMES[kind]())
    assert sorted(released - current) == [], "these were released, and must keep working"
    assert sorted(current - released) == [], f"these are new: add them to {kind}.txt"
