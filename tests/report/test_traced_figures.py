"""A finding says what it consists of, which rank it is of, and how its saving was worked out."""

import re

import pytest

import advisor
from advisor.support.messages import messages, translate
from tests.baseline.launches import kernel
from tests.report.test_step import on, on_device, step
from tests.support import CORPUS, SAMPLES, needs_corpus

CLUSTER = CORPUS / "ascend/pt-msinsight-st-level2-cluster"
EVERY = {"when": "true"}


def shown(result, form="markdown"):
    return " ".join(advisor.render(result, form).replace("`", "").split())


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_the_total_names_its_terms_and_the_findings_that_it_leaves_out(jobs, form):
    rules = {
        "waits": on_device("medium", "500"),
        "large": on("OpA", "medium", "80"),
        "overlaps": on("OpA", "medium", "60"),
        "small": on("OpB", "medium", "40"),
    }
    assert (
        "could save up to 120 us, 1.5% of 8 ms elapsed. That is 80 us (OpA) + 40 us (OpB). "
        "Findings 1, 3 are not in this sum: not about single kernels, "
        "or on a kernel that is already counted."
    ) in shown(jobs.check(rules, step()), form)


def test_figures_name_their_rank(jobs):
    job = jobs.ranks(kernel("A", 100), kernel("A", 400))
    text = shown(jobs.check({"mine": EVERY | {"saving_us": "duration_us / 4"}}, job))
    assert "On rank 1, faster kernels could save up to 100 us, 25% of 400 us of compute." in text
    assert "saves up to 100 us (25%) on rank 1" in text
    assert "Figures for rank 1; also found in rank 0." in text
    assert "Time, sum of 2 ranks" in text


@pytest.mark.parametrize(
    ("saving", "times", "says"),
    [
        ("500", [100, 100], "min(500, duration (100 us)) = 100 us a call, x 2 calls = 200 us."),
        (
            "duration_us",
            [100, 100, 70],
            "(100 us) a call, x 3 calls = 300 us, limited to the time of all calls, 270 us.",
        ),
    ],
)
def test_the_arithmetic_shows_what_limits_a_saving(jobs, saving, times, says):
    rows = [row for us in times for row in kernel("A", us)]
    assert says in shown(jobs.check({"mine": EVERY | {"saving_us": saving}}, rows))


def test_the_arithmetic_adds_an_operators_other_kernels(jobs):
    rows = kernel("A", 300, inputs="8,8") + kernel("A", 100, inputs="4")
    text = shown(jobs.check({"mine": EVERY | {"saving_us": "duration_us / 2"}}, rows))
    assert "= 150 us; with 50 us from its other kernels, 200 us." in text
    assert "Look first at A on 8,8 (1 call)." in text


def test_a_family_names_its_largest_kernels(jobs):
    casts = kernel("Cast", 450, 2, inputs="64,9") + kernel("Cast", 20, 5, inputs="8")
    rule = {"scope": "family", "when": "family == 'cast'", "saving_us": "duration_us"}
    result = jobs.check({"mine": rule}, casts + kernel("Add", 5000))
    assert "The largest part is Cast on 64,9: 900 us of 1 ms, in 2 calls." in shown(result, "text")
    assert "| Cast | 8 | 5 | 100 us | 10% |" in shown(result)


def test_evidence_has_plain_names_and_the_values_of_a_formula(jobs):
    rule = {
        "let": {"waves": "block_dim / coalesce(cores_available, 1)"},
        "params": {"much": 0.5},
        "when": "waves < 2 and total_us > much * duration_us and missing(matmul_m)",
    }
    text = shown(jobs.check({"mine": rule}, kernel("A", 100, 3)))
    assert "| Waves | 1 | < 2 | blocks (40) / cores available (40) |" in text
    assert "| Total time | 300 us | > 50 us (0.5 x duration) |" in text
    assert "| Matrix side M | not known |" in text


def test_a_let_has_the_label_of_a_built_in_rule_only_there():
    assert "| Share of time in such instructions | 95% | ≥ 25% |" in shown(
        advisor.check(SAMPLES / "simulator")
    )


