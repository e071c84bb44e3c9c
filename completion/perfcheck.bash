# Bash completion for perfcheck and perfcheck-bench. The words come from --help.

_perfcheck() {
    local word=${COMP_WORDS[COMP_CWORD]} words='' program=("${COMP_WORDS[0]}")
    [[ ${program[0]} == *-bench ]] || ((COMP_CWORD == 1)) || program+=("${COMP_WORDS[1]}")

    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --format) words="text json markdown csv junit" ;;
    --method) words="runs welch" ;;
    --backend) words="metal cuda cpu" ;;
    baseline) words="add list accept prune" ;;
    *)
        [[ ${program[1]-} == baseline ]] && program+=("${COMP_WORDS[2]}")
        if [[ $word == -* ]]; then
            words=$("${program[@]}" --help 2>/dev/null | grep -oE '^ +(-., )?--[a-z-]+' | sed 's/.* //')
        elif ((COMP_CWORD == 1)); then
            words=$("${program[@]}" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')
        fi
        ;;
    esac
    # shellcheck disable=SC2207 # the words hold no spaces, and macOS's bash lacks mapfile
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _perfcheck perfcheck perfcheck-bench
