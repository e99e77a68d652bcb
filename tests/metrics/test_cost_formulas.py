"""Every built-in cost formula against a calculation by hand."""

# ruff: noqa: E501

import pytest

from advisor.catalog.costs import builtin_costs, find_cost
from tests.metrics.launches import M, launch, named, on_cube
from tests.metrics.tables import kernels

K = 1024
NZ = {"Input Formats": "ND;FRACTAL_NZ"}
NCHW = {"Input Formats": "NCHW;NCHW;NCHW", "Output Formats": "NCHW"}
HEADS = "2,8,1024,128"
SQUARE = "1024,1024"
POOL = "900,128,8,128"
ABSENT = "DT_UNDEFINED;"
INDEXED = "FLOAT16;INT32;FLOAT16 -> FLOAT16"


def tiled(*formats):
    return {"Input Formats": ";".join(formats[:-1]), "Output Formats": formats[-1]}


def paged(op, query, pool, place, table):
    """Attention with its block table as input number `place`."""
    types = f"BF16;BF16;BF16;{ABSENT * (place - 3)}INT32 -> BF16"
    return on_cube(op, f"{query};{pool};{pool}{';' * (place - 2)}{table}", query, types)


# fmt: off
# The launch, its family and quality, the most bytes and operations, then the least where they differ.
MATRIX = {
    "matmul": (on_cube("MatMulV3", "512,1024;1024,2048", "512,2048"), "matmul exact", 2 * (M / 2 + 2 * M + M), 2 * 512 * 1024 * 2048),
    "both transposed": (on_cube("MatMulV2", "1024,512;2048,1024", "512,2048"), "matmul exact", 7 * M, 2 * 512 * 1024 * 2048),
    "NZ weights": (on_cube("MatMul", "512,1024;128,64,16,16", "512,2048", **NZ), "matmul exact", 7 * M, 2 * 512 * 1024 * 2048),
    "a shared operand": (on_cube("BatchMatMulV2", "8,128,256;256,512", "8,128,512"), "matmul exact", 2 * (8 * 128 * 256 + 256 * 512 + 8 * 128 * 512), 2 * 8 * 128 * 256 * 512),
    "int8": (on_cube("QuantBatchMatmulV3", "512,1024;1024,2048;2048", "512,2048", "INT8;INT8;FLOAT -> BF16"), "matmul exact", M / 2 + 2 * M + 8192 + 2 * M, 2 * 512 * 1024 * 2048),
    "int4 weights, eight to an int32": (on_cube("WeightQuantBatchMatmulV2", "16,1024;1024,256", "16,2048", "FLOAT16;INT32 -> FLOAT16"), "matmul bounded", 96 * K + M + 4 * M, 2 * 16 * 2 * M, 96 * K + M, 2 * 16 * 2 * M),
    "tokens before heads": (on_cube("TransposeBatchMatMul", "4,16,128;16,128,512", "4,16,512"), "matmul exact", 2 * (8 * K + M + 32 * K), 2 * 16 * 4 * 128 * 512),
    "four rows wake four experts": (on_cube("GroupedMatmul", "4,1024;64,1024,1024", "4,1024"), "matmul bounded", 2 * (4 * K + 4 * M + 4 * K), 2 * 4 * M, 2 * M, 2 * M),
    "int8 experts are widened": (on_cube("GroupedMatmul", "4,1024;64,1024,1024", "4,1024", "BF16;INT8 -> BF16"), "matmul bounded", 16 * K + 4 * M + 8 * M, 2 * 4 * M, M, 2 * M),
    "experts' weight gradient": (on_cube("GroupedMatmul", "512,1024;512,2048", "8,1024,2048"), "matmul bounded", M + 2 * M + 32 * M, 2 * 512 * 2 * M, 4 * K, 2 * 2 * M),
    "experts with SwiGLU": (on_cube("GroupedMatmulSwigluQuant", "4,1024;16,64,64,16,32", "4,1024", "INT8;INT8 -> INT8", **NZ), "matmul bounded", 4 * K + 4 * 2 * M + 4 * K + 4 * 4 * 2048, 2 * 4 * 2 * M, 2 * M, 2 * 2 * M),
    "their int4 weights come fourth": (on_cube("GroupedMatmulSwigluQuantV2", "4,1024;4;16;16,1024,2048", "4,1024", "INT8;FLOAT;INT64;DT_INT4 -> INT8"), "matmul bounded", 4 * K + 16 + 128 + 4 * M + 4 * K + 32 * K, 2 * 4 * 2 * M, M, 2 * 2 * M),
    "eight rows of two tokens": (on_cube("GroupedMatmulFinalizeRouting", "8,1024;16,1024,1024", "2,1024", "INT8;INT8 -> FLOAT"), "matmul bounded", 8 * K + 8 * M + 8 * K + 32 * K, 2 * 8 * M, M, 2 * M),
    "two layers of experts": (on_cube("FFN", "2,1024;8,1024,2048;8,2048,1024", "2,1024"), "matmul bounded", 8 * K + 2 * 8 * M, 2 * 2 * 4 * M, 8 * M, 2 * 4 * M),
    "MLA's projections": (on_cube("MlaPrologV3", "4,1024;1024,512;512,2048;8,128,512;1024,512;900,128,1,512", "4,8,512;4,8,64;900,128,1,512"), "matmul bounded", 5 * M + 8 * K + 32 * K + 4 * K + 4 * 512 * 2, 2 * 4 * 2.5 * M, 5 * M, 4 * 2.5 * M),
    "a custom product": (on_cube("my_gemm_kernel", "512,1024;1024,2048", "512,2048"), "unknown bounded", 7 * M, 2 * K * M, 2 * M, K * M),
}

