"""What a kernel's name implies, and how a cost file corrects it."""

import pytest

import advisor
from tests.project import CALM
from tests.support import check, findings, run, task

# Two fp16 inputs and one output of 32 MiB take 65 us at 1.6 TB/s, so 1,000 us is far from the roof.
SHAPES = {"inputs": "4096,4096;4096,4096", "outputs": "4096,4096"}


def declare(project, text):
    project.write("costs.yaml", f"version: 1\n{text}")
    project.write("advisor.toml", "cost-files = ['costs.yaml']")


def holders(project, trait, *operators):
    profile = project.profile([task(operator, 50, aiv=CALM) for operator in operators])
    kernels = advisor.load(profile).kernels
    return set(kernels["operator"][kernels[trait] == 1])


def test_a_trait_follows_the_family_or_else_the_name(project):
    # IndexCheck and my_index_add both have `index` in their names, but only one has no family.
    declare(project, "costs: [{operators: IndexCheck, family: elementwise}]")
    operators = ("GatherV2", "my_index_add", "IndexCheck", "Add")
    assert holders(project, "random_access", *operators) == {"GatherV2", "my_index_add"}


def test_the_first_entry_that_names_a_trait_and_matches_wins(project):
    declare(
        project,
        "traits:\n"
        "  - {operators: my_*, add: [multi_pass]}\n"
        "  - {operators: my_index_add GatherV2, remove: [random_access]}\n"
        "  - {operators: [my_*], add: [random_access]}\n",
    )
    operators = ("GatherV2", "my_index_add", "my_lookup", "Add")
    assert holders(project, "random_access", *operators) == {"my_lookup"}


def test_taking_a_trait_away_lets_a_slow_kernel_be_found(project):
    profile = project.profile([task("my_index_add", 1000, aiv=CALM, **SHAPES)])
    cost = "costs: [{operators: my_index_add}]\n"
    declare(project, cost)
    assert not findings(check(profile), "far-from-roof")
    declare(project, cost + "traits: [{operators: my_index_add, remove: [random_access]}]")
    assert findings(check(profile), "far-from-roof")


def test_a_comparison_sees_a_declared_trait(project):
    rows = [task("my_router", 50, aiv=CALM, **SHAPES)] * 5
    base, new = project.profile(rows, "base"), project.profile(rows, "new")

    def noted():
        codes = [note["code"] for note in check(new, "--baseline", base)["notes"]]
        return "baseline-variable-work" in codes

    assert not noted()
    declare(project, "traits: [{operators: my_router, add: [variable_work]}]")
    assert noted()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("traits: [{operators: A, add: [random_acess]}]", "did you mean `random_access`?"),
        ("traits: [{operators: A, remove: [tiny]}]", "`tiny` is not a trait"),
        ("traits: [{operators: A}]", "either `add` or `remove`"),
        ("traits: [{operators: A, add: [multi_pass], remove: [multi_pass]}]", "either `add`"),
        ("", "`costs` is missing"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_file(project, text, said):
    declare(project, text)
    done = run("check", project.profile([task("Add", 50, aiv=CALM)]))
    assert done.code == 2
    assert "costs.yaml:" in done.stderr
    assert said in done.stderr


def test_case_does_not_matter_and_short_words_need_a_boundary(project):
    declare(project, "traits: [{operators: MY_LOOKUP, add: [multi_pass]}]")
    passes = {"my_lookup", "TOPK_KERNEL", "custom_gru_fwd", "CustomGRUV2"}
    assert holders(project, "multi_pass", *passes, "SelectCustom", "DiffTensor") == passes
    assert holders(project, "attention_like", "FLASH_FWD", "RmsNormLayer") == {"FLASH_FWD"}
