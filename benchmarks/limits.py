"""Feeds perfcheck endless or outsized input under a cap on memory and time. Each must be refused.

usage: limits.py PERFCHECK
"""
import contextlib
import itertools
import os
import resource
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator

from timing import print_header, print_row

MEMORY_GIB = 4
CPU_SECONDS = 60


def endless(head: str, body: str) -> Iterator[bytes]:
    return itertools.chain([head.encode()], itertools.repeat(body.encode() * 10_000))


def numbered(head: str, line: Callable[[int], str]) -> Iterator[bytes]:
    yield head.encode()
    for start in itertools.count(0, 10_000):
        yield "".join(map(line, range(start, start + 10_000))).encode()


def gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=31)
    return map(packer.compress, chunks)

OURS = "# format: 1\n"  # from a pipe, any other table is held in memory

CASES = {
    "A line": endless("value\n1\n", "1"),
    "A line of a log": endless("BenchmarkA 1 5 ns/op\n", "x"),
    "An unclosed quote": endless('benchmark,value\n"a', ",1\n"),
    "Columns": endless("benchmark,value\n", "1,"),
    "Facts": [b"# fact%d: 1\n" % i for i in range(100_000)] + [b"value\n1\n"],
    "Nested JSON": endless('{"context": {"num_cpus": 1}, "benchmarks": [{"real_time": ', "["),
    "A JSON string": endless('[{"unit": "ms", "value": 1, "name": "', "x"),
    "A JSON record": endless('{"benchmarks": [{"runs": [{"values": [', "1.5,"),
    "gzip": gzipped(endless(OURS + "value\n", "1\n")),
    "Benchmarks": numbered(OURS + "benchmark,value\n", lambda i: f"b{i},1\n"),
    "Jobs": numbered(OURS + "commit,value\n", lambda i: f"c{i},1\n"),
    "Values": endless(OURS + "value\n", "1\n"),
    "Errors": endless(OURS + "benchmark,value,error\n", "a,,failed\n"),
    "Rows held in memory": numbered("run,value\n", lambda i: f"run{i},1\n"),
    "Values of several metrics": endless("model,batch,loss,acc\n", "a,16,0.5,0.25\n"),
    "An aligned table": endless("name  time (ms)\n", "a     1.5\n"),
    "A log": endless("", "BenchmarkA 1 5 ns/op\n"),
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_GIB << 30,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)


def is_refused(program: str, title: str, chunks: Iterable[bytes]) -> bool:
    with tempfile.TemporaryFile("w+") as errors:
        child = subprocess.Popen([program, "summary", "-"], stdin=subprocess.PIPE, bufsize=0,
                                 stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=cap)
        assert child.stdin
        with contextlib.suppress(BrokenPipeError), child.stdin:
            for chunk in chunks:
                child.stdin.write(chunk)
        _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        message = errors.read().strip().removeprefix("perfcheck: standard input:")
    refused = os.waitstatus_to_exitcode(status) == 2
    print_row(title, f"{usage.ru_utime + usage.ru_stime:.1f} s", f"{usage.ru_maxrss / 1024:.0f} MiB",
              message if refused else f"NOT REFUSED: {message}")
    return refused


def main() -> None:
    print_header("Too large", "CPU time", "Peak memory", "Refusal")
    sys.exit(not all([is_refused(sys.argv[1], *case) for case in CASES.items()]))


if __name__ == "__main__":
    main()
