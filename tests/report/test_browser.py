"""The HTML pages in a real Chromium."""

import re
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

from tests.report.browsers import needs
from tests.report.runs import SCALAR_LOOP, arguments, hostile, report, slow, tuned
from tests.support import SAMPLES, run, task

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 400, "height": 800}
WHITE = "rgb(255, 255, 255)"
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


@pytest.fixture(scope="module")
def browser():
    lacking = [name for name in ("playwright", "axe_playwright_python") if not find_spec(name)]
    needs(lacking + ([] if CHROMIUM else ["chromium on PATH"]))
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, and fails on any console error or request."""

    @contextmanager
    def opened(html, fragment="", **options):
        path = tmp_path / "report.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(**options)
        errors, requests = [], []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri() + fragment)
        yield page
        page.close()
        assert errors == []
        assert requests == [path.as_uri()]

    return opened


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    before = [tuned("Alpha", 950), tuned("Beta", 80), tuned("Gamma", 1200)]
    # Beta is medium: it has a small share, and could lose less than nine tenths of its time.
    beta = task("Beta", 80, aiv=SCALAR_LOOP | {"mte2": 0.15})
    rows = [slow("Alpha", 950), beta, tuned("Gamma", 1200)]
    paths = arguments(tmp_path_factory.mktemp("compared"), rows, before)
    return report("html", *paths, "--select", "scalar-loop")


def subjects(page):
    return page.locator(".finding:visible .where code").all_inner_texts()


def test_tables_sort_by_value_not_by_text_and_from_the_keyboard(visit, compared):
    with visit(compared) as page:
        names = page.locator("#changes tbody td:first-child")
        page.locator("#changes").get_by_role("button", name="After").press("Enter")
        assert names.all_inner_texts() == ["Gamma", "Alpha", "Beta"]  # 1.2 ms, 950 us, 80 us
        page.keyboard.press("Enter")
        assert names.all_inner_texts() == ["Beta", "Alpha", "Gamma"]
        page.locator("#changes").get_by_role("button", name="Operator").click()
        assert names.all_inner_texts() == ["Alpha", "Beta", "Gamma"]


def test_search_and_the_severity_filter_hide_what_does_not_match(visit, compared):
    with visit(compared) as page:
        assert subjects(page) == ["Alpha", "Beta"]
        page.fill("#search", "beta")
        assert subjects(page) == ["Beta"]
        assert page.locator("#changes tbody tr:visible").count() == 1
        assert page.inner_text("#matches").startswith("Findings shown: 1 of 2.")
        assert page.inner_text("#changes .filtered >> nth=0") == "Rows hidden by the filter: 2."
        assert page.inner_text("#metrics .count >> nth=0") == "1 of 3"
        page.fill("#search", "nowhere")
        assert page.inner_text("#metrics") == "Metrics\n\nNothing in this section matches."
        page.get_by_role("button", name="Show all").click()
        assert page.locator(".filtered:visible, #matches:visible").count() == 0
        assert page.inner_text("#metrics .count >> nth=0") == "3"
        page.select_option("#severity", "high")
        assert subjects(page) == ["Alpha"]


@pytest.mark.parametrize("query", ["Memory Bound", "loading takes longer than computing"])
def test_search_finds_a_column_by_its_name_or_meaning(visit, compared, query):
    with visit(compared, viewport=PHONE) as page:
        page.fill("#search", query)
        column = page.locator("#metrics th.found:visible").first
        assert column.inner_text() == "memory_bound"
        assert 0 < column.bounding_box()["x"] < PHONE["width"] - 100
        assert page.locator("#metrics table:has(.found) >> nth=0 >> tbody tr:visible").count() == 3
        assert "Above 1" in page.inner_text("#metrics .meanings dd:visible >> nth=0")


def test_counts_follow_the_filter_beyond_the_findings_that_have_a_card(visit, tmp_path):
    rows = [slow("Big", 900_000), *(slow(f"Op{i:02}", 100) for i in range(90))]
    html = report("html", *arguments(tmp_path, rows), "--select", "scalar-loop")
    with visit(html) as page:
        assert page.inner_text(".fold .count") == "83"  # 8 are outside the fold, and 80 have a card
        page.fill("#search", "Op8")
        assert page.inner_text(".fold .count") == "10 of 83"
        assert page.inner_text("#matches").startswith("Findings shown: 10 of 91.")
        page.fill("#search", "")
        page.select_option("#severity", "high")
        assert page.inner_text("#matches").startswith("Findings shown: 1 of 91.")
        assert not page.locator(".fold").is_visible()


@pytest.mark.parametrize("column", ["Net change", "Change"])
def test_signed_times_and_factors_sort_as_numbers(visit, tmp_path, column):
    after = {"A": 5000, "B": 3900, "C": 1000, "D": 2600}
    paths = arguments(
        tmp_path, [tuned(*one) for one in after.items()], [tuned(n, 3000) for n in after]
    )
    with visit(report("html", *paths)) as page:
        table = page.locator("#changes table").first
        table.get_by_role("button", name=column, exact=True).click()
        # +2 ms, +900 us, -400 us, -2 ms: 1.67 and 1.3 times slower, then 1.15 and 3 times faster
        assert table.locator("td:first-child").all_inner_texts() == ["A", "B", "D", "C"]


def test_on_a_phone_row_names_stay_in_view_and_do_not_cover_the_focus(visit, compared):
    with visit(compared, viewport=PHONE) as page:
        sheet = page.locator(".sheet", has_text="Pipeline Utilization").first
        sheet.locator("summary").first.click()
        sheet.locator("th button").last.focus()
        for _ in range(6):
            page.keyboard.press("Shift+Tab")
            name = sheet.locator("td").first.bounding_box()
            focus = page.locator(":focus").bounding_box()
            assert 0 < name["x"] < name["x"] + name["width"] <= focus["x"]
            assert focus["x"] + focus["width"] < PHONE["width"]


def test_search_unfolds_the_metric_tables_that_match_and_folds_them_again(visit, compared):
    with visit(compared) as page:
        rows = page.locator("#metrics tbody tr:visible")
        assert rows.count() == 0
        page.fill("#search", "gamma")
        assert rows.count() > 0
        assert all("Gamma" in row for row in rows.all_inner_texts())
        page.fill("#search", "")
        assert rows.count() == 0


def test_a_link_opens_a_folded_finding(visit, tmp_path):
    html = report("html", *arguments(tmp_path, [slow(f"Op{i}", 900 - i) for i in range(14)]))
    last = "#" + re.findall(r'id="(f-\w+)"', html)[-1]
    with visit(html, last) as page:
        assert page.locator(f".fold {last} .fix").is_visible()


def test_it_is_complete_without_javascript(visit, compared):
    with visit(compared, java_script_enabled=False) as page:
        assert page.locator(".finding .fix").first.is_visible()
        assert page.locator("#chart-before-after > svg").is_visible()
        assert not page.locator("#search").is_visible()
        page.locator("#metrics .sheet > summary").first.click()
        assert page.locator("#metrics table").first.is_visible()


SUITE = SAMPLES / "suite"
# Each page's command, and what its first screen must hold.
PAGES = {
    "one kernel": (["check", SUITE / "main" / "add" / "large"], ["#chart-parts", ".top"]),
    "simulator": (["check", SAMPLES / "simulator"], ["#chart-lines", ".top"]),
    "suite": (
        ["check", SUITE / "slower", "--baseline", SUITE / "main", "--fail-on", "high"],
        ["header a[href='#cases']", "#chart-parts", ".top"],
    ),
    "trend": (["trend", SUITE], ["#overview", "#step"]),
    "training job": (["check", SAMPLES / "job"], ["#chart-step", "#chart-parts", ".top"]),
    "clean pass": (
        ["check", SAMPLES / "healthy", "--fail-on", "high"],
        [".pass .verdict", "#chart-step"],
    ),
}
CUT_LABELS = """[...document.querySelectorAll('figure text')].filter(text => {
    const own = text.getBoundingClientRect();
    const frame = text.closest('figure').getBoundingClientRect();
    return own.left < frame.left - 1 || own.right > frame.right + 1;
}).map(text => text.textContent)"""


@pytest.mark.parametrize(("name", "lang"), list(zip(PAGES, ["en", "zh"] * 3, strict=True)))
def test_each_page_leads_with_its_answer_and_fits_a_phone(visit, name, lang):
    command, leading = PAGES[name]
    with visit(run(*command, "--format", "html", "--lang", lang).stdout, viewport=LAPTOP) as page:
        for selector in leading:
            box = page.locator(selector).bounding_box()
            assert box["y"] + box["height"] <= LAPTOP["height"], selector
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.evaluate(CUT_LABELS) == []


def test_a_preview_without_scripts_and_styles_stays_readable(visit):
    html = report("html", SAMPLES / "flawed", "--fail-on", "high")
    bare = re.sub(r'<(script|style)>.*?</\1>| (class|style)="[^"]*"', "", html, flags=re.DOTALL)
    with visit(bare, viewport=LAPTOP) as page:
        assert re.match(
            r"1 high\s+The kernel .* RopeCustom scalar-loop\s+saves",
            page.inner_text("#findings summary >> nth=0"),
        )
        assert re.search(r"Scalar [\d.]+ ms\s+Missing overlap", page.inner_text("#chart-parts"))
        assert page.locator("input:visible, select:visible, button:visible").count() == 0
        fills = page.locator("#chart-parts > svg >> nth=0 >> rect").evaluate_all(
            "parts => parts.map(part => getComputedStyle(part).color + getComputedStyle(part).fill)"
        )
        assert len(set(fills)) == len(fills) > 1
        assert page.evaluate(CUT_LABELS) == []


def test_print_unfolds_the_serious_findings_in_light_colours(visit, compared):
    with visit(compared, color_scheme="dark") as page:
        second = page.locator(".finding.medium .fix")
        assert not second.is_visible()
        page.emulate_media(media="print")
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == WHITE
        assert not page.locator("nav").is_visible()
        if page.evaluate("CSS.supports('selector(::details-content)')"):
            assert second.is_visible()


def test_hostile_names_are_inert_and_do_not_widen_a_phone(visit, tmp_path):
    html = report("html", *hostile(tmp_path))
    # The escaping must hold by itself, as where a ticket system drops the policy.
    with visit(html, bypass_csp=True, viewport=PHONE) as page:
        page.evaluate(UNFOLD)
        assert page.evaluate("document.documentElement.scrollWidth") == 400
        page.fill("#search", "<script>")
        assert "<script>window.hit=1</script>" in subjects(page)
        assert page.evaluate("window.hit") is None


@pytest.mark.parametrize(("lang", "scheme", "width"), [("en", "light", 1200), ("zh", "dark", 400)])
def test_an_accessibility_check_finds_nothing_serious(visit, lang, scheme, width):
    from axe_playwright_python.sync_playwright import Axe

    flawed, healthy = SAMPLES / "flawed", SAMPLES / "healthy"
    html = report("html", flawed, "--baseline", healthy, "--fail-on", "high", "--lang", lang)
    with visit(html, color_scheme=scheme, viewport={"width": width, "height": 800}) as page:
        page.evaluate("document.querySelector('.sheet').open = true")
        # The folded tables have the same markup, and would take most of the check's time.
        page.evaluate("document.querySelectorAll('.sheet:not([open])').forEach(s => s.remove())")
        found = Axe().run(page).response["violations"]
        page.evaluate(UNFOLD)
        assert page.evaluate("document.documentElement.scrollWidth") == width
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []
