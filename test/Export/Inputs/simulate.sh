#!/usr/bin/env bash
# Boots a net file in ibsim, routes it with OpenSM if asked, and dumps it.
# usage: simulate.sh NET_FILE OUTPUT_FOLDER [route]
# ibsim listens only on an abstract Unix socket, which is private to this run.
set -euo pipefail

net=$(readlink -f "$1")
mkdir -p "$2"
cd "$2"
unset IBSIM_SERVER_NAME IBSIM_SERVER_PORT
export IBSIM_SOCKNAME=fabc$$ OSM_CACHE_DIR=$PWD OSM_TMP_DIR=$PWD

ibsim -s -n -N 4096 -S 256 -P 20000 "$net" </dev/null >ibsim.log 2>&1 &
simulator=$!
trap 'kill "$simulator"' EXIT
until grep -q "@$IBSIM_SOCKNAME:ctl" /proc/net/unix; do
  kill -0 "$simulator"
  sleep 0.1
done

if [[ ${3:-} == route ]]; then
  timeout 300 ibsim-run opensm -o -R ftree -f "$PWD/osm.log" >opensm.txt 2>&1
  timeout 120 ibsim-run iblinkinfo -l >links.txt 2>/dev/null
fi
timeout 120 ibsim-run ibnetdiscover >found.txt 2>/dev/null
