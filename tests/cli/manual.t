# requires: bash
# The examples in the man pages do what they show.
$ for page in "$SOURCE_DIR"/man/*.[15]; do
>   if grep -q '^\$ ' "$page"; then "$SOURCE_DIR/tests/transcript.sh" "$page" || echo "$page"; fi
> done

# Every option of every command is in its man page or in perfcheck(1).
$ options() { "$@" --help | grep -oE '^ +(-., )?--[a-z-]+' | sed 's/.* //'; }
$ documented() { page=$SOURCE_DIR/man/$1.1; shift; test -n "$(options "$@")" || echo "$*: no options"
>   for option in $(options "$@"); do
>     cat "$page" "$SOURCE_DIR/man/perfcheck.1" | sed 's/\\-/-/g' | grep -qe "$option\$" -e "$option[^a-z-]" ||
>       echo "$*: $option is not documented"
>   done; }
$ for command in $(perfcheck --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'); do
>   case $command in
>   compare) documented perfcheck perfcheck compare ;;
>   baseline) for verb in add list accept prune; do documented perfcheck-baseline perfcheck baseline $verb; done ;;
>   *) documented perfcheck-$command perfcheck $command ;;
>   esac
> done

# Bash completes commands, options and their values.
$ complete_() { bash -c '. "$SOURCE_DIR/completion/perfcheck.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
>   _perfcheck; echo "${COMPREPLY[@]}"' bash "$@"; }
$ complete_ perfcheck comp
compare
$ complete_ perfcheck compare --thr
--threshold
$ complete_ perfcheck compare --format j
json junit
