# shellcheck shell=sh
# Checks a cluster once for all its steps, before any of them changes it. The worker has checked the commands.

action_check() {
  doing 'reaching the cluster'
  until kube version -o json; do
    classify
    # Nothing has answered yet, so the address is more likely wrong than busy.
    [ "$ERROR_VERDICT" != pending ] || ERROR_VERDICT=suspect
    setback "$ERROR_VERDICT" 'reaching the cluster' "$ERROR_CAUSE" "$ERROR_HELP" "$(command_in -) version"
  done
  program kube/versions at="$1" "$OUT" >"$WORK/versions"
  while IFS=$TAB read -r check_level check_text check_help; do
    case $check_level in
    error) fail 'checking versions' "$check_text" "$check_help" "$(command_in -) version" ;;
    warning) warn "$check_text" ;;
    *) say "$check_text" ;;
    esac
  done <"$WORK/versions"
  flag "$1.inventory" || return 0
  doing "writing the inventory in namespace $(setting cluster.inventoryNamespace)"
  until open_inventory; do
    classify
    case $ERROR_CLASS in missing | forbidden)
      ERROR_HELP='set inventoryNamespace on the Cluster to a namespace that exists and in which its user may manage ConfigMaps'
      ;;
    esac
    setback "$ERROR_VERDICT" 'writing the inventory' "$ERROR_CAUSE" "$ERROR_HELP"
  done
}

# The cluster's own record is empty. Writing it proves that the steps can write theirs.
open_inventory() {
  kube_in "$(setting cluster.inventoryNamespace)" get configmaps -o "$ROWS" \
    --selector "cdktf-kube-install/installation=${MANAGER#kube-install-}" || return
  take_record
  write_record
}
