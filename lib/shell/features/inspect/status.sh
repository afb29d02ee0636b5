# shellcheck shell=sh
# The command line's `status`: judges what a step installed, and changes nothing. The step's own actions and gates are
# under "inspected" in the plan, and the answer goes to the folder that "survey" names (judge/core/6-survey.awk).
#
# Each object of the step's record is judged by its kind's rule. An action that installs more than those objects can
# define status_<type> PLACE, which adds targets.

action_status() {
  if flag inspected.records; then
    load_record
    cat "$WORK/entries" >"$(setting survey)/entries"
    program inspect/targets "$WORK/entries" >>"$WORK/targets"
    while IFS=$TAB read -r _ _ status_type status_namespace status_name _ status_state _ <&6; do
      if [ "$status_type" = @helm ] && [ "$status_state" = declared ]; then
        hook inspect_release "$status_namespace" "$status_name"
      fi
    done 6<"$WORK/entries"
  fi
  for status_at in $(places inspected.actions); do
    status_hook=status_$(setting "$status_at.type")
    if [ "$(command -v "$status_hook")" = "$status_hook" ]; then "$status_hook" "$status_at"; fi
  done
  add_gates inspected.gates
  await_targets
}
