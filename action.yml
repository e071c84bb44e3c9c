name: perfcheck
description: Fail a pull request that makes the code slower, and say so in one comment.

inputs:
  mode:
    description: >-
      compare (against the store), record (into the store), ab (against the base branch), or
      install (only put perfcheck on the PATH)
    default: compare
  command:
    description: The benchmark. A shell runs it only if it has pipes, variables or globs
    default: ''
  results:
    description: For compare and record without a command, the file that your own step wrote
    default: perfcheck-new.csv
  build:
    description: For ab, the shell command that builds a checkout
    default: ''
  options:
    description: Further arguments for perfcheck compare or ab, one on each line, such as --threshold=3%
    default: ''
  run-options:
    description: Further arguments for perfcheck run, likewise
    default: ''
  store:
    description: The directory whose accepted/ is checked in, and where the store is unpacked
    default: .perfcheck
  data-branch:
    description: The branch that holds the stored jobs
    default: perfcheck-data
  label:
    description: Keeps the comments and artifacts of several gates apart
    default: gate
  token:
    description: For the comment. Without write access the gate and the summary still work
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install perfcheck
      shell: bash
      run: |
        prefix=$RUNNER_TEMP/perfcheck
        if [ ! -x "$prefix/bin/perfcheck-ci" ]; then
          "$GITHUB_ACTION_PATH/bootstrap" build --prefix="$prefix"
          make -s -C "$GITHUB_ACTION_PATH/build" install
          echo "$prefix/bin" >>"$GITHUB_PATH"
        fi

    - name: Measure
      if: inputs.command != '' && (inputs.mode == 'compare' || inputs.mode == 'record')
      shell: bash
      env:
        RESULTS: ${{ inputs.results }}
        COMMAND: ${{ inputs.command }}
        OPTIONS: ${{ inputs.run-options }}
      run: |
        set -- "$RESULTS" "$COMMAND"
        while IFS= read -r option; do
          [ -z "$option" ] || set -- "$@" "$option"
        done <<<"$OPTIONS"
        perfcheck-ci measure "$@"

    # Also after a failure, so that an earlier pass does not stay on the pull request.
    - name: Judge or record
      if: ${{ !cancelled() && inputs.mode != 'install' }}
      shell: bash
      env:
        MODE: ${{ inputs.mode }}
        COMMAND: ${{ inputs.command }}
        RESULTS: ${{ inputs.results }}
        OPTIONS: ${{ inputs.options }}
        PERFCHECK_BUILD: ${{ inputs.build }}
        PERFCHECK_STORE: ${{ inputs.store }}
        PERFCHECK_BRANCH: ${{ inputs.data-branch }}
        PERFCHECK_LABEL: ${{ inputs.label }}
        PERFCHECK_BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        PERFCHECK_PULL_REQUEST: ${{ github.event.pull_request.number }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        if [ "$MODE" = ab ]; then set -- ab "$COMMAND"; else set -- "$MODE" "$RESULTS"; fi
        while IFS= read -r option; do
          [ -z "$option" ] || [ "$MODE" = record ] || set -- "$@" "$option"
        done <<<"$OPTIONS"
        perfcheck-ci "$@"

    - name: Keep the reports
      if: always() && (inputs.mode == 'compare' || inputs.mode == 'ab')
      uses: actions/upload-artifact@v4
      with:
        name: perfcheck-${{ inputs.label }}
        path: perfcheck-reports
