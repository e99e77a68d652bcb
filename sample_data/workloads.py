"""The made-up workloads. Each duration follows from the kernel's work and the chip's rates."""

import math
from dataclasses import dataclass, field, replace

WIDTHS = {"DT_BF16": 2, "FLOAT16": 2, "FLOAT": 4, "INT32": 4, "INT64": 8}
START_US = 1.5
"""The part of a task's duration that is not spent on a core."""
LIBRARY_VERSIONS = ("v1", "v2", "v3", "main", "slower")


@dataclass(frozen=True)
class Chip:
    platform: str
    cube_cores: int
    vector_cores: int
    mhz: int
    bytes_per_us: float
    """What a tuned kernel gets from main memory."""
    split: bool

    def cores(self, cube):
        return self.cube_cores if cube or not self.split else self.vector_cores


A910B3 = Chip("5", 20, 40, 1800, 1.15e6, split=True)
A310P3 = Chip("4", 8, 7, 1080, 0.16e6, split=False)


@dataclass(frozen=True)
class Tensor:
    shape: tuple
    dtype: str = "DT_BF16"
    format: str = "ND"

    @property
    def elements(self):
        return math.prod(self.shape)

    @property
    def bytes(self):
        return self.elements * WIDTHS[self.dtype]


@dataclass(frozen=True)
class Kernel:
    op: str
    inputs: list
    outputs: list
    core_us: float
    blocks: int = 0
    cube: dict = field(default_factory=dict)
    """Pipe to ratio, like `vector`."""
    vector: dict = field(default_factory=dict)
    task_type: str | None = None


def streaming(chip, op, inputs, outputs, steps=1, read=None, written=None):
    """A vector kernel at memory speed, with `steps` fp32 instructions for each element."""
    read = sum(tensor.bytes for tensor in inputs) if read is None else read
    written = sum(tensor.bytes for tensor in outputs) if written is None else written
    blocks = min(chip.cores(cube=False), math.ceil((read + written) / 16384))
    vec_us = steps * max(read, written) / inputs[0].bytes * inputs[0].elements
    vec_us /= blocks * 64 * chip.mhz
    moving_us = (read + written) / chip.bytes_per_us
    us = 1.2 + max(moving_us, vec_us / 0.9)
    ratios = {
        "vec": vec_us / us,
        "scalar": 0.04 + 0.6 / us,
        "mte2": (0.96 * moving_us + 0.4) / us,
        "mte3": (moving_us * written / (read + written) + 0.15) / us,
    }
    return Kernel(op, inputs, outputs, us, blocks, vector=ratios)


def on_cube(chip, op, inputs, outputs, flops, mac=0.86, moved=None):
    """A cube kernel whose MAC is busy for `mac` of the time, unless memory is slower."""
    moved = moved or sum(tensor.bytes for tensor in inputs + outputs)
    mac_us = flops / (chip.cube_cores * chip.mhz * 8192)
    us = 2 + max(mac_us / mac, moved / chip.bytes_per_us)
    busy = mac_us / us
    ratios = {"mac": busy, "scalar": 0.3, "mte1": 0.1 + 0.6 * busy, "mte2": 0.92}
    ratios |= {"fixpipe": 0.2 * busy} if chip.split else {"vec": 0.1, "mte3": 0.2 * busy}
    return Kernel(op, inputs, outputs, us, chip.cube_cores, cube=ratios)


def matmul(chip, left, right, result, mac=0.86):
    rows, columns = result.shape
    # The Cube works on 16 rows at a time.
    flops = 2 * max(rows, 16) * columns * left.elements / rows
    op = "MatMulV3" if chip.split and rows > 16 else "MatMulV2"
    return on_cube(chip, op, [left, right], [result], flops, mac)


def mixed(kernel, **vector):
    return replace(kernel, vector=vector, task_type="MIX_AIC")


