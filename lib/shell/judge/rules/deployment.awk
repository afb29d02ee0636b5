# Deployment: every replica is of the current revision and available, the old ones are gone, and its pods are healthy.
#
# Offers: judge_deployment

function wanted_replicas(object) { return has_field(object, "spec.replicas") ? number(object, "spec.replicas") : 1 }

# The name of the current revision's ReplicaSet. The Progressing condition names it too, before any list has come.
function current_replica_set(deployment,    revision, count, sets, i) {
  revision = "metadata.annotations.deployment.kubernetes.io/revision"
  count = peek_list("ReplicaSet.apps", namespace_of(deployment), "", sets)
  for (i = 1; i <= count; i++)
    if (raw_field(sets[i], revision) == raw_field(deployment, revision) && is_owned_by(sets[i], uid_of(deployment)))
      return name_of(sets[i])
  return quoted_in(field(condition_of(deployment, "Progressing"), "message"))
}

# Describes a rolling update from the counters that Deployments and DeploymentConfigs share; "" when it is complete.
function rollout_gap(object,    wanted, updated, old) {
  wanted = wanted_replicas(object)
  updated = number(object, "status.updatedReplicas")
  old = number(object, "status.replicas") - updated
  if (updated < wanted) return updated " of " wanted " replicas created"
  if (old > 0) return updated " of " wanted " replicas updated, " old " old still there"
  if (number(object, "status.availableReplicas") < updated)
    return number(object, "status.availableReplicas") " of " wanted " replicas available"
  return ""
}

# Once the rollout is complete, every pod of the Deployment is current, so the ReplicaSet need not be known.
function is_current_pod(pod, deployment, set, gap) {
  if (set == "" && gap == "") set = name_of(deployment) "-" field(pod, "metadata.labels.pod-template-hash")
  return set != "" && field(pod, "metadata.ownerReferences.0.name") == set
}

function stage_with_gap(object, gap) { stage(title_of(object) (gap == "" ? "" : ": " gap)) }

function judge_deployment(deployment,    gap, set, count, near, i, pods, found, failure, old, is_making_way) {
  if (!has_field(deployment, "status.observedGeneration")) return progress("its controller has not seen it yet")
  gap = rollout_gap(deployment)
  stage_with_gap(deployment, gap)
  set = current_replica_set(deployment)
  count = pods_near(deployment, "spec.selector.matchLabels", near)
  for (i = 1; i <= count; i++) {
    if (is_current_pod(near[i], deployment, set, gap)) {
      if (is_live_pod(near[i])) pods[++found] = near[i]
    } else if (is_leaving(near[i])) is_making_way = 1
    else if (has_started(near[i]) && !is_over(near[i])) old = near[i]
  }
  if (gap != "" && old != "" && !is_making_way) explain_deadlock(deployment, pods, found, old)
  failure = condition_of(deployment, "ReplicaFailure")
  if (gap != "" && field(failure, "status") == "True") {
    cannot_create("ReplicaSet " set, namespace_of(deployment), field(failure, "message"))
    look(namespace_of(deployment), "describe replicaset " set)
  }
  failure = condition_of(deployment, "Progressing")
  if (gap != "" && field(failure, "reason") == "ReplicaSetCreateError")
    cannot_create(title_of(deployment), namespace_of(deployment), field(failure, "message"))
  if (gap != "" && is_true(deployment, "spec.paused"))
    pending("KI361", "it is paused", "resume it, or turn its gate off in objectOptions")
  judge_with_pods(deployment, gap == "", wanted_replicas(deployment), pods, found)
  if (gap != "") check_progress_deadline(deployment)
}

# A deadline that had passed before this wait began may belong to a cause that has just been put right.
function check_progress_deadline(object,    key, t) {
  key = "progressing" SUBSEP uid_of(object)
  if (field(condition_of(object, "Progressing"), "reason") != "ProgressDeadlineExceeded") return remember(key, 1)
  if (!recall(key) && held_for(key) <= GRACE) return
  t = TARGET_NUMBER
  # The cause in the pods says more than the deadline does, so it stays.
  if (RANK[t] < PENDING)
    hopeless("KI362", append("ProgressDeadlineExceeded", CAUSE[t], ": "),
      "raise progressDeadlineSeconds if it is only slow")
  else evidence_always(t, title_of(object) " has exceeded its progress deadline")
  look_at(object)
  RANK[t] = FAILED
}

END { while (next_object("Deployment.apps")) judge_deployment(OBJECT) }
