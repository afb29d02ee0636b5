# Why a container is not healthy. `status` is its entry in the pod's status, `spec` its entry in the pod's spec.

function container_title(pod, status, is_init) {
  return (is_init ? "init " : "") "container " field(status, "name") " of pod " name_of(pod)
}

# Gives a verdict and returns 0, or returns 1 if the container is ready and has stayed up.
function check_container(pod, status, spec, is_init,    title, reason, message, ends, row) {
  title = container_title(pod, status, is_init)
  reason = field(status, "state.waiting.reason")
  message = field(status, "state.waiting.message")
  ends = is_init ? field(spec, "restartPolicy") != "Always" : field(pod, "spec.restartPolicy") ~ /^(Never|OnFailure)$/
  if (ends && raw_field(status, "state.terminated.exitCode") == "0") return 1
  if (is_init && !ends && is_winding_down(pod)) return 1
  if (reason !~ /^(ContainerCreating|PodInitializing|CrashLoopBackOff)?$/)
    match_reason("waiting", append(reason, message, ": "), row)
  if (row["class"] == "image") explain_pull(pod, title, field(spec, "image"), message)
  else if (row["class"] == "name" || row["class"] == "config")
    judge_reason("waiting", append(reason, message, ": "),
      title (row["class"] == "name" ? ": " reason : " cannot be created") ": " message, namespace_of(pod))
  else if (reason == "CrashLoopBackOff" || has_subtree(status, "state.terminated") ||
    (reason != "" && has_subtree(status, "lastState.terminated")))
    return explain_crash(pod, status, title)
  else if (has_subtree(status, "state.running")) return check_running(pod, status, spec, title, is_init && ends)
  else if (row["class"] == "") progress("pod " name_of(pod) " is starting")
  else judge_reason("waiting", append(reason, message, ": "), title " is waiting: " append(reason, message, ": "),
    namespace_of(pod))
  look_at(pod)
  return 0
}

# The kubelet ends a pod's sidecars once its other containers are done, with whatever exit code that gives.
function is_winding_down(pod,    i) {
  if (is_over(pod)) return 1
  for (i = 0; i < size_of(pod, "status.containerStatuses"); i++)
    if (!has_subtree(pod, "status.containerStatuses." i ".state.terminated")) return 0
  return i > 0 && field(pod, "spec.restartPolicy") != "Always"
}

function explain_pull(pod, title, image, message,    event, account, i, secret, help, row) {
  event = last_event(namespace_of(pod), uid_of(pod), "^FailedToRetrieveImagePullSecret$")
  # The back-off message of an older kubelet no longer says why.
  if (message !~ /^Back-off pulling image "[^"]*"$/ || recall("pull" SUBSEP image) == "")
    remember("pull" SUBSEP image, one_line(message))
  message = recall("pull" SUBSEP image)
  sub(/^Back-off pulling image "[^"]*": (ErrImagePull: )?/, "", message)
  match_reason("pull", message, row)
  help = row["help"]
  account = peek("ServiceAccount", namespace_of(pod), field_or(pod, "spec.serviceAccountName", "default"))
  for (i = 0; i < size_of(account, "imagePullSecrets") && !size_of(pod, "spec.imagePullSecrets"); i++)
    secret = field(account, "imagePullSecrets." i ".name")
  if (secret != "")
    help = "the pod is older than the link to pull secret " secret \
      " and will never use it: the pod must be recreated, so delete it"
  give_verdict(row["verdict"], row["code"], "image", title " cannot pull image " image ": " message, help)
  evidence(field(event, "message"))
}

# A crash loop cycles through Running, Error and back-off, and its pauses grow to minutes. So crashes are counted, and
# the verdict turns only on one that comes after the grace: a container that has been fixed gets its next start.
function explain_crash(pod, status, title,    is_down, last, crashes, key, began, crash, rank) {
  is_down = !has_subtree(status, "state.running")
  last = subtree(status, has_subtree(status, "state.terminated") ? "state.terminated" : "lastState.terminated")
  crashes = number(status, "restartCount") + is_down
  key = "crashes" SUBSEP uid_of(pod) SUBSEP field(status, "name")
  began = "crashing" SUBSEP TARGET_NUMBER
  if (recall(began) == "") remember(began, NOW)
  if (recall(key) != "" && crashes > recall(key) + 0 && NOW - recall(began) >= GRACE) remember("overdue" SUBSEP key, 1)
  if (crashes > recall(key) + 0) remember(key, crashes)
  name_crash(pod, last, title, crash)
  remember("last crash" SUBSEP TARGET_NUMBER, one_line(crash["cause"]))
  # A Job retries by its own rules, and says when it has given up.
  rank = RETRIES_ARE_NORMAL ? PENDING : recall("overdue" SUBSEP key) ? FAILED : SUSPECT
  if (crash["verdict"] == "hopeless" && !mounts_anything(pod)) rank = FAILED
  propose(rank, crash["code"], "crash", crash["cause"], crash["help"])
  if (number(status, "restartCount"))
    evidence(plural(number(status, "restartCount"), "restart") (is_down ? ", now in CrashLoopBackOff" : ""))
  quote_crash_log(pod, status, crashes)
  return 0
}

