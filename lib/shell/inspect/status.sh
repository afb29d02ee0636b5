# shellcheck shell=sh
# The command line's `status`: judges what a step installed, and changes nothing. The step's own actions and gates are
# under "inspected" in the plan, and the answer goes to the folder that "survey" names (gate/judge/6-survey.awk).
#
# Each object of the step's record is judged by its kind's rule. An action that installs more than those objects can
# define status_<type> PLACE, which adds targets.

action_status() {
  if flag inspected.records; then
    load_record
    cat "$WORK/entries" >"$(setting survey)/entries"
    program inspect/targets "$WORK/entries" >>"$WORK/targets"
  fi
  for status_at in $(places inspected.actions); do
    status_hook=status_$(setting "$status_at.type")
    if [ "$(command -v "$status_hook")" = "$status_hook" ]; then "$status_hook" "$status_at"; fi
  done
  add_gates inspected.gates
  await_targets
}

status_subscribe() {
  add_target operator-status at "$1" namespace "$(setting "$1.namespace")" name "$(setting "$1.packageName")"
}
