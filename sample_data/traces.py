"""The trace of the flawed training step, as if traced/train.py had launched it."""

from pathlib import Path
from typing import NamedTuple

PROGRAM = "sample_data/traced/train.py"
LINES = (Path(__file__).parent / "traced/train.py").read_text(encoding="utf-8").splitlines()
PYTHON, DEVICE = 4000, 4100
MAIN_THREAD, BACKWARD_THREAD = 4000, 4001
LEAD_NS = 60_000
"""How long before its kernel starts a call is made."""


class Call(NamedTuple):
    operator: str
    module: str | None
    text: str
    """What its line holds."""


def _layer(number):
    layer = f"Layer_{number}"
    qkv, out, up, down = (f"Linear_{4 * number + place}" for place in range(4))
    return [
        Call("rmsnorm_kernel", layer, "qkv = self"),
        Call("aten::mm", qkv, "qkv = self"),
        Call("my_kernels::rope", layer, "= rope("),
        Call("npu::npu_fusion_attention", layer, "heads = "),
        Call("aten::mm", out, "self.out(heads"),
        Call("aten::add", layer, "self.out(heads"),
        Call("rmsnorm_kernel", layer, " up = self"),
        Call("aten::mm", up, " up = self"),
        Call("npu::npu_swiglu", layer, "return x + "),
        Call("aten::mm", down, "return x + "),
        Call("aten::add", layer, "return x + "),
    ]


FORWARD = [
    Call("aten::cumsum", "Model_0", ".cumsum("),
    *_layer(0),
    *_layer(1),
    Call("aten::mm", "Linear_8", "logits = "),
    Call("aten::_to_copy", "Model_0", ".log_softmax("),
    Call("aten::_log_softmax", "Model_0", ".log_softmax("),
]
_HEAD, _CAST, _SOFTMAX = range(len(FORWARD) - 3, len(FORWARD))
# Each one's operator, and the place of the forward call whose gradient it computes.
BACKWARD = [
    ("aten::_log_softmax_backward_data", _SOFTMAX),
    ("aten::_to_copy", _CAST),
    *[("aten::mm", _HEAD)] * 2,
    *[("aten::mm", first + place) for first in (12, 1) for place in (1, 4, 7, 9) * 2],
]
UPDATE = Call("npu::npu_apply_adam_w", None, "optimizer.step()")


def trace_events(timed):
    """The events for launches that are given as step, start and row."""
    events = [_process(PYTHON, "Python"), _process(DEVICE, "Ascend Hardware")]
    per_step = len(FORWARD) + len(BACKWARD) + 1
    for number, (_, start_ns, row) in enumerate(timed):
        place, called_ns = number % per_step, start_ns - LEAD_NS
        if 0 <= place - len(FORWARD) < len(BACKWARD):
            operator, forward = BACKWARD[place - len(FORWARD)]
            thread = BACKWARD_THREAD
            args = {"Sequence number": number - place + forward, "Fwd thread id": 1}
        else:
            operator, module, text = FORWARD[place] if place < len(FORWARD) else UPDATE
            line = next(n for n, line in enumerate(LINES, 1) if text in line)
            thread = MAIN_THREAD
            args = {"Sequence number": number, "Fwd thread id": 0}
            args["Call stack"] = f"{PROGRAM}({line}): {'forward' if module else 'train_step'}"
            if module:
                events.append(_call(f"nn.Module: {module}", "python_function", thread, called_ns))
        events.append(_call(operator, "cpu_op", thread, called_ns) | {"args": args})
        flow = {"name": "torch_to_npu", "cat": "async_npu", "id": start_ns}
        events.append(flow | {"ph": "s", **_moment(PYTHON, thread, called_ns)})
        task = _moment(DEVICE, row["Stream ID"], start_ns)
        events.append(flow | {"ph": "f", **task})
        events.append({"ph": "X", "name": row["Op Name"], **task, "dur": row["Task Duration(us)"]})
    return events


def _process(pid, name):
    return {"ph": "M", "name": "process_name", "pid": pid, "tid": 0, "args": {"name": name}}


def _call(name, category, thread, ns):
    return {"ph": "X", "name": name, "cat": category, **_moment(PYTHON, thread, ns), "dur": 4.0}


def _moment(pid, tid, ns):
    return {"pid": pid, "tid": tid, "ts": f"{ns // 1000}.{ns % 1000:03}"}
