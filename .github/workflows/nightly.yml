name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard fuzzes
        default: 30m

permissions:
  contents: read

concurrency: nightly

env:
  GOFLAGS: -buildvcs=false
  SHARDS: 4
  SEED: ${{ github.run_id }}
  TIME: ${{ inputs.time || '30m' }}
  OUT: lockstep-out/night

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: golang:1.26-bookworm
    strategy:
      fail-fast: false
      matrix:
        llvm: [19, 22]
        shard: [1, 2, 3, 4]
    env:
      LLVM: ${{ matrix.llvm }}
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/nightly.sh shard "$SHARD"
      - run: scripts/nightly.sh replay
        if: matrix.shard == 1
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: runs-${{ matrix.llvm }}-${{ matrix.shard }}
          path: lockstep-out/night/runs
          retention-days: 7

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: golang:1.26-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          pattern: runs-*
          merge-multiple: true
          path: lockstep-out/night/runs
      - uses: actions/cache/restore@v4
        with:
          path: lockstep-out/history.jsonl
          key: lockstep-history-
          restore-keys: lockstep-history-
      # Red only for a new or returning bug, or if a shard is missing.
      - run: scripts/nightly.sh merge
        env:
          LLVM: 22 19
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: lockstep-out/history.jsonl
          key: lockstep-history-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: lockstep-out/night/report
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: corpus
          path: corpus/*/*.ll
          retention-days: 7

  # The only job that can write, and it runs none of the fuzzed code. It needs the repository setting
  # "Allow GitHub Actions to create and approve pull requests".
  propose:
    needs: report
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: corpus
          path: corpus
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
        run: |
          git add corpus
          git diff --cached --quiet && exit 0
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit -m "Grow the corpus" -m "The cases come from $RUN_URL."
          git push --force origin HEAD:refs/heads/nightly-corpus
          [ -n "$(gh pr list --head nightly-corpus --json number --jq '.[].number')" ] ||
            gh pr create --head nightly-corpus --title "Grow the corpus" \
              --body "Merging records these bugs as open, fixed or back. The report is in $RUN_URL."
