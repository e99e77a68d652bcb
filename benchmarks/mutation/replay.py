"""Tells which tests a mutant could fail, by calling it as those tests called its original.

That takes a small part of a test's time. A wrong answer can only make a mutant seem to survive.
"""

import ast
import copy
import dataclasses
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import msgspec
import numpy as np
import pandas as pd


@contextmanager
def recording(functions):
    """Yields what fills up as the functions run: their arguments, and their statements' lines."""
    calls, statements = defaultdict(list), set()
    with ExitStack() as stack:
        for number, function in enumerate(functions):
            tree = copy.deepcopy(function.tree)
            marker = _Marker(number)
            body = [node for statement in tree.body for node in marker.visit(statement)]
            tree.body = [*ast.parse(f"__called__({number}, locals())").body, *body]
            function.live.__globals__.update(
                __called__=lambda n, arguments: calls[functions[n]].append({**arguments}),
                __reached__=lambda n, line: statements.add((functions[n], line)),
            )
            stack.enter_context(function.running(function.code(tree)))
        yield calls, statements


class _Marker(ast.NodeTransformer):
    def __init__(self, number):
        self.number = number

    def visit(self, node):
        node = self.generic_visit(node)
        if not isinstance(node, ast.stmt):
            return node
        return [*ast.parse(f"__reached__({self.number}, {node.lineno})").body, node]


def could_differ(function, code, calls):
    for arguments in calls:
        expected = _outcome(function, arguments)
        with function.running(code):
            got = _outcome(function, arguments)
        with suppress(ValueError):  # arrays within a value have no one truth
            if same(got, expected):
                continue
        return True
    return False


def _outcome(function, arguments):
    """What a call returns. One that has effects, raises or is used up is like no other."""
    spent = any(isinstance(value, Iterator) for value in arguments.values())
    if not spent and not _has_effects(function.tree):
        with suppress(Exception):
            value = function.live(**arguments)
            return list(value) if isinstance(value, Iterator) else value
    return object()


@cache
def _has_effects(tree):
    """Whether the function returns nothing, or changes an argument."""
    changed = []
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Call(func=target)) | ast.AugAssign(target=target):
                changed.append(target)
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                changed.append(node.value)
    names = {one.id for target in changed for one in ast.walk(target) if isinstance(one, ast.Name)}
    return ast.unparse(tree.returns) == "None" or any(arg.arg in names for arg in tree.args.args)


def same(one, other):
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, pd.DataFrame | pd.Series | pd.Index | pd.Categorical):
        return one.equals(other)
    if isinstance(one, np.ndarray | np.floating | float):
        return np.array_equal(one, other, equal_nan=np.asarray(one).dtype.kind == "f")
    if dataclasses.is_dataclass(one):
        return same(vars(one), vars(other))
    if isinstance(one, msgspec.Struct):
        return same(msgspec.structs.astuple(one), msgspec.structs.astuple(other))
    if isinstance(one, dict):
        return same(list(one.items()), list(other.items()))
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    return (one == other) is True or (one == other) is np.True_
