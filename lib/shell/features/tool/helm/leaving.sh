# shellcheck shell=sh
# Helm deletes what a new revision lacks, without asking. So each such object is shielded while Helm runs, and left to
# the sweep. A mark on the live object does that, and leaves the release's history as it was.

shield_manager() { echo "$MANAGER-keep-$(setting key)"; }

prepare_departures() {
  [ "$RELEASE_GOOD" != 0 ] || return 0
  program tool/helm/departures "$WORK/chart.table" "$WORK/base.table" >"$WORK/departing"
  raise_shields "$WORK/departing" || return 1
  [ -s "$WORK/absent" ] || return 0
  # Helm cannot start from a manifest with a kind that is no longer served.
  restate_without "$RELEASE_BASE" "$WORK/base" "$WORK/absent"
}

# raise_shields TABLE: lists in $WORK/absent those that the server does not have. Fails, after a pause, to be run again.
raise_shields() {
  shields_stage="keeping Helm from deleting objects of release $RELEASE"
  stubs_of "$1" >"$WORK/shields.stubs"
  if read_stubs "$WORK/shields.stubs" || are_only_kinds_missing; then
    program tool/helm/shields "$OUT" "$1" >"$WORK/shields"
    set_fields "$WORK/shields" "$(shield_manager)" && return
  fi
  kube_setback "$shields_stage"
  return 1
}

# A shield that stays up costs nothing but a stray annotation.
lower_shields() { release_fields "$WORK/shields.down" "$(shield_manager)" || :; }

# A renamed workload may wait for the host port, volume, lock or quota of its former self, which the sweep removes only
# after this step has passed. Another construct may yet come to declare that one, so it is stopped, and not deleted.
make_way() {
  program tool/helm/workloads release="$RELEASE_NAMESPACE/$RELEASE" "$WORK/entries" >"$WORK/way" || return 0
  await_for "$(($(setting minUptime 10) + 10))" && return
  read_inventory
  program tool/helm/workloads release="$RELEASE_NAMESPACE/$RELEASE" "$WORK/entries" "$WORK/inventory" >"$WORK/way" ||
    return 0
  way_stage="stopping $(describe_objects "$WORK/way")"
  say "$way_stage, which the chart no longer renders, to make way"
  persist "$way_stage" stop_workloads
}

stop_workloads() {
  read_rows "$WORK/way" || return
  program tool/helm/stops "$OUT" "$WORK/way" >"$WORK/stops"
  set_fields "$WORK/stops" "$MANAGER-stop"
}