# Fills crash[] with the "code", "cause" and "help" for a container's last state, and perhaps a "verdict".
function name_crash(pod, last, title, crash,    killing) {
  killing = field(last_event(namespace_of(pod), uid_of(pod), "^Killing$"), "message")
  crash["code"] = "KI310"
  crash["help"] = "its log should say why"
  if (field(last, "reason") ~ /^(StartError|ContainerCannotRun)$/) match_reason("start", condition_text(last), crash)
  crash["cause"] = title (last == "" ? " keeps crashing" : " exited with code " field(last, "exitCode"))
  if (field(last, "reason") == "OOMKilled") {
    crash["code"] = "KI311"
    crash["cause"] = title " ran out of memory (OOMKilled, exit code " field(last, "exitCode") ")"
    crash["help"] = "raise resources.limits.memory, or make it use less"
  } else if (killing ~ /failed (liveness|startup) probe/) {
    crash["code"] = "KI312"
    crash["cause"] = crash["cause"] ": " killing
    crash["help"] = "correct the probe, or give the container longer to start"
  } else if (killing ~ /PostStartHook/) {
    crash["code"] = "KI318"
    crash["cause"] = title " was ended, as its postStart hook failed"
    crash["help"] = "correct the container's lifecycle hook"
  } else if (field(last, "exitCode") == "0")
    crash["help"] = "this container must keep running; use a Job for one that finishes"
  else if (field(last, "message") != "" && field(last, "reason") != "Error")
    crash["cause"] = crash["cause"] ": " field(last, "message")
}

# A volume may yet bring a program that the image lacks.
function mounts_anything(pod,    i) {
  for (i = 0; i < size_of(pod, "spec.volumes"); i++)
    if (field(pod, "spec.volumes." i ".name") !~ /^kube-api-access-/) return 1
  return 0
}

function quote_crash_log(pod, status, version,    which) {
  which = has_subtree(status, "state.terminated") ? "current" : "previous"
  quote_log(pod, field(status, "name"), which, version which, "")
  look(namespace_of(pod), "logs " name_of(pod) " -c " field(status, "name") \
    (field(pod, "spec.restartPolicy") == "Never" ? "" : " --previous"))
}

# The cluster's clock is trusted only to a minute, so a young container's age is how long we have seen it up.
function seconds_up(pod, status,    seen, told) {
  seen = held_for("up" SUBSEP uid_of(pod) SUBSEP field(status, "name") SUBSEP field(status, "restartCount"))
  told = has_field(status, "state.running.startedAt") ? NOW - epoch(field(status, "state.running.startedAt")) - 60 : 0
  return told > seen ? told : seen
}

function settle_seconds() { return plan("minUptime") == "" ? 10 : plan("minUptime") + 0 }

function check_running(pod, status, spec, title, runs_once,    up, restarts, event) {
  up = seconds_up(pod, status)
  restarts = number(status, "restartCount")
  if (is_true(status, "ready") && !runs_once) {
    if (up >= settle_seconds() || (!restarts && has_subtree(spec, "readinessProbe"))) return 1
    if (restarts && recall("crashing" SUBSEP TARGET_NUMBER) != "") return explain_crash(pod, status, title)
    return progress("pod " name_of(pod) " must stay up for " duration(settle_seconds()) \
      (restarts ? ", as it has restarted" : ", as it has no readiness probe"))
  }
  if (restarts && up < 60 && has_subtree(status, "lastState.terminated")) return explain_crash(pod, status, title)
  event = runs_once ? "" : last_event(namespace_of(pod), uid_of(pod), "^Unhealthy$")
  if (event != "")
    pending("KI313", title " is not ready: " field(event, "message"),
      "check the probe's port and path against the log, or raise timeout if it is only slow")
  else progress(title " is running, but " (runs_once ? "has not finished" : "is not ready"))
  # Its log is worth a process only when the report is near.
  if (TIME_LEFT <= 5) quote_log(pod, field(status, "name"), "current", "late", "")
  look(namespace_of(pod), "logs " name_of(pod) " -c " field(status, "name"))
  return 0
}
