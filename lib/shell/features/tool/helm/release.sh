# shellcheck shell=sh
# Installs or upgrades a release. Its objects are rendered, checked and put on record before Helm writes any. Helm waits
# only for its hooks; the objects get our gates.

action_helm() {
  gather_release "$1"
  load_record
  await_release_free "$1"
  restore_release
  if [ -z "$RELEASE_IS_RESTORED" ] && flag "$1.rollbackOnFailure" && [ "$RELEASE_GOOD" != 0 ]; then
    deploy_or_roll_back "$1"
  else
    deploy_release "$1"
  fi
}

# gather_release PLACE: its chart, values and patches.
gather_release() {
  open_release "$(setting "$1.namespace")" "$(setting "$1.release")"
  fetch_chart "$1.chart"
  for release_values in values secretValues; do
    if has "$1.$release_values"; then
      leaf "$1.$release_values"
      program tool/helm/as-yaml "$DOCUMENTS/$LEAF" >"$WORK/$release_values.yaml"
    fi
  done
  prepare_patches "$1"
}

# Another run of Helm may be at work, so a pending revision gets the grace to end by itself.
await_release_free() {
  free_stage="waiting for release $RELEASE" free_since=
  while look_at_release && is_release_busy; do
    note_busy_release "$free_stage"
    [ -n "$free_since" ] || { read_clock && free_since=$NOW && say "$free_stage: $free_cause"; }
    if ! outlasts_grace "$free_since"; then
      sleep 2
    elif flag "$1.recoverPending"; then
      warn "discarding revision $RELEASE_REVISION of release $RELEASE, as recoverPending allows; its objects stay"
      persist "$free_stage" kube_in "$RELEASE_NAMESPACE" delete secret "$(revision_secret)" --ignore-not-found
    else
      give_up
    fi
  done
}

is_release_busy() { case $RELEASE_STATUS in pending-* | uninstalling) ;; *) return 1 ;; esac }

# note_busy_release STAGE
note_busy_release() {
  free_command="$(command_in "$RELEASE_NAMESPACE") delete secret $(revision_secret)"
  free_cause="revision $RELEASE_REVISION is $RELEASE_STATUS, and began $RELEASE_AGE ago"
  free_help="if no other run of Helm is at work, one was interrupted: run \"$free_command\" and apply again"
  record_finding KI511 "$1" "$free_cause" "$free_help, or set recoverPending" "$(helm_command) history $RELEASE"
}

deploy_release() {
  until prepare_release "$1" && run_release "$1"; do
    # A preparation that must be done again has had its pause.
    [ -z "$RELEASE_HAS_RUN" ] || clear_obstacle || helm_setback "$DEPLOY_STAGE"
    await_release_free "$1"
  done
  lower_shields
  end_strategy_switch
  gate_release
  voice_doubts "$WORK/chart.table" "$WORK/chart.listing"
  make_way
}

# Helm 4 applies on the server, and so meets refusals that Helm 3 does not. Succeeds if the next run will pass this one.
clear_obstacle() {
  classify_helm
  case $HELM_CLASS in
  conflict) [ -z "${RELEASE_FORCES-}" ] && conflicts_are_aggregated_rules && RELEASE_FORCES=yes ;;
  strategy)
    cat "$ERR" >"$ERR.helm"
    switch_strategy "$WORK/chart.table" "$HELM_CAUSE" || { mv "$ERR.helm" "$ERR" && return 1; }
    ;;
  *) return 1 ;;
  esac
}

# The controller fills the rules of an aggregated ClusterRole in again at once, so they may be forced.
conflicts_are_aggregated_rules() {
  ! sed 's/conflict with "clusterrole-aggregation-controller"//g' "$ERR" | grep -q -E 'conflicts? with "'
}

