#!/bin/sh
# Fuzzes the readers under ASan and UBSan: run.sh SECONDS [DIRECTORY OF SAMPLES...]
# Needs clang and a configured ./build. What it finds is left in build/fuzz.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build/fuzz
seconds=${1:?usage: run.sh SECONDS [DIRECTORY OF SAMPLES...]}
shift

mkdir -p "$work/corpus"
head -n 40 "$root/examples/h100/before.csv" >"$work/corpus/table"
printf '[rule a]\nmatch = *\nthreshold = 5%%\n' >"$work/corpus/ini"
# The transcripts' one-line files.
sed -n "s/^\$ echo '\([^']*\)' | show -\$/\1/p" "$root/tests/cli/tools.t" |
    split -l 1 - "$work/corpus/tool-"
for samples in "$@"; do
    find "$samples" -type f | while read -r file; do
        cp "$file" "$work/corpus/$(cksum <"$file" | cut -d ' ' -f 1)"
    done
done

cd "$root"
# shellcheck disable=SC2046 # one word a flag
clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
    -include build/config.h -Isrc -o "$work/readers" tests/fuzz/readers.c \
    src/base/*.c src/model/*.c src/input/*.c src/input/tools/*.c src/stats/*.c src/analysis/rules.c \
    $(pkg-config --cflags --libs gsl gio-2.0 json-c) -lcsv -lm
cd "$work"
# A leak of 16 KiB, 32 KiB and so on at the end is GLib's table of interned strings, as it grows.
G_SLICE=always-malloc ./readers -max_total_time="$seconds" -max_len=8192 -timeout=10 corpus
