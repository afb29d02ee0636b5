# shellcheck shell=sh
# Installs or upgrades a release. Helm waits only for its hooks; the release's objects get our gates.

action_helm() {
  open_release "$(setting "$1.namespace")" "$(setting "$1.release")"
  fetch_chart "$1.chart"
  for release_values in values secretValues; do
    if has "$1.$release_values"; then program helm/as-yaml "$DOCUMENTS/$(setting "$1.$release_values")" >"$WORK/$release_values.yaml"; fi
  done
  await_release_free "$1"
  if flag "$1.rollbackOnFailure" && [ "$RELEASE_GOOD" != 0 ]; then
    deploy_or_roll_back "$1"
  else
    deploy_release "$1"
  fi
}

# Another run of Helm may be at work, so a pending revision gets the grace to end by itself.
await_release_free() {
  free_stage="waiting for release $RELEASE" free_since=
  while look_at_release; do
    case $RELEASE_STATUS in
    pending-*) free_command="$(command_in "$RELEASE_NAMESPACE") delete secret $(revision_secret)" ;;
    uninstalling) free_command="$(helm_command) uninstall $RELEASE" ;;
    *) return 0 ;;
    esac
    free_cause="revision $RELEASE_REVISION is $RELEASE_STATUS, and began $RELEASE_AGE ago"
    record_finding "$free_stage" "$free_cause" \
      "if no other run of Helm is at work, one was interrupted: run \"$free_command\" and apply again, or set recoverPending" \
      "$(helm_command) history $RELEASE"
    [ -n "$free_since" ] || { free_since=$(date +%s) && say "$free_stage: $free_cause"; }
    if [ $(($(date +%s) - free_since)) -lt "$GRACE" ]; then
      sleep 2
    elif flag "$1.recoverPending" && [ "$RELEASE_STATUS" != uninstalling ]; then
      warn "discarding revision $RELEASE_REVISION of release $RELEASE, as recoverPending allows; its objects stay"
      persist "$free_stage" kube_in "$RELEASE_NAMESPACE" delete secret "$(revision_secret)" --ignore-not-found
    else
      give_up
    fi
  done
}

deploy_release() {
  claim_release
  until run_release "$1"; do
    helm_setback "$DEPLOY_STAGE"
    await_release_free "$1"
  done
  gate_release
}

# A release has no UID. The label that we give one that we create is the proof that it is ours.
claim_release() {
  if ! release_exists; then
    set -- created -
  elif is_our_release; then
    set -- managed -
  else
    set -- found foreign
  fi
  claim "$@" @helm "$RELEASE_NAMESPACE" "$RELEASE"
  save_record
}

# A release that was never deployed is installed again: an upgrade would skip the install hooks that failed it.
run_release() {
  release_at=$1
  if [ "$RELEASE_GOOD" = 0 ]; then
    DEPLOY_STAGE="installing release $RELEASE"
    set -- install --replace
  else
    DEPLOY_STAGE="upgrading release $RELEASE"
    set -- upgrade --reset-values
  fi
  if is_our_release || ! release_exists; then set -- "$@" --labels "cdktf-kube-install/created-by=$(setting cluster.installation)"; fi
  if flag "$release_at.skipCrds"; then set -- "$@" --skip-crds; fi
  if flag "$release_at.forceConflicts" && [ "$HELM_MAJOR" != 3 ]; then set -- "$@" --force-conflicts; fi
  for release_file in $(places "$release_at.valueFiles"); do set -- "$@" --values "$RUNTIME/$(setting "$release_file")"; done
  set -- "$@" --values "$WORK/values.yaml"
  if has "$release_at.secretValues"; then set -- "$@" --values "$WORK/secretValues.yaml"; fi
  [ "$DEPLOY_STAGE" = "${DEPLOY_SAID-}" ] || { doing "$DEPLOY_STAGE" && say "$DEPLOY_STAGE"; }
  DEPLOY_SAID=$DEPLOY_STAGE
  helm_watched "$DEPLOY_STAGE" "$((RELEASE_REVISION + 1))" "$@" "$RELEASE" "$CHART"
  case $? in 0) return 0 ;; 1) return 1 ;; *) give_up ;; esac
}

gate_release() {
  list_release
  release_keys "$WORK/release.listing" >"$WORK/release.keys"
  [ -s "$WORK/release.keys" ] || return 0
  program kube/wanted "$WORK/release.keys" >"$WORK/release.table" ||
    fail "reading release $RELEASE" "$(tail -n 1 "$WORK/release.table")" 'correct the chart'
  persist "reading the objects of release $RELEASE" kube_send "$WORK/release.keys" get --ignore-not-found -o "$ROWS"
  # The claims are dropped: the inventory holds the release, and Helm holds its objects.
  program kube/claims phase=after "$OUT" "$WORK/release.table" >/dev/null
}
