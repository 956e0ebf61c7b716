#!/usr/bin/env bash
# usage: installed.sh PREFIX
# Compiles the hall with an installed fabc, in an empty folder and environment.
set -euo pipefail
prefix=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# It loads glibc and its own libraries, and each of those has its licence.
ldd "$prefix/bin/fabc" | grep ' => ' | grep -Ev '^\s*lib(c|m|dl|rt|pthread)\.so' >libraries
test "$(grep -cvF " => $prefix/" libraries)" = 0
for name in llvm antlr fmt zip 'h(aru|pdf)' zlib png 'bz' ssl; do
  find "$prefix/share/doc/fabc/licences" -type f -size +0 -printf '%P\n' | grep -E "$name"
done
for file in man/man1/fabc.1 bash-completion/completions/fabc cmake/fabc/fabcConfig.cmake; do
  test -s "$prefix/share/$file"
done

ln -s "$prefix/bin/fabc" fabc
env -i ./fabc build "$prefix/share/doc/fabc/examples/hall.fab" -o out
# 256 servers with 8 links, 64 leaves with 32, and a header.
test "$(wc -l <out/schedule.csv)" = $((256 * 8 + 64 * 32 + 1))
test "$(head -c 2 out/handover.xlsx)" = PK
env -i ./fabc emit labels-pdf "$prefix/share/doc/fabc/examples/spark-pair.fab" -o labels.pdf
test "$(head -c 4 labels.pdf)" = %PDF
