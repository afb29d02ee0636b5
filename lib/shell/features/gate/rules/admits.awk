# The gate admits: the API server, with its webhooks, accepts a dry-run create of an object.

function judge_admits(    errors, error) {
  if (!probe("admits")) return
  errors = answer_text(".err")
  # Storage finds the name taken only after admission has passed.
  if (!answer_status() || errors ~ /\(AlreadyExists\)/) return pass_for_good("")
  classify_error(errors, answer_status(), error)
  if (error["class"] == "forbidden") fails_after(3, error["code"], error["class"], error["cause"], error["help"])
  else give_verdict(error["verdict"], error["code"], error["verdict"] == "pending" ? "" : error["class"],
    error["cause"],
    error["help"])
}

END { while (next_target("admits")) judge_admits() }
