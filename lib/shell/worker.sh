#!/bin/sh
# Does the work of one step, under main.sh: its actions in order, then its gates.
#
#   sh worker.sh STEP_FILE
#
# Every FOLDER/NAME.sh of the runtime with no "#!" line is a module: it defines functions and runs nothing.
# posh takes an empty "$@" for an unset variable.
[ -n "${POSH_VERSION-}" ] || set -u

RUNTIME=${0%/*}
WORK=$KUBE_INSTALL_RUN
for module in "$RUNTIME"/*/*.sh; do
  read -r first_line <"$module"
  # shellcheck source=/dev/null
  case $first_line in '#!'*) ;; *) . "$module" ;; esac
done

# run_actions LIST: calls action_<type> with the place in the plan of each action of the list.
run_actions() {
  for run_at in $(places "$1"); do
    leaf "$run_at.type"
    "action_$LEAF" "$run_at" || exit 1
  done
}

main() {
  trap 'reap_children' EXIT
  # bash and ksh run the EXIT trap on TERM too, which would rob the children of their time to leave.
  trap 'trap - EXIT; exit 143' TERM
  import_run
  keep_heartbeat &
  # shellcheck disable=SC2034 # reap_children reads it
  HEARTBEAT=$!
  unpack_step "$1"
  require_commands needs
  if has cluster.key; then connect; fi
  if flag records; then open_record; fi
  fill_secret_values before
  run_actions actions
  fill_secret_values after
  add_gates gates
  if flag records; then close_record; fi
  await_last_targets
  if flag records; then confirm_record; fi
  stop_if_broken
  true >"$WORK/succeeded"
}

main "$@"
