"""Synthetic launches with shapes. Tensors are fp16 unless typed."""

from tests.support import task

M = 1024 * 1024
CUBE = {"aic": {"mac": 0.5, "mte2": 0.9}}
VECTOR = {"aiv": {"vec": 0.1, "mte2": 0.9}}


def launch(op, inputs, outputs, types=None, us=5000, unit=VECTOR, **more):
    """`types` reads `FLOAT16;INT32 -> FLOAT16`."""
    row = task(op, us, inputs=inputs, outputs=outputs, **unit, **more)
    if types:
        row["Input Data Types"], row["Output Data Types"] = types.split(" -> ")
    return row


def on_cube(*args, **more):
    return launch(*args, unit=CUBE, **more)


def named(rows):
    """The rows of a mapping, with its keys as their names."""
    return [row | {"Op Name": name} for name, row in rows.items()]
