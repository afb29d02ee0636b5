# shellcheck shell=sh
# Tables of objects, with the columns: line, stage, mode, apiVersion, kind, type, namespace, name. And their live rows.
#
# Offers: tabulate_objects describe_objects stubs_of read_rows read_stubs are_only_kinds_missing types_with

# tabulate_objects FILE [MODES]: prints the table of a file of JSON lines (wanted.awk).
tabulate_objects() { program kube/wanted modes="${2-}" "$1"; }

# describe_objects TABLE
describe_objects() { program kube/describe "$1"; }

# stubs_of TABLE [PLACE RECORD PARTS]: prints them as `kubectl get -f` takes them (stubs.awk).
stubs_of() { program kube/stubs place="${2-}" record="${3-}" parts="${4-}" "$1"; }

# read_rows TABLE [FORMAT]: their rows into $OUT, perhaps among others. Where a kind has many, one list is quicker.
read_rows() {
  [ -z "${2-}" ] && read_plainly "$1" && return
  program kube/lists "$1" | program kube/stubs - >"$WORK/rows.stubs"
  true >"$WORK/rows.listed"
  while IFS=$TAB read -r rows_namespace rows_resource <&4; do
    kube_within 60 --namespace "$rows_namespace" get "$rows_resource" -o "${2:-$ROWS}" || return
    cat "$OUT" >>"$WORK/rows.listed"
  done 4<"$WORK/lists"
  read_stubs "$WORK/rows.stubs" "${2-}"
  rows_status=$?
  cat "$WORK/rows.listed" >>"$OUT"
  return "$rows_status"
}

# read_stubs FILE [FORMAT]
read_stubs() {
  if [ -s "$1" ]; then kube_send "$1" get --ignore-not-found -o "${2:-$ROWS}"; else true >"$OUT"; fi
}

# Whether the last call failed only on kinds that are not served. The client has then printed the other objects.
are_only_kinds_missing() {
  [ -s "$ERR" ] && ! grep -q -v -e 'no matches for kind' -e '^ensure CRDs' -e '^Warning: ' "$ERR"
}

# types_with TRAIT: those of the table of kinds, as kubectl takes several.
types_with() {
  tab_awk -v trait=",$1," 'index("," $6 ",", trait) { printf "%s%s", count++ ? "," : "", $1 }' \
    "$KUBE_INSTALL_TABLES/kinds.tsv"
}
