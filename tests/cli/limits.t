# Past a limit there is a refusal that names it. benchmarks/limits.py tries the larger ones.
$ repeat() { awk -v text="$1" -v count="$2" 'BEGIN { for (i = 0; i < count; i++) printf text, i }' 2>/dev/null; }
$ megabytes() { head -c "$1"000000 /dev/zero | tr '\0' "$2"; } 2>/dev/null
$ { printf 'value\n1\n'; megabytes 18 1; } | perfcheck convert -
perfcheck: standard input:3: a cell is longer than 16 MiB, or a quote is never closed
[2]
$ { printf 'BenchmarkA 1 5 ns/op\n'; megabytes 18 x; } | perfcheck convert -
perfcheck: standard input:2: the line is longer than 16 MiB
[2]
$ { repeat x, 6000; echo value; repeat 1, 6000; echo 1; } | perfcheck convert -
perfcheck: standard input:1: the table has over 5000 columns
[2]
$ { repeat '# fact%d: 1\n' 9000; printf 'value\n1\n'; } | perfcheck convert -
perfcheck: standard input:9002: an input may have 1000 facts about a job
[2]
$ { printf '[{"name": "a", "unit": "s", "value": 1, "extra": '; repeat '[' 100; } | perfcheck convert -
perfcheck: standard input:1: invalid JSON: nesting too deep
[2]
$ { printf 'value\n1\n'; megabytes 70 '\n'; } | gzip >bomb.gz; perfcheck convert bomb.gz 2>&1 | cut -d : -f 4-
 it unpacks to over 64 MiB and over 200 times its size; unpack it first

# Comments longer than one block of the file do not hide the table after them.
$ { repeat '# a long note %d\n' 9000; printf 'name;time_ms\na;1,5\n'; } | perfcheck convert -
# format: 1
benchmark,metric,value,unit
a,time,1.5,ms