# 8 images of 64 channels and 32 x 32 become 128 channels of 16 x 16, through filters of 3 x 3.
X, W, Y = 8 * 64 * 32 * 32, 128 * 64 * 9, 8 * 128 * 16 * 16
X4, W4, Y4 = "8,64,32,32", "128,64,3,3", "8,128,16,16"
X5, WZ, Y5 = "8,4,32,32,16", "36,8,16,16", "8,8,16,16,16"
ALL, PRODUCTS = 2 * (X + W + Y), 2 * Y * 64 * 9
SIZED = "INT32;FLOAT16;FLOAT16 -> FLOAT16"
CONVOLUTION = {
    "convolution": (on_cube("Conv2D", f"{X4};{W4}", Y4, **NCHW), "convolution bounded", ALL, PRODUCTS, 2 * Y, PRODUCTS / 4),
    "transposed": (on_cube("Conv2DTransposeD", f"{Y4};{W4}", X4, **NCHW), "convolution bounded", ALL, PRODUCTS, 2 * X, PRODUCTS / 4),
    "transposed, batch as channels": (on_cube("Conv3DTransposeV2", "5;64,64,1,32,32;64,3,1,4,4", "64,3,1,64,64", SIZED), "convolution bounded", 20 + 2 * (4 * M + 3 * K + 768 * K), 2 * 4 * M * 3 * 16, 1.5 * M, 2 * M * 3 * 16),
    "input gradient": (on_cube("Conv2DBackpropInput", f"4;{W4};{Y4}", X4, SIZED, **NCHW), "convolution bounded", 16 + ALL, PRODUCTS, 2 * X, PRODUCTS / 4),
    "input gradient, filter last": (on_cube("Conv2DBackpropInput", f"{Y5};{WZ}", X5, **tiled("NC1HWC0", "FRACTAL_Z", "NC1HWC0")), "convolution bounded", ALL, PRODUCTS, 2 * X, PRODUCTS / 4),
    "a tiled filter as long as the batch": (on_cube("Conv2DBackpropInput", "32,128,7,7,16;32,128,16,16", "32,32,7,7,16", **tiled("NC1HWC0", "FRACTAL_Z", "NC1HWC0")), "convolution bounded", 2 * (32 * 49 * 2560 + M), 2 * 32 * 49 * M, 64 * 49 * 512, 16 * 49 * M),
    "a plain filter as long as the batch": (on_cube("Conv2DBackpropInputD", "8,4,3,3;8,8,32,32", "8,4,32,32", **NCHW), "convolution bounded", 2 * (288 + 96 * K), 2 * 64 * K * 4 * 9, 64 * K, 32 * K * 4 * 9),
    "filter gradient": (on_cube("Conv2DBackpropFilter", f"{X4};4;{Y4}", W4, "FLOAT16;INT32;FLOAT16 -> FLOAT16", **NCHW), "convolution bounded", 16 + ALL, PRODUCTS, 2 * W, PRODUCTS / 4),
    "filter gradient, data last": (on_cube("Conv2DBackpropFilter", f"{Y5};{X5}", WZ, **tiled("NC1HWC0", "NC1HWC0", "FRACTAL_Z")), "convolution bounded", ALL, PRODUCTS, 2 * W, PRODUCTS / 4),
    "depthwise": (launch("DepthwiseConv2D", f"{X4};64,1,3,3", X4), "convolution bounded", 2 * (2 * X + 576), 0, 2 * X, 0),
    "two tokens touch two states": (launch("CausalConv1dV310", "2,1024;4,1024;;256,3,1024", "2,1024", f"FLOAT16;FLOAT16;{ABSENT}FLOAT16 -> FLOAT16"), "convolution bounded", 2 * K * (2 + 4 + 2 + 2 * 2 * 3), 2 * K * 12, 8 * K, 0),
}

