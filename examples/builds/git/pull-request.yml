# Marks faults on a pull request's diff, and puts what it does to the hardware
# in the run's summary. Copy it to .github/workflows/, and set the repository
# variable FABC_TARBALL to the address of your `tools/dev package` tarball.
# Untried on GitHub.
name: fabric
on: pull_request
permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        spec: [specs/east.fab, specs/west.fab]
    env:
      SPEC: ${{ matrix.spec }}
    defaults:
      run:
        shell: bash
    steps:
      # This is the merge of the pull request, whose first parent is its base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - name: Install fabc
        env:
          TARBALL: ${{ vars.FABC_TARBALL }}
        run: |
          mkdir "$RUNNER_TEMP/fabc"
          curl -fsSL "$TARBALL" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/fabc"
          echo "$RUNNER_TEMP/fabc/bin" >> "$GITHUB_PATH"
      - name: Check
        run: fabc check "$SPEC" --deny all --diagnostics github
      - name: Compare with the base
        run: |
          if git cat-file -e "HEAD^:$SPEC"; then
            fabc diff "HEAD^:$SPEC" "$SPEC" --format markdown --fail-on-installed \
              >> "$GITHUB_STEP_SUMMARY"
          fi
