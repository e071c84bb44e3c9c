#!/bin/sh
# usage: embed.sh DIRECTORY FILE...
# Prints C that defines embedded_files (bench_runners/source.h) from these files of the directory.
set -eu
cd "$1"
shift

echo '#include "bench_runners/source.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file; do
    printf '{"%s",\n' "${file##*/}"
    sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
    echo '},'
done
echo '{0}};'
