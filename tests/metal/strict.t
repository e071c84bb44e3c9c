# requires: metal-misuse
# The double accepts proper use, and rejects the rest.
$ metal-misuse none
1 1
$ for how in nil empty-buffer private-contents no-pool odd-blit two-encoders unbound misaligned \
>     empty-grid large-group open-encoder second-commit no-wait leak; do
>     metal-misuse $how 2>&1 >/dev/null || echo "  $how: $?"
> done
Metal double: commandBuffer was sent to nil
  nil: 70
Metal double: a buffer cannot have 0 bytes
  empty-buffer: 70
Metal double: a private buffer has no contents
  private-contents: 70
Metal double: a queue blocks for ever on its 65th unfinished command buffer
  no-pool: 70
Metal double: a blit's offsets and size must be multiples of 4
  odd-blit: 70
Metal double: a command buffer can have only one open encoder
  two-encoders: 70
Metal double: k: nothing is bound to buffer 0
  unbound: 70
Metal double: k: the offset of buffer 0 is misaligned
  misaligned: 70
Metal double: a dispatch cannot have 0 groups
  empty-grid: 70
Metal double: a dispatch cannot have 2048 threads in a group
  large-group: 70
Metal double: a command buffer was committed with an encoder open
  open-encoder: 70
Metal double: a command buffer was committed twice
  second-commit: 70
Metal double: nothing waited for a committed command buffer
  no-wait: 70
Metal double: 1 objects were never released
  leak: 70

# So it does with kernels. k BODY runs 64 threads and prints the first and last of x.
$ k() { echo "kernel void k(device float *x [[buffer(0)]], uint i [[thread_index_in_threadgroup]]) { $1 }" | metal-misuse -; }
$ k 'x[i] = simd_sum(float(i));'
496 1520
$ k 'x[i + 1] = 0;'
Metal double: k: reaches beyond a buffer or a threadgroup array
[70]
$ k 'threadgroup float t[64]; threadgroup float *p = t; p[i + 1] = 0;'
Metal double: k: reaches beyond a buffer or a threadgroup array
[70]
$ k '*(device float4 *)(x + 1) = float4(0.0f);'
Metal double: k: an index is outside its array, or an access is misaligned
[70]
$ k 'threadgroup float a[8000], b[200]; x[i] = a[i] + b[i];'
Metal double: k: more than 32 KiB of threadgroup memory
[70]
$ k 'if (i > 9) return; threadgroup_barrier(mem_flags::mem_threadgroup);'
Metal double: k: only some threads reach a barrier
[70]
$ k 'if (i > 9) x[i] = simd_sum(1.0f);'
Metal double: k: only some lanes reach a SIMD-group function
[70]

# A missing barrier may show in only one order of the threads.
$ race='threadgroup float t[1]; if (i == 0) t[0] = 7; x[i] = isnan(t[0]) ? -1 : t[0];'
$ k "$race"
7 7
$ (export METAL_DOUBLE_ORDER=reverse; k "$race")
7 -1

# What Apple's compiler would refuse, on some macOS from 12 on.
$ k 'double d = 0;'
program_source:1: error: 'double': Metal has no such type
[1]
$ k 'float a; float *p = &a;'
program_source:1: error: 'float *': name its address space
[1]
$ k 'auto f = [](float a) { return a; };'
program_source:1: error: '[](': lambdas need Metal 3.2
[1]
$ k 'threadgroup float *p = x;' | grep -c 'error: cannot initialize'
1
$ k 'x[i] = max(half(1), x[i]);' | grep -c 'error: .*ambiguous'
1
$ k 'x[i] = erf(x[i]);' | grep -c 'error: .*undeclared'
1
$ echo 'kernel void k(device float *x [[buffer(0)]], uint n [[buffer(1)]]) {}' | metal-misuse -
program_source:1: error: k: n must point or refer to device or constant memory
[1]
$ echo 'kernel void k(device float *x [[buffer(0)]], device float *y [[buffer(0)]]) {}' | metal-misuse -
program_source:1: error: k: two parameters have the same attribute
[1]
$ echo 'kernel void k(uint i [[thread_position_in_gird]]) {}' | metal-misuse -
program_source:1: error: unknown attribute 'thread_position_in_gird'
[1]
$ echo 'kernel void k(uint i [[thread_position_in_grid]], uint2 n [[threads_per_grid]]) {}' | metal-misuse -
program_source:1: error: k: positions and sizes must have the same number of components
[1]
