# shellcheck shell=sh
# The command line's `diff`: reads, and applies as a dry run. Answers go to the folder that "survey" names.

action_list_inventory() {
  persist 'reading the inventory' load_inventory
  cat "$OUT" >"$(setting survey)/inventory"
}

action_read_objects() {
  persist 'reading the objects' read_served_objects "$DOCUMENTS/objects"
  cat "$OUT" >"$(setting survey)/live"
}

# A kind that is not served has no objects yet. The client prints the others all the same.
read_served_objects() {
  kube_send "$1" get --ignore-not-found -o json || are_only_kinds_missing
}

# The client prints nothing if one object is refused, so each is then sent alone.
action_rehearse() {
  doing 'applying as a dry run'
  rehearse "$DOCUMENTS/objects" all && return
  rehearse_count=$(tab_awk 'END { print NR }' "$DOCUMENTS/objects") rehearse_line=0
  while [ $((rehearse_line += 1)) -le "$rehearse_count" ]; do
    sed -n "${rehearse_line}p" "$DOCUMENTS/objects" >"$WORK/rehearsal"
    until rehearse "$WORK/rehearsal" "$rehearse_line"; do
      classify
      case $ERROR_CLASS in
      unreachable) kube_setback 'applying as a dry run' ;;
      *) say "$ERROR_CAUSE" >"$(setting survey)/refused.$rehearse_line" && break ;;
      esac
    done
  done
}

# rehearse FILE NAME: forced, so that a field which someone else has changed shows as a difference.
rehearse() {
  kube_apply "$1" --dry-run=server --force-conflicts -o json && cat "$OUT" >"$(setting survey)/rehearsed.$2"
}
