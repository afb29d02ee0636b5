# The gate logLine: the log of every pod that it selects has a line with that text.

function log_has_line(pod,    line, found, failure, error) {
  if (recall(target_key("logged") SUBSEP uid_of(pod))) return 1
  if (field(pod, "status.phase") != "Succeeded") check_pod(pod)
  if (field(pod, "status.phase") == "Pending") return 0
  if (!ask("log", namespace_of(pod), name_of(pod), field(TARGET, "container"), "all", 5, "", 1)) return undecided()
  if (answer_status()) {
    classify_error(answer_text(".err"), answer_status(), error)
    return give_verdict(error["verdict"] == "hopeless" ? "suspect" : error["verdict"], error["code"], error["class"],
      error["cause"],
      error["help"])
  }
  while (!found && failure == "" && (getline line <answer_file(".out")) > 0) {
    failure = failing_text(line)
    found = failure == "" && index(line, field(TARGET, "contains"))
  }
  close(answer_file(".out"))
  if (found) return remember(target_key("logged") SUBSEP uid_of(pod), 1)
  if (failure != "")
    hopeless("KI424", "the log of pod " name_of(pod) " says " failure, "the lines around it should say why")
  else pending("KI424", "the log of pod " name_of(pod) " has no line with \"" field(TARGET, "contains") "\"",
    "check the text against the log")
  if (failure != "" || TIME_LEFT <= 5) quote_log(pod, field(TARGET, "container"), "current", "late", "")
  look(namespace_of(pod), "logs " name_of(pod))
  return 0
}

# Pods are diagnosed on the way, but only the line decides: a pod that has logged it need not be ready.
function judge_log_line(    found, count, i, live, logged) {
  count = require_objects(found)
  for (i = 1; i <= count; i++) {
    if (is_leaving(found[i])) continue
    live++
    logged += log_has_line(found[i])
  }
  if (count > 0 && !live) pending("KI402", "its pods are being deleted", "")
  if (!live || logged < live) return
  start_over()
  pass_for_good("")
}

END { while (next_target("logLine")) judge_log_line() }
