# StatefulSet: every replica is ready, and those that the update strategy reaches are of the current revision.
#
# Offers: judge_stateful_set

function stateful_set_gap(set, to_update,    wanted) {
  wanted = wanted_replicas(set)
  if (number(set, "status.updatedReplicas") < to_update)
    return number(set, "status.updatedReplicas") " of " to_update " replicas updated"
  if (number(set, "status.readyReplicas") < wanted)
    return number(set, "status.readyReplicas") " of " wanted " replicas ready"
  if (number(set, "spec.minReadySeconds") && number(set, "status.availableReplicas") < wanted)
    return "its replicas are not available yet"
  return number(set, "status.replicas") > wanted ? "it is scaling down" : ""
}

function judge_stateful_set(set,    to_update, gap, count, all, pods, found, i) {
  if (!has_field(set, "status.observedGeneration")) return progress("its controller has not seen it yet")
  to_update = field(set, "spec.updateStrategy.type") == "OnDelete" ? 0 : \
    wanted_replicas(set) - number(set, "spec.updateStrategy.rollingUpdate.partition")
  stage_with_gap(set, gap = stateful_set_gap(set, to_update))
  count = current_pods(set, "spec.selector.matchLabels", "", "", all)
  for (i = 1; i <= count; i++) {
    if (to_update < wanted_replicas(set) || field(all[i], "metadata.labels.controller-revision-hash") == field(set,
      "status.updateRevision"))
      pods[++found] = all[i]
    else if (!condition_is(all[i], "Ready", "True")) explain_old_pod(set, all[i])
  }
  if (count < wanted_replicas(set)) explain_missing_pods(set, all, count)
  judge_with_pods(set, gap == "", wanted_replicas(set), pods, found)
}

END { while (next_object("StatefulSet.apps")) judge_stateful_set(OBJECT) }
