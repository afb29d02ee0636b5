# shellcheck shell=sh
# The command line's `health`: judges the document "objects", with no cluster.

action_judge_objects() {
  program inspect/given "$DOCUMENTS/objects" >>"$WORK/targets"
  await_targets
}
