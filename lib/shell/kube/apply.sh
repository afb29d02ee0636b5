# shellcheck shell=sh
# Applies objects: looks at what is there, records it, applies on the server, and adds a gate for each object.
# $WORK/wanted and todo, $BATCH and $SENDING are tables of: line, stage, mode, apiVersion, kind, type, namespace, name.

action_apply() {
  leaf "$1.objects"
  apply_objects "$DOCUMENTS/$LEAF" "$DOCUMENTS/$LEAF.keys"
}

# apply_objects OBJECTS [KEYS]: OBJECTS has an object a line, each with its namespace if it needs one. KEYS has the same
# lines cut down to their identities, to spare reading large ones.
apply_objects() {
  APPLY_FILE=$1
  program kube/wanted "${2:-$1}" >"$WORK/wanted" ||
    fail 'reading the objects' "$(tail -n 1 "$WORK/wanted")" 'give each object an apiVersion, a kind and a valid name'
  program kube/unsendable "$WORK/wanted" "$1" >"$ERR" ||
    fail 'reading the objects' "$(cat "$ERR")" "remove it, or give the value as base64 in binaryData or a Secret's data"
  # The other objects live in the Namespaces and are of the CRDs' kinds, so those are waited for first, alone.
  apply_first=
  IFS=$TAB read -r _ apply_first _ <"$WORK/wanted"
  if [ "$apply_first" = 1 ]; then
    set_targets_aside
    apply_stage 1
    await_targets
    restore_targets
  fi
  apply_stage 2
}

apply_stage() {
  tab_awk -v stage="$1" '$2 == stage' "$WORK/wanted" >"$WORK/todo"
  [ -s "$WORK/todo" ] || return 0
  APPLY_STAGE="applying $(program kube/describe "$WORK/todo")"
  doing "$APPLY_STAGE"
  say "$APPLY_STAGE"
  while :; do
    BATCH=$WORK/todo
    true >"$WORK/later"
    if ! survey_batch || ! send_batch; then continue; fi
    [ -s "$WORK/later" ] || return 0
    mv "$WORK/later" "$WORK/todo"
    setback pending "applying $(program kube/describe "$WORK/todo")" "$APPLY_DELAY" "$APPLY_DELAY_HELP"
  done
}

# Reads what exists of the batch and claims it. Kinds that are not served yet, and objects that are still being deleted,
# move to "later": something in the batch may be what they wait for.
survey_batch() {
  while [ -s "$BATCH" ]; do
    if [ -e "$WORK/entries" ]; then survey_record=no; else survey_record=yes; fi
    program kube/stubs with_record="$survey_record" "$BATCH" >"$WORK/request"
    if kube_send "$WORK/request" get --ignore-not-found -o "$ROWS"; then
      [ -e "$WORK/entries" ] || take_record
      [ ! -s "$OUT" ] || defer 'the one before it is still being deleted' 'wait until it is gone; its finalizers say what holds it'
      program kube/claims phase=before "$OUT" "$BATCH" | merge_claims
      return 0
    fi
    classify
    if [ "$ERROR_CLASS" != unserved ] || ! defer "$ERROR_CAUSE" "$ERROR_HELP"; then
      setback "$ERROR_VERDICT" "$APPLY_STAGE" "$ERROR_CAUSE" "$ERROR_HELP"
      return 1
    fi
  done
}

# defer CAUSE HELP: moves the objects that the last call could not take to "later". Fails if there are none.
defer() {
  program kube/defer "$OUT" "$BATCH" >"$WORK/batch.new" || return 1
  BATCH=$WORK/batch
  mv "$WORK/batch.new" "$BATCH"
  APPLY_DELAY=$1 APPLY_DELAY_HELP=$2
}

# Objects with options of their own are sent apart; each that may be recreated is sent alone.
send_batch() {
  [ -s "$BATCH" ] || return 0
  if ! has objectOptions.0.kind; then
    send_objects "$BATCH" apply
    return
  fi
  for send_mode in $(tab_awk '!seen[$3]++ { print $3 }' "$BATCH"); do
    tab_awk -v mode="$send_mode" '$3 == mode' "$BATCH" >"$WORK/sending"
    send_objects "$WORK/sending" "$send_mode" || return 1
  done
}

# send_objects TABLE MODE
send_objects() {
  SENDING=$1 sending_mode=$2
  case $sending_mode in *force*) set -- --force-conflicts ;; *) set -- ;; esac
  true >"$WORK/request"
  record_before_applying "$WORK/request"
  select_objects "$SENDING" >>"$WORK/request"
  if ! kube_apply "$WORK/request" "$@" -o "$ROWS"; then
    handle_refusal "$sending_mode" "$@"
    return 1
  fi
  record_was_sent
  relay_warnings
  program kube/claims phase=after "$OUT" "$SENDING" | merge_claims
}

# select_objects TABLE: prints the objects that the table lists, in its order.
select_objects() {
  tab_awk 'NR == FNR { order[NR] = $1; wanted[$1] = 1; count = NR; next }
    FNR in wanted { line[FNR] = $0 }
    END { for (i = 1; i <= count; i++) print line[order[i]] }' "$1" "$APPLY_FILE"
}
