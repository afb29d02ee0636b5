# shellcheck shell=sh
# Reads objects that the inventory names, of which it knows no apiVersion. $WORK/group is a table as in removal.sh.
#
# Offers: look_at_object

# look_at_object TYPE NAMESPACE NAME: its row into $OUT, if it is there.
look_at_object() {
  printf '0\t-\t%s\t%s\t%s\n' "$1" "$2" "$3" >"$WORK/group"
  look_at_group "$2"
}

# Reads the group's objects into $OUT. A kind that the cluster no longer has takes its objects with it.
look_at_group() {
  doing 'looking at what is to be removed'
  while [ -s "$WORK/group" ]; do
    program inventory/lookup "$WORK/group" >"$WORK/arguments"
    find_plainly "$1" "$WORK/arguments" && return
    with_arguments "$WORK/arguments" kube_in "$1" get --ignore-not-found -o "$ROWS" && return
    classify
    if [ "$ERROR_CLASS" != unserved ] || ! drop_unserved; then
      error_setback 'looking at what is to be removed'
    fi
  done
  true >"$OUT"
}

# kubectl names the kind that it misses, and not its group. Fails if no type of that kind is gone.
drop_unserved() {
  unserved_kind=$(sed -n 's/.*resource type "\([^".]*\).*/\1/p' "$ERR")
  unserved_types=$(tab_awk -v kind="$unserved_kind." \
    'index(tolower($3), tolower(kind)) == 1 && !seen[$3]++ { print $3 }' "$WORK/group")
  for unserved_type in $unserved_types; do
    is_type_gone "$unserved_type" || continue
    tab_awk -v type="$unserved_type" '$3 == type { print $3, $4, $5 }' "$WORK/group" >>"$WORK/removed"
    tab_awk -v type="$unserved_type" '$3 != type' "$WORK/group" >"$WORK/group.new"
    mv "$WORK/group.new" "$WORK/group"
    return
  done
  return 1
}

# kubectl also says "no such resource type" when discovery failed. So a type counts as gone only if the server, asked
# for its group, says that it has no such group or lists it without the kind.
is_type_gone() {
  if kube_raw get "/apis/${1#*.}"; then
    kube api-resources --api-group "${1#*.}" --no-headers && ! grep -q " ${1%%.*} *\$" "$OUT"
  else
    grep -q NotFound "$ERR"
  fi
}
