"""Reads preprocessed Metal source, and applies the rules that clang's OpenCL mode does not."""

import re
from typing import NamedTuple, Optional

POSITIONS = {
    *("threadgroups_per_grid", "threads_per_grid", "threads_per_threadgroup"),
    *("threadgroup_position_in_grid", "thread_position_in_grid", "thread_position_in_threadgroup"),
}
INDICES = {
    *("thread_index_in_threadgroup", "thread_index_in_simdgroup", "threads_per_simdgroup"),
    *("simdgroup_index_in_threadgroup", "simdgroups_per_threadgroup"),
}
ATTRIBUTES = {*POSITIONS, *INDICES, "buffer", "max_total_threads_per_threadgroup"}
BUFFER_SLOTS = 31

INCLUDE = r"#[ \t]*include[ \t]*<metal_\w+>"
BUILT_IN_TYPES = "auto|void|bool|unsigned|(?:half|float|u?char|u?short|u?int|u?long)[234]?"
FORBIDDEN = {
    r"\b(?:double|long\s+long)\b": "Metal has no such type",
    r"\b(?:goto|new|delete|throw|try|virtual|register)\b": "Metal has no such keyword",
    r"\b(?:vertex|fragment|main)\b": "Metal reserves this name",
    r"\bif\s+constexpr\b": "C++17 needs Metal 4",
    r"(?<=[=(,])\s*\[[^][]*\]\s*[({]": "lambdas need Metal 3.2",
    r"\b(?:struct|class)\s+\w+\s*:": "Metal has no derived classes",
}


class Rejected(Exception):
    """The source is not valid Metal, or not on every macOS that the back end supports."""


class Parameter(NamedTuple):
    type: str
    attribute: str
    slot: Optional[int]

    @property
    def target(self) -> str:
        """What a pointer or a reference leads to."""
        return re.split(r"[*&]", self.type)[0].strip()

    @property
    def components(self) -> int:
        return int(self.type[-1]) if self.type[-1].isdigit() else 1


class Kernel(NamedTuple):
    name: str
    max_threads: str
    parameters: list[Parameter]


def reject(text: str, offset: int, reason: str) -> Rejected:
    marker = list(re.finditer(r'^# (\d+) "([^"]*)".*\n', text[:offset], re.MULTILINE))[-1]
    line = int(marker[1]) + text.count("\n", marker.end(), offset)
    return Rejected(f"{marker[2].replace('<stdin>', 'program_source')}:{line}: error: {reason}")


def lint_includes(source: str) -> None:
    include = re.search(INCLUDE, source)
    if not include:
        raise Rejected("program_source: error: <metal_stdlib> is not included")
    # Apple's headers have template parameters such as T and N, and names in lower case.
    if macro := re.search(r"#\s*define\s+(\w\w?|\w*[a-z]\w*)\b", source[: include.start()]):
        raise Rejected(f"program_source: error: macro {macro[1]} may change <metal_stdlib>")


def pointer_without_address_space(text: str) -> str:
    declared = re.findall(r"\b(?:struct|typename)\s+(\w+)|(?:\btypedef\b[^;{]*\s|\} *)(\w+);", text)
    types = "|".join([BUILT_IN_TYPES, *{first or second for first, second in declared}])
    return rf"(?:^|(?<=[;{{}}(,<]))\s*(?:const\s+)?(?:{types})\s*(?:const\s*)?[*&]"


def lint(text: str, matrix_units: bool) -> None:
    rules = {**FORBIDDEN, pointer_without_address_space(text): "name its address space"}
    if not matrix_units:
        rules[r"\bsimdgroup_multiply_accumulate\b"] = "this GPU has no matrix units"
    code = re.sub(r'^#.*|"[^"\n]*"', lambda found: " " * len(found[0]), text, flags=re.MULTILINE)
    for pattern, reason in rules.items():
        if found := re.search(pattern, code, re.MULTILINE):
            raise reject(text, found.end(), f"'{found[0].strip()}': {reason}")
    for found in re.finditer(r"\[\[\s*(\w+)", code):
        if found[1] not in ATTRIBUTES:
            raise reject(text, found.end(), f"unknown attribute '{found[1]}'")


def parse_parameter(declaration: str) -> Parameter:
    pattern = r"(.*?)\s*\b(\w+)\s*\[\[\s*(\w+)\s*(?:\(\s*(\d+)\s*\))?\s*\]\]"
    parts = re.fullmatch(pattern, declaration)
    if not parts:
        raise ValueError(f"'{declaration}' needs an attribute")
    name = parts[2]
    parameter = Parameter(parts[1], parts[3], int(parts[4]) if parts[4] else None)
    if parameter.attribute == "buffer":
        if not re.search(r"\b(?:device|constant)\b.*[*&]", parameter.type):
            raise ValueError(f"{name} must point or refer to device or constant memory")
        if parameter.slot is None or parameter.slot >= BUFFER_SLOTS:
            raise ValueError(f"{name} needs a buffer index below {BUFFER_SLOTS}")
        return parameter
    parameter = parameter._replace(type=re.sub(r"\bconst\b", "", parameter.type).strip())
    widths = "[23]?" if parameter.attribute in POSITIONS else ""
    if not re.fullmatch(f"(?:uint|ushort){widths}", parameter.type):
        raise ValueError(f"{name} cannot be a {parameter.type}")
    return parameter


def parse_parameters(text: str) -> list[Parameter]:
    text = " ".join(re.sub(r"^#.*", "", text, flags=re.MULTILINE).split())
    parameters = [parse_parameter(part.strip()) for part in re.split(r",(?![^<]*>)", text) if part]
    if len({(p.attribute, p.slot) for p in parameters}) < len(parameters):
        raise ValueError("two parameters have the same attribute")
    if len({p.components for p in parameters if p.attribute in POSITIONS}) > 1:
        raise ValueError("positions and sizes must have the same number of components")
    return parameters


def kernels_of(text: str) -> list[Kernel]:
    limit = r"(?:\[\[max_total_threads_per_threadgroup(\([^]]*\))\]\]\s*)?"
    signature = r"\bkernel\s+void\s+(\w+)\s*\(([^{]*)\)\s*(?:#.*\s*)*\{"
    kernels = []
    for found in re.finditer(limit + signature, text):
        try:
            kernels.append(Kernel(found[2], found[1] or "1024", parse_parameters(found[3])))
        except ValueError as reason:
            raise reject(text, found.start(), f"{found[2]}: {reason}") from None
    return kernels
