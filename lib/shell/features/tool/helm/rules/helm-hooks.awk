# While Helm runs: names the hook that it waits for, and why. Ready once Helm has ended, unless a hook failed it.

function hook_has_ended(hook, condition, phase) {
  return condition_is(hook, condition, "True") || field(hook, "status.phase") == phase
}

# Helm runs one hook at a time, so the one that matters is the newest that has not succeeded. Sets HOOKS_UNREAD.
function current_hook(    count, lines, cells, i, type, namespace, hook, newest, attempt) {
  # The revision may not be stored yet, so the list is asked for until it comes, and once more when Helm has ended.
  attempt = recall("hooks listed") != "" ? recall("hooks listed") : "status " read_file(work("helm.status"))
  HOOKS_UNREAD = !ask("helm_hooks", field(TARGET, "revision"), "", "", "", recall("hooks listed") != "" ? 0 : 2,
    attempt)
  if (HOOKS_UNREAD || answer_status()) return ""
  remember("hooks listed", attempt)
  count = split(answer_text(".out"), lines, "\n")
  for (i = 1; i <= count; i++) {
    split(lines[i], cells, "\t")
    if (!among(type = make_type(cells[1], cells[2]), "Job.batch Pod")) continue
    namespace = cells[3] == "" ? target_namespace() : cells[3]
    hook = get(type, namespace, cells[4])
    if (read_state(type, namespace, cells[4]) == "") HOOKS_UNREAD = 1
    if (hook == "" || is_leaving(hook) || hook_has_ended(hook, "Complete", "Succeeded")) continue
    if (newest == "" || !is_older(hook, newest)) newest = hook
  }
  return newest
}

function judge_hook(hook) {
  stage(field(TARGET, "label") ": " field(hook, "metadata.annotations.helm.sh/hook") " hook " title_of(hook))
  if (type_of(hook) == "Pod") judge_pod(hook)
  else judge_job(hook)
  progress("it has not finished")
  look_at(hook)
}

# A chart may delete a hook as soon as it fails, so its last crash is kept. The log has been fetched by then.
function keep_hook_crash(hook) {
  if (!quotes_log()) return
  remember("crashed hook", name_of(hook))
  remember("hook crash", saved_verdict())
}

function explain_deleted_hook(message) {
  if (recall("crashed hook") == "" || !index(message, recall("crashed hook")))
    return hopeless("KI512", message,
      "correct the hook; if the chart deletes one that fails (hook-failed), its log goes with it")
  fail_as("KI512", recall("hook crash"), rerun_help(message))
  evidence("Helm says: " message)
}

function rerun_help(message) {
  return "correct the cause and apply again: Helm then runs the hook anew" \
    (message ~ /post-(install|upgrade)/ && !has_field(TARGET, "waits") ? \
    ". If it needs the release's objects to be healthy first, set waitBeforeHooks" : "")
}

function explain_hook_failure(message,    hook) {
  hook = current_hook()
  if (HOOKS_UNREAD) return undecided()
  if (has_field(TARGET, "waits") && message !~ /(pre|post)-[a-z]+/) return explain_failed_wait(message)
  if (hook == "" || (!index(message, name_of(hook)) && message !~ /timed out|deadline exceeded/))
    return explain_deleted_hook(message)
  judge_hook(hook)
  fail_with_it("KI512", has_failed() ? rerun_help(message) : "", "raise timeout if the hook is only slow",
    "Helm says: " message)
}

# A hook that has failed is left for Helm to report: it may be the last run's, which Helm is about to replace.
function judge_helm(    hook) {
  if (read_file(work("helm.status")) != "")
    return read_file(work("helm.hook")) == "" ? ready("") : explain_hook_failure(read_file(work("helm.hook")))
  # Helm has had 2 s before this wait began (helm_watched).
  hook = WAITED >= 1 ? current_hook() : ""
  if (hook == "" && has_field(TARGET, "waits") && recall("hooks listed") != "" && !HOOKS_UNREAD) judge_awaited(0)
  if (hook == "" || hook_has_ended(hook, "Failed", "Failed") || condition_is(hook, "FailureTarget", "True"))
    return undecided()
  judge_hook(hook)
  keep_hook_crash(hook)
}

END { while (next_target("helm")) judge_helm() }
