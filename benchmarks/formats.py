"""Time a comparison of two 50 MB Google Benchmark files, beside that project's compare.py.

Usage: formats.py PERFCHECK [PYTHON COMPARE_PY]   (Debian: libbenchmark-tools and python3-scipy)
"""
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import time

BENCHMARKS, REPETITIONS = 1000, 160


def write_results(path: pathlib.Path, seed: int) -> None:
    noise = random.Random(seed)
    with path.open("w") as file:
        file.write('{"context": {"num_cpus": 8}, "benchmarks": [\n')
        for index in range(BENCHMARKS * REPETITIONS):
            family, repetition = divmod(index, REPETITIONS)
            name, value = f"BM_Kernel/{family}", (100 + family) * noise.lognormvariate(0, 0.02)
            row = {"name": name, "family_index": family, "per_family_instance_index": 0,
                   "run_name": name, "run_type": "iteration", "repetitions": REPETITIONS,
                   "repetition_index": repetition, "threads": 1, "iterations": 100000,
                   "real_time": value, "cpu_time": value * 0.99, "time_unit": "ns"}
            file.write((",\n" if index else "") + json.dumps(row, indent=2))
        file.write("\n]}\n")


def measure(label: str, command: list[str]) -> None:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{label}: {time.perf_counter() - start:.2f} s wall, "
          f"{usage.ru_utime + usage.ru_stime:.2f} s CPU, {mebibytes:.0f} MiB, "
          f"exit status {os.waitstatus_to_exitcode(status)}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        paths = [pathlib.Path(directory, name) for name in ("old.json", "new.json")]
        for seed, path in enumerate(paths):
            write_results(path, seed)
        print(f"{paths[0].stat().st_size / 1e6:.0f} MB a side")
        files = [str(path) for path in paths]
        measure("perfcheck", [sys.argv[1], "compare", *files])
        peer = sys.argv[2:] or ["/usr/bin/python3", "/usr/share/benchmark/compare.py"]
        if os.path.exists(peer[-1]):
            measure("compare.py", [*peer, "benchmarks", *files])


if __name__ == "__main__":
    main()
