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
  [ "$rollback_outcome" != 0 ] && [ ! -s "$WORK/only-optional" ] || return 0
  cat "$WORK/finding" >"$WORK/finding.upgrade"
  rm -f "$WORK/targets" "$WORK/targets.aside"
  roll_back
  { printf 'also\t%s\n' "$rollback_note" && cat "$WORK/finding.upgrade"; } >"$WORK/finding"
  give_up
}

# The gates may need what later actions apply, such as an Ingress, so those run here first.
deploy_and_await() {
  deploy_release "$1"
  for later_at in $(places actions); do
    [ "${later_at#*.}" -le "${1#*.}" ] || "action_$(setting "$later_at.type")" "$later_at" || exit 1
  done
  fill_secret_values after
  add_gates gates
  await_targets
}

roll_back() {
  look_at_release
  rollback_note="Helm changed nothing, so release $RELEASE is still at revision $rollback_from"
  [ "$RELEASE_REVISION" != "$rollback_from" ] || return 0
  say "rolling release $RELEASE back to revision $rollback_to"
  if helm_within "$TIMEOUT" rollback "$RELEASE" "$rollback_to" --namespace "$RELEASE_NAMESPACE" --timeout "$(helm_seconds)s"; then
    rollback_note="release $RELEASE was rolled back to revision $rollback_to"
  else
    rollback_note="the rollback to revision $rollback_to failed too: $(program helm/classify status="$HELM_STATUS" "$ERR" | sed 1,2d)"
  fi
}
