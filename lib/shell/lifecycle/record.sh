# shellcheck shell=sh
# A step's own record in the inventory: a ConfigMap of entries, held here in $WORK/entries. An install only adds to it,
# and marks what it no longer declares (closing.sh); deleting is left to removal.sh.

# Takes the entries from rows in $OUT that may include this step's record.
take_record() {
  if [ ! -s "$OUT" ]; then
    true >"$WORK/entries"
    true >"$WORK/entries.saved"
    RECORD_IS_NEW=yes
    return
  fi
  program lifecycle/own "$OUT" >"$WORK/entries" || refuse_format
  cat "$WORK/entries" >"$WORK/entries.saved"
  grep -q "^record$TAB" "$OUT" || RECORD_IS_NEW=yes
}

refuse_format() {
  fail 'reading the inventory' 'a later release of cdktf-kube-install wrote it, in a format that this one does not know' \
    'upgrade cdktf-kube-install'
}

load_record() {
  [ ! -e "$WORK/entries" ] || return 0
  program kube/stubs with_record=yes /dev/null >"$WORK/record.stub"
  persist 'reading the inventory' kube_send "$WORK/record.stub" get --ignore-not-found -o "$ROWS"
  take_record
}

# Reads claims on standard input (see merge.awk).
merge_claims() { program lifecycle/merge "$WORK/entries" -; }

# claim HOW UID TYPE NAMESPACE NAME [POLICY [DETAIL]]: declares something that apply_objects did not apply. Call
# save_record before creating it. For a TYPE of "@x", which is no object, see remove_tier.
claim() {
  load_record
  printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "$4" "$5" "${6:--}" "${7:--}" | merge_claims
}

write_record() {
  program lifecycle/record form="${1:-open}" "$WORK/entries" >"$OUT.record"
  kube_apply "$OUT.record" --force-conflicts -o name
}

record_was_sent() {
  cat "$WORK/entries" >"$WORK/entries.saved"
  RECORD_IS_NEW=
}

# Writes the record if a claim has changed it.
save_record() {
  [ "$(cat "$WORK/entries")" != "$(cat "$WORK/entries.saved")" ] || return 0
  persist 'writing the inventory' write_record
  record_was_sent
}

# record_before_applying REQUEST: an object is on record before it exists. A new record rides at the head of the
# request, which kubectl sends in order; one that exists is written apart, as that may need force.
record_before_applying() {
  tab_awk 'FILENAME ~ /saved$/ { saved[$0] = 1; next } $1 == "created" && $2 == "-" && !($0 in saved) { news = 1 }
    END { exit !news }' "$WORK/entries.saved" "$WORK/entries" || return 0
  if [ -n "${RECORD_IS_NEW-}" ]; then
    program lifecycle/record form=open "$WORK/entries" >"$1"
    # shellcheck disable=SC2034 # closing.sh reads it
    RECORD_WAS_CREATED=yes
  else
    save_record
    doing "$APPLY_STAGE"
  fi
}

# A token can come to anything, and a misspelt "retain" must not delete.
check_policies() {
  for policy_file in "$PLAN/removalPolicy" "$PLAN"/objectOptions.*.removalPolicy; do
    [ ! -e "$policy_file" ] || grep -q -x -E 'retain|destroy' "$policy_file" ||
      fail 'reading the step' "${policy_file##*/} came to \"$(cat "$policy_file")\"" 'give it "retain", "destroy" or null'
  done
}

# The sweep also runs after an optional step has failed, so such a step first puts on record all that it declares.
open_record() {
  check_policies
  flag optional || return 0
  load_record
  for open_keys in "$DOCUMENTS"/*.keys; do
    [ -e "$open_keys" ] || continue
    program kube/wanted "$open_keys" | tab_awk 'NF == 8 { print "wanted", "-", $6, $7, $8, "-", "-" }' | merge_claims
  done
  persist 'writing the inventory' write_record
  record_was_sent
}

# Lists the records of every installation into $OUT, from all namespaces if the user may.
load_inventory() {
  set -- get configmaps --selector cdktf-kube-install/installation -o "$ROWS"
  kube_in '*' "$@" && return
  grep -q -i forbidden "$ERR" || return 1
  kube_in "$(setting cluster.inventoryNamespace)" "$@"
}
