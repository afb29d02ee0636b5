# ReplicaSet and ReplicationController: every replica is available, and its pods are healthy.

function judge_replica_set(set, selector_path,    wanted, gap, count, pods) {
  if (!has_field(set, "status.observedGeneration")) return progress("its controller has not seen it yet")
  wanted = wanted_replicas(set)
  if (number(set, "status.availableReplicas") < wanted)
    gap = number(set, "status.availableReplicas") " of " wanted " replicas available"
  stage_with_gap(set, gap)
  if (gap != "" && condition_is(set, "ReplicaFailure", "True")) {
    cannot_create(title_of(set), namespace_of(set), field(condition_of(set, "ReplicaFailure"), "message"))
    look_at(set)
  }
  count = current_pods(set, selector_path, "", "", pods)
  judge_with_pods(set, gap == "", wanted, pods, count)
}

END {
  while (next_object("ReplicaSet.apps")) judge_replica_set(OBJECT, "spec.selector.matchLabels")
  while (next_object("ReplicationController")) judge_replica_set(OBJECT, "spec.selector")
}
