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
  for run_at in $(places "$1"); do run_action "$run_at"; done
}

run_action() {
  [ -z "${ACTIONS_ARE_DONE-}" ] || return 0
  leaf "$1.type"
  "action_$LEAF" "$1" || exit 1
}

# run_actions_after PLACE: the rest of its list, and of each list around that one. An action that calls this, to see
# the step through itself, sets ACTIONS_ARE_DONE, and GATES_ARE_DONE if they have passed.
run_actions_after() {
  for run_at in $(places "${1%.*}"); do
    [ "${run_at##*.}" -le "${1##*.}" ] || run_action "$run_at"
  done
  [ "${1%.*}" = actions ] || run_actions_after "${1%.*.*}"
}

main() {
  trap 'reap_children' EXIT
  # bash and ksh run the EXIT trap on TERM too, which would rob the children of their time to leave.
  trap 'trap - EXIT; exit 143' TERM
  import_run
  keep_heartbeat &
  # shellcheck disable=SC2034 # reap_children reads it
  HEARTBEAT=$!
  require_own_runtime
  unpack_step "$1"
  # shellcheck disable=SC2034 # the record's last write reads it
  STEP_CONTENT=${1##*-}
  require_commands needs
  if has cluster.key; then connect; fi
  if flag records; then open_record; fi
  fill_secret_values before
  run_actions actions
  [ -n "${ACTIONS_ARE_DONE-}" ] || fill_secret_values after
  [ -n "${GATES_ARE_DONE-}" ] || add_gates gates
  if flag records; then close_record; fi
  await_last_targets
  if flag records; then confirm_record; fi
  stop_if_broken
  true >"$WORK/succeeded"
}

main "$@"
