# With waitBeforeHooks, Helm waits for the release's objects and says nothing meanwhile. This names what holds it up.
# The file "helm.awaited" has a line for each workload and claim: type, namespace, name, and its generation before.

# Helm may not have written an object yet, and what the upgrade is about to mend must not fail it.
function judge_awaited(is_last_look,    quiet, count, lines, cells, i, object) {
  quiet = held_for("no hook runs")
  count = split(read_file(work("helm.awaited")), lines, "\n")
  for (i = 1; i <= count; i++) {
    split(lines[i], cells, "\t")
    if ((object = get(cells[1], cells[2], cells[3])) == "") continue
    if (!is_last_look && field(object, "metadata.generation") == cells[4] && quiet < 60) continue
    stage(title_of(object))
    if (is_unsettled(object)) continue
    if (cells[1] == "Deployment.apps") judge_deployment(object)
    else if (cells[1] == "StatefulSet.apps") judge_stateful_set(object)
    else if (cells[1] == "DaemonSet.apps") judge_daemon_set(object)
    else judge_volume_claim(object)
  }
  stage(field(TARGET, "label"))
}

function explain_failed_wait(message,    help) {
  help = "raise timeout; or drop waitBeforeHooks, as Helm waits for every object, whatever objectOptions say"
  judge_awaited(1)
  progress("Helm's wait for the release's objects ran out")
  fail_with_it("KI516", "", help, "Helm says: " message)
}
