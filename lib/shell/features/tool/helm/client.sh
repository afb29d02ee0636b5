# shellcheck shell=sh
# Runs Helm on one release, $RELEASE in $RELEASE_NAMESPACE. What Helm prints on success is never shown: a chart's notes
# may hold passwords.

# open_release NAMESPACE NAME
open_release() {
  RELEASE_NAMESPACE=$1 RELEASE=$2
  [ -z "${HELM_MAJOR-}" ] || return 0
  isolate_helm "$WORK"
  if client_is_remote; then
    helm_stage="checking $(setting cluster.host.name)" helm_place="on $(setting cluster.host.name)"
    until helm_within 30 version --short || [ "$HELM_STATUS" != 255 ]; do helm_setback "$helm_stage"; done
  else
    helm_stage='checking the runner' helm_place='where Terraform runs'
    command -v helm >/dev/null 2>&1 ||
      fail KI006 "$helm_stage" "the command \"helm\" is not on PATH; release $RELEASE needs it" \
      "install helm $helm_place"
    once_for_all helm helm_within 30 version --short
  fi
  helm_version=$(cat "$OUT")
  case $helm_version in
  v3.1[4-9]* | v3.[2-9][0-9]*) HELM_MAJOR=3 ;;
  v[4-9].*) HELM_MAJOR=4 ;;
  *)
    fail KI006 "$helm_stage" "helm is ${helm_version:-of no known version}, but a release needs 3.14 or later" \
      "upgrade helm $helm_place"
    ;;
  esac
}

# Whether there is a Helm where the client runs. A host that is not reached may have one.
has_helm() {
  [ -z "${HELM_MAJOR-}" ] || return 0
  client_is_remote || { command -v helm >/dev/null 2>&1; return; }
  helm_within 30 version --short || ! grep -q KI006 "$ERR"
}

# helm_within SECONDS ARGUMENTS...: runs it where the client runs. Helm's status, also kept in HELM_STATUS.
helm_within() {
  client_is_remote || { helm_here "$@"; return; }
  stop_if_broken
  helm_limit=$1
  shift
  run_there "$helm_limit" helm "$@"
  HELM_STATUS=$?
  return "$HELM_STATUS"
}

# helm_here SECONDS ARGUMENTS...: the same on this machine.
helm_here() {
  stop_if_broken
  helm_limit=$1
  shift
  bounded "$helm_limit" go_exec helm "$@" >"$OUT" 2>"$ERR"
  HELM_STATUS=$?
  return "$HELM_STATUS"
}

# helm_get WHAT [ARGUMENTS...]
helm_get() { helm_within 30 get "$@" "$RELEASE" --namespace "$RELEASE_NAMESPACE"; }

# classify_helm [fetch]: reads Helm's last failure.
classify_helm() {
  program tool/helm/classify status="$HELM_STATUS" phase="${1-}" "$ERR" >"$ERR.class"
  { read -r helm_verdict helm_code HELM_CLASS && read -r helm_help && HELM_CAUSE=$(cat); } <"$ERR.class"
}

# helm_setback STAGE [fetch]: the setback that Helm's last failure amounts to.
helm_setback() {
  classify_helm "${2-}"
  [ "$HELM_CLASS" != unserved ] || refuse_removed_api "$1"
  setback "$helm_verdict" "$helm_code" "$1" "$HELM_CAUSE" "$helm_help"
}

# The start of a command that the user can paste.
helm_command() {
  printf 'helm'
  if has cluster.context; then printf ' --kube-context %s' "$(setting cluster.context)"; fi
  printf ' -n %s' "$RELEASE_NAMESPACE"
}

# The seconds that Helm may take. It ends before we do, so that it can record the outcome and we can say why.
helm_seconds() {
  helm_left=$(seconds_left)
  helm_left=$((helm_left > 40 ? helm_left - 10 : helm_left * 3 / 4))
  echo "$((helm_left > 0 ? helm_left : 1))"
}

# helm_watched STAGE REVISION ARGUMENTS...: runs a command that may run hooks, while rules/helm-hooks.awk watches them.
# Returns 0 on success, 1 if Helm failed, and 2 if a hook did: that finding is then on file.
helm_watched() {
  watched_stage=$1 watched_revision=$2
  shift 2
  stop_if_broken
  [ ! -e "$WORK/helm.judged" ] || rm -f "$WORK/helm.status" "$WORK/helm.judged"
  set -- "$@" --namespace "$RELEASE_NAMESPACE" --timeout "$(helm_seconds)s"
  if client_is_remote; then run_there job helm "$@"; fi
  # Most runs end before there is anything to judge.
  sleep 2 >/dev/null 2>&1 &
  watched_timer=$!
  run_helm_aside "$@" &
  watched_runner=$!
  wait "$watched_timer" 2>/dev/null
  true >"$WORK/helm.judged"
  { [ -s "$WORK/helm.status" ] && [ ! -s "$WORK/helm.hook" ]; } || judge_helm_run "$watched_stage" "$watched_revision"
  watched_outcome=$?
  [ -s "$WORK/helm.status" ] || stop_helm
  wait "$watched_runner" 2>/dev/null
  if client_is_remote; then hook end_remote_job; fi
  [ "$watched_outcome" = 0 ] || return 2
  read -r HELM_STATUS <"$WORK/helm.status"
  [ "$HELM_STATUS" != 0 ] || return 0
  cat "$WORK/helm.out" >"$OUT"
  cat "$WORK/helm.err" >"$ERR"
  return 1
}

# judge_helm_run STAGE REVISION
judge_helm_run() {
  set_targets_aside
  add_target helm label "$1" namespace "$RELEASE_NAMESPACE" revision "$2" ${HELM_WAITS:+waits true}
  (await_targets)
  set -- "$?"
  restore_targets
  return "$1"
}

run_helm_aside() {
  exec </dev/null >"$WORK/helm.out" 2>"$WORK/helm.err"
  if client_is_remote; then
    (ERR=$WORK/helm.err && hook await_remote_job) 2>/dev/null &
  else
    go_exec helm "$@" &
  fi
  echo "$!" >"$WORK/helm.pid"
  wait "$!"
  aside_status=$?
  true >"$WORK/helm.hook"
  [ "$aside_status" = 0 ] ||
    program tool/helm/classify waits="${HELM_WAITS-}" phase=hook "$WORK/helm.err" >"$WORK/helm.hook"
  echo "$aside_status" >"$WORK/helm.status"
  [ -e "$WORK/helm.judged" ] || signal KILL "$watched_timer"
  wake_judge
}

# On TERM Helm marks the revision as failed. A KILL would leave it pending, and so lock the release.
stop_helm() {
  if client_is_remote; then hook interrupt_remote_job; else signal TERM "$(cat "$WORK/helm.pid")"; fi
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    [ ! -s "$WORK/helm.status" ] || return 0
    sleep 1
  done
  kill_tree "$(cat "$WORK/helm.pid")"
}

# task_helm_hooks REVISION: lists the hooks of a revision, for the rule.
task_helm_hooks() {
  helm_get hooks --revision "$1" || return
  mv "$OUT" "$WORK/hooks.yaml"
  list_manifest "$WORK/hooks.yaml"
}
