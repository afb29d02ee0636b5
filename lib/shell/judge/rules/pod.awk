# Pod: ready once it has succeeded, or is Ready and its containers have stayed up. Also the way from any owner to its
# pods.
#
# Offers: is_leaving check_pod check_pods_labelled quote_pod_log judge_pod

function is_owned_by(object, uid) { return element_with(object, "metadata.ownerReferences", "uid", uid) != "" }

function is_leaving(pod) { return has_field(pod, "metadata.deletionTimestamp") }

# Fills pods[] with the pods that carry a workload's labels. A watch brings them; the caller knows how many to expect.
function pods_near(workload, path, pods) {
  return lookup_all("Pod", namespace_of(workload), selector_at(workload, path), pods, 2)
}

# Gives a verdict and returns 0, or returns 1 if the pod is healthy.
function check_pod(pod,    scheduled, healthy, patience) {
  scheduled = condition_of(pod, "PodScheduled")
  if (field(scheduled, "status") == "False")
    return explain_unscheduled(pod, scheduled)
  healthy = check_containers(pod, "initContainer", 1) && check_containers(pod, "container", 0)
  if (healthy && condition_is(pod, "Ready", "True")) return 1
  if (!has_started(pod)) explain_unstarted(pod)
  # Probes can fail for a second before the pod's status says that it runs, and a mount fails at once.
  patience = has_started(pod) ? 3 : mounts_anything(pod) ? 2 : 4
  if (held_for("starting" SUBSEP uid_of(pod) SUBSEP has_started(pod)) >= patience) A_POD_IS_SLOW = 1
  progress("pod " name_of(pod) (field(pod, "status.phase") == "Running" ? " is not ready" : " is starting"))
  look_at(pod)
  return 0
}

function check_containers(pod, group, is_init,    i, status, healthy) {
  healthy = 1
  for (i = 0; i < size_of(pod, "status." group "Statuses"); i++) {
    status = subtree(pod, "status." group "Statuses." i)
    if (!check_container(pod, status, element_with(pod, "spec." group "s", "name", field(status, "name")), is_init))
      healthy = 0
  }
  return healthy
}

function has_started(pod) { return pod ~ /\.state\.(running|terminated)\./ || has_field(pod, "status.podIP") }

function explain_unscheduled(pod, scheduled,    message, i, claim) {
  message = field_or(scheduled, "message", field(scheduled, "reason"))
  sub(/ (no new claims to deallocate, )?preemption: .*/, "", message)
  judge_reason("schedule", field(scheduled, "reason") ": " message,
    "pod " name_of(pod) " cannot be scheduled: " message, namespace_of(pod))
  for (i = 0; message ~ /unbound/ && i < size_of(pod, "spec.volumes"); i++) {
    if ((claim = field(pod, "spec.volumes." i ".persistentVolumeClaim.claimName")) == "") continue
    claim = peek("PersistentVolumeClaim", namespace_of(pod), claim)
    if (field(claim, "status.phase") == "Pending")
      evidence(append(title_of(claim) " is Pending", field(claim_event(claim), "message"), ": "))
  }
  look_at(pod)
  return 0
}

# Volumes and the network fail before any container has a state, and only events tell of it.
function explain_unstarted(pod,    event, scheduler) {
  event = last_event(namespace_of(pod), uid_of(pod),
    "^(Failed(Mount|AttachVolume|MapVolume|CreatePod|PodSandBox|Prepare|Validation|Sync)|NetworkNotReady)")
  scheduler = field(pod, "spec.schedulerName")
  # Older kubelets keep a pod that they reject as Pending.
  if (has_field(pod, "status.reason"))
    judge_reason("ended", why_pod_ended(pod), "the kubelet rejected pod " name_of(pod) ": " why_pod_ended(pod), "")
  else if (event != "" && !condition_is(pod, "PodReadyToStartContainers", "True"))
    judge_reason("event", with_key_holder(pod, condition_text(event)),
      "pod " name_of(pod) " cannot start: " field(event, "message"), namespace_of(pod))
  else if (scheduler != "" && !has_field(pod, "spec.nodeName") &&
    held_for("no node" SUBSEP uid_of(pod)) >= (scheduler == "default-scheduler" ? 30 : 3))
    pending("KI323", "pod " name_of(pod) " has no node: the scheduler " scheduler " has not looked at it",
      "check that this scheduler runs, or correct schedulerName")
  else return
  look_at(pod)
}

# The event on a key that a volume lacks names neither the Secret nor the ConfigMap. Adds that in the kubelet's words.
function with_key_holder(pod, text,    volume, key) {
  if (!match(text, /non-existent (secret|config) key: [^ ]+/)) return text
  key = substr(text, RSTART + 25, RLENGTH - 25)
  volume = element_with(pod, "spec.volumes", "name", quoted_in(text))
  return text "; couldn't find key " key " in " (has_field(volume, "secret.secretName") ? "Secret" : "ConfigMap") " " \
    namespace_of(pod) "/" field(volume, "secret.secretName") field(volume, "configMap.name")
}

