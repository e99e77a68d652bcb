"""One report in a stock Firefox.

Playwright cannot drive that build. So a page holds the report in a frame, uses it, and prints what
it sees while Firefox loads it for a screenshot.
"""

import json
import re
import shutil
import subprocess
from html import escape

import pytest

from tests.report.browsers import needs
from tests.report.runs import arguments, report, slow, tuned

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "browser.dom.window.dump.enabled": True,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
READER = """
function look(page) {
  const all = (selector) => [...page.querySelectorAll(selector)];
  const width = (node) => node.getBoundingClientRect().width;
  const bar = page.querySelector("#chart-parts > svg");
  const parts = [...bar.querySelectorAll("rect")].map(width);
  const seen = {
    layout: getComputedStyle(page.querySelector(".tiles")).display,
    filled: parts.reduce((sum, part) => sum + part) / width(bar),
    top: page.querySelector(".top").getBoundingClientRect().bottom,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  };
  const search = page.getElementById("search");
  search.value = "beta";
  search.dispatchEvent(new Event("input"));
  seen.found = all(".finding .where code").filter(width).map((code) => code.textContent);
  dump(`seen: ${JSON.stringify(seen)}\\n`);
}
"""


def test_firefox_styles_draws_and_searches_the_report(tmp_path):
    needs([] if FIREFOX else ["firefox-esr on PATH"])
    rows = [slow("Alpha"), slow("Beta", 800), tuned("Gamma")]
    html = report("html", *arguments(tmp_path, rows), "--select", "scalar-loop")
    look = 'onload="look(this.contentDocument)"'
    frame = f'<iframe width="1280" height="800" {look} srcdoc="{escape(html)}">'
    page, profile = tmp_path / "reader.html", tmp_path / "profile"
    page.write_text(f'<meta charset="utf-8"><script>{READER}</script>{frame}</iframe>', "utf-8")
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))

    options = ["--headless", "--offline", "--no-remote", "--profile", profile]
    command = [FIREFOX, *options, "--screenshot", tmp_path / "report.png", page.as_uri()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True)

    seen = json.loads(re.search("seen: (.*)", done.stdout)[1])
    # The policy's hashes let the style sheet and the script through.
    assert (seen["layout"], seen["found"]) == ("flex", ["Beta"])
    assert seen["filled"] == pytest.approx(1, abs=0.01)
    assert seen["top"] < 800
    assert seen["overflow"] == 0
