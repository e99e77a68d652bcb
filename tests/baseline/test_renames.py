"""Kernels of different names: guessed pairs, and --match with globs."""

import pytest

from tests.baseline.launches import kernel
from tests.jobs import changes, noted

SAME = kernel("Same", 100, inputs="4")


@pytest.mark.parametrize(
    ("old", "new", "paired"),
    [
        ("matmul_v2_0", "matmul_v4_0", True),
        ("MatMulV2", "naive_matmul_kernel", True),
        ("rms_norm_fwd", "RmsNormCustom", True),
        ("tiled_softmax", "online_softmax", True),
        ("add_kernel", "relu_kernel", False),
        ("fused_a_v2", "fused_b_v2", False),
        ("Mul", "MatMul", False),
    ],
)
def test_a_guess_needs_a_stem(jobs, old, new, paired):
    result = jobs.compare(SAME + kernel(old, 200), SAME + kernel(new, 100))
    assert changes(result, "paired_with")[new] == (old if paired else None,)
    assert result.verdict == ("incomplete" if paired else "pass")


@pytest.mark.parametrize(
    ("more", "inputs", "paired"),
    [([], "8", False), ([], None, True), (kernel("Cast", 5), "1024,1024", False)],
    ids=["other shapes", "no shapes", "not alone"],
)
def test_a_guess_needs_a_lone_pair_whose_shapes_do_not_differ(jobs, more, inputs, paired):
    result = jobs.compare(
        SAME + more + kernel("gelu_a", 200), SAME + kernel("gelu_b", 99, inputs=inputs)
    )
    assert bool(noted(result, "baseline-guessed-pair")) == paired


def test_a_guess_can_fail_but_only_match_passes(jobs):
    slow, fast = kernel("gelu<a>", 400), kernel("gelu<b>", 100)
    assert jobs.compare(fast, slow).verdict == "fail"
    result = jobs.compare(slow, fast)
    assert (result.verdict, result.changes[0].speedup) == ("incomplete", 4)
    said = {"old": "gelu<a>", "new": "gelu<b>", "pair": "'gelu<a>=gelu<b>'"}
    assert noted(result, "baseline-guessed-pair") == [(said, "high")]
    assert jobs.compare(slow, fast, matches={"gelu<a>": "gelu<b>"}).verdict == "pass"


def test_each_star_keeps_its_text(jobs):
    base, new = kernel("a_x", 100) + kernel("a_y", 400), kernel("b_y", 200) + kernel("b_x", 100)
    result = jobs.compare(base, new, matches={"a_*": "b_*"})
    assert changes(result, "paired_with", "speedup") == {"b_x": ("a_x", 1), "b_y": ("a_y", 2)}


def test_shapes_choose_among_the_operators_that_fit(jobs):
    base = kernel("P1", 100, inputs="1") + kernel("P2", 400, inputs="2")
    new = kernel("Qa", 200, inputs="2") + kernel("Qb", 100, inputs="1")
    result = jobs.compare(base, new, matches={"P?": "Q?"})
    assert changes(result, "paired_with", "speedup") == {"Qb": ("P1", 1), "Qa": ("P2", 2)}


def test_a_name_with_brackets_is_still_a_name(jobs):
    result = jobs.compare(kernel("f[0]", 200), kernel("g[1]", 200), matches={"f[0]": "g[1]"})
    assert (result.verdict, changes(result, "status")) == ("pass", {"g[1]": ("unchanged",)})


def test_a_filter_follows_a_glob_to_the_baseline(jobs):
    base, new = SAME + kernel("Div", 100), SAME + kernel("div_kernel", 300)
    result = jobs.compare(base, new, matches={"D*": "div*"}, ops=["div_kernel"])
    assert changes(result, "status") == {"div_kernel": ("regressed",)}


def test_the_library_is_a_distance_away(jobs):
    result = jobs.compare(kernel("RealDiv", 100), kernel("mine", 300), matches={"*Div": "mine*"})
    (finding,) = result.findings
    assert "takes 300 us, against 100 us for RealDiv" in finding.message
    assert "catch up with the other kernel" in finding.fix
    assert "Undo" not in finding.fix
    assert "Undo" in jobs.compare(kernel("mine", 100), kernel("mine", 300)).findings[0].fix


@pytest.mark.parametrize(("us", "verdict"), [(100, "incomplete"), (300, "fail")])
def test_a_glob_does_not_fold_an_operator_that_is_gone_into_another(jobs, us, verdict):
    base = SAME + kernel("a_v1", 100, 10) + kernel("c_v1", 1000, 10)
    result = jobs.compare(base, SAME + kernel("a_v2", us, 10), matches={"*_v1": "*_v2"})
    assert result.verdict == verdict
    assert changes(result, "base_us")["a_v2"] == (100,)


