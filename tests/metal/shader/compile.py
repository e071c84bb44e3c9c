#!/usr/bin/env python3
"""Stands in for Apple's compiler: lints Metal source and builds it for the double's fibers.

usage: compile.py CLANG CACHE_DIRECTORY [--no-matrix-units] <SOURCE

Prints the path of a shared library that has run_NAME and needs_NAME (see abi.h) for each kernel,
or what is wrong with the source.
"""

import hashlib
import itertools
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from msl import INCLUDE, Kernel, Parameter, Rejected, kernels_of, lint, lint_includes

HERE = Path(__file__).resolve().parent
DIALECT = [
    *("-x", "cl", "-cl-std=clc++2021", "-cl-no-stdinc", "-cl-single-precision-constant"),
    *("-Xclang", "-cl-ext=-all,+cl_khr_fp16,+__opencl_c_generic_address_space"),
    *("-Werror", "-Wno-unknown-attributes", "-Wno-pass-failed", "-Wno-psabi"),
    *("-Wno-duplicate-decl-specifier", "-Werror=c++17-extensions", "-fno-caret-diagnostics"),
]
BUILD = [
    *("-O1", "-fno-unroll-loops", "-fno-strict-aliasing", "-fno-optimize-sibling-calls"),
    *("-Xclang", "-fsanitize=alignment,array-bounds"),
    *("-Xclang", "-fsanitize-trap=alignment,array-bounds"),
    *("-shared", "-fPIC", "-lm"),
]


def run(command: list[str], source: str) -> str:
    result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise Rejected(result.stderr.replace("<stdin>", "program_source").strip())
    return result.stdout


def preprocess(clang: str, source: str) -> str:
    """Expands the source's own macros. Nothing can be included but the standard library."""
    lint_includes(source)
    source = re.sub(INCLUDE, "", source)
    flags = ["-E", "-x", "c++", "-std=c++14", "-undef", "-nostdinc", "-D__METAL_VERSION__=240"]
    return run([clang, *flags, "-fno-caret-diagnostics", "-"], source)


def argument(parameter: Parameter) -> str:
    member = f"inputs->{parameter.attribute}"
    if parameter.slot is not None:
        if "&" in parameter.type:
            target = re.sub(r"\bconstant\b", "device", parameter.target)
            return f"*({target} *){member}[{parameter.slot}]"
        return f"({parameter.target} *){member}[{parameter.slot}]"
    components = ", ".join(f"{member}[{i}]" for i in range(parameter.components))
    return f"{parameter.type}({components})"


def slot_needs(parameter: Parameter) -> str:
    writable = not re.search(r"\bconst(ant)?\b", parameter.target)
    target = parameter.target
    return f"[{parameter.slot}] = {{sizeof({target}), alignof({target}), {int(writable)}}}"


def entry_points(kernel: Kernel) -> str:
    arguments = ", ".join(map(argument, kernel.parameters))
    needs = ", ".join(slot_needs(p) for p in kernel.parameters if p.slot is not None)
    return f"""
        extern "C" void run_{kernel.name}(const device ThreadInputs *inputs)
        {{
            {kernel.name}({arguments});
        }}
        extern "C" constant KernelNeeds needs_{kernel.name} = {{{kernel.max_threads}, {{{needs}}}}};
    """


def threadgroup_references(declaration: str, numbers: Iterator[int]) -> str:
    """Turns `threadgroup float a[4];` into a reference to memory that the double guards."""
    bare = re.sub(r"\[[^]]*\]|<[^>]*>", "", declaration)
    types = declaration.replace("threadgroup", "typedef", 1)
    references = ""
    for name in re.findall(r"(\w+)\s*[,;]", bare):
        types = re.sub(rf"\b{name}\b", f"{name}_type_", types)
        address = f"fiber_threadgroup_variable({next(numbers)}, sizeof({name}_type_))"
        references += f"threadgroup {name}_type_ &{name} = *(threadgroup {name}_type_ *){address};"
    return types + references


def translate(text: str) -> str:
    """Rewrites the few things that C++ for OpenCL spells otherwise."""
    numbers = itertools.count()
    variables = r"(?:alignas\(\d+\)\s*)?(\bthreadgroup\s(?:\[[^]]*\]|[^[;*&()=])*;)"
    text = re.sub(variables, lambda found: threadgroup_references(found[1], numbers), text)
    # Metal can copy a struct out of constant memory, and OpenCL cannot.
    text = re.sub(r"\bconstant\b(?=[\w\s:]*&)", "const device", text)
    constructor = r"\b(half|float|int|uint|ushort)([234])\s*\("
    return re.sub(constructor, r"emulation::construct<\1, \2>(", text)


def build(clang: str, source: str, matrix_units: bool, library: Path) -> None:
    text = preprocess(clang, source)
    lint(text, matrix_units)
    glue = '#pragma clang diagnostic ignored "-Wc99-designator"\n'
    glue += "".join(map(entry_points, kernels_of(text)))
    unfinished = library.with_suffix(f".{os.getpid()}")
    command = [clang, *DIALECT, *BUILD, "-include", str(HERE / "threads.h"), "-o", str(unfinished)]
    run([*command, "-"], translate(text + glue))
    unfinished.rename(library)


def main(clang: str, cache: str, *options: str) -> int:
    source = sys.stdin.read()
    tools = [path.read_text() for path in sorted(HERE.iterdir()) if path.is_file()]
    key = hashlib.sha256(repr((source, clang, options, tools)).encode()).hexdigest()
    library = Path(cache) / f"{key[:32]}.so"
    library.parent.mkdir(parents=True, exist_ok=True)
    try:
        if not library.exists():
            build(clang, source, "--no-matrix-units" not in options, library)
    except Rejected as reason:
        print(reason, end="")
        return 1
    print(library, end="")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
