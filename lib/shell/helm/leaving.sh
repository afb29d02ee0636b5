# shellcheck shell=sh
# Helm deletes what a new revision lacks, without asking. So each such object is shielded while Helm runs, and left to
# the sweep. A mark on the live object does that, and leaves the release's history as it was.

shield_manager() { echo "$MANAGER-keep-$(setting key)"; }

prepare_departures() {
  [ "$RELEASE_GOOD" != 0 ] || return 0
  program helm/departures "$WORK/chart.table" "$WORK/base.table" >"$WORK/departing"
  raise_shields "$WORK/departing" || return 1
  [ -s "$WORK/absent" ] || return 0
  # Helm cannot start from a manifest with a kind that is no longer served.
  restate_without "$RELEASE_BASE" "$WORK/base" "$WORK/absent"
}

# raise_shields TABLE: lists in $WORK/absent those that the server does not have. Fails, after a pause, to be run again.
raise_shields() {
  shields_stage="keeping Helm from deleting objects of release $RELEASE"
  program kube/stubs "$1" >"$WORK/request"
  if read_stubs "$WORK/request" || are_only_kinds_missing; then
    program helm/shields "$OUT" "$1" >"$WORK/shields"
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
  program helm/workloads release="$RELEASE_NAMESPACE/$RELEASE" "$WORK/entries" >"$WORK/way" || return 0
  [ -s "$WORK/targets" ] || return 0
  cat "$WORK/targets" >"$WORK/targets.way"
  bounded "$(($(setting minUptime 10) + 10))" await_targets
  way_status=$?
  mv "$WORK/targets.way" "$WORK/targets"
  case $way_status in 0) return 0 ;; 124) ;; *) give_up ;; esac
  read_inventory
  program helm/workloads release="$RELEASE_NAMESPACE/$RELEASE" "$WORK/entries" "$WORK/inventory" >"$WORK/way" || return 0
  way_stage="stopping $(program kube/describe "$WORK/way")"
  say "$way_stage, which the chart no longer renders, to make way"
  persist "$way_stage" stop_workloads
}

stop_workloads() {
  read_rows "$WORK/way" || return
  program helm/stops "$OUT" "$WORK/way" >"$WORK/stops"
  set_fields "$WORK/stops" "$MANAGER-stop"
}
