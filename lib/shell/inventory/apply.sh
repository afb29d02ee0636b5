# shellcheck shell=sh
# Applies objects: looks at what is there, records it, applies on the server, and adds a gate for each object.
# $WORK/wanted and todo, $BATCH and $SENDING are tables (kube/rows.sh).
#
# Offers: action_apply apply_objects select_objects

action_apply() {
  leaf "$1.objects"
  apply_objects "$DOCUMENTS/$LEAF" "$DOCUMENTS/$LEAF.keys"
}

foresee_apply() { action_apply "$1"; }

# apply_objects OBJECTS [KEYS [MODES]]: OBJECTS has an object a line, each with its namespace if it needs one. KEYS has
# the same lines cut down to their identities, to spare reading large ones. MODES is added to the mode of each.
apply_objects() {
  APPLY_FILE=$1 APPLY_MODES=${3-}
  tabulate_objects "${2:-$1}" "$APPLY_MODES" >"$WORK/wanted" ||
    fail KI201 'reading the objects' "$(tail -n 1 "$WORK/wanted")" \
    'give each object an apiVersion, a kind and a valid name'
  program inventory/unsendable "$WORK/wanted" "$1" >"$ERR" ||
    fail KI201 'reading the objects' "$(cat "$ERR")" \
    "remove it, or give the value as base64 in binaryData or a Secret's data"
  if is_foreseeing; then
    hook foresee_objects "$WORK/wanted" "$1"
    return
  fi
  if is_repair; then fit_for_repair "$WORK/wanted" && keep_spent_jobs; fi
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
  end_strategy_switch
  voice_doubts "$WORK/wanted" "$APPLY_FILE"
}

apply_stage() {
  tab_awk -v stage="$1" '$2 == stage' "$WORK/wanted" >"$WORK/todo"
  [ -s "$WORK/todo" ] || return 0
  APPLY_STAGE="applying $(describe_objects "$WORK/todo")"
  doing "$APPLY_STAGE"
  say "$APPLY_STAGE"
  while :; do
    BATCH=$WORK/todo
    true >"$WORK/later"
    if ! survey_batch || ! send_batch; then continue; fi
    [ -s "$WORK/later" ] || return 0
    mv "$WORK/later" "$WORK/todo"
    setback pending "$APPLY_DELAY_CODE" "applying $(describe_objects "$WORK/todo")" "$APPLY_DELAY" "$APPLY_DELAY_HELP"
  done
}

# Reads what exists of the batch and claims it. Kinds that are not served yet, and objects that are still being deleted,
# move to "later": something in the batch may be what they wait for.
survey_batch() {
  while [ -s "$BATCH" ]; do
    if [ -e "$WORK/entries" ]; then survey_record=0; else survey_record=1; fi
    if read_with_record "$BATCH" "$survey_record"; then
      [ -e "$WORK/entries" ] || take_record
      [ ! -s "$OUT" ] || defer KI208 'the one before it is still being deleted' \
        'wait until it is gone; its finalizers say what holds it'
      [ -s "$BATCH" ] || return 0
      mv "$OUT" "$WORK/rows.found"
      require_namespaces "$BATCH" "$APPLY_STAGE"
      survey_objects "$WORK/rows.found" "$BATCH"
      BATCH=$WORK/surveyed
      [ ! -s "$WORK/rows.found" ] || program inventory/dropped-keys "$WORK/rows.found" "$BATCH" "$APPLY_FILE"
      settle_survey && keep_doing "$APPLY_STAGE"
      return
    fi
    classify
    [ "$ERROR_CLASS" != unserved ] || refuse_removed_api "$APPLY_STAGE"
    if [ "$ERROR_CLASS" != unserved ] || ! defer "$ERROR_CODE" "$ERROR_CAUSE" "$(error_help)"; then
      error_setback "$APPLY_STAGE"
      return 1
    fi
  done
}

# defer CODE CAUSE HELP: moves the objects that the last call could not take to "later". Fails if there are none.
defer() {
  program inventory/defer "$OUT" "$BATCH" >"$WORK/batch.new" || return 1
  BATCH=$WORK/batch
  mv "$WORK/batch.new" "$BATCH"
  APPLY_DELAY_CODE=$1 APPLY_DELAY=$2 APPLY_DELAY_HELP=$3
}

# Objects with options of their own are sent apart; each that may be recreated is sent alone.
send_batch() {
  [ -s "$BATCH" ] || return 0
  if ! has objectOptions.0.kind && ! survey_forces; then
    send_objects "$BATCH" "apply$APPLY_MODES"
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
  if is_told_to_force; then set -- --force-conflicts; fi
  select_objects "$SENDING" >"$WORK/request"
  if ! { apply_new "$@" || { rehearse_crds "$@" && kube_apply "$WORK/request" "$@" -o "$ROWS"; }; }; then
    handle_refusal "$sending_mode" "$@"
    return 1
  fi
  relay_warnings
  claim_applied "$OUT" "$SENDING" -
  watch_objects "$SENDING" "$MANAGER"
}

# apply_new [OPTION]: kubectl does more than send an object that exists.
apply_new() { [ "$#" = 0 ] && [ ! -s "$WORK/rows.found" ] && apply_plainly "$WORK/request"; }

# A chart's CRDs are upgraded all or none.
rehearse_crds() {
  case $sending_mode in *-crds*) kube_apply "$WORK/request" "$@" --dry-run=server -o name ;; esac
}

# select_objects TABLE [OBJECTS]: prints the objects that the table lists, in its order.
select_objects() { program inventory/select "$1" "${2:-$APPLY_FILE}"; }
