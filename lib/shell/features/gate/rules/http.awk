# The gates http and tcp, from the runner; and what any HTTP answer must be like.

# Gives the verdict on an answer, and returns 1 if it passed.
function judge_answer(code, body,    checks) {
  checks = failed_checks(body)
  if (has_field(TARGET, "status") ? code != number(TARGET, "status") : code < 200 || code > 299)
    give_verdict("pending", "KI422", "status " code checks,
      "wrong status: " code ", not " field_or(TARGET, "status", "2xx") \
      (checks == "" ? "" : "; failing: " checks), ANSWER_HELP)
  else if (has_field(TARGET, "bodyEquals") && trim(body) != trim(field(TARGET, "bodyEquals")))
    give_verdict("pending", "KI422", "body" checks, "wrong body: it is not \"" field(TARGET, "bodyEquals") "\"" \
      (checks == "" ? "" : "; failing: " checks), ANSWER_HELP)
  else if (has_field(TARGET, "bodyContains") && !index(body, field(TARGET, "bodyContains")))
    give_verdict("pending", "KI422", "body" checks, "wrong body: it does not contain " field(TARGET, "bodyContains") \
      (checks == "" ? "" : "; failing: " checks), ANSWER_HELP)
  else return pass_for_good("") + 1
  if (failing_text(body) != "") hopeless("KI422", "the answer says " failing_text(body), ANSWER_HELP)
  if (checks == "" && trim(body) != "") evidence("body: " shorten(one_line(redact(body)), 170))
  return 0
}

function failing_text(body,    i) {
  for (i = 0; i < size_of(TARGET, "failOn"); i++) if (index(body, field(TARGET, "failOn." i)))
    return field(TARGET, "failOn." i)
  return ""
}

# The lines of a Kubernetes-style /healthz that failed.
function failed_checks(body,    count, lines, i, checks) {
  count = split(body, lines, "\n")
  for (i = 1; i <= count; i++) if (lines[i] ~ /^\[-\]/) checks = append(checks, trim(lines[i]))
  return shorten(checks, 600)
}

function judge_curl_failure(    text, error) {
  text = one_line(answer_text(".err"))
  sub(/^curl: \([0-9]+\) /, "", text)
  sub(/ after [0-9]+ m(illisecond)?s/, "", text)
  sub(/ More details here.*/, "", text)
  match_error("probe", answer_status() "", error)
  give_verdict(error["verdict"], error["code"], error["class"], append(error["cause"], text, ": "), error["help"])
}

BEGIN { ANSWER_HELP = "the log of the server should say why" }

END {
  while (next_target("http")) {
    if (!probe("http")) continue
    if (answer_status()) judge_curl_failure()
    else judge_answer(answer_text(".out") + 0, answer_text(".out.body"))
  }
  while (next_target("tcp")) {
    if (!probe("tcp")) continue
    if (among(answer_status(), "0 48 49")) pass_for_good("")
    else judge_curl_failure()
  }
}