# Each query and each result meets each key: 2 operations x keys x (query + result elements).
ATTENTION = {
    "attention": (on_cube("PromptFlashAttention", f"{HEADS};{HEADS};{HEADS};2048,2048", HEADS), "attention bounded", 4 * 4 * M, 2 * K * 4 * M, 4 * M, 0),
    "its gradient": (on_cube("FlashAttentionScoreGrad", ";".join([HEADS] * 4), ";".join([HEADS] * 3)), "attention bounded", 8 * 4 * M, 5 * K * 4 * M, 4 * M, 0),
    "packed prompts": (on_cube("FusedInferAttentionScore", "2048,8,128;2048,1,128;2048,1,128", "2048,8,128"), "attention bounded", 9 * M, 2 * 2048 * 4 * M, 4 * M, 0),
    "64 pages of 4,096": (paged("FusedInferAttentionScore", "4,32,128", "4096,128,512", 14, "4,16"), "attention bounded", 64 * K + 2 * 64 * 128 * K, 2 * (16 * 128) * 32 * K, 32 * K, 0),
    "a table longer than the pool": (paged("FusedInferAttentionScore", "4,16,1,512", "32,1,128,512", 14, "4,64"), "attention bounded", 128 * K + 2 * 4 * M, 2 * (32 * 128) * 64 * K, 64 * K, 0),
    "pages of one step": (paged("IncreFlashAttention", "4,1,4096", "4096,128,512", 13, "4,16"), "attention bounded", 64 * K + 16 * M, 2 * (16 * 128) * 32 * K, 32 * K, 0),
    "2,048 chosen keys a token": (on_cube("SparseFlashAttention", "4,16,512;1766,128,1,512;1766,128,1,512;4,1,2048", "4,16,512", "BF16;BF16;BF16;INT32 -> BF16"), "attention bounded", 128 * K + 32 * K + 4 * 2048 * 2 * K, 2 * 2048 * 64 * K, 64 * K, 0),
    "a whole pool": (on_cube("PagedAttentionMaskNdKernel", "4,8,128;64,128,8,128;64,128,8,128", "4,8,128"), "attention bounded", 16 * K + 32 * M, 2 * (64 * 128) * 8 * K, 8 * K, 0),
    "chunked states": (on_cube("ChunkGatedDeltaRuleFwdH", f"{HEADS};{HEADS};{HEADS}", f"2,8,16,128,128;{HEADS}"), "attention bounded", 4 * 4 * M + 8 * M, 2 * 2 * (16 * K) * 128 * 128, 4 * M, 0),
    "chunks of 64": (on_cube("ChunkFwdO", f"{HEADS};{HEADS};{HEADS};2,8,16,128,128", HEADS), "attention bounded", 4 * 4 * M + 8 * M, 2 * (16 * K) * (128 * 128 + 2 * 64 * 128), 4 * M, 0),
    "two tokens' states": (launch("RecurrentGatedDeltaRule", "2,16,128;2,16,128;2,32,128;2,32;165,32,128,128", "2,32,128;165,32,128,128"), "scan bounded", 48 * K + 2 * 2 * M, 7 * M, M, 0),
}

