"""Remakes the README's pictures. Needs the test extra, chromium on PATH and a Chinese font."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import advisor
from advisor.report import render

HERE = Path(__file__).parent
SAMPLE = HERE.parent.parent / "sample_data" / "traced"
PICTURES = {"en": "report.png", "zh": "report-zh.png"}


def main() -> None:
    with sync_playwright() as playwright:
        flags = [
            "--disable-lcd-text",  # grey edges make a smaller file
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
            "--no-first-run",
        ]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for lang, name in PICTURES.items():
            page = browser.new_page(viewport={"width": 1100, "height": 900})
            result = advisor.check([SAMPLE], fail_on="high", lang=lang)
            page.set_content(render(result, "html"))
            # Down to the end of the first finding's fix.
            fix = page.locator(".fix").first.bounding_box()
            area = {"x": 0, "y": 0, "width": 1100, "height": fix["y"] + fix["height"] + 14}
            page.screenshot(path=HERE / name, clip=area, full_page=True)
        browser.close()


if __name__ == "__main__":
    main()
