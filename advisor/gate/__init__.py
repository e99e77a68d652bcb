"""Turns what the rules found into ranked findings and a verdict.

All of it works on one table, the `hits` of an Evaluation, with a row for each rule and table row on
which the rule fired. hits.py marks those that do not count, causes.py links symptoms to their
causes, findings.py gathers hits into findings, and verdict.py decides.
"""
