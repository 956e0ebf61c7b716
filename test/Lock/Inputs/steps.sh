# shellcheck shell=bash
# Steps that the tests of the lock and of diff share. They work on pod.fab.

inputs=$(dirname "${BASH_SOURCE[0]}")

# edit SED...: makes pod.fab the first spec with these edits.
edit() {
  local script=()
  for each in "" "$@"; do script+=(-e "$each"); done
  sed "${script[@]}" first.fab >pod.fab
}

# start FOLDER SPEC SED...: enters an empty folder with a copy of SPEC, edited.
start() {
  rm -rf "$1" && mkdir -p "$1" && cd "$1" || return
  cp "$inputs/$2.fab" first.fab
  edit "${@:3}"
  cp pod.fab first.fab
}

# Locks pod.fab, which must change no file, and keeps its schedule.
relock() {
  fabc build pod.fab -o unlocked 2>/dev/null &&
    fabc lock pod.fab "$@" &&
    fabc build pod.fab -o locked &&
    diff -r unlocked locked &&
    fabc check --locked pod.fab &&
    cp locked/schedule.csv installed.csv
}

# Prints the rows of the last locked schedule that are not in today's.
lost() {
  fabc emit schedule pod.fab -o now.csv "$@" || echo "it does not compile"
  grep -vxFf now.csv installed.csv || true
}