VECTOR = {
    "a broadcast": (launch("Add", "1024,1024;1024", SQUARE), "elementwise exact", 4 * M + 2048, M),
    "exp": (launch("Exp", SQUARE, SQUARE), "elementwise exact", 4 * M, 4 * M),
    "a series": (launch("Erf", SQUARE, SQUARE), "elementwise bounded", 4 * M, 32 * M, 4 * M, M),
    "the forward result is not read": (launch("GeLUGrad", f"{SQUARE};{SQUARE};{SQUARE}", SQUARE), "elementwise exact", 6 * M, 4 * M),
    "nor is a destination": (launch("Assign", f"{SQUARE};{SQUARE}", SQUARE), "elementwise exact", 4 * M, M),
    "SwiGLU": (launch("SwiGlu", SQUARE, "1024,512"), "elementwise exact", 3 * M, 4 * M),
    "grouped quantisation": (launch("DequantSwigluQuant", SQUARE, "1024,512;1024", "INT32 -> INT8;FLOAT"), "elementwise exact", 4.5 * M + 4 * K, 4 * M, 4 * K, 0),
    "a quarter turns": (launch("InplacePartialRotaryMul", "1024,4,256;1024,1,64;1024,1,64", "1024,4,256"), "elementwise exact", M + 256 * K, M),
    "eight rows of the table": (launch("RopeWithSinCosCache", "8;8,4096;8,1024;40960,128", "8,4096;8,1024", "INT64;BF16;BF16;BF16 -> BF16;BF16"), "elementwise exact", 64 + 160 * K + 2 * K, 160 * K, 160 * K, 160 * K),
    "cast": (launch("Cast", SQUARE, SQUARE, "FLOAT -> BF16"), "cast exact", 6 * M, M),
    "a list": (launch("ForeachMulScalar", f"{SQUARE};{SQUARE}", f"{SQUARE};{SQUARE}"), "optimizer exact", 8 * M, 2 * M),
    "reduction": (launch("ReduceSumD", SQUARE, "1024"), "reduction exact", 2 * M + 2048, M),
    "pooling": (launch("MaxPoolV3", "4,64,64,64", "4,64,32,32"), "pooling bounded", 2 * (M + M / 4), 9 * M / 4, M / 2, M / 4),
    "norm": (launch("RmsNorm", "1024,1024;1024", SQUARE), "norm exact", 4 * M + 2048, 6 * M, 4 * M, 6 * M),
    "a fused norm": (launch("AddRmsNormBias", f"{SQUARE};{SQUARE};1024", f"{SQUARE};1024,1;{SQUARE}"), "norm exact", 8 * M + 4 * K, 6 * M, 4 * M, 6 * M),
    "long rows are read thrice": (launch("SoftmaxV2", "16,65536", "16,65536"), "norm bounded", 8 * M, 6 * M, 4 * M, 6 * M),
    "statistics take a pass": (launch("GroupNorm", "4,64,64,64", "4,64,64,64"), "norm bounded", 6 * M, 6 * M, 4 * M, 6 * M),
    "Adam": (launch("ApplyAdamW", "1048576;1048576;1048576;1048576", None, dtype="FLOAT"), "optimizer exact", 7 * 4 * M, 10 * M),
    "momentum": (launch("ApplyMomentum", "1048576;1048576;1;1048576", None, dtype="FLOAT"), "optimizer exact", 5 * 4 * M + 4, 10 * M),
    "descent": (launch("ApplyGradientDescent", "1048576;1;1048576", None, dtype="FLOAT"), "optimizer exact", 3 * 4 * M + 4, 2 * M),
    "ten passes": (launch("TopKV2", SQUARE, "1024,8;1024,8", "FLOAT -> FLOAT;INT32"), "sort bounded", 4 * M + 64 * K, 4 * 10 * M, 4 * M, M),
    "one row keeps one core of 48 busy": (launch("Cumsum", "1,1024", "1,1024"), "scan bounded", 4 * K, 48 * 4 * 10 * K, 2 * K, K),
    "a mask of bits": (launch("StatelessDropOutGenMask", "1", "1048576", "INT64 -> UINT8"), "random bounded", M, 64 * 8 * M, M, 0),
}

