# shellcheck shell=sh
# A step's own record in the inventory: ConfigMaps of entries, held here in $WORK/entries. An install only adds to it,
# and marks what it no longer declares (closing.sh); deleting is left to removal.sh.
#
# Offers: load_record claim save_record open_record read_inventory has_entry unclaim claim_applied ./entries ./inventory

# Takes the entries from rows in $OUT that may include the head of this step's record. $OUT stays as it is.
take_record() {
  if [ ! -s "$OUT" ]; then
    true >"$WORK/entries"
    echo 0 >"$WORK/parts"
  else
    program inventory/own "$OUT" >"$WORK/entries" || refuse_format
  fi
  read -r take_parts <"$WORK/parts"
  [ "$take_parts" != 0 ] || { RECORD_IS_NEW=yes && allow_cached_watches; }
  [ "$take_parts" -gt 1 ] || return 0
  mv "$OUT" "$WORK/rows"
  read_record "$take_parts"
  program inventory/own "$OUT" >"$WORK/entries" || refuse_format
  mv "$WORK/rows" "$OUT"
}

# read_with_record TABLE PARTS: the rows of its objects, and of that many parts of the record.
read_with_record() {
  leaf cluster.inventoryNamespace && with_place=$LEAF
  leaf key && with_record=$MANAGER-$LEAF
  case $2 in 0) read_plainly "$1" && return ;; 1) read_plainly "$1" "$with_place" "$with_record" && return ;; esac
  stubs_of "$1" "$with_place" "$with_record" "$2" >"$WORK/request"
  read_stubs "$WORK/request"
}

# read_record PARTS
read_record() { persist 'reading the inventory' read_with_record /dev/null "$1"; }

has_new_record() { [ -n "${RECORD_IS_NEW-}" ]; }

# apply_records FILE
apply_records() { apply_plainly "$1" force || kube_apply "$1" --force-conflicts -o name; }

refuse_format() {
  fail KI217 'reading the inventory' \
    'a later release of cdktf-kube-install wrote it, in a format that this one does not know' \
    'upgrade cdktf-kube-install'
}

load_record() {
  [ ! -e "$WORK/entries" ] || return 0
  read_record 1
  take_record
}

# merge_claims [early=yes]: reads claims on standard input (see merge.awk).
merge_claims() { program inventory/merge "$@" "$WORK/entries" -; }

# claim HOW UID TYPE NAMESPACE NAME [POLICY [DETAIL [RELEASE]]]: declares something that apply_objects did not apply.
# Call save_record before creating it. For a TYPE of "@x", which is no object, see remove_tier.
claim() {
  load_record
  printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "$4" "$5" "${6:--}" "${7:--}" "${8:--}" | merge_claims
}

# print_record open|closed: also sets RECORD_PARTS.
print_record() {
  program inventory/record form="$1" content="${RECORD_CONTENT-}" "$WORK/entries"
  read -r RECORD_PARTS <"$WORK/parts.new"
}

# write_record [closed]: kubectl goes on after an error, so each part is a call of its own.
write_record() {
  print_record "${1:-open}" >"$OUT.record"
  if [ "$RECORD_PARTS" = 1 ]; then
    apply_records "$OUT.record" || return
  else
    write_part=0
    while [ $((write_part += 1)) -le "$RECORD_PARTS" ]; do
      sed -n "${write_part}p" "$OUT.record" >"$OUT.part"
      apply_records "$OUT.part" || return
    done
  fi
  echo "$RECORD_PARTS" >"$WORK/parts"
  true >"$WORK/entries.unsaved"
}

# Writes the record if a claim has changed it. Nothing is written to an object before its entry is stored.
save_record() { [ ! -s "$WORK/entries.unsaved" ] || persist 'writing the inventory' write_record; }

# A token can come to anything, and a misspelt "retain" must not delete.
check_policies() {
  for policy_file in "$PLAN/removalPolicy" "$PLAN"/objectOptions.*.removalPolicy; do
    [ ! -e "$policy_file" ] || grep -q -x -E 'retain|destroy' "$policy_file" ||
      fail KI004 'reading the step' "${policy_file##*/} came to \"$(cat "$policy_file")\"" \
      'give it "retain", "destroy" or null'
  done
}

# The sweep also runs after an optional step has failed, so such a step first puts on record all that it declares. What
# it finds out only on the way is one entry, "@unknown", which holds the sweep off until the record is closed.
open_record() {
  check_policies
  flag optional || return 0
  load_record
  {
    for open_keys in "$DOCUMENTS"/*.keys; do
      [ ! -e "$open_keys" ] || tabulate_objects "$open_keys"
    done | tab_awk 'NF == 8 { print "wanted", "-", $6, $7, $8, "-", "-", "-" }'
    for open_at in $(places actions); do
      leaf "$open_at.type"
      case $LEAF in
      apply | await | note_templates | restart) ;;
      *) printf 'wanted\t-\t@unknown\t-\t%s\t-\t-\t-\n' "$(setting key)" ;;
      esac
    done
  } | merge_claims early=yes
  persist 'writing the inventory' write_record
}

# Lists the records of every installation into $OUT, from all namespaces if the user may.
load_inventory() {
  list_plainly '*' cdktf-kube-install/installation && return
  set -- get configmaps --selector cdktf-kube-install/installation -o "$ROWS"
  kube_in '*' "$@" && return
  grep -q -i forbidden "$ERR" || return 1
  kube_in "$(setting cluster.inventoryNamespace)" "$@"
}

# The same into $WORK/inventory, for the programs that read it.
read_inventory() {
  persist 'reading the inventory' load_inventory
  keep_inventory
}

keep_inventory() {
  mv "$OUT" "$WORK/inventory"
  find_steps
}

# has_entry CONDITION: whether the step's record has an entry that meets a condition in awk, on its columns.
has_entry() {
  load_record
  tab_awk "$1 { found = 1 } END { exit !found }" "$WORK/entries"
}

# unclaim RELEASE: its objects count as dropped, unless they are claimed again.
unclaim() {
  tab_awk -v release="$1" '$9 == release && $7 == "claimed" && $3 != "@helm" { $7 = "declared" } 1' \
    "$WORK/entries" >"$WORK/entries.new"
  mv "$WORK/entries.new" "$WORK/entries"
}

# claim_applied ROWS TABLE RELEASE: claims what has just been applied, by that release or by "-", and adds its gates.
claim_applied() { program inventory/claims release="$3" "$1" "$2" | merge_claims; }