@pytest.mark.parametrize(
    ("when", "row"),
    [
        ("duration_us * calls > 1", "| Duration x calls | 300 | > 1 | 100 us x 3 |"),
        ("calls + most * 1 > 1", "| Calls + 1234567 x 1 |"),
        ("calls in [most, 1 + 2]", "| Calls | 3 | one of most, 1 + 2 |"),
    ],
)
def test_evidence_shows_any_condition_of_a_users_rule(jobs, when, row):
    rule = {"params": {"most": 1234567}, "when": f"{when} and calls < most"}
    assert row in shown(jobs.check({"mine": rule}, kernel("A", 100, 3)))


def test_a_profiles_name_beside_a_saving_stays_text(jobs):
    folder = jobs.runs(kernel("A", 100), kernel("A", 400))
    (folder / "PROF_1").rename(folder / "<img src=x>")
    page = advisor.render(jobs.check({"mine": EVERY | {"saving_us": "9"}}, folder), "markdown")
    assert re.search("saves up to 9 us .* on .*img", page)
    assert "<img" not in re.sub("`[^`]*`", "", page)


def test_a_chain_gives_the_time_of_each_kernel_in_its_median_occurrence(jobs):
    rounds = [(10, 20, 30), (11, 50, 30), (12, 21, 31), (10, 19, 29), (40, 20, 30)]
    shapes = {"inputs": "64", "outputs": "64"}
    rows = [
        row
        for times in rounds
        for name, us in zip(("Mul", "Add", "Exp", "MatMul"), (*times, 9), strict=True)
        for row in kernel(name, us, **shapes)
    ]
    text = shown(advisor.check(jobs.runs(rows), select=["fusable-chain"]))
    assert "take 64 us, 5 times: Mul 12 us + Add 21 us + Exp 31 us." in text


def test_a_narrow_terminal_cuts_names_and_not_figures():
    text = advisor.render(advisor.check(SAMPLES / "host"), "text", width=72)
    assert re.search(r"GPU 0 +OK +fp32 +23,830 Gflop/s +71 °C", text)


def test_chinese_has_a_space_only_beside_other_scripts():
    said = [
        translate("report.and_more", "zh", items=items, n=2) for items in ("数据", "L2", "（a）")
    ]
    assert said == ["数据及另外 2 项", "L2 及另外 2 项", "（a）及另外 2 项"]


def test_every_label_has_both_languages():
    assert {tuple(texts) for texts in messages("labels").values()} == {("en", "zh")}


@pytest.mark.parametrize("sample", ["traced", "host", "job", "simulator"])
def test_no_name_from_a_rules_formula_is_left_in_evidence_or_arithmetic(sample):
    page = advisor.render(advisor.check(SAMPLES / sample), "markdown")
    tables = re.findall(r"\*\*Evidence\*\*\n\n((?:\|.*\n)+)", page)
    cells = [row.split("|") for table in tables for row in table.splitlines()]
    said = [*(row[1] + row[3] for row in cells), *re.findall("Saving, from.*", page)]
    assert cells
    assert not [text for text in said if re.search(r"_us\b|_ratio|_share|coalesce|present\(", text)]


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_not_checked_names_the_file_that_lacks_what_another_has(form):
    text = shown(advisor.check(SAMPLES / "host"), form).split("Not checked")[1]
    assert "devkit-top-down.txt" in text
    assert "devkit-hpc-perf.txt" not in text


@needs_corpus
def test_a_real_job_names_its_casts_and_counts_the_ranks_that_were_read():
    """Rank 2's kernel_details.csv has four casts of the logits, and ranks 1 and 3 have no table."""
    text = shown(advisor.check(CLUSTER))
    assert re.search(r"\| Cast \| 4096,1,151936 \| 4 \| 24 ms \| 90% \|", text)
    assert "of compute (2 of 4 ranks)" in text
    assert "MatMulV3 on 4096,151936;151936,1024 adds the most: 36.8 ms, in 2 calls." in text
