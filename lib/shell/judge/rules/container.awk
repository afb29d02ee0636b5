# Why a container is not healthy. `status` is its entry in the pod's status, `spec` its entry in the pod's spec.

function container_title(pod, status, is_init) {
  return (is_init ? "init " : "") "container " field(status, "name") " of pod " name_of(pod)
}

# Gives a verdict and returns 0, or returns 1 if the container is ready and has stayed up.
function check_container(pod, status, spec, is_init,    title, reason, message, ends) {
  title = container_title(pod, status, is_init)
  reason = field(status, "state.waiting.reason")
  message = field(status, "state.waiting.message")
  ends = is_init ? field(spec, "restartPolicy") != "Always" : field(pod, "spec.restartPolicy") ~ /^(Never|OnFailure)$/
  if (ends && raw_field(status, "state.terminated.exitCode") == "0") return 1
  if (reason == "InvalidImageName" || reason == "ErrImageNeverPull")
    hopeless(title ": " reason ": " message, "correct the image name" (reason ~ /Never/ ? ", or imagePullPolicy" : ""))
  else if (reason ~ /^(ErrImagePull|ImagePullBackOff|ImageInspectError|RegistryUnavailable|SignatureValidationFailed)$/)
    explain_pull(pod, title, field(spec, "image"), message)
  else if (reason ~ /^CreateContainer(Config)?Error$/)
    suspect("config", title " cannot be created: " message, "create what it names, or correct the reference to it")
  else if (reason == "CrashLoopBackOff" || has_subtree(status, "state.terminated") ||
    (reason != "" && has_subtree(status, "lastState.terminated")))
    return explain_crash(pod, status, title)
  else if (has_subtree(status, "state.running")) return check_running(pod, status, spec, title, is_init && ends)
  else if (reason ~ /^(ContainerCreating|PodInitializing)?$/) progress("pod " name_of(pod) " is starting")
  else suspect("waiting", title " is waiting: " append(reason, message, ": "), "")
  look_at(pod)
  return 0
}

function explain_pull(pod, title, image, message,    event, account, i, secret, help) {
  event = last_event(namespace_of(pod), uid_of(pod), "^FailedToRetrieveImagePullSecret$")
  # The back-off message of an older kubelet no longer says why.
  if (message !~ /^Back-off pulling image "[^"]*"$/ || recall("pull" SUBSEP image) == "")
    remember("pull" SUBSEP image, one_line(message))
  message = recall("pull" SUBSEP image)
  sub(/^Back-off pulling image "[^"]*": (ErrImagePull: )?/, "", message)
  help = "check the image name and tag, that the node can reach the registry, and the pull secret"
  account = peek("ServiceAccount", namespace_of(pod), field_or(pod, "spec.serviceAccountName", "default"))
  for (i = 0; i < size_of(account, "imagePullSecrets") && !size_of(pod, "spec.imagePullSecrets"); i++)
    secret = field(account, "imagePullSecrets." i ".name")
  if (secret != "")
    help = "the pod is older than the link to pull secret " secret \
      " and will never use it: the pod must be recreated, so delete it"
  suspect("image", title " cannot pull image " image ": " message, help)
  evidence(field(event, "message"))
}

# A crash loop cycles through Running, Error and back-off, and its pauses grow to minutes. So crashes are counted, and
# the verdict turns only on one that comes after the grace: a container that has been fixed gets its next start.
function explain_crash(pod, status, title,    is_down, last, crashes, key, began, cause, help, probe_event) {
  is_down = !has_subtree(status, "state.running")
  last = subtree(status, has_subtree(status, "state.terminated") ? "state.terminated" : "lastState.terminated")
  crashes = number(status, "restartCount") + is_down
  key = "crashes" SUBSEP uid_of(pod) SUBSEP field(status, "name")
  began = "crashing" SUBSEP TARGET_NUMBER
  if (recall(began) == "") remember(began, NOW)
  if (recall(key) != "" && crashes > recall(key) + 0 && NOW - recall(began) >= GRACE) remember("overdue" SUBSEP key, 1)
  if (crashes > recall(key) + 0) remember(key, crashes)
  cause = title (last == "" ? " keeps crashing" : " exited with code " field(last, "exitCode"))
  help = "its log should say why"
  probe_event = last_event(namespace_of(pod), uid_of(pod), "^Killing$")
  if (field(last, "reason") == "OOMKilled") {
    cause = title " ran out of memory (OOMKilled, exit code " field(last, "exitCode") ")"
    help = "raise resources.limits.memory, or make it use less"
  } else if (field(probe_event, "message") ~ /failed (liveness|startup) probe/) {
    cause = cause ": " field(probe_event, "message")
    help = "correct the probe, or give the container longer to start"
  } else if (field(last, "exitCode") == "0") help = "this container must keep running; use a Job for one that finishes"
  else if (field(last, "message") != "" && field(last, "reason") != "Error") cause = cause ": " field(last, "message")
  remember("last crash" SUBSEP TARGET_NUMBER, one_line(cause))
  # A Job retries by its own rules, and says when it has given up.
  propose(RETRIES_ARE_NORMAL ? PENDING : recall("overdue" SUBSEP key) ? FAILED : SUSPECT, "crash", cause, help)
  if (number(status, "restartCount"))
    evidence(plural(number(status, "restartCount"), "restart") (is_down ? ", now in CrashLoopBackOff" : ""))
  quote_crash_log(pod, status, crashes)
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
    pending(title " is not ready: " field(event, "message"),
      "check the probe's port and path against the log, or raise timeout if it is only slow")
  else progress(title " is running, but " (runs_once ? "has not finished" : "is not ready"))
  # Its log is worth a process only when the report is near.
  if (TIME_LEFT <= 5) quote_log(pod, field(status, "name"), "current", "late", "")
  look(namespace_of(pod), "logs " name_of(pod) " -c " field(status, "name"))
  return 0
}
