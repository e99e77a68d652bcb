"""From a kernel's name to the lines that define it."""

import os
import random

import pytest

from advisor.sources import Kernel, find_definitions, tree

HASH = "0123456789abcdef" * 2
ENTRY = 'extern "C" __global__ __aicore__ void {}(GM_ADDR x) {{}}\n'
TRITON = "import triton\n\n@triton.jit\ndef {}(x):\n    pass\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    (tmp_path / "repo" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repo")

    def write(name, text):
        path = tmp_path / "repo" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def places(name, operator=None, root=None):
    kernel = Kernel(name, operator or name)
    found = find_definitions(root, [kernel]).places.get(kernel, ())
    return [f"{one.path}:{one.line}" for one in found]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('extern "C" __global__ __aicore__ void\ndiv_kernel(GM_ADDR x)\n{\n}', 2),
        ("template <typename T>\n__global__ __vector__ void div_kernel(T *x) {}", 2),
        ("template <>\n__global__ __aicore__ void div_kernel<half>(half *x) {}", 2),
        ("__global__ __mix__(1, 2) void div_kernel(GM_ADDR x) {}", 1),
        ("__global__ __attribute__((aligned(8))) void div_kernel(GM_ADDR x) {}", 1),
        ("__aicore__ __global__ void __launch_bounds__(64) div_kernel(int x) {}", 1),
        ("CATLASS_GLOBAL\nvoid div_kernel(GM_ADDR x) {}", 2),
        ("__global__ void div_kernel(int x);\n__global__ void div_kernel(int x) {}", 2),
        ("__global__ void div_kernel(int x, // first; then y\n int y) {}", 1),
        ("/* a\nb */ int n = 1'000;\r\n__global__ void div_kernel() {}", 3),
        (
            "#if 0\n__global__ void div_kernel() {}\n#else\n__global__ void div_kernel() {}",
            4,
        ),
        ("// 除法\n__global__ void div_kernel() {}".encode("gbk"), 2),
    ],
)
def test_a_definition_is_found_on_the_line_of_its_name(write, text, line):
    write("ops/a.cpp", text)
    assert places("div_kernel") == [f"ops/a.cpp:{line}"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.cpp", "void run() { div_kernel<<<20, nullptr, stream>>>(x); }"),
        ("a.h", "__global__ void div_kernel(int x);\nvoid other() {}"),
        ("a.cpp", "// __global__ void div_kernel() {}"),
        ("a.cpp", "/*\n__global__ void div_kernel() {}\n*/"),
        ("a.cpp", 'auto text = R"(\n__global__ void div_kernel() {}\n)";'),
        ("a.cpp", "#define ENTRY __global__ __aicore__\nvoid div_kernel() {}"),
        ("a.cpp", "__aicore__ inline void div_kernel() {}"),
        ("a.cpp", "__global__ void div_kernel_v2() {}"),
        ("a.cu", "__global__ void div_kernel() {}"),
        ("a.py", "import triton\ndef div_kernel(x): pass"),
        ("a.py", "import triton\n@jax.jit\ndef div_kernel(x): pass"),
        ("a.py", 'import triton\n"""\n@triton.jit\ndef div_kernel(x): pass\n"""'),
        ("a.py", "import triton\n# @triton.jit\ndef div_kernel(x): pass"),
    ],
)
def test_what_only_mentions_it_is_no_definition(write, file, text):
    write(file, text)
    assert places("div_kernel") == []


@pytest.mark.parametrize(
    ("name", "operator", "file", "defined"),
    [
        ("_Z14scatter_customIfiEvPT_", "scatter_custom", "a.asc", "scatter_custom"),
        ("_ZN3ops4ropeEPh", "ops::rope", "a.cce", "rope"),
        ("LpNormV2", "LpNormV2", "op_kernel/lp_norm_v2.cpp", "lp_norm_v2"),
        (f"TruncateMod_{HASH}_2", "TruncateMod", "op_kernel/t.cpp", "truncate_mod"),
        ("aclnnAddCustom_AddCustom_AddCustom", "AddCustom", "op_kernel/a.cpp", "add_custom"),
        ("add_custom_0", "add_custom_0", "a.cpp", "add_custom"),
        ("stage_2_mix_aic", "stage", "a.py", "stage_2"),
        ("x" * 40 + "_softmaxs", None, "a.py", "a_long_" + "x" * 40 + "_softmaxs"),
    ],
)
def test_each_form_of_a_name_leads_to_it(write, name, operator, file, defined):
    is_python = file.endswith(".py")
    write(file, (TRITON if is_python else ENTRY).format(defined))
    assert places(name, operator) == [f"{file}:{4 if is_python else 1}"]


