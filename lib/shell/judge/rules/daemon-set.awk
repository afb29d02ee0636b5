# DaemonSet: each node that should run it has an available pod, of the current revision unless the strategy is OnDelete.
#
# Offers: judge_daemon_set

function judge_daemon_set(set,    wanted, rolls, gap, generation, count, pods) {
  if (!has_field(set, "status.observedGeneration")) return progress("its controller has not seen it yet")
  wanted = number(set, "status.desiredNumberScheduled")
  rolls = field(set, "spec.updateStrategy.type") != "OnDelete"
  if (rolls && number(set, "status.updatedNumberScheduled") < wanted)
    gap = number(set, "status.updatedNumberScheduled") " of " wanted " pods updated"
  else if (number(set, "status.numberAvailable") < wanted)
    gap = number(set, "status.numberAvailable") " of " wanted " pods available"
  stage_with_gap(set, gap)
  if (!wanted) return ready("no node matches it, so it runs nowhere")
  # After a rollback, pods keep the generation that they were made with. Once the counters are good, all are current.
  generation = rolls && gap != "" ? field(set, "metadata.annotations.deprecated.daemonset.template.generation") : ""
  count = current_pods(set, "spec.selector.matchLabels",
    generation == "" ? "" : "metadata.labels.pod-template-generation", generation, pods)
  if (count < wanted) explain_missing_pods(set, pods, count)
  judge_with_pods(set, gap == "", wanted, pods, count)
}

END { while (next_object("DaemonSet.apps")) judge_daemon_set(OBJECT) }
