name: advisor
description: Gate a merge on Huawei Ascend NPU profiles, with annotations, a comment and reports.
branding: {icon: activity, color: red}

# An input that is left out must differ from one that an unset variable left empty.
inputs:
  run:
    description: The command of a benchmark to profile and judge, or `true` for the cases of the configuration.
    default: (left out)
  paths:
    description: In place of `run`, the captures to judge, one a line. A folder of captures, or of cases, will do.
    default: ""
  fail-on:
    description: "`high`, `medium` or `low`. If left out, the configuration decides."
    default: (left out)
  baseline:
    description: A baseline file or capture to compare with.
    default: (left out)
  config:
    description: A configuration file. If left out, the nearest one.
    default: (left out)
  suite:
    description: "`true` judges each named folder as a case, also where they all run the same kernels."
    default: "false"
  cases:
    description: Only these cases, one glob a line. If left out, all of them.
    default: (left out)
  args:
    description: More arguments of `advisor run` or `advisor check`, one a line, such as `--op=MatMul*`.
    default: ""
  report-dir:
    description: Where to write report.html, .md, .json, .sarif and .xml.
    default: advisor-report
  comment:
    description: "`true` keeps the report in one comment on the pull request. It needs `pull-requests: write`."
    default: "false"
  comment-name:
    description: Tells apart the comments of several checks on one pull request.
    default: report
  pull-request:
    description: The number of the pull request to comment on.
    default: ${{ github.event.pull_request.number }}
  token:
    description: The token that `gh` comments with.
    default: ${{ github.token }}
  python:
    description: The interpreter to install with, 3.10 or newer.
    default: python3

outputs:
  verdict:
    description: "`pass`, `fail`, `incomplete` or `ungated`; `error` where nothing could be judged."
    value: ${{ steps.check.outputs.verdict }}
  exit-code:
    description: That of `advisor`, and 2 where it gave no verdict.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    # In an environment of its own, so that the job's numpy and pandas stay as they are.
    - name: Install advisor
      shell: bash
      env:
        INPUT_PYTHON: ${{ inputs.python }}
      run: |
        "$INPUT_PYTHON" -m venv "$RUNNER_TEMP/advisor-venv"
        "$RUNNER_TEMP/advisor-venv/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - name: Check the profiles
      id: check
      if: ${{ !cancelled() }}  # or a failed installation would leave the earlier verdict in the comment
      shell: bash
      env:
        INPUT_RUN: ${{ inputs.run }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_CASES: ${{ inputs.cases }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_REPORT_DIR: ${{ inputs.report-dir }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_NAME: ${{ inputs.comment-name }}
        INPUT_PULL_REQUEST: ${{ inputs.pull-request }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_PYTHON: ${{ inputs.python }}
      run: |
        advisor="$RUNNER_TEMP/advisor-venv/bin/advisor"
        report="${INPUT_REPORT_DIR:-advisor-report}/report"
        fresh=$(mktemp -d "$RUNNER_TEMP/advisor-run.XXXXXX")  # no earlier run's verdict is in it
        words=(--format=github)
        add_option() {
          if [ "$2" != "(left out)" ]; then words+=("$1=$2"); fi
        }
        add_lines() {
          while read -r line; do
            if [ -n "$line" ]; then words+=("${2-}$line"); fi
          done <<< "${1//$'\r'/}"
        }

        reports=()
        for suffix in html md json sarif xml; do reports+=(-o "$report.$suffix"); done
        words+=("${reports[@]}" -o "$fresh/report.md" -o "$fresh/report.json")
        add_option --fail-on "$INPUT_FAIL_ON"
        add_option --baseline "$INPUT_BASELINE"
        add_option --config "$INPUT_CONFIG"
        case $INPUT_SUITE in
          true) words+=(--suite) ;;
          false) ;;
          *) words+=("--suite=$INPUT_SUITE") ;;  # advisor refuses it
        esac
        if [[ $INPUT_CASES != *[![:space:]]* ]]; then
          words+=(--case=)  # advisor refuses it
        elif [ "$INPUT_CASES" != "(left out)" ]; then
          add_lines "$INPUT_CASES" --case=
        fi
        add_lines "$INPUT_ARGS"
        if [ "$INPUT_RUN" = "(left out)" ] || [ "$INPUT_RUN" = false ]; then
          words=(check "${words[@]}" --)
          add_lines "$INPUT_PATHS"
        else
          words=(run "${words[@]}")
          add_lines "$INPUT_PATHS" ./  # advisor refuses them
          if [ "$INPUT_RUN" != true ]; then
            words+=(--)  # advisor refuses it if no word follows
            split='import sys; from advisor.config.benchmarks import words_of; print(*words_of(sys.argv[1]), "", sep="\0", end="")'
            (cd "$fresh" && "${advisor%/*}/python" -X utf8 -c "$split" "$INPUT_RUN" > words 2> /dev/null) ||
              echo "::error title=advisor::The input run must be one command, with its quotes closed. No shell runs it: put more into a script."
            while IFS= read -r -d '' word; do words+=("$word"); done < "$fresh/words"
          fi
        fi

        code=0
        "$advisor" "${words[@]}" || code=$?

        verdict=error
        if [ -f "$fresh/report.json" ]; then
          verdict=$(sed -n 's/^  "verdict": "\([a-z]*\)",$/\1/p' < "$fresh/report.json")
          cat < "$fresh/report.md" >> "$GITHUB_STEP_SUMMARY"
        else
          if [ "$code" = 0 ]; then
            echo "::error title=advisor::advisor gave no verdict. Check the input args."
            # Like any run that ends in an error, this one removes the earlier reports.
            "$advisor" check "${reports[@]}" 2> /dev/null || true
          fi
          code=2
          echo "**advisor could not judge the profiles.** The step's log says why." >> "$GITHUB_STEP_SUMMARY"
        fi
        printf 'verdict=%s\nexit-code=%s\n' "$verdict" "$code" >> "$GITHUB_OUTPUT"

        if [ "$INPUT_COMMENT" = true ] && [ -n "$INPUT_PULL_REQUEST" ]; then
          # gh takes the host, and the token for GitHub Enterprise Server, from variables of their own.
          GH_HOST="${GITHUB_SERVER_URL#*://}" GH_TOKEN="$INPUT_TOKEN" GH_ENTERPRISE_TOKEN="$INPUT_TOKEN" \
            "$INPUT_PYTHON" -I "$GITHUB_ACTION_PATH/scripts/pr_comment.py" -- \
            "$fresh/report.md" "$GITHUB_REPOSITORY" "$INPUT_PULL_REQUEST" "$INPUT_COMMENT_NAME" || true
        elif [ "$INPUT_COMMENT" != true ] && [ "$INPUT_COMMENT" != false ]; then
          echo "::warning title=advisor::The input comment is neither true nor false, so there is no comment."
        fi
        exit "$code"
