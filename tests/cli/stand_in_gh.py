"""Stands in for `gh api` on pull request 7 of team/ops, whose comments are in comments.json."""

import argparse
import json
import os
import sys
from pathlib import Path

PAGE = 2
BOT = {"login": "github-actions[bot]", "type": "Bot"}
AUTHORS = {"workflow": BOT, "read-only": BOT, "personal": {"login": "ci-user", "type": "User"}}

parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["api"])
parser.add_argument("address")
parser.add_argument("--method", default="GET")
parser.add_argument("--input", choices=["-"])
parser.add_argument("--paginate", action="store_true")
Path("gh was called").touch()
given, token, store = parser.parse_args(), os.environ["GH_TOKEN"], Path("comments.json")
comments = json.loads(store.read_text()) if store.exists() else []
request = given.method, given.address.partition("?")[0].removeprefix("repos/team/ops/issues/")
by_request = {("PATCH", f"comments/{one['id']}"): one for one in comments}

if request == ("GET", "user") and token == "personal":
    print(json.dumps(AUTHORS[token]))
elif request == ("GET", "7/comments"):
    for start in range(0, max(len(comments), 1) if given.paginate else 1, PAGE):
        print(json.dumps(comments[start : start + PAGE]), end="")
elif given.method == "GET" or token == "read-only":
    sys.exit("gh: Resource not accessible by integration (HTTP 403)")
else:
    body = json.load(sys.stdin)["body"] if given.input else sys.exit("gh: no body (HTTP 422)")
    if request == ("POST", "7/comments"):
        comments.append({"id": len(comments) + 1, "user": AUTHORS[token], "body": body})
    else:
        by_request[request]["body"] = body
    store.write_text(json.dumps(comments))
