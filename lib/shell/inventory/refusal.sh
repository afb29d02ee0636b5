# shellcheck shell=sh
# Explains an apply that the API server refused.

# handle_refusal MODE APPLY_ARGUMENTS...: returns only if the batch is worth sending again.
handle_refusal() {
  refusal_mode=$1
  shift
  classify
  if [ "$(error_verdict)" != hopeless ]; then
    error_setback "$APPLY_STAGE"
    return
  fi
  record_finding "$ERROR_CODE" "$APPLY_STAGE" "$ERROR_CAUSE" "$(error_help)"
  find_culprit "$@"
  IFS=$TAB read -r _ _ _ _ _ refusal_type refusal_namespace refusal_name <"$WORK/culprit" || give_up
  case $ERROR_CLASS/$refusal_mode in
  immutable/*recreate*)
    select_objects "$WORK/culprit" >"$WORK/replacement"
    recreate_object "$refusal_type" "$refusal_namespace" "$refusal_name" "$WORK/replacement"
    return
    ;;
  strategy/*)
    refusal_cause=$ERROR_CAUSE refusal_help=$(error_help)
    switch_strategy "$WORK/culprit" "$ERROR_CAUSE" && return
    ERROR_CODE=KI201 ERROR_CAUSE=$refusal_cause
    advise "$refusal_help"
    ;;
  too-large/*) ERROR_CAUSE="it is $(select_objects "$WORK/culprit" | wc -c | tr -d ' ') bytes: $ERROR_CAUSE" ;;
  esac
  case $ERROR_CAUSE in *'port is already allocated'* | *'is already defined in ingress'*) name_holder ;; esac
  fail "$ERROR_CODE" "applying $(describe_objects "$WORK/culprit")" "$ERROR_CAUSE" "$(error_help)"
}

# Some errors, conflicts among them, do not name their object. A dry run lists the objects that pass; the first that
# does not is sent alone, so that the error is certainly its own.
find_culprit() {
  cat "$SENDING" >"$WORK/culprit"
  [ "$(wc -l <"$SENDING")" -gt 1 ] || return 0
  select_objects "$SENDING" >"$WORK/request"
  kube_apply "$WORK/request" "$@" --dry-run=server -o name
  program inventory/culprit "$SENDING" >"$WORK/culprit"
  [ -s "$WORK/culprit" ] || give_up
  select_objects "$WORK/culprit" >"$WORK/request"
  ! kube_apply "$WORK/request" "$@" --dry-run=server -o name || give_up
  classify
  [ "$(error_verdict)" = hopeless ] || give_up
}

# A renamed Service or Ingress clashes with its former self, which the sweep removes only after this step succeeds.
name_holder() {
  load_inventory || return 0
  keep_inventory
  select_objects "$WORK/culprit" >"$WORK/request"
  kube get "$refusal_type" --all-namespaces -o json || kube_in "$refusal_namespace" get "$refusal_type" -o json ||
    return 0
  (export KUBE_INSTALL_REFUSAL="$ERROR_CAUSE" &&
    program inventory/holder "$KUBE_INSTALL_TABLE" "$WORK/entries" "$WORK/inventory") >"$WORK/holder"
  [ ! -s "$WORK/holder" ] || advise "$(cat "$WORK/holder")"
}
