# A long table streams, with shortcuts for rows like the one above. --duplicates holds it whole,
# and so gives the reading that the shortcuts must match. Each cell changes once in $1 rows.
$ table() { awk -v stay="$1" -v header="$2" '
>     function dice(n) { seed = seed * 16807 % 2147483647; return seed % n }
>     BEGIN { seed = 7; print header; columns = split(header, titles, ",")
>         for (row = 0; row < 12000; row++) {
>             if (!dice(stay)) cell["benchmark"] = sprintf(dice(4) ? "k%d" : dice(2) ? "k %d" : "\"k %d\"", dice(2 + int(row / 200)))
>             if (!dice(stay)) cell["run"] = dice(2) ? dice(3) : "job-" dice(3)
>             if (!dice(9 * stay)) cell["unit"] = dice(2) ? "ms" : "us"
>             if (!dice(9 * stay)) cell["flops"] = dice(2) ? 1000 + dice(9) : ""
>             if (!row) { cell["benchmark"] = "k"; cell["run"] = 0; cell["unit"] = "us" }
>             cell["sample"] = row
>             cell["value"] = dice(50) ? sprintf("%." dice(12) "f", dice(99999) / 7) : dice(2) ? "nan" : "2e3"
>             cell["time_ms"] = cell["value"]; cell["memory_mb"] = dice(90) ? dice(999) + 0.5 : ""
>             cell["timestamp"] = sprintf("2027-01-04 10:%02d:%02d", row / 200, row % 60)
>             for (i = 1; i <= columns; i++) printf "%s%s", cell[titles[i]], i < columns ? "," : "\n"
>         } }'; }
$ for header in benchmark,run,sample,value,unit value,unit,run,benchmark,flops,sample benchmark,value \
>         timestamp,benchmark,run,time_ms,memory_mb; do
>     for stay in 1 3 50; do
>         table "$stay" "$header" >long.csv
>         perfcheck convert long.csv >streamed.csv
>         perfcheck convert --duplicates keep long.csv | cmp - streamed.csv && echo same
>     done
> done | uniq -c | awk '{ print $1, $2 }'
12 same

# No shortcut passes over a fault.
$ ending() { { echo benchmark,metric,run,value,unit; yes k,m,0,1,us | head -n 6000; printf '%s\n' "$@"; } 2>/dev/null | perfcheck convert - >/dev/null; }
$ ending b,m,0,5,B k,m,0,5,us b,m,1,5,us
perfcheck: standard input:6004: 'b' has seconds here, but bytes at standard input:6002
[2]
$ ending b,m,0,5,us k,m,1,-5,us
perfcheck: standard input:6003: negative time: -5 us
[2]

# Only the last timestamp shows that this log goes on for days, so that each night is a job.
$ awk 'BEGIN { print "timestamp,benchmark,run,time_ms"
>     for (day = 1; day <= 12; day++) for (row = 0; row < 6000; row++)
>         printf "2027-01-%02d 03:%02d:00,b%d,%d,%d\n", day, row / 100, row % 2, row % 10, 10 + (day > 6 && row % 2) }' >nightly.csv
$ perfcheck history nightly.csv | grep b1
regressed  b1         2027-01-07  2027-01-06  10.00 ms  11.00 ms  +10.0%  stands
$ cat nightly.csv | perfcheck history - | grep b1
regressed  b1         2027-01-07  2027-01-06  10.00 ms  11.00 ms  +10.0%  stands
$ perfcheck convert nightly.csv >from-file.csv
$ cat nightly.csv | perfcheck convert /dev/stdin | cmp - from-file.csv
