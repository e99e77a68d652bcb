"""The HTML report in a real Chromium."""

import os
import re
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

from tests.report.runs import SCALAR_LOOP, arguments, hostile, report, slow, tuned
from tests.support import SAMPLES, task

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
WHITE = "rgb(255, 255, 255)"
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


@pytest.fixture(scope="module")
def browser():
    lacking = [name for name in ("playwright", "axe_playwright_python") if not find_spec(name)]
    lacking += [] if CHROMIUM else ["chromium on PATH"]
    if lacking:
        stop = pytest.fail if os.environ.get("ADVISOR_REQUIRE_BROWSER") == "1" else pytest.skip
        stop(f"the browser tests need {' and '.join(lacking)}")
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
        assert page.inner_text("#matches") == "1 of 2 findings match."
        page.fill("#search", "")
        page.select_option("#severity", "high")
        assert subjects(page) == ["Alpha"]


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
        assert page.locator("#chart-before-after svg").is_visible()
        assert not page.locator("#search").is_visible()
        page.locator("#metrics .sheet > summary").first.click()
        assert page.locator("#metrics table").first.is_visible()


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
    with visit(html, bypass_csp=True, viewport={"width": 400, "height": 800}) as page:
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
