"""ab's false alarms and catches under load, beside hyperfine with Welch's test; and what each
reads for `true`. Usage: ab.py PERFCHECK [CALLS]"""
import csv
import dataclasses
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


@dataclasses.dataclass
class Contender:
    name: str
    fails: Callable[[str, str], bool]
    false_alarms: int = 0
    catches: int = 0
    seconds: list[float] = dataclasses.field(default_factory=list)

    def call(self, old: str, new: str) -> bool:
        start = time.perf_counter()
        failed = self.fails(old, new)
        self.seconds.append(time.perf_counter() - start)
        return failed

    def play_round(self, old: str, slower: str) -> None:
        self.false_alarms += self.call(old, old)
        self.catches += self.call(old, slower)

    def row(self) -> list[str]:
        rounds = len(self.seconds) // 2
        return [self.name, f"{self.false_alarms} of {rounds}", f"{self.catches} of {rounds}",
                f"{statistics.median(self.seconds):.1f} s", f"{max(self.seconds):.1f} s"]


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
    contenders = [Contender("perfcheck ab", ab),
                  Contender(f"hyperfine, {HYPERFINE_RUNS} runs, and Welch", welch)]
    with workload.load(program):
        for _ in range(calls):  # in turns, so that both meet the same machine
            for contender in contenders:
                contender.play_round(old, slower)
                print(*contender.row(), f"load {os.getloadavg()[0]:.1f}", sep="; ", file=sys.stderr)
    timing.print_header("Under load", "Same program fails", "5% slower fails", "Median call",
                        "Longest call")
    for contender in contenders:
        timing.print_row(*contender.row())


def main() -> None:
    perfcheck = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        time_true(perfcheck, pathlib.Path(scratch))
        judge_under_load(perfcheck, pathlib.Path(scratch), int(sys.argv[2]) if sys.argv[2:] else 100)


if __name__ == "__main__":
    main()
