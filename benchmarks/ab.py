"""ab's false alarms and catches under load, beside hyperfine with Welch's test; and what each
reads for `true`. Usage: ab.py PERFCHECK [CALLS]"""
import csv
import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import timing
import workload

HYPERFINE_RUNS = 30


def hyperfine(export: pathlib.Path, runs: int, command: str) -> None:
    subprocess.run(["hyperfine", "-N", "--style=none", f"--runs={runs}", "--export-json", export,
                    "--command-name=it", command], stderr=subprocess.DEVNULL, check=True)


def fails(command: timing.Command) -> bool:
    status = subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode
    timing.check_status(command, status)
    return status == 1


def time_true(perfcheck: str, scratch: pathlib.Path) -> None:
    ours, theirs = [], []
    for _ in range(15):
        printed = subprocess.run([perfcheck, "run", "--runs=300", "--", "true"], check=True,
                                 capture_output=True, text=True).stdout
        rows = csv.DictReader(line for line in printed.splitlines() if line[0] != "#")
        per_second = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}
        ours += [float(row["value"]) / per_second[row["unit"]]
                 for row in rows if row["metric"] == "wall_time"]
        hyperfine(scratch / "true.json", 300, "true")
        theirs += json.loads((scratch / "true.json").read_text())["results"][0]["times"]
    timing.print_header("Timing `true`", "Median")
    timing.print_row("perfcheck run", f"{1e6 * statistics.median(ours):.0f} µs")
    timing.print_row("hyperfine -N", f"{1e6 * statistics.median(theirs):.0f} µs")


def count_failures(name: str, call: Callable[[str, str], bool], old: str, slower: str,
                   calls: int) -> None:
    failures, seconds = [0, 0], []
    for _ in range(calls):
        for case, new in enumerate((old, slower)):
            start = time.perf_counter()
            failures[case] += call(old, new)
            seconds.append(time.perf_counter() - start)
    timing.print_row(name, *(f"{count} of {calls}" for count in failures),
                     f"{statistics.median(seconds):.1f} s", f"{max(seconds):.1f} s")


def judge_under_load(perfcheck: str, scratch: pathlib.Path, calls: int) -> None:
    def ab(old: str, new: str) -> bool:
        return fails([perfcheck, "ab", old, new])

    def welch(old: str, new: str) -> bool:
        exports = scratch / "old.json", scratch / "new.json"
        for export, command in zip(exports, (old, new)):
            hyperfine(export, HYPERFINE_RUNS, command)
        return fails([perfcheck, "compare", "--method=welch", *exports])

    program = workload.build(scratch)
    steps = workload.steps_for(program, 0.020)
    old, slower = f"{program} {steps}", f"{program} {round(1.05 * steps)}"
    timing.print_header("Under load", "Same program fails", "5% slower fails", "Median call",
                        "Longest call")
    with workload.load(program):
        count_failures("perfcheck ab", ab, old, slower, calls)
        count_failures(f"hyperfine, {HYPERFINE_RUNS} runs, and Welch", welch, old, slower, calls)
    print(f"\nLoad average over the last 15 minutes: {os.getloadavg()[2]:.1f}")


def main() -> None:
    perfcheck = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        time_true(perfcheck, pathlib.Path(scratch))
        judge_under_load(perfcheck, pathlib.Path(scratch), int(sys.argv[2]) if sys.argv[2:] else 100)


if __name__ == "__main__":
    main()