prepare_release() {
  RELEASE_HAS_RUN=
  find_release_origin "$1"
  list_stored
  render_chart "$1"
  check_rendered
  if [ -s "$WORK/crds.yaml" ] && [ -z "${CRDS_ARE_APPLIED-}" ]; then
    apply_chart_crds "$1"
    # What a chart renders may depend on the kinds that are served.
    render_chart "$1"
    check_rendered
  fi
  printf '%s\t%s\t@helm\t%s\t%s\t-\t-\t%s\n' "$RELEASE_ORIGIN" "$RELEASE_PROOF" "$RELEASE_NAMESPACE" "$RELEASE" \
    "$RELEASE_NAMESPACE/$RELEASE" >"$WORK/release.claims"
  tab_awk -v how="former-$RELEASE_ORIGIN" -v release="$RELEASE_NAMESPACE/$RELEASE" \
    '{ print how, "-", $6, $7, $8, ($3 ~ /-keep/ ? "retain" : "-"), "-", release }' \
    "$WORK/stored.table" >>"$WORK/release.claims"
  settle_survey "$WORK/release.claims" || return 1
  if survey_forces; then RELEASE_FORCES=yes; fi
  prepare_departures
}

# A release has no UID. The label that we give one that we create, or take over, is the proof that it is ours.
find_release_origin() {
  RELEASE_ORIGIN=created RELEASE_PROOF=-
  if ! release_exists || is_our_release; then return 0; fi
  if flag takeOwnership; then
    take_over_entry @helm "$RELEASE_NAMESPACE" "$RELEASE"
  else
    RELEASE_ORIGIN=adopted RELEASE_PROOF=foreign
  fi
  has_entry "/\\t@helm\\t$RELEASE_NAMESPACE\\t$RELEASE\\t/" || name_lost_values "$1"
}

# An upgrade keeps no value of the revision before, and another tool gave those.
name_lost_values() {
  until helm_get values --revision "$RELEASE_BASE" -o json; do helm_setback "reading release $RELEASE"; done
  mv "$OUT" "$WORK/values.before"
  with_values "$1" helm_within 30 template values "$RUNTIME/features/tool/helm/values-chart" || return 0
  lost_values=$(program tool/helm/lost-values "$WORK/values.before" "$OUT") || return 0
  warn "the values $lost_values of release $RELEASE are not in the code and would be lost; they stay in" \
    "\"$(helm_command) get values $RELEASE --revision $RELEASE_BASE\""
}

# Lists the objects of the revision that Helm starts from into $WORK/stored, with those of a later one that failed.
list_stored() {
  true >"$WORK/base.table"
  [ "$RELEASE_REVISION" = 0 ] || list_revision "$RELEASE_BASE" "$WORK/base"
  cat "$WORK/base.table" >"$WORK/stored.table"
  [ "$RELEASE_REVISION" != "$RELEASE_BASE" ] || return 0
  list_revision "$RELEASE_REVISION" "$WORK/last"
  cat "$WORK/last.table" >>"$WORK/stored.table"
}

