"""Times `perfcheck compare` with each kind of picture, and with none.

usage: pictures.py PERFCHECK
"""
import pathlib
import random
import sys
import tempfile

from timing import print_header, print_row, race

EXAMPLE = pathlib.Path(__file__).parent.parent / "examples/h100"
FORMATS = ("pdf", "png", "svg")


def write_side(path: pathlib.Path, benchmarks: int, samples: int, slowdown: float) -> str:
    """Five runs of each benchmark; every twentieth is slowed."""
    noise = random.Random(path.name)
    with path.open("w") as out:
        out.write("benchmark,run,value,unit\n")
        for benchmark in range(benchmarks):
            level = (100 + benchmark) * (1 if benchmark % 20 else slowdown)
            for run in range(5):
                out.writelines(f"case_{benchmark},{run},{level * noise.gauss(1, 0.02):.3f},us\n"
                               for _ in range(samples))
    return str(path)


def main(perfcheck: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = pathlib.Path(name)
        inputs = {"20 benchmarks": [str(EXAMPLE / "before.csv"), str(EXAMPLE / "after.csv")]}
        for title, benchmarks, samples in (("1,000 benchmarks", 1000, 20),
                                           ("a million samples", 1, 200_000)):
            inputs[title] = [write_side(scratch / f"{benchmarks}-{slowdown}.csv", benchmarks,
                                        samples, slowdown) for slowdown in (1, 1.5)]

        print_header("Input", "No picture", *(kind.upper() for kind in FORMATS))
        for title, sides in inputs.items():
            plain = [perfcheck, "compare", *sides]
            drawn = [[*plain, "--report", str(scratch / f"report.{kind}")] for kind in FORMATS]
            print_row(title, *race([plain, *drawn], runs=5))


if __name__ == "__main__":
    main(sys.argv[1])
