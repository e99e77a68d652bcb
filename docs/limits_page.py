"""The text of limits.md, with each number taken from the constant that enforces it."""

from advisor import config
from advisor.baseline import file as baseline
from advisor.config import benchmarks, files
from advisor.engine import loading, message
from advisor.expr import compiler
from advisor.model import settings
from advisor.readers import host_text, limits
from advisor.readers.formats.communication import records, text
from advisor.readers.formats.msprof_op import picture
from advisor.readers.formats.simulator import tables, trace
from advisor.readers.tabular import named
from advisor.sources import tree
from advisor.support import toml_files, yaml_files


def size(count: int) -> str:
    """A number of bytes, in the largest unit that divides it."""
    units = {"GiB": limits.GIB, "MiB": limits.MIB, "KiB": limits.KIB, "bytes": 1}
    return next(f"{count // unit} {name}" for name, unit in units.items() if count % unit == 0)


def limits_page() -> str:
    return f"""<!-- Generated from docs/limits_page.py: edit that, then run `make docs`. -->

# Limits

This page lists how much input advisor accepts. The limits are far above normal use: they stop a \
damaged or hostile file from using up the memory or the disk.

## Captures and baselines

Input that exceeds one of these limits is refused. The exit code is 2.

| What | Limit |
|---|---|
| A table, or data from a pipe | {size(limits.MAX_FILE_BYTES)} |
| One row | {size(limits.MAX_ROW_BYTES)} |
| One cell | {size(limits.MAX_CELL_BYTES)} |
| Columns in a table | {limits.MAX_COLUMNS:,} |
| Rows above the header | {limits.MAX_TITLE_ROWS}, and the header must end within the first 64 KiB |
| Depth of folders | {limits.MAX_FOLDER_DEPTH} |
| Files and folders under one path, or in one archive | {limits.MAX_ENTRIES:,} |
| An archive or workbook after unpacking | {size(limits.MAX_UNPACKED_BYTES)} |
| Growth of an archive or workbook that unpacks to over {size(limits.FREE_EXPANSION_BYTES)} | \
{limits.MAX_EXPANSION} times its packed size |
| Archives inside archives | {limits.MAX_ARCHIVE_NESTING} levels, which share the limits of the \
outer archive |
| The header of one member of a tar file | {size(limits.MAX_TAR_HEADER_BYTES)} |
| The list of members of a zip file | {size(limits.MAX_ZIP_LISTING_BYTES)} |
| Rows in a sheet of a workbook | {limits.MAX_SHEET_ROWS:,} |
| All texts of a workbook | {size(limits.MAX_WORKBOOK_TEXT_BYTES)} |
| Any other part of a workbook | {size(limits.MAX_METADATA_BYTES)} |
| The text of a DevKit or CUDA-Z report | {size(host_text.MAX_REPORT_CHARS)} |
| CPU reports and GPU results in one file | {host_text.MAX_ROWS:,} |
| A baseline file | {size(baseline.MAX_BYTES)} |

## Other files of a capture

A file that exceeds one of these limits is treated as [damaged](inputs.md#files-that-add-to-a-\
capture): the report names it, and the check goes on without it.

| What | Limit |
|---|---|
| `info.json` and similar records | {size(limits.MAX_METADATA_BYTES)} |
| `visualize_data.bin` | {picture.MAX_BLOCKS:,} blocks, and {size(limits.MAX_METADATA_BYTES)} for \
a block that is read |
| A trace | {size(limits.MAX_FILE_BYTES)}; a compressed trace may grow as much as an archive |
| One event of a trace | {size(limits.MAX_TRACE_EVENT_BYTES)} |
| Different names of operators, modules and lines in a trace | {limits.MAX_TRACE_NAMES:,} |
| Operators or modules inside each other | {limits.MAX_CALL_DEPTH:,} levels |
| `communication.json`, `communication_matrix.json` | {size(text.MAX_JSON_BYTES)} |
| Rows in a table of `analysis.db` | {records.MAX_ROWS:,} |
| `step_trace_time.csv`, `memory_record.csv`, `operator_memory.csv` | {size(named.MAX_BYTES)} |
| A table of the [simulator](simulator.md#damaged-files) | {size(tables.MAX_TABLE_BYTES)} |
| Instructions with source lines in a simulator's trace | {trace.MAX_ADDRESSES:,} |

## Your configuration, rules and cost files

A file that exceeds one of these limits is an error. The exit code is 2.

| What | Limit |
|---|---|
| A configuration file | {size(toml_files.MAX_BYTES)}, {files.MAX_VALUES:,} values and \
{files.MAX_DEPTH} levels |
| Configuration files in a chain of `extend` | {config.MAX_FILES} |
| Budgets in one file | {settings.MAX_BUDGETS:,} |
| Waivers in all files together | {settings.MAX_WAIVERS:,} |
| Cases in one file, with their matrices expanded | {benchmarks.MAX_CASES:,} |
| A rule or cost file, with its YAML aliases expanded | {size(yaml_files.MAX_YAML_BYTES)}, \
{yaml_files.MAX_YAML_VALUES:,} values and {yaml_files.MAX_YAML_DEPTH} levels |
| Files in a folder of rules | {loading.MAX_RULE_FILES:,} |
| An expression | {compiler.MAX_LENGTH:,} characters and {compiler.MAX_DEPTH} levels; \
{2 * compiler.MAX_LENGTH:,} terms with its `let` names written out |
| The message of a rule | {message.MAX_LENGTH:,} characters |

The schemas of [rules](../advisor/catalog/schemas/rule.schema.json) and \
[cost files](../advisor/catalog/schemas/cost.schema.json) give the greatest length of each list.

## The search for kernel sources

The [search](sources.md) skips files over {size(tree.MAX_FILE_BYTES)}. It stops, with a note, \
after {tree.MAX_ENTRIES:,} files and folders or {size(tree.MAX_BYTES)} of source code.
"""
