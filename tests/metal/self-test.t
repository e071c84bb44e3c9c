# requires: metal-double-bench
# Every kernel's Metal form gives the reference's results, with threads in either order.
$ test_all() { metal-double-bench --backend metal --self-test >log; echo "status $?"; grep -v '^ok' log | sed 's/^[1-9][0-9][0-9] passed/all passed/'; }
$ test_all
status 0
all passed, 0 failed, 0 skipped
$ (export METAL_DOUBLE_ORDER=reverse; test_all)
status 0
all passed, 0 failed, 0 skipped

# A hosted runner's GPU lacks some things. Those cases are skipped, by name.
$ METAL_DOUBLE_DEVICE=virtual metal-double-bench --backend metal --self-test \
>     --filter 'matmul/dtype=f16/impl=[mv]*/m=1/*' --filter 'gemv/dtype=f32/impl=vendor/m=1/*' \
>     --filter 'ceiling/matrix/*' --filter 'compile/mode=cached' --filter 'launch/mode=single'
skip  ceiling/matrix/dtype=f16/rounds=3: the device has no matrix units
skip  gemv/dtype=f32/impl=vendor/m=1/n=1: MPS does not support this device
ok    launch/mode=single
skip  matmul/dtype=f16/impl=mma/m=1/n=1/k=1: the device has no matrix units
skip  matmul/dtype=f16/impl=vendor/m=1/n=1/k=1: MPS does not support this device
skip  compile/mode=cached: the device has no compile cache
1 passed, 0 failed, 5 skipped

# Binary archives do not work under Metal's validation.
$ MTL_DEBUG_LAYER=1 metal-double-bench --backend metal --self-test --filter 'compile/*'
ok    compile/mode=cold
skip  compile/mode=cached: the device has no compile cache
1 passed, 0 failed, 1 skipped