MOVES = {
    "transdata": (launch("TransData", SQUARE, "64,64,16,16"), "transdata exact", 4 * M, 0),
    "transpose": (launch("TransposeD", "512,2048", "2048,512"), "copy exact", 4 * M, 0),
    "a triangle": (launch("Tril", SQUARE, SQUARE), "copy bounded", 4 * M, 0, 2 * M, 0),
    "a slice reads its part": (launch("SliceD", "1024,8192", SQUARE), "copy exact", 4 * M, 0),
    "short runs cost whole lines": (launch("Slice", "1024,8192", "1024,16"), "copy bounded", 512 * K + 32 * K, 0, 64 * K, 0),
    "a view is read": (launch("AsStrided", "1024,8192", SQUARE), "copy exact", 4 * M, 0, 2 * M, 0),
    "a view is written": (launch("ViewCopy", f"8192,1024;2;2;1;{SQUARE}", "8192,1024"), "copy exact", 4 * M, 0, 0, 0),
    "a gather reads its rows": (launch("GatherV2", "100000,1024;1024", SQUARE, "FLOAT16;INT32 -> FLOAT16"), "gather exact", 4 * M + 4096, 0, 2 * M, 0),
    "tokens go to eight experts": (launch("MoeInitRoutingV3", "128,1024;128,8", SQUARE, "FLOAT16;INT32 -> FLOAT16"), "gather bounded", 256 * K + 4 * K + 2 * M, 0, 2 * K, 0),
    "pages are loaded": (launch("PagedCacheLoadNdKernel", f"{POOL};{POOL}", "1024,8,128;1024,8,128"), "gather bounded", 8 * M, 0, 2 * K, 0),
    "rows are scattered": (launch("ScatterNdUpdate", f"100000,1024;1024,1;{SQUARE}", "100000,1024", INDEXED), "scatter bounded", 3 * (2 * M + 4 * K), 0, 4 * K, 0),
    "single values cost whole lines": (launch("ScatterElementsV2", "100000,1024;1024,1;1024,1", "100000,1024", INDEXED), "scatter bounded", 512 * K, 0, 4 * K, 0),
    "updates before indices": (launch("InplaceIndexAddWithSorted", f"100000,1024;{SQUARE};1024", "100000,1024", "FLOAT16;FLOAT16;INT32 -> FLOAT16"), "scatter bounded", 3 * (2 * M + 4 * K), 0, 4 * K, 0),
    "values are put": (launch("IndexPutV2", f"100000,1024;{SQUARE};1;1024", "100000,1024", "FLOAT16;FLOAT16;INT64;INT64 -> FLOAT16"), "scatter bounded", 3 * (2 * M + 8 + 8 * K), 0, 8, 0),
    "a masked scatter": (launch("MaskedScatter", f"{SQUARE};{SQUARE};512,1024", SQUARE, "BF16;BOOL;BF16 -> BF16"), "scatter bounded", 6 * M, 0, M, 0),
    "sorted embedding gradients": (launch("EmbeddingDenseGradV2", f"{SQUARE};1024", "100000,1024", "FLOAT16;INT32 -> FLOAT16"), "scatter bounded", 6 * M + 4 * K, 0, 4 * K, 0),
    "the table is cleared too": (launch("EmbeddingDenseGrad", f"{SQUARE};1024", "4096,1024", "FLOAT16;INT32 -> FLOAT16"), "scatter bounded", 14 * M + 4 * K, 0, 4 * K, 0),
    "one hot": (launch("OneHot", "1024", SQUARE), "scatter bounded", 2 * M, 0),
    "a cache is barely touched": (launch("ReshapeAndCache", f"64,8,128;64,8,128;{POOL};{POOL};64", POOL, "BF16;BF16;BF16;BF16;INT32 -> BF16"), "scatter exact", 512 * K + 256, 0, 256, 0),
    "its slots come third": (launch("ScatterPaKvCache", f"64,8,128;{POOL};64;64,8,128;{POOL}", POOL, "BF16;BF16;INT32;BF16;BF16 -> BF16"), "scatter exact", 512 * K + 256, 0, 256, 0),
    "keys alone": (launch("ScatterPaCache", f"64,8,128;{POOL};64", POOL, INDEXED.replace("INT32;FLOAT16", "FLOAT16;INT32")), "scatter exact", 256 * K + 256, 0, 256, 0),
    "a norm into a cache": (launch("KvRmsNormRopeCache", f"64,1,1,576;512;64,1,1,64;64,1,1,64;64;{POOL}", POOL, "BF16;BF16;BF16;BF16;INT64;BF16 -> BF16"), "scatter bounded", 3 * 72 * K + K + 16 * K + 512, 6 * 36 * K, 72 * K, 36 * K),
    "a turn into a cache": (launch("RopeQuantKvcache", f"64,1,1024;64,1,128;64,1,128;{POOL}", POOL), "scatter bounded", 3 * 128 * K + 32 * K, 6 * 64 * K, 128 * K, 64 * K),
    "fill": (launch("ZerosLike", SQUARE, SQUARE), "fill exact", 2 * M, 0),
}
# fmt: on
WORKED = MATRIX | CONVOLUTION | ATTENTION | VECTOR | MOVES


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rows = named({name: entry[0] for name, entry in WORKED.items()})
    return kernels(tmp_path_factory.mktemp("formulas"), rows, soc="910B3@1750")