def test_a_paired_operator_must_keep_its_shapes_but_not_its_helpers(jobs):
    def verdict(lacking):
        base = kernel("Lib", 100, 10) + kernel(lacking, 10, 5, inputs="8")
        return jobs.compare(base, kernel("mine", 100, 10), matches={"Lib*": "mine"}).verdict

    assert (verdict("Lib"), verdict("LibHelper")) == ("incomplete", "pass")


LIBRARY = kernel("LibA", 80, 10, inputs="3") + kernel("LibB", 120, 10)


@pytest.mark.parametrize("matches", [{"Lib*": "mine"}, {"LibA": "mine", "LibB": "mine"}])
@pytest.mark.parametrize(("us", "verdict"), [(160, "pass"), (250, "fail")])
def test_the_kernels_of_one_call_count_together(jobs, matches, us, verdict):
    result = jobs.compare(LIBRARY, kernel("mine", us, 10), matches=matches)
    assert result.verdict == verdict
    assert changes(result, "paired_with", "base_us") == {"mine": ("LibA + LibB", 200)}


def test_so_do_those_that_a_kernel_was_split_into(jobs):
    result = jobs.compare(kernel("mine", 250, 10), LIBRARY, matches={"mine": "Lib*"})
    assert (result.verdict, changes(result, "speedup")) == ("pass", {"LibA + LibB": (1.25,)})


def test_the_pipes_of_one_call_add_up(jobs):
    """A launch is on its cores for 1 us less than it takes, and Vector is busy for 90% of that."""
    result = jobs.compare(LIBRARY, kernel("mine", 301, 10), matches={"Lib*": "mine"})
    (change,) = result.changes
    (vector,) = (one for one in change.pipes if one.pipe == "vec")
    expected = 0.9 * (79 + 119), 0.9 * 300, 0.9 * (300 - 198)
    assert (vector.base_us, vector.new_us, change.moved_pipe_us) == pytest.approx(expected)


def test_variants_that_take_turns_do_not(jobs):
    base = kernel("LibA", 100, 5) + kernel("LibB", 100, 5)
    result = jobs.compare(base, kernel("mine", 160, 10), matches={"Lib*": "mine"})
    assert (result.verdict, changes(result, "base_us")) == ("fail", {"mine": (100,)})


@pytest.mark.parametrize(("inputs", "verdict"), [("8,8;8;64", "fail"), ("8,8;9", "incomplete")])
def test_a_workspace_at_the_end_of_the_inputs_does_not_part_a_pair(jobs, inputs, verdict):
    base, new = kernel("Lib", 100, inputs="8,8;8"), kernel("mine", 600, inputs=inputs)
    assert jobs.compare(base, new, matches={"Lib": "mine"}).verdict == verdict


@pytest.mark.parametrize(("stem", "paired"), [("add", True), ("mm", False)])
def test_a_stem_has_three_letters(jobs, stem, paired):
    result = jobs.compare(SAME + kernel(f"{stem}_1", 200), SAME + kernel(f"{stem}_2", 100))
    assert bool(noted(result, "baseline-guessed-pair")) == paired


def test_without_a_clue_the_first_name_that_fits_is_taken(jobs):
    new = kernel("Qb", 100, inputs="2") + kernel("Qa", 100, inputs="3")
    result = jobs.compare(kernel("P", 100, inputs="1"), new, matches={"P": "Q?"})
    paired = {one.operator for one in result.changes if one.status == "removed"}
    assert paired == {"Qa"}


def test_kernels_that_start_from_other_inputs_are_no_one_call(jobs):
    result = jobs.compare(LIBRARY, kernel("mine", 160, 10, inputs="7"), matches={"Lib*": "mine"})
    assert "LibA + LibB" not in [one.paired_with for one in result.changes]
    assert result.verdict == "incomplete"


def test_the_kernels_of_one_call_count_together_over_more_repeats(jobs):
    base, new = jobs.runs(LIBRARY, LIBRARY, LIBRARY), jobs.runs(*[kernel("mine", 160, 10)] * 2)
    result = jobs.compare(base, new, matches={"Lib*": "mine"}, runs="repeats")
    assert changes(result, "paired_with", "base_us") == {"mine": ("LibA + LibB", 200)}


def test_a_star_in_the_new_name_alone_stands_for_any_text(jobs):
    result = jobs.compare(kernel("Old", 200), kernel("new_7", 100), matches={"Old": "new_*"})
    assert changes(result, "paired_with", "speedup") == {"new_7": ("Old", 2)}
