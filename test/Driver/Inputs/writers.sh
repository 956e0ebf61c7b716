# Runs each command that replaces files, in a way that must make it fail.
# shellcheck shell=bash

# Each would change files in work/, and write more than 64 kB.
writers=(
  "build work/pod.fab -D n=1500 -o work"
  "emit schedule work/pod.fab -D n=1500 -o work/schedule.csv"
  "emit handover work/pod.fab -D n=1500 -o work/handover.xlsx"
  "emit netbox work/pod.fab -D n=1500 -o work"
  "lock work/pod.fab -D n=1500"
  "fmt work/pod.fab work/long.fab"
)

# Fills the folder work/ with old files, and before/ with copies of them.
prepare() {
  mkdir -p work &&
    printf 'param n=4\nserver S[1..n] nic N1->leaf L1\n' >work/pod.fab &&
    { echo 'leaf   L1' && seq -f '# line %g' 9000; } >work/long.fab &&
    fabc build work/pod.fab -o work &&
    fabc emit netbox work/pod.fab -o work &&
    fabc lock work/pod.fab &&
    cp -r work before
}

# each_fails STATUS MESSAGE WRAPPER...: run through the wrapper, every writer
# ends with that status and message, and changes nothing but files like `$litter`.
each_fails() {
  local writer status
  for writer in "${writers[@]}"; do
    status=0
    # shellcheck disable=SC2086 # A writer is several words.
    "${@:3}" fabc $writer 2>stderr || status=$?
    cat stderr >&2
    [ "$status" = "$1" ] || return
    [ -z "$2" ] || grep "^fabc: error: cannot write work/.*: $2$" stderr || return
    diff -r --exclude="${litter:-}" before work || return
  done
}
