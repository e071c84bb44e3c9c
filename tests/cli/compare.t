# The shipped example: three kernels got slower, one faster, and sixteen are the same code.
$ perfcheck compare examples/h100/before.csv examples/h100/after.csv
baseline  examples/h100/before.csv
new       examples/h100/after.csv

status        benchmark                baseline       new  change      95% interval
regressed     relu/67108864            228.3 µs  636.0 µs   +179%    +176% to +181%
regressed     matmul_tiled/2048        1.854 ms  2.110 ms  +13.8%  +12.8% to +14.8%
regressed     sum/67108864             103.8 µs  113.6 µs   +9.4%   +8.4% to +10.4%
inconclusive  upload_pinned/16777216   346.4 µs  363.9 µs   +5.1%   -0.8% to +11.3%  [1]
inconclusive  allocate/16777216        84.45 µs  87.08 µs   +3.1%  -16.1% to +26.8%  [2]
improved      gelu/67108864            337.9 µs  239.7 µs  -29.1%  -29.7% to -28.4%
unchanged     upload_pinned/4096       8.303 µs  8.537 µs   +2.8%    -0.2% to +5.9%
unchanged     download_paged/16777216  1.567 ms  1.600 ms   +2.1%    -1.5% to +5.8%
unchanged     download_paged/4096      8.827 µs  8.978 µs   +1.7%    -0.5% to +4.0%
unchanged     add/1000000              8.272 µs  8.384 µs   +1.4%    -1.7% to +4.5%
unchanged     matmul_cublas/256        18.30 µs  18.48 µs   +1.0%    -1.1% to +3.1%
unchanged     launch/1                 9.111 µs  9.196 µs   +0.9%    -2.5% to +4.5%
unchanged     matmul_cublas/64         14.00 µs  14.11 µs   +0.8%    -2.5% to +4.2%
unchanged     gemv_cublas/8192         99.17 µs  99.46 µs   +0.3%    -0.7% to +1.3%
unchanged     add/1000                 6.048 µs  6.064 µs   +0.3%    -4.5% to +5.2%
unchanged     matmul_cublas/1024       66.86 µs  67.02 µs   +0.2%    -1.1% to +1.6%
unchanged     launch/100               364.2 µs  364.4 µs   +0.1%    -3.1% to +3.3%
unchanged     copy_device/268435456    183.6 µs  183.6 µs    0.0%    -0.9% to +0.9%
unchanged     add/67108864             294.4 µs  294.5 µs    0.0%    -0.9% to +0.9%
unchanged     matmul_cublas/4096       2.670 ms  2.671 ms    0.0%    -0.9% to +0.9%

[1] about 10 runs a side would settle this
[2] about 50 runs a side would settle this

Tested between runs (5 against 5), taken as one job on one machine; slowdowns from about 3% would fail.
FAIL: 3 regressed (relu/67108864, matmul_tiled/2048, sum/67108864), 2 inconclusive, 1 improved, 14 unchanged
[1]
