name: lockstep
description: Fuzz a release or a build of LLVM with lockstep, and fail only on something new

inputs:
  llvm:
    description: A major version to install, or the folder that holds your own opt and llc
    default: "22"
  label:
    description: A name for your own build, such as trunk, under which the corpus records its bugs
    default: ""
  command:
    description: An opt or llc command to fuzz instead of the components, such as opt -passes=licm
    default: ""
  seeds:
    description: Tests to mutate instead of generating programs, a file or folder on each line
    default: ""
  changed-since:
    description: A commit, such as a pull request's base; the tests that have changed since are the seeds
    default: ""
  baseline:
    description: A major version or a folder of tools; only a failure that this build does not have is new
    default: ""
  time:
    description: How long to fuzz
    default: 30m
  components:
    description: Components, separated by commas; empty for all
    default: ""
  corpus:
    description: Your corpus folder, which grows; a new one starts as a copy of lockstep's
    default: lockstep-corpus
  seed:
    description: Seed of the generators
    default: ${{ github.run_id }}
  artifact:
    description: Name under which the report is uploaded
    default: lockstep-report

outputs:
  report:
    description: Folder with report.html, summary.md, junit.xml and the findings
    value: ${{ steps.night.outputs.report }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    # The runner's own packages may lack the release; set-up then takes it from conda-forge.
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/${{ inputs.artifact }}.jsonl
        key: ${{ inputs.artifact }}-history-
        restore-keys: ${{ inputs.artifact }}-history-
    - id: night
      shell: bash
      env:
        LLVM: ${{ inputs.llvm }}
        LABEL: ${{ inputs.label }}
        PIPELINE: ${{ inputs.command }}
        SEEDS: ${{ inputs.seeds }}
        SINCE: ${{ inputs.changed-since }}
        BASELINE: ${{ inputs.baseline }}
        HISTORY: ${{ runner.temp }}/${{ inputs.artifact }}.jsonl
        TIME: ${{ inputs.time }}
        COMPONENTS: ${{ inputs.components }}
        CORPUS: ${{ inputs.corpus }}
        SEED: ${{ inputs.seed }}
        SHARDS: "1"
        GOFLAGS: -buildvcs=false
      run: |
        root=$GITHUB_ACTION_PATH/../../..
        if [ ! -d "$CORPUS" ]; then
          mkdir -p "$CORPUS"
          (cd "$root/corpus" && tar -cf - ./*/*.ll) | tar -xf - -C "$CORPUS"
        fi
        out=$RUNNER_TEMP/lockstep
        [ ! -e "$out" ] || out=$(mktemp -d "$out-XXXXXX")
        echo "report=$out/report" >>"$GITHUB_OUTPUT"
        OUT=$out "$root/scripts/nightly.sh" all
    - uses: actions/cache/save@v4
      if: always()
      with:
        path: ${{ runner.temp }}/${{ inputs.artifact }}.jsonl
        key: ${{ inputs.artifact }}-history-${{ github.run_id }}-${{ github.run_attempt }}
    - uses: actions/upload-artifact@v4
      if: always()
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.night.outputs.report }}
