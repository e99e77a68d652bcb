"""Keeps one comment on a GitHub pull request up to date, through the `gh` tool.

Whatever goes wrong is a warning, and the exit code is 0: a job from a fork may not write comments,
and that must not change its verdict.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TIMEOUT_SECONDS = 60
# Each becomes part of an address or of the marker.
FORMS = {"repository": r"\w[\w.-]*/(?!\.+$)[\w.-]+", "number": r"\d+", "name": r"\w+([ .-]\w+)*"}


class CommentError(Exception):
    pass


def api(*words: str, body: str | None = None) -> str:
    """What `gh api` prints. The body goes through standard input, as JSON."""
    done = subprocess.run(
        ["gh", "api", *words, *(() if body is None else ("--input", "-"))],
        input="" if body is None else json.dumps({"body": body}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT_SECONDS,
    )
    if done.returncode:
        raise CommentError(done.stderr)
    return done.stdout


def comments(address: str) -> Iterator[Any]:
    """The comments of all pages. gh prints one array, or one for each page, by its version."""
    text = api("--paginate", f"{address}?per_page=100")
    while text := text.lstrip():
        page, end = json.JSONDecoder().raw_decode(text)
        yield from page
        text = text[end:]


def own_login() -> str | None:
    """None for the token of a workflow or an app, which is no user."""
    try:
        return str(json.loads(api("user"))["login"])
    except CommentError:
        return None


def publish(report: str, repository: str, number: str, name: str) -> None:
    marker, login = f"<!-- advisor: {name} -->", own_login()

    def is_ours(comment: Any) -> bool:
        # Anyone can copy the marker, and could then edit the report in their own comment.
        author = comment["user"] or {}
        own = author.get("login") == login if login else author.get("type") == "Bot"
        return own and (comment["body"] or "").startswith(marker)

    issues, body = f"repos/{repository}/issues", f"{marker}\n{report}"
    if ours := next(filter(is_ours, comments(f"{issues}/{number}/comments")), None):
        api("--method", "PATCH", f"{issues}/comments/{int(ours['id'])}", body=body)
    else:
        api("--method", "POST", f"{issues}/{number}/comments", body=body)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a Markdown report")
    parser.add_argument("repository", help="OWNER/NAME")
    parser.add_argument("number", help="the pull request's number")
    parser.add_argument("name", nargs="?", default="report", help="tells several comments apart")
    given = parser.parse_args()
    try:
        for key, form in FORMS.items():
            if not re.fullmatch(form, value := getattr(given, key), re.ASCII) or len(value) > 140:
                raise CommentError(f"'{value}' is not a valid {key}.")
        if given.report.is_file():
            report = given.report.read_text("utf-8")
        else:  # or the comment would keep the verdict of an earlier commit
            report = "**advisor could not judge the profiles.** The job's log says why.\n"
        publish(report, given.repository, given.number, given.name)
    except (CommentError, OSError, ValueError, LookupError, subprocess.TimeoutExpired) as error:
        # One line, in which a CI runner finds no second command.
        reason = re.sub(r"[^ -~]+|[%#]", " ", str(error)).strip()[:300]
        print(f"::warning title=advisor::The pull request's comment was not written: {reason}")


if __name__ == "__main__":
    main()
