# shellcheck shell=sh
# A private folder, and a helper process in it, that steps share while they run side by side. Each step has a seat
# there, which is a file, and the last to leave ends the helper and removes the folder. A note in $KEPT tells newcomers
# where it is. Nobody waits long for what another has begun, and whoever is let down does the work itself.
#
# Offers: share_folder await_shared once_for_all $SHARED_AT

# share_folder NAME HELPER ARGUMENT...: sets SHARED_AT. If no step shares a folder of that name, starts the script
# HELPER, with the folder and this step's seat as last arguments. It keeps its pid in the file "pid" while it runs.
share_folder() {
  command -v rmdir >/dev/null 2>&1 && make_kept || return 1
  share_note=$KEPT/shared.$KUBE_INSTALL_APPLY.$1
  shift
  join_shared && return
  mkdir -m 700 "$WORK.shared" "$WORK.shared/seats" 2>/dev/null || return 1
  # Steps that start together all come this far.
  if join_shared; then
    rmdir "$WORK.shared/seats" "$WORK.shared"
    return 0
  fi
  take_seat "$WORK.shared" || return 1
  { printf '%s\n' "$SHARED_AT" >"$share_note"; } 2>/dev/null
  # With neither this step's mark nor a place in its tree, the helper does not end with it.
  (
    unset KUBE_INSTALL_RUN KUBE_INSTALL_TAG
    sh "$@" "$SHARED_AT" "$SHARED_AT/seats/${WORK##*.}" &
  ) </dev/null >/dev/null 2>&1
}

join_shared() { { IFS= read -r join_folder <"$share_note" && take_seat "$join_folder"; } 2>/dev/null; }

take_seat() {
  printf '%s\n%s\n' "$1" "$share_note" >"$WORK/seat"
  true >"$1/seats/${WORK##*.}" && SHARED_AT=$1
}

# The guard's part, however the step has ended. Once rmdir has succeeded, nobody can take a seat.
leave_seat() {
  [ -s "$WORK/seat" ] && { IFS= read -r seat_folder && IFS= read -r seat_note; } <"$WORK/seat" || return 0
  rm -f "$seat_folder/seats/${WORK##*.}"
  rmdir "$seat_folder/seats" || return 0
  if IFS= read -r seat_noted <"$seat_note" && [ "$seat_noted" = "$seat_folder" ]; then rm -f "$seat_note"; fi
  if read -r seat_helper <"$seat_folder/pid"; then kill_tree "$seat_helper"; fi
  rm -rf "$seat_folder"
}

# await_shared FILE: whether that file of the shared folder appears within about three seconds.
await_shared() {
  await_tries=0
  until [ -e "$SHARED_AT/$1" ]; do
    [ $((await_tries += 1)) -le 40 ] || return 1
    if [ "$await_tries" -le 10 ]; then sleep 0.02; else sleep 0.1; fi
  done
}

# once_for_all NAME COMMAND...: for a command that leaves one line in $OUT, the same for every step. The first runs it.
once_for_all() {
  once_name=$1
  shift
  [ -n "${SHARED_AT-}" ] || { "$@"; return; }
  if [ ! -e "$SHARED_AT/$once_name" ] && (set -C && true >"$SHARED_AT/$once_name") 2>/dev/null; then
    "$@" && cat "$OUT" >"$SHARED_AT/$once_name"
    set -- "$?"
    true >"$SHARED_AT/$once_name.done"
    return "$1"
  fi
  if await_shared "$once_name.done" && IFS= read -r once_line <"$SHARED_AT/$once_name"; then
    printf '%s\n' "$once_line" >"$OUT"
  else
    "$@"
  fi
}