def training_step(flawed):
    """Two transformer layers and their head. Backward passes keep only their heavy kernels."""
    chip, tokens, hidden = A910B3, 4096, 1024
    x, qkv, up, act = (Tensor((tokens, n * hidden)) for n in (1, 3, 8, 4))
    heads, stats = Tensor((1, 8, tokens, 128)), Tensor((1, 8, tokens, 8), "FLOAT")
    linears = [(x, qkv), (x, x), (x, up), (act, x)]
    weights = [Tensor((out.shape[1], into.shape[1])) for into, out in linears]
    forward = [matmul(chip, a, w, c) for (a, c), w in zip(linears, weights, strict=True)]
    backward = [matmul(chip, c, w, a) for (a, c), w in zip(linears, weights, strict=True)]
    backward += [matmul(chip, c, a, w) for (a, c), w in zip(linears, weights, strict=True)]
    causal = 2 * tokens * heads.elements
    attention = on_cube(
        chip, "FlashAttentionScore", [heads] * 3, [stats, stats, heads], causal, 0.62
    )
    attention = mixed(attention, vec=0.72, scalar=0.35, mte2=0.4, mte3=0.25)
    norm, rope = _own_kernels(chip, x, flawed)
    add = streaming(chip, "Add", [x, x], [x])
    swiglu = streaming(chip, "SwiGlu", [up], [act], steps=3)
    layer = [norm, forward[0], rope, attention, forward[1], add, norm, forward[2], swiglu]
    layer += [forward[3], add]
    states = [Tensor((2 * sum(weight.elements for weight in weights),), "FLOAT")] * 4
    adam = streaming(chip, "ApplyAdamWV2", states, [], steps=3, written=3 * states[0].bytes)
    return [
        _positions(chip, tokens, flawed),
        *layer * 2,
        *_head(chip, x, flawed),
        *backward * 2,
        adam,
    ]


def _own_kernels(chip, x, flawed):
    """A Triton norm and an Ascend C rotary embedding."""
    tokens, hidden = x.shape
    norm = streaming(chip, "rmsnorm_kernel", [x, Tensor((hidden,))], [x], steps=6)
    qk, angles = Tensor((tokens, 16, 128)), Tensor((tokens, 128))
    rope = streaming(chip, "RopeCustom", [qk, angles, angles], [qk], steps=4)
    if not flawed:
        return norm, rope
    # One block a row, at 2.6 us a wave; and GetValue and SetValue at 20 cycles an element.
    norm = replace(_slowed(norm, 2.6 * math.ceil(tokens / 40), scalar=0.45), blocks=tokens)
    norm.vector.update(mte2=0.28, mte3=0.12)
    return norm, _slowed(rope, 20 * qk.elements / 40 / chip.mhz, scalar=0.98, vec=0)


def _slowed(kernel, us, **ratios):
    """The same busy times within a longer run."""
    shrunk = {pipe: ratio * kernel.core_us / us for pipe, ratio in kernel.vector.items()}
    return replace(kernel, core_us=us, vector=shrunk | ratios)


def _positions(chip, tokens, flawed):
    ids = Tensor((1, tokens), "INT64" if flawed else "INT32")
    kernel = streaming(chip, "Cumsum", [ids, Tensor((), "INT64")], [ids], steps=12)
    return Kernel("Cumsum", kernel.inputs, [ids], 480, 1, task_type="AI_CPU") if flawed else kernel


def _head(chip, x, flawed):
    """The flawed one has a padding token more, and takes its loss in fp32."""
    tokens, hidden = x.shape
    words = 32001 if flawed else 32000
    table, logits = Tensor((words, hidden)), Tensor((tokens, words))
    scores = replace(logits, dtype="FLOAT") if flawed else logits
    loss = [
        streaming(chip, "LogSoftmaxV2", [scores], [scores], steps=6),
        streaming(chip, "LogSoftmaxGrad", [scores, scores], [scores], steps=3),
    ]
    if flawed:
        widen = streaming(chip, "Cast", [logits], [scores])
        loss = [widen, *loss, streaming(chip, "Cast", [scores], [logits])]
    return [
        matmul(chip, x, table, logits, mac=0.76 if flawed else 0.86),
        *loss,
        matmul(chip, logits, table, x, mac=0.27 if flawed else 0.86),
        matmul(chip, logits, x, table, mac=0.76 if flawed else 0.86),
    ]