# Checks the pods of a workload's current revision, and gives its verdict. `rolled_out` is what its own counters say.
function judge_with_pods(workload, rolled_out, wanted, pods, count,    i, healthy) {
  for (i = 1; i <= count; i++) healthy += check_pod(pods[i])
  explain_ended_pods(workload, rolled_out && healthy >= wanted, pods, count)
  HAS_ALL_ITS_PODS[TARGET_NUMBER] = count >= wanted && count > 0
  if (rolled_out && is_hidden("Pod", namespace_of(workload))) return judge_unseen_pods(workload)
  if (rolled_out && healthy >= wanted) {
    forget("crashing" SUBSEP TARGET_NUMBER)
    return ready("")
  }
  if (!is_hidden("Pod", namespace_of(workload)) && read_state("Pod", namespace_of(workload), "*") != "")
    unread("Pod", namespace_of(workload), "*")
  if (!rolled_out) progress("")
  else if (read_state("Pod", namespace_of(workload), "*") == "") undecided()
  else progress("its counters are good, but its pods are not all there")
  look_at(workload)
}

# Without its pods, all that can be asked of a workload with no readiness probe is that its counters stay good.
function judge_unseen_pods(workload) {
  if (workload ~ /\.readinessProbe\./ || held_for("rolled out" SUBSEP uid_of(workload)) >= settle_seconds())
    return ready("")
  return progress("it must stay up for " duration(settle_seconds()))
}

# Fills pods[] with the live pods of an owner, those of one revision if a label and value are given.
function current_pods(owner, path, label, value, pods,    count, near, i, found) {
  count = pods_near(owner, path, near)
  if (("pod of", uid_of(owner)) in DEPARTED) {
    near[++count] = DEPARTED["pod of", uid_of(owner)]
    if (!is_over(near[count])) count--
  }
  for (i = 1; i <= count; i++) {
    if (!is_owned_by(near[i], uid_of(owner)) || (label != "" && field(near[i], label) != value)) continue
    if (is_live_pod(near[i])) pods[++found] = near[i]
  }
  return found + 0
}

function cannot_create(owner, namespace, message,    said) {
  said = message
  sub(/^.*pods? "[^"]*" is forbidden: /, "", said)
  sub(/^error looking up service account [^:]*: /, "", said)
  judge_reason("create", message, owner " cannot create pods: " said, namespace)
}

# A controller that cannot create pods says so only in events. One that is older than its newest pod is over.
function explain_missing_pods(owner, pods, count,    event, i) {
  if ((event = last_event(namespace_of(owner), uid_of(owner), "^FailedCreate$")) == "") return
  for (i = 1; i <= count; i++) if (field(pods[i], "metadata.creationTimestamp") >= field(event, "lastTimestamp")) return
  cannot_create(title_of(owner), namespace_of(owner), field(event, "message"))
  look_at(owner)
}

# Diagnoses the pods that a selector matches, for a gate on something that causes them. Returns how many are not
# healthy.
function check_pods_labelled(namespace, selector,    count, pods, i, sick) {
  count = lookup_all("Pod", namespace, selector, pods, 1)
  is_hidden("Pod", namespace)
  for (i = 1; i <= count; i++) if (!is_leaving(pods[i]) && !is_over(pods[i])) sick += !check_pod(pods[i])
  return sick + 0
}

# Adds the log of the first pod that a selector matches to the verdict that stands.
function quote_pod_log(namespace, selector, container, pattern,    count, pods, i) {
  count = peek_list("Pod", namespace, selector, pods)
  is_hidden("Pod", namespace)
  for (i = 1; i <= count; i++) {
    if (is_leaving(pods[i]) || field(pods[i], "status.phase") != "Running") continue
    quote_log(pods[i], container, "current", int(WAITED / 30) (TIME_LEFT <= 5) (RANK[TARGET_NUMBER] == FAILED), pattern)
    return 1
  }
  return 0
}

# A failed pod as a hopeless verdict: the kubelet's reason, or the exit code and the log of the container that failed.
function explain_failed_pod(pod, cause, help,    status, row) {
  if (has_field(pod, "status.reason")) {
    match_reason("ended", why_pod_ended(pod), row)
    hopeless(row["code"], cause ": " why_pod_ended(pod), row["help"] ". Then " help)
    return look_at(pod)
  }
  if ((status = failed_container(pod)) == "") {
    hopeless("KI370", append(cause, field(pod, "status.message"), ": "), help)
    return look_at(pod)
  }
  hopeless("KI370", cause ": " container_title(pod, status, is_init_container(pod, status)) " exited with code " \
    field(status, "state.terminated.exitCode") (field(status, "state.terminated.reason") == "OOMKilled" ? \
    " (OOMKilled)" : field(status, "state.terminated.reason") == "StartError" ? \
    ": " field(status, "state.terminated.message") : ""), help)
  quote_crash_log(pod, status, "final")
}

function is_init_container(pod, status) {
  return element_with(pod, "spec.initContainers", "name", field(status, "name")) != ""
}

# A sidecar is ended after the others, so it is blamed only if none of them failed.
function failed_container(pod,    group, i, status, sidecar) {
  for (group = 0; group < 2; group++)
    for (i = 0; i < size_of(pod, group ? "status.containerStatuses" : "status.initContainerStatuses"); i++) {
      status = subtree(pod, (group ? "status.containerStatuses." : "status.initContainerStatuses.") i)
      if (!number(status, "state.terminated.exitCode")) continue
      if (field(element_with(pod, "spec.initContainers", "name", field(status, "name")), "restartPolicy") != "Always")
        return status
      sidecar = status
    }
  return sidecar
}

function judge_pod(pod) {
  if (field(pod, "status.phase") == "Succeeded") ready("")
  else if (field(pod, "status.phase") == "Failed")
    explain_failed_pod(pod, "it failed", "correct the cause, delete the pod, and apply again")
  else if (check_pod(pod)) ready("")
}

END { while (next_object("Pod")) judge_pod(OBJECT) }
