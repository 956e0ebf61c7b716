#!/bin/sh
# Makes the stored locks, in files/. Only recording runs it, with the release's own fabc.
set -eu
rm -f pod.lock staged.lock

# Since its first lock the pod has gained a server, cards, a spine and a trunk, all ahead of the
# old ones, and has another `use` list, other labels and a `move`.
fabc lock history/pod.fab --lock pod.lock
fabc lock pod.fab

fabc lock history/staged.fab --lock staged.lock --through A
