name: lockstep
description: Fuzz a release or a build of LLVM with lockstep, and fail only on something new

inputs:
  llvm:
    description: A major version to install, or the folder that holds your own opt and llc
    default: "22"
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
    value: ${{ runner.temp }}/lockstep/report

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
    - shell: bash
      env:
        LLVM: ${{ inputs.llvm }}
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
          cp -R "$root"/corpus/*/ "$CORPUS"
        fi
        OUT=$RUNNER_TEMP/lockstep "$root/scripts/nightly.sh" all
    - uses: actions/upload-artifact@v4
      if: always()
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/lockstep/report
