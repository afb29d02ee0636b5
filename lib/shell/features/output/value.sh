# shellcheck shell=sh
# Reads a field of an object, and leaves it for answer.sh.

action_read_value() {
  value_namespace=$(setting "$1.object.namespace" -)
  value_object=$(setting "$1.object.resource")/$(setting "$1.object.name")
  value_stage="reading ${value_object%%.*} $(setting "$1.object.name")"
  value_look="$(command_in "$value_namespace") get $value_object -o yaml"
  doing "$value_stage"
  until read_first_value "$1.paths"; do :; done
  rm -f "$KEPT/$(setting key)"-*.value
  { mkdir -p "$KEPT" && cat "$WORK/value" >"$KEPT/$(setting key)-$(setting run).value"; } ||
    fail KI007 "$value_stage" "cannot write to $KEPT" 'make that folder writable'
}

# read_first_value PATHS: of the first that is not empty. Fails, after a pause, if it is worth trying again.
read_first_value() {
  for value_at in $(places "$1"); do
    if kube_in "$value_namespace" get "$value_object" -o "jsonpath=$(setting "$value_at")"; then
      [ -s "$OUT" ] || continue
      # The dot keeps line ends at the end of the value.
      { cat "$OUT" && echo .; } | program output/value - >"$WORK/value"
      return
    fi
    ! grep -q 'array index out of bounds' "$ERR" || continue
    # kubectl prints the whole object after an error in the path.
    value_error=$(sed -n 's/ Printing more information.*//; s/^error: \(error [a-z]* jsonpath\)/\1/p' "$ERR")
    [ -z "$value_error" ] || fail KI223 "$value_stage" "$value_error" 'correct jsonPath' "$value_look"
    kube_setback "$value_stage" "$value_look"
    return 1
  done
  setback pending KI223 "$value_stage" "$(setting "$1.0") is empty" \
    'check jsonPath, and whatever should set that field' \
    "$value_look"
  return 1
}