def decode_step():
    """One token for each of 8 sequences of 1,024, through 8 layers in eager mode."""
    chip, batch = A910B3, 8
    x, qkv, up, act, logits = (Tensor((batch, n)) for n in (2048, 4096, 12288, 6144, 32000))
    wide, row = replace(x, dtype="FLOAT"), Tensor((batch, 1), "FLOAT")
    q, kv, pool = Tensor((batch, 16, 128)), Tensor((batch, 8, 128)), Tensor((4096, 128, 8, 128))
    angles, slots = Tensor((batch, 1, 128)), Tensor((batch,), "INT32")

    def small(op, inputs, *outputs, **more):
        return streaming(chip, op, inputs, list(outputs), **more)

    def linear(into, out):
        return matmul(chip, into, Tensor((out.shape[1], into.shape[1])), out)

    norm = [small("Cast", [x], wide), small("Square", [wide], wide)]
    norm += [small("ReduceMean", [wide, Tensor((1,), "INT64")], row)]
    norm += [small("Add", [row, Tensor((), "FLOAT")], row), small("Rsqrt", [row], row)]
    norm += [small("Mul", [wide, row], wide), small("Cast", [wide], x)]
    norm += [small("Mul", [x, Tensor((2048,))], x)]
    moved = {"read": 2 * kv.bytes, "written": 2 * kv.bytes}
    store = small("ReshapeAndCache", [kv, kv, pool, pool, slots], pool, pool, **moved)
    live = 2 * 1024 * kv.bytes
    attention = on_cube(
        chip, "FusedInferAttentionScore", [q, pool, pool], [q], 8 * live, moved=live
    )
    layer = [*norm, linear(x, qkv), small("SplitV", [qkv], q, kv, kv)]
    layer += [small("ApplyRotaryPosEmb", [q, kv, angles, angles], q, kv, steps=4), store]
    layer += [mixed(attention, vec=0.2, scalar=0.3, mte2=0.15, mte3=0.05), linear(x, x)]
    layer += [small("Add", [x, x], x), *norm, linear(x, up), small("SwiGlu", [up], act, steps=3)]
    layer += [linear(act, x), small("Add", [x, x], x)]
    return [*layer * 8, *norm, linear(x, logits), small("ArgMaxV2", [logits], slots)]


def encoder_pass():
    """The feed-forward half of two encoder layers, converting each input to the Cube's format."""
    chip, tokens = A310P3, 2048
    x, up = (Tensor((tokens, n), "FLOAT16") for n in (768, 3072))
    scale = Tensor((768,), "FLOAT16")

    def tiled(rows, columns):
        return Tensor((columns // 16, rows // 16, 16, 16), "FLOAT16", "FRACTAL_NZ")

    def linear(into, out):
        left, right = tiled(*into.shape), tiled(into.shape[1], out.shape[1])
        convert = streaming(chip, "TransData", [into], [left])
        return [convert, matmul(chip, left, right, out, mac=0.8)]

    layer = [*linear(x, up), streaming(chip, "Gelu", [up], [up], steps=8), *linear(up, x)]
    layer += [streaming(chip, "Add", [x, x], [x])]
    return [*layer, streaming(chip, "LayerNorm", [x, scale, scale], [x], steps=6)] * 2


def library(version):
    """The kernel of each case of an operator library, at one of LIBRARY_VERSIONS."""
    chip, age = A910B3, min(LIBRARY_VERSIONS.index(version), 3)
    cases = {}
    for size, rows in (("small", 1024), ("large", 8192)):
        x = Tensor((rows, 4096), "FLOAT16")
        cases[f"add/{size}"] = streaming(chip, "AddCustom", [x, x], [x])
        cases[f"softmax/{size}"] = streaming(chip, "SoftmaxCustom", [x], [x], steps=3)
    square = Tensor((4096, 4096), "FLOAT16")
    mac = 0.86 if age >= 2 else 0.6
    cases["matmul/large"] = on_cube(chip, "MatmulCustom", [square] * 2, [square], 2 * 4096**3, mac)
    # Too little for any one comparison to show.
    drifting = cases["softmax/large"]
    cases["softmax/large"] = _slowed(drifting, drifting.core_us * 1.035**age)
    if version == "slower":
        cases["add/small"] = _slowed(cases["add/small"], 1.6 * cases["add/small"].core_us)
    return cases
