# Job: ready once Complete, hopeless once Failed. Until then a pod that fails is only a retry.
#
# Offers: judge_job

function judge_job(job,    failure, count, near, i, last, pods, found) {
  if (condition_is(job, "Complete", "True")) return has_field(TARGET, "name") ? pass_for_good("") : ready("")
  count = pods_near(job, "spec.selector.matchLabels", near)
  for (i = 1; i <= count; i++) {
    if (!is_owned_by(near[i], uid_of(job))) continue
    if (field(near[i], "status.phase") != "Failed") pods[++found] = near[i]
    else if (last == "" || !is_older(near[i], last)) last = near[i]
  }
  failure = condition_of(job, condition_is(job, "FailureTarget", "True") ? "FailureTarget" : "Failed")
  if (field(failure, "status") == "True")
    return explain_failed_job(job, last, "it failed (" condition_text(failure) ")")
  if (is_true(job, "spec.suspend"))
    return pending("KI361", "it is suspended", "resume it, or turn its gate off in objectOptions")
  RETRIES_ARE_NORMAL = 1
  for (i = 1; i <= found; i++) if (field(pods[i], "status.phase") != "Succeeded" && !is_running_well(pods[i]))
    check_pod(pods[i])
  if (last != "") check_containers(last, "container", 0)
  RETRIES_ARE_NORMAL = 0
  if (!count && !is_hidden("Pod", namespace_of(job))) explain_missing_pods(job, pods, 0)
  progress("it has not finished")
  look_at(job)
}

function is_running_well(pod) { return condition_is(pod, "Ready", "True") && pod !~ /\.lastState\.terminated\./ }

function explain_failed_job(job, pod, cause,    help) {
  help = "correct the cause, then delete the Job or allow recreate in objectOptions: a Job that has failed does not " \
    "run again"
  if (pod != "") return explain_failed_pod(pod, cause, help)
  hopeless("KI370", cause, help)
  evidence(recall("last crash" SUBSEP TARGET_NUMBER))
  look_at(job)
}

# A Job that we applied and that is gone may have deleted itself on finishing. Its last state or its events say how.
# One of a chart may be gone before Helm has ended, and so before its UID is known.
function judge_departed_job(    key, job, event) {
  key = "Job.batch" SUBSEP target_namespace() SUBSEP field(TARGET, "name")
  job = key in DEPARTED ? DEPARTED[key] : ""
  event = last_event(target_namespace(), field(TARGET, "uid") != "" ? field(TARGET, "uid") : \
    "Job/" field(TARGET, "name"),
    "^(Completed|BackoffLimitExceeded|DeadlineExceeded|PodFailurePolicy)$")
  if (condition_is(job, "Complete", "True") || field(event, "reason") == "Completed")
    pass_for_good("finished, and deleted itself")
  else if (condition_is(job, "Failed", "True"))
    explain_failed_job(job, "", "it failed (" condition_text(condition_of(job, "Failed")) ")")
  else if (event != "")
    hopeless("KI370", "it failed (" condition_text(event) ") and deleted itself",
      "raise ttlSecondsAfterFinished to keep its log")
  else if (read_state("Event", target_namespace(), "*") == "") undecided()
  else pending("KI371", "it is gone, and nothing says that it finished",
    "raise ttlSecondsAfterFinished, or find out what deleted it")
  return 0
}

END { while (next_object("Job.batch")) judge_job(OBJECT) }