# A release that was never deployed is installed again: an upgrade would skip the install hooks that failed it.
run_release() {
  release_at=$1 RELEASE_DEPLOYED=$RELEASE_REVISION
  [ -z "$RELEASE_IS_RESTORED" ] || return 0
  RELEASE_DEPLOYED=$((RELEASE_REVISION + 1))
  if [ "$RELEASE_GOOD" = 0 ]; then
    DEPLOY_STAGE="installing release $RELEASE"
    set -- install --replace
    # Helm 4 installs by an apply, which the server checks itself, so it need not fetch the schemas.
    [ "$HELM_MAJOR" = 3 ] || set -- "$@" --disable-openapi-validation
  else
    DEPLOY_STAGE="upgrading release $RELEASE"
    set -- upgrade --reset-values
    if has "$release_at.maxHistory"; then set -- "$@" --history-max "$(setting "$release_at.maxHistory")"; fi
  fi
  # Helm passes a label on, so this one fits only the revision that we have made.
  set -- "$@" --skip-crds --labels "cdktf-kube-install/revision=$RELEASE_DEPLOYED"
  [ "$RELEASE_ORIGIN" != created ] || set -- "$@" --labels "cdktf-kube-install/created-by=${MANAGER#kube-install-}"
  if release_forces "$release_at"; then set -- "$@" --server-side=true --force-conflicts; fi
  if flag "$release_at.waitBeforeHooks"; then
    # shellcheck disable=SC2034 # client.sh reads it
    HELM_WAITS=yes
    # Helm 4's own way of waiting never ends for a Job that has deleted itself.
    if [ "$HELM_MAJOR" = 3 ]; then set -- "$@" --wait; else set -- "$@" --wait=legacy; fi
    program tool/helm/awaited "$WORK/chart.rows" "$WORK/chart.table" >"$WORK/helm.awaited"
  fi
  RELEASE_HAS_RUN=yes
  [ "$DEPLOY_STAGE" = "${DEPLOY_SAID-}" ] || { doing "$DEPLOY_STAGE" && say "$DEPLOY_STAGE"; }
  DEPLOY_SAID=$DEPLOY_STAGE
  with_patches with_values "$release_at" \
    helm_watched "$DEPLOY_STAGE" "$RELEASE_DEPLOYED" "$@" "$RELEASE" "$CHART"
  case $? in 0) return 0 ;; 1) return 1 ;; *) give_up ;; esac
}

# Helm 4 goes on applying a release of Helm 3 on the client, where it refuses to force: hence --server-side beside it.
release_forces() {
  [ "$HELM_MAJOR" != 3 ] && { flag "$1.forceConflicts" || [ -n "${RELEASE_FORCES-}" ] || is_told_to_force; }
}

# What Helm has stored is the truth: a chart may render other names each time.
gate_release() {
  is_stored_as_rendered || list_revision "$RELEASE_DEPLOYED" "$WORK/chart" again
  [ "$HELM_MAJOR" != 3 ] || patch_custom_objects
  skim_plainly "$WORK/chart.table" || persist "reading the objects of release $RELEASE" read_rows "$WORK/chart.table"
  unclaim "$RELEASE_NAMESPACE/$RELEASE"
  claim_applied "$OUT" "$WORK/chart.table" "$RELEASE_NAMESPACE/$RELEASE"
  watch_objects "$WORK/chart.table" helm "$WORK/chart.listing"
  watch_object v1 Secret "$RELEASE_NAMESPACE" "$(revision_secret "$RELEASE_DEPLOYED")" @helm
}

# Spares a start of Helm, if the release is small enough for awk to be quicker.
is_stored_as_rendered() {
  [ -n "$RELEASE_HAS_RUN" ] && read_revision_plainly "$RELEASE_DEPLOYED" --max-filesize 100000 &&
    program tool/helm/manifest "$WORK/release.json" >"$OUT" && [ -s "$OUT" ] &&
    program tool/helm/same "$WORK/chart.yaml" "$OUT"
}

# To a custom resource or a CRD, Helm 3 sends only what differs from the revision that it starts from. So it leaves one
# as it is that has just come into the release, or that a failed revision has changed.
patch_custom_objects() {
  if [ "$RELEASE_GOOD" != 0 ] && [ "$RELEASE_REVISION" = "$RELEASE_BASE" ]; then
    set -- "$WORK/base.table"
  else
    set --
  fi
  program tool/helm/unpatched place="$RELEASE_NAMESPACE" "$WORK/chart.rows" ${1+"$1"} \
    "$WORK/chart.listing" >"$WORK/unpatched"
  while IFS=$TAB read -r custom_line custom_namespace custom_object <&5; do
    tab_awk -v line="$custom_line" 'NR == line { print $6 }' "$WORK/chart.listing" >"$WORK/release.patch"
    persist "updating $custom_object" kube_patch "$custom_namespace" "$WORK/release.patch" "$custom_object" \
      --type merge --field-manager helm -o name
  done 5<"$WORK/unpatched"
}
