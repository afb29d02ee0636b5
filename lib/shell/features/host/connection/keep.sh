#!/bin/sh
# Holds one ssh connection until it drops or the step's folder goes. While it runs, FOLDER/open exists.
#
#   sh keep.sh RUNTIME FOLDER LAST_HOP SECONDS
#
# It outlasts TERM, as does ssh under it, so that a step that is being stopped can stop what it started on the host.
set -u
trap '' INT TERM

RUNTIME=$1 folder=$2 hop=$3 limit=$4
# shellcheck source=lib/shell/base/processes.sh
. "$RUNTIME/base/processes.sh"
cd "$folder" || exit

# ssh runs ProxyCommand with $SHELL, which may be fish or nologin.
# shellcheck disable=SC2094 # both append
SHELL=$(command -v sh) ssh -F config -E "$hop.log" -M -S socket -N "hop$hop" 2>>"$hop.log" &
master=$!
(
  waited=0
  while sleep 1 && [ -d "$folder" ]; do
    [ -e socket ] || waited=$((waited + 1))
    [ "$waited" -le "$limit" ] || { echo 'the login timed out' | tee -a ./*.log && break; }
  done
  kill_tree "$master"
) &
watcher=$!
wait "$master"
kill_tree "$watcher"
rm -f socket
rmdir open
