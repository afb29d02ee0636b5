# shellcheck shell=sh
# Reads the live objects of a table (apply.sh).

# read_rows TABLE: their rows into $OUT, perhaps among others. Where a kind has many, one list is quicker.
read_rows() {
  program kube/lists "$1" | program kube/stubs - >"$WORK/request"
  true >"$WORK/rows.listed"
  while IFS=$TAB read -r rows_namespace rows_resource <&4; do
    kube_within 60 --namespace "$rows_namespace" get "$rows_resource" -o "$ROWS" || return
    cat "$OUT" >>"$WORK/rows.listed"
  done 4<"$WORK/lists"
  read_stubs "$WORK/request"
  rows_status=$?
  cat "$WORK/rows.listed" >>"$OUT"
  return "$rows_status"
}

read_stubs() {
  if [ -s "$1" ]; then kube_send "$1" get --ignore-not-found -o "$ROWS"; else true >"$OUT"; fi
}

# Whether the last call failed only on kinds that are not served. The client has then printed the other objects.
are_only_kinds_missing() {
  [ -s "$ERR" ] && ! grep -q -v -e 'no matches for kind' -e '^ensure CRDs' -e '^Warning: ' "$ERR"
}
