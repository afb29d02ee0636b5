# The pods of a workload that the kubelet has rejected or evicted. They stay behind for days, so only those count that
# ended during this wait.

function is_over(pod) { return field(pod, "status.phase") ~ /^(Succeeded|Failed)$/ }

# Whether a pod of the current revision is one to judge. One that has ended is noted for explain_ended_pods.
function is_live_pod(pod) {
  if (recall(target_key("pods since")) == "") remember(target_key("pods since"), NOW)
  if (is_over(pod)) note_ended_pod(pod)
  else if (!is_leaving(pod)) return remember("alive" SUBSEP uid_of(pod), 1)
  return 0
}

# The first seconds bring the pods that were there before. The cluster's clock is trusted only to a minute.
function has_just_ended(pod) {
  if (recall("alive" SUBSEP uid_of(pod))) return 1
  return NOW - recall(target_key("pods since")) >= 2 &&
    epoch(field(pod, "metadata.creationTimestamp")) >= NOW - WAITED - 60
}

function note_ended_pod(pod,    key, why) {
  if (recall(key = target_key("ended") SUBSEP uid_of(pod)) == "") remember(key, has_just_ended(pod) ? "new" : "old")
  if (recall(key) != "new" || (why = why_pod_ended(pod)) == "") return
  remember(key, "noted")
  remember(target_key("last ended"), name_of(pod) "\037" one_line(why))
  remember(target_key("last ended at"), NOW)
  if (remember(target_key("ended pods"), recall(target_key("ended pods")) + 1) == 1)
    remember(target_key("first ended at"), NOW)
}

# An evicted pod whose containers left in good order may have no reason but its event's.
function why_pod_ended(pod) {
  if (has_field(pod, "status.reason")) return append(field(pod, "status.reason"), field(pod, "status.message"), ": ")
  return condition_text(last_event(namespace_of(pod), uid_of(pod), "^Evicted$"))
}

# As with a crash loop, it fails on the first repeat after the grace. A pod that outgrew its own limit has a successor
# that looks healthy until the kubelet next measures it, which may take two minutes.
function explain_ended_pods(workload, is_healthy, pods, count,    last, row, age, ended, i, started, rank) {
  if (split(recall(target_key("last ended")), last, "\037") != 2) return
  match_reason("ended", last[2], row)
  age = NOW - recall(target_key("last ended at"))
  ended = recall(target_key("ended pods")) + 0
  if (row["class"] == "limit" ? age > 150 || (ended == 1 && TIME_LEFT <= 10) : is_healthy || (age > 60 && count)) return
  for (i = 1; i <= count; i++) started += has_started(pods[i])
  rank = row["verdict"] == "pending" ? PENDING : SUSPECT
  if (rank == SUSPECT && ended > 1 && NOW - age - recall(target_key("first ended at")) >= GRACE) rank = FAILED
  if (row["verdict"] == "hopeless" && !started) rank = FAILED
  propose(rank, row["code"], row["class"],
    "the kubelet " (row["class"] == "rejected" ? "rejected" : "ended") " pod " last[1] ": " last[2], row["help"])
  if (ended > 1) evidence(ended " of its pods have ended during this wait")
  look(namespace_of(workload), "describe pod " last[1])
}
