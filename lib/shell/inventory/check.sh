# shellcheck shell=sh
# Checks a cluster once for all its steps, before any of them changes it. The worker has checked the commands.
#
# Offers: action_check open_inventory

action_check() {
  doing 'reaching the cluster'
  # It starts while the versions are checked.
  if leaf actions.1.type && [ "$LEAF" = open_inventory ]; then open_line; fi
  until kube version -o json; do
    classify
    # Nothing has answered yet, so the address is more likely wrong than busy.
    doubt_error
    error_setback 'reaching the cluster' "$(command_in -) version"
  done
  program inventory/versions at="$1" "$OUT" >"$WORK/versions"
  while IFS=$TAB read -r check_level check_text check_help; do
    case $check_level in
    error) fail KI106 'checking versions' "$check_text" "$check_help" "$(command_in -) version" ;;
    warning) warn "$check_text" ;;
    *) say "$check_text" ;;
    esac
  done <"$WORK/versions"
}

action_open_inventory() { open_inventory ''; }

# open_inventory OPTION: the cluster's own record is empty. Writing it proves that the steps can write theirs.
open_inventory() {
  check_place=$(setting cluster.inventoryNamespace)
  doing "writing the inventory in namespace $check_place"
  until write_own_record "$1"; do
    classify
    case $ERROR_CLASS in missing | forbidden)
      check_help='set inventoryNamespace on the Cluster to a namespace that exists'
      advise "$check_help and in which its user may manage ConfigMaps"
      ;;
    esac
    error_setback 'writing the inventory'
  done
}

write_own_record() {
  own_selector=cdktf-kube-install/installation=${MANAGER#kube-install-}
  list_plainly "$check_place" "$own_selector" ||
    kube_in "$check_place" get configmaps -o "$ROWS" --selector "$own_selector" || return
  take_record
  print_record open >"$OUT.record"
  if [ -n "$1" ]; then kube_apply "$OUT.record" --force-conflicts -o name "$1"; else apply_records "$OUT.record"; fi
}
