# shellcheck shell=sh
# An upgrade that is rolled back if it or any gate of the step fails. The end of the timeout is kept for that.

deploy_or_roll_back() {
  rollback_to=$RELEASE_GOOD rollback_from=$RELEASE_REVISION
  rollback_limit=$((TIMEOUT > 240 ? TIMEOUT - 60 : TIMEOUT * 3 / 4))
  echo "$STARTED $rollback_limit $GRACE" >"$WORK/clock"
  rollback_left=$((rollback_limit - $(seconds_spent)))
  bounded "$((rollback_left > 0 ? rollback_left : 1))" deploy_and_await "$1"
  rollback_outcome=$?
  echo "$STARTED $TIMEOUT $GRACE" >"$WORK/clock"
  # shellcheck disable=SC2034 # worker.sh reads them
  if [ "$rollback_outcome" = 0 ] || [ -s "$WORK/only-optional" ]; then
    ACTIONS_ARE_DONE=yes
    [ "$rollback_outcome" != 0 ] || GATES_ARE_DONE=yes
    return
  fi
  cat "$WORK/finding" >"$WORK/finding.upgrade"
  rm -f "$WORK/targets" "$WORK/targets.aside"
  roll_back
  { printf 'also\t%s\n' "$rollback_note" && cat "$WORK/finding.upgrade"; } >"$WORK/finding"
  give_up
}

# The gates may need what later actions apply, such as an Ingress, so those run here.
deploy_and_await() {
  deploy_release "$1"
  run_actions_after "$1"
  fill_secret_values after
  add_gates gates
  await_targets
}

roll_back() {
  look_at_release
  rollback_note="Helm changed nothing, so release $RELEASE is still at revision $rollback_from"
  [ "$RELEASE_REVISION" != "$rollback_from" ] || return 0
  say "rolling release $RELEASE back to revision $rollback_to"
  until prepare_rollback; do :; done
  if helm_within "$TIMEOUT" rollback "$RELEASE" "$rollback_to" --namespace "$RELEASE_NAMESPACE" --timeout "$(helm_seconds)s"; then
    rollback_note="release $RELEASE was rolled back to revision $rollback_to"
  else
    rollback_note="the rollback to revision $rollback_to failed too: $(program helm/classify status="$HELM_STATUS" "$ERR" | sed 1,2d)"
  fi
  lower_shields
}

# A rollback deletes what only the failed revision has. It may, if this upgrade has just made that and it holds no data.
prepare_rollback() {
  list_revision "$rollback_to" "$WORK/base"
  list_revision "$RELEASE_REVISION" "$WORK/last"
  program helm/undone "$WORK/chart.rows" "$WORK/base.table" "$WORK/last.table" >"$WORK/departing"
  raise_shields "$WORK/departing" || return 1
  release_fields "$WORK/stops.undone" "$MANAGER-stop" || :
  # Helm 3 refuses to bring back an object that is still there, unless the failed revision lists it.
  tab_awk '{ print $6, $7, $8 }' "$WORK/last.table" >"$WORK/absent"
  program helm/without place="$RELEASE_NAMESPACE" "$WORK/absent" "$WORK/base.listing" >"$WORK/kept.listing"
  [ -s "$WORK/kept.listing" ] || return 0
  cat "$WORK/last.listing" >>"$WORK/kept.listing"
  restate "$RELEASE_REVISION" "$WORK/kept.listing"
}
