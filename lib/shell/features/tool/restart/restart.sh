# shellcheck shell=sh
# Rolls a step's workloads when a Secret or ConfigMap has changed. Each workload carries the digests that its pods
# started with, outside its pod template, so noting them rolls nothing. If this run changed the template, its pods are
# new anyway.

list_workloads() {
  persist "listing the workloads of namespace $1" kube_in "$1" get "$(types_with rolls)" -o json
}

action_note_templates() {
  restart_namespace=$(setting "$1.namespace")
  list_workloads "$restart_namespace"
  mv "$OUT" "$WORK/workloads.$restart_namespace"
}

action_restart() {
  restart_namespace=$(setting "$1.namespace")
  true >"$WORK/digests"
  for restart_at in $(places "$1.watched"); do
    digest_watched "$(setting "$restart_at.kind")" "$(setting "$restart_at.name")"
  done
  list_workloads "$restart_namespace"
  load_record
  program tool/restart/decide place="$restart_namespace" now="$(date +%s)" "$WORK/entries" >"$WORK/restarts" ||
    warn "restartOn has nothing to roll: this tool has no Deployment, StatefulSet or DaemonSet" \
      "in namespace $restart_namespace"
  while IFS=$TAB read -r restart_object restart_patch restart_news <&5; do
    [ -z "$restart_news" ] || say "$restart_news"
    persist "${restart_news:-noting the digests on $restart_object}" kube_in "$restart_namespace" patch \
      "$restart_object" \
      --field-manager "$MANAGER-restart" --type merge --patch "$restart_patch"
  done 5<"$WORK/restarts"
}

# digest_watched KIND NAME: the step's own objects may be about to make it, so absence is suspect, not hopeless.
digest_watched() {
  digest_stage="reading $1 $restart_namespace/$2 for restartOn"
  doing "$digest_stage"
  until kube_in "$restart_namespace" get "$1.v1./$2" -o json; do
    classify
    [ "$ERROR_CLASS" != not-found ] || advise 'create it, or correct restartOn'
    error_setback "$digest_stage" "$(command_in "$restart_namespace") get $1"
  done
  program tool/restart/content "$OUT" >"$WORK/content"
  echo "$1/$2=$({ sha256sum 2>/dev/null || shasum -a 256; } <"$WORK/content" | sed 's/^\(.\{16\}\).*/\1/')" \
    >>"$WORK/digests"
}
