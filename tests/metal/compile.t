# requires: metal-misuse
# The back end compiles for Apple silicon and for Intel Macs, against our declarations.
$ for processor in arm64 x86_64; do
>     for file in "$SOURCE_DIR"/bench_runners/metal/*.m; do
>         "$CLANG" -target $processor-apple-macos12 -fobjc-arc -nostdlibinc -I"$SOURCE_DIR" \
>             -I"$SOURCE_DIR/tests/metal/sdk" -I"$SOURCE_DIR/tests/metal/libc" -Werror -Wall -Wextra \
>             -Wshadow -Wconversion -Wno-sign-conversion -Wunguarded-availability -c "$file" || echo failed
>     done
>     head -c 8 backend.o | od -An -tx1
> done
 cf fa ed fe 0c 00 00 01
 cf fa ed fe 07 00 00 01
