name: hapscope
description: Runs an OpenHarmony project's tests, explores it on a virtual device, and comments on the pull request.
inputs:
  project:
    description: The project's folder.
    default: .
  tests:
    description: Whether to run the project's own Hypium tests. With `auto`, they run if it has any.
    default: auto
  flags:
    description: More flags for `hapscope explore`, with spaces between them.
    default: ""
  output:
    description: The folder for the runs and the comment.
    default: hapscope-run
  wheel:
    description: The path or address of a wheel to install. Without one, the action's own source is built, and cached.
    default: ""
  token:
    description: A token that may comment on pull requests. With an empty one, no comment is posted.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$(find . -type f ! -path './.git/*' ! -path './target/*' | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "sum=$sum" >>"$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/hapscope/bin" >>"$GITHUB_PATH"
    - id: cache
      if: inputs.wheel == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/hapscope
        key: hapscope-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.sum }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: |
        if [ -n "$WHEEL" ]; then
          pipx install "$WHEEL"
        else
          cargo install --locked --root "$RUNNER_TEMP/hapscope" --path "$GITHUB_ACTION_PATH"
        fi
    - if: runner.os == 'Linux'
      shell: bash
      run: fc-list :lang=zh | grep -q . || { sudo apt-get update && sudo apt-get install -y fonts-wqy-microhei; } || true
    - shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        TESTS: ${{ inputs.tests }}
        MORE_FLAGS: ${{ inputs.flags }}
        OUTPUT: ${{ inputs.output }}
        GH_TOKEN: ${{ inputs.token }}
        BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh"
