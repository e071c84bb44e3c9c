"""Times summary, roofline and check on a million rows, beside compare on the same file.

usage: explain.py PERFCHECK
"""
import pathlib
import random
import sys
import tempfile

from timing import print_header, print_row, race

RULES = """
[claim quick]
at_most = 1 s
[claim efficient]
roof = 1%
[matrix complete]
max_cv = 50%
"""


def write_suite(path: pathlib.Path, benchmarks: int, runs: int, samples: int) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        file.write("# device: NVIDIA H100 SXM\nbenchmark,run,sample,value,unit,flops,bytes\n")
        for index in range(benchmarks):
            size = 1000 << index % 10
            for run in range(runs):
                level = (5 + size / 1000) * rng.gauss(1, 0.02)
                file.writelines(
                    f"kernel{index // 10}/n={size},{run},{sample},"
                    f"{level * rng.gauss(1, 0.03):.6g},us,{200 * size},{1200 * size}\n"
                    for sample in range(samples))


def main() -> None:
    perfcheck = str(pathlib.Path(sys.argv[1]).resolve())
    print_header("benchmarks x runs x samples", "compare", "summary", "summary --by", "roofline",
                 "check")
    with tempfile.TemporaryDirectory() as directory:
        data, rules = pathlib.Path(directory, "data.csv"), pathlib.Path(directory, "rules.ini")
        rules.write_text(RULES)
        for shape in (1000, 10, 100), (10, 100, 1000), (2, 1, 500_000):
            write_suite(data, *shape)
            costs = race([[perfcheck, "compare", data, data],
                          [perfcheck, "summary", data],
                          [perfcheck, "summary", data, "--by", "n"],
                          [perfcheck, "roofline", data],
                          [perfcheck, "check", data, "--config", rules]])
            print_row(" x ".join(f"{count:,}" for count in shape),
                      *(f"{cost} ({1000 * cost.cpu:.0f} CPU)" for cost in costs))


if __name__ == "__main__":
    main()
