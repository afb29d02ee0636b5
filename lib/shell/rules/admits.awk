# The gate admits: the API server, with its webhooks, accepts a dry-run create of an object.

function judge_admits(    errors) {
  if (!probe("admits")) return
  errors = read_file(ANSWER ".err")
  # Storage finds the name taken only after admission has passed.
  if (!ANSWER_STATUS || errors ~ /\(AlreadyExists\)/) return pass_for_good("")
  classify_error(errors, ANSWER_STATUS)
  if (ERROR_CLASS == "forbidden") fails_after(3, ERROR_CLASS, ERROR_CAUSE, ERROR_HELP)
  else give_verdict(ERROR_VERDICT, ERROR_VERDICT == "pending" ? "" : ERROR_CLASS, ERROR_CAUSE, ERROR_HELP)
}

END { while (next_target("admits")) judge_admits() }