def test_a_name_that_a_macro_completes_is_found_by_its_longest_start(write):
    macro = "#define DECLARE(T) \\\n  __global__ __aicore__ void {}##T( \\\n  int x) {{}}\n"
    write("a.cpp", macro.format("lora_") + macro.format("lora_expand_"))
    assert (places("lora_expand_half"), places("lora_half")) == (["a.cpp:5"], ["a.cpp:2"])
    assert places("rope_half") == []


def test_a_macros_parameter_is_not_the_start_of_a_name(write):
    write("a.cpp", "#define DECLARE(T) __global__ void T##_kernel(int x) {}\n")
    assert places("Transpose") == []


def test_a_triton_kernel_may_have_more_decorators(write):
    text = "from triton import jit\n@tune(\n key='def n')\n@jit(debug=1)\n@other\ndef mm(a): 0"
    write("k.py", text)
    assert places("mm") == ["k.py:6"]


@pytest.mark.parametrize(
    ("name", "operator"),
    [("aclnnAdd_AddAiCore_Add", "Add"), (f"Add_{HASH}_high_performance_2", "Add")],
)
def test_a_librarys_kernel_is_a_namesakes_only_if_the_project_registers_it(write, name, operator):
    write("op_kernel/add.cpp", ENTRY.format("add"))
    write("op_host/sub.cpp", "// OP_ADD(Add);\nOP_ADD(Sub);")
    assert places(name, operator) == []
    write("op_host/add.cpp", "namespace ops {\nOP_ADD(Add);\n}")
    assert places(name, operator) == ["op_kernel/add.cpp:1"]


def test_only_an_operator_project_spells_a_type_in_snake_case(write):
    write("add.py", TRITON.format("add"))
    write("add.cpp", ENTRY.format("add"))
    assert places("Add") == []


def test_all_candidates_are_named_but_no_copies_that_tools_made(write):
    made = ("build", "build_out", ".cache", "third_party/x", "out", "env/lib")
    for folder in ("v2", "v1/deep", *made):
        write(f"{folder}/k.cpp", ENTRY.format("k"))
    write("out/CMakeCache.txt", "")
    write("env/pyvenv.cfg", "")
    assert places("k") == ["v1/deep/k.cpp:1", "v2/k.cpp:1"]


def test_paths_start_at_the_work_tree_whatever_the_root(write, monkeypatch):
    root = write("build/src/k.cpp", ENTRY.format("k")).parents[1]
    write("other/k.cpp", ENTRY.format("k"))
    monkeypatch.chdir("other")
    assert places("k", root=root) == ["build/src/k.cpp:1"]


def test_outside_a_work_tree_only_a_named_root_is_searched(write, tmp_path):
    file = write("k.cpp", ENTRY.format("k"))
    (tmp_path / "repo" / ".git").rmdir()
    assert (places("k"), places("k", root=file.parent)) == ([], ["k.cpp:1"])


def test_links_and_pipes_are_left_alone(write, tmp_path):
    outside = write("../elsewhere/k.cpp", ENTRY.format("k"))
    (tmp_path / "repo" / "k.cpp").symlink_to(outside)
    (tmp_path / "repo" / "ops").symlink_to(outside.parent)
    (tmp_path / "repo" / "loop").symlink_to(".")
    os.mkfifo("pipe.cpp")
    assert places("k") == []


@pytest.mark.parametrize(("limit", "value"), [("MAX_ENTRIES", 3), ("MAX_BYTES", 80)])
def test_at_a_limit_the_search_stops_and_says_so(write, monkeypatch, limit, value):
    write("k.cpp", ENTRY.format("k"))
    write("deep/k.cpp", ENTRY.format("k"))
    monkeypatch.setattr(tree, limit, value)
    found = find_definitions(None, [Kernel("k", "k")])
    assert [one.path for one in found.places["k", "k"]] == ["k.cpp"]
    assert "--source-root" in found.notes[0].text()


def test_any_text_gives_lines_that_hold_the_name(write):
    pieces = [ENTRY.format("k"), TRITON.format("k"), *"\"'\\#{(;\n\0", "/*", "*/", '"""', "#if 0\n"]
    rng, hits = random.Random(1), 0
    for _ in range(150):
        text = "".join(rng.choices(pieces, k=8))
        for name in ("a.cpp", "a.py"):
            write(name, text)
        for place in places("k"):
            hits += 1
            assert " k(" in text.split("\n")[int(place.split(":")[1]) - 1]
    assert hits > 20