@pytest.mark.parametrize("name", WORKED)
def test_the_work_is_what_the_shapes_imply(table, name):
    row, (_, kind, *amounts) = table.loc[name], WORKED[name]
    assert f"{row.family} {row.cost_quality}" == kind
    assert [row.cost_bytes, row.cost_flops] == pytest.approx(amounts[:2], rel=1e-12)
    assert [row.least_bytes, row.least_flops] == pytest.approx(amounts[-2:], rel=1e-12)


def test_every_formula_has_a_worked_case():
    worked = {find_cost(entry[0]["OP Type"]) for entry in WORKED.values()}
    costed = [cost for cost in builtin_costs() if cost.entry.quality != "unknown"]
    assert [cost.operators[0] for cost in costed if cost not in worked] == []


def test_no_operator_is_listed_twice():
    names = [name.lower() for cost in builtin_costs() for name in cost.operators]
    assert sorted(names) == sorted(set(names))


@pytest.mark.parametrize("spell", [str.lower, str.upper])
def test_case_does_not_matter(tmp_path, table, spell):
    rows = {name: row | {"OP Type": spell(row["OP Type"])} for name, (row, *_) in WORKED.items()}
    respelled = kernels(tmp_path, named(rows), soc="910B3@1750").loc[table.index]
    for metric in ("family", "floor_us", "target_us", "floor_allowance"):
        assert respelled[metric].tolist() == table[metric].tolist()
