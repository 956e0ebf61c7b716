# Marks faults on a pull request's diff, and puts what it does to the hardware
# in the run's summary. Copy it to .github/workflows/, and set the repository
# variable FABC_TARBALL to the address of your `tools/dev package` tarball.
# Untried on GitHub.
#
# A change that touches installed cables fails, until the description of the
# pull request has a line such as: specs/east.fab touches 64 installed cables
name: fabric
on:
  pull_request:
    types: [opened, edited, reopened, synchronize]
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
        run: |
          options=(--deny all --diagnostics github)
          if [[ -e ${SPEC%.fab}.lock ]]; then options+=(--locked); fi
          fabc check "$SPEC" "${options[@]}"
      - name: Compare with the base
        env:
          DESCRIPTION: ${{ github.event.pull_request.body }}
        run: |
          git cat-file -e "HEAD^:$SPEC" || exit 0
          cables=$(awk '$1 == ENVIRON["SPEC"] && $2 == "touches" && $3 ~ /^[0-9][0-9,]*$/ {
            gsub(",", "", $3); print $3; exit }' <<< "$DESCRIPTION")
          options=(--format markdown --fail-on-installed --acknowledged "${cables:-0}")
          # The base says what is installed, whatever the pull request does to that file.
          installed=$RUNNER_TEMP/installed.lock
          if git show "HEAD^:${SPEC%.fab}.installed.lock" > "$installed" 2> /dev/null; then
            options+=(--installed "$installed")
          fi
          fabc diff "HEAD^:$SPEC" "$SPEC" "${options[@]}" >> "$GITHUB_STEP_SUMMARY"
