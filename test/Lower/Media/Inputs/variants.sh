# Runs fabc on edited copies of a test's specs, so that each case shows only
# what it changes. Every EDIT is a sed expression, which must change something.
# shellcheck shell=bash

# split TEST FOLDER: unpacks the test's specs.
split() {
  test_file=$1
  folder=$2
  rm -rf "$folder" && split-file "$test_file" "$folder"
}

# from NAME EDIT...: the spec that the following cases start from.
from() {
  cp "$folder/$1.fab" "$folder/base.fab" && shift && vary "$@" &&
    mv "$folder/spec.fab" "$folder/base.fab"
}

vary() {
  local edit
  cp "$folder/base.fab" "$folder/spec.fab"
  for edit in "$@"; do
    sed "$edit" "$folder/spec.fab" >"$folder/edited.fab" || return
    if cmp -s "$folder/spec.fab" "$folder/edited.fab"; then
      echo "the edit $edit changes nothing" >&2
      return 1
    fi
    mv "$folder/edited.fab" "$folder/spec.fab"
  done
}

# reports STATUS PREFIX EDIT...: the diagnostics are those of PREFIX, and no
# others.
reports() {
  local status=0
  vary "${@:3}" || return
  fabc check "$folder/spec.fab" >/dev/null 2>"$folder/stderr" || status=$?
  cat "$folder/stderr" >&2
  [ "$status" = "$1" ] &&
    FileCheck "$test_file" --check-prefix="$2" --input-file="$folder/stderr" \
      --implicit-check-not=': error:' --implicit-check-not=': warning:'
}
fails() { reports 1 "$@"; }
warns() { reports 0 "$@"; }

# buys "PART=COUNT ..." EDIT...: these are all the modules and cables ordered.
buys() {
  vary "${@:2}" && fabc emit bom "$folder/spec.fab" >"$folder/bom.csv" &&
    diff <(tr ' ' '\n' <<<"$1" | sed '/^$/d' | sort) \
      <(tr -d '\r' <"$folder/bom.csv" |
        awk -F, '$1 == "module" || $1 == "cable" { print $2 "=" $NF }' | sort)
}

# lists FORMAT COLUMNS PREFIX EDIT...: these columns of a table, with spaces
# between them, are the lines of PREFIX.
lists() {
  vary "${@:4}" && fabc emit "$1" "$folder/spec.fab" | tr -d '\r' |
    awk -F, -v wanted="$2" '
      NR == 1 { count = split(wanted, names, " "); for (i = 1; i <= NF; i++) at[$i] = i; next }
      { line = ""; for (i = 1; i <= count; i++) line = line " " $at[names[i]]; print line }' |
    FileCheck "$test_file" --check-prefix="$3" --match-full-lines --implicit-check-not='{{[^ ]}}'
}
