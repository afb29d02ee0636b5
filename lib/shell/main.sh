#!/bin/sh
# Supervises one step: enforces its deadline, prints its report, and leaves no process or file behind.
#
#   sh main.sh STEP_FILE LABEL
#
# STEP_FILE             the step's data, relative to this folder; "-" when the environment holds all of it
# LABEL                 not read: it is what Terraform quotes as the command
# KUBE_INSTALL_PLAN     base64 of JSON: name, timeout, grace, cluster and so on
# KUBE_INSTALL_SECRETS  base64 of JSON: credentials
# KUBE_INSTALL_VALUES_n the values of the step's Terraform tokens, in chunks
# KUBE_INSTALL_MARK     the digest of the runtime that the plan was made with
# KUBE_INSTALL_STEPS    the digest of the table of steps that it was made with
# posh takes an empty "$@" for an unset variable.
[ -n "${POSH_VERSION-}" ] || set -u

RUNTIME=${0%/*}
case $RUNTIME in /*) ;; *) RUNTIME=$PWD/$RUNTIME ;; esac
# shellcheck source=lib/shell/base/processes.sh
. "$RUNTIME/base/processes.sh"
# shellcheck source=lib/shell/base/clock.sh
. "$RUNTIME/base/clock.sh"
# shellcheck source=lib/shell/base/programs.sh
. "$RUNTIME/base/programs.sh"
# shellcheck source=lib/shell/base/plan.sh
. "$RUNTIME/base/plan.sh"
# shellcheck source=lib/shell/base/report.sh
. "$RUNTIME/base/report.sh"
# shellcheck source=lib/shell/base/sharing.sh
. "$RUNTIME/base/sharing.sh"
# shellcheck source=lib/shell/base/results.sh
. "$RUNTIME/base/results.sh"

require_utilities() {
  for utility in awk base64 cat date dd grep gzip head mkdir mkfifo mktemp mv rm sed sleep sort tail tee tr wc; do
    command -v "$utility" >/dev/null 2>&1 && continue
    printf '  error: the command "%s" is not on PATH\n    help:   install it, or busybox, where Terraform runs\n' \
      "$utility"
    printf '    code:   KI006 (cdktf-kube-install explain KI006)\n'
    exit 1
  done
}

# A step starts awk dozens of times, and mawk starts three times as fast as gawk. Before 1.3.4 it had too many faults.
choose_awk() {
  case $(mawk -W version 2>/dev/null </dev/null) in
  'mawk 1.3.4'*) KUBE_INSTALL_AWK=mawk ;;
  *) KUBE_INSTALL_AWK='awk' ;;
  esac
  export KUBE_INSTALL_AWK
}

# Terraform ends an interrupted provisioner with SIGKILL, so no trap can clean up. The guard does: it reads a pipe that
# only this process writes to, and so wakes however this process ends.
start_guard() {
  mkfifo "$WORK/alive" || exit 1
  (
    trap '' INT HUP TERM PIPE
    read -r _ <"$WORK/alive"
    [ -e "$WORK/reaped" ] || reap_step "$(cat "$WORK/pids" 2>/dev/null)"
    (write_result interrupted interrupted) 2>/dev/null
    leave_seat 2>/dev/null
    # A process that is just ending may add a file after rm has listed the folder.
    set -- "$WORK" "$KEPT/record.${WORK##*.}".*
    rm -rf "$@" 2>/dev/null || { sleep 1 && rm -rf "$@"; }
  ) &
  guard=$!
  exec 9>"$WORK/alive"
}

finish() {
  exec 9>&-
  wait "$guard"
  exit "$1"
}

# A wait can return early. Only the worker's status, or its death, says that it has ended.
still_runs_at_deadline() {
  while [ ! -e "$WORK/status" ] && kill -s 0 "$worker" 2>/dev/null; do
    [ "$(seconds_spent)" -lt "$TIMEOUT" ] || return 0
    sleep 0.2
  done
  return 1
}

# Runs the worker until it ends or the deadline passes. Returns 0 at the deadline.
outlasts_deadline() {
  (exec 9>&- && exec sleep "$TIMEOUT") &
  timer=$!
  (
    exec 9>&- 2>"$WORK/stderr"
    export KUBE_INSTALL_TAG
    KUBE_INSTALL_RUN=$WORK KUBE_INSTALL_PARENT=$PPID sh "$RUNTIME/worker.sh" "$1"
    echo "$?" >"$WORK/status"
    kill -s KILL "$timer" 2>/dev/null
  ) &
  worker=$!
  echo "$timer $worker" >"$WORK/pids"
  if wait "$timer" 2>/dev/null || still_runs_at_deadline; then
    reap_step "$worker" 2>/dev/null
    true >"$WORK/reaped"
    wait "$worker" 2>/dev/null
    return 0
  fi
  wait "$worker" 2>/dev/null
  return 1
}

main() {
  require_utilities
  # Not before, as its functions would pass for the utilities.
  # shellcheck source=lib/shell/base/bytes.sh
  . "$RUNTIME/base/bytes.sh"
  choose_awk
  choose_tag
  start_clock
  name_apply
  WORK=${TMPDIR:-/tmp}
  case $WORK in /*) ;; *) WORK=$PWD/$WORK ;; esac
  # KUBECONFIG is split at each colon, and Helm's --values at each comma.
  case $WORK in *[:,]*) WORK=/tmp ;; esac
  WORK=$(mktemp -d "$WORK/kube-install.XXXXXX") || exit 1
  export_run
  start_guard
  if ! unpack_environment; then
    late=no
  elif outlasts_deadline "$1"; then
    late=yes
  else
    late=no
  fi
  conclude "$late"
  finish "$?"
}

main "$@"
