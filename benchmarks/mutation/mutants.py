"""Makes mutants: copies of a function with one small fault each."""

import __future__

import ast
import copy
import importlib
import inspect
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

BOUNDARIES = {ast.Lt: ast.LtE, ast.Gt: ast.GtE}
OPPOSITES = {
    ast.Eq: ast.NotEq,
    ast.Is: ast.IsNot,
    ast.In: ast.NotIn,
    ast.Lt: ast.GtE,
    ast.Gt: ast.LtE,
}
OPERATORS = {ast.Add: ast.Sub, ast.Mult: ast.Div, ast.BitAnd: ast.BitOr, ast.And: ast.Or}
NAMES = {"min": "max", "minimum": "maximum", "fmin": "fmax", "any": "all", "floor": "ceil"}
for table in (BOUNDARIES, OPPOSITES, OPERATORS, NAMES):
    table.update({after: before for before, after in table.items()})


@dataclass(frozen=True, eq=False)
class Function:
    file: Path
    tree: ast.FunctionDef
    live: object
    """The function that the program calls."""
    forget: Callable[[], None]
    """Empties its cache, which would hide a mutant and keep later tests from reaching it."""

    def code(self, tree):
        module = ast.parse("class Owner: pass")  # within a class, `super()` keeps working
        module.body[0].body = [tree]
        flags = __future__.annotations.compiler_flag
        code = compile(ast.fix_missing_locations(module), str(self.file), "exec", flags)
        for name in ("Owner", tree.name):
            code = next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
        return code

    @contextmanager
    def running(self, code):
        original, self.live.__code__ = self.live.__code__, code
        self.forget()
        yield
        self.live.__code__ = original
        self.forget()


@dataclass(frozen=True, eq=False)
class Mutant:
    function: Function
    line: int
    """Where its statement starts."""
    kind: str
    node: ast.AST
    replacement: ast.AST

    def code(self):
        tree = copy.deepcopy(self.function.tree, {id(self.node): self.replacement})
        return self.function.code(tree)

    def __str__(self):
        before, after = (ast.unparse(node)[:90] for node in (self.node, self.replacement))
        return f"{self.function.file}:{self.node.lineno} {self.kind}: {before}  ->  {after}"


def functions_in(file):
    """Those of the module and of its classes. Inner functions are part of their outer one."""
    module = importlib.import_module(".".join(file.with_suffix("").parts))
    for top in ast.parse(file.read_text("utf-8")).body:
        in_class = isinstance(top, ast.ClassDef)
        owner = getattr(module, top.name) if in_class else module
        for tree in top.body if in_class else [top]:
            if isinstance(tree, ast.FunctionDef):
                live = vars(owner)[tree.name]
                live = getattr(live, "fget", None) or getattr(live, "func", live)
                forget = getattr(live, "cache_clear", lambda: None)
                yield Function(file, tree, inspect.unwrap(live), forget)


def mutants_of(function):
    for statement in function.tree.body:
        for line, node in _running(statement, statement.lineno):
            for kind, replacement in (*_faults(node), *_omissions(node)):
                yield Mutant(function, line, kind, node, ast.copy_location(replacement, node))


def _running(node, line):
    """The node and those below it, each with its statement's line. No docstrings or types."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    line = node.lineno if isinstance(node, ast.stmt) else line
    yield line, node
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _running(child, line)


def _faults(node):
    def changed(**fields):
        return type(node)(**(dict(ast.iter_fields(node)) | fields))

    match node:
        case ast.Compare(ops=[op, *rest]):
            for kind, table in (("boundary", BOUNDARIES), ("condition", OPPOSITES)):
                if type(op) in table:
                    yield kind, changed(ops=[table[type(op)](), *rest])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield "operator", changed(op=OPERATORS[type(op)]())
        case ast.UnaryOp(operand=operand):
            yield "negation", copy.copy(operand)
        case ast.Constant(value=bool(value)):
            yield "flag", ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield "number", ast.Constant(value + 1)
        case ast.Constant(value=str(value)):
            yield "text", ast.Constant(f"X{value}")
        case ast.Name(id=name) | ast.Attribute(attr=name) if name in NAMES:
            field = "id" if isinstance(node, ast.Name) else "attr"
            yield "function", changed(**{field: NAMES[name]})


def _omissions(node):
    match node:
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Subscript()]) | ast.AugAssign():
            yield "statement", ast.Pass()
        case ast.Expr(value=ast.Yield() | ast.YieldFrom()):
            yield "statement", ast.Expr(ast.YieldFrom(ast.Tuple([], ast.Load())))
        case ast.Raise() | ast.Continue():
            yield "statement", ast.Pass()
