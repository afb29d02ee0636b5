# The gates http and tcp, from the runner; and what any HTTP answer must be like.

# Gives the verdict on an answer, and returns 1 if it passed.
function judge_answer(code, body,    checks) {
  checks = failed_checks(body)
  if (has_field(TARGET, "status") ? code != number(TARGET, "status") : code < 200 || code > 299)
    propose(PENDING, "status " code checks, "wrong status: " code ", not " field_or(TARGET, "status", "2xx") (checks == "" ? "" : "; failing: " checks), ANSWER_HELP)
  else if (has_field(TARGET, "bodyEquals") && trim(body) != trim(field(TARGET, "bodyEquals")))
    propose(PENDING, "body" checks, "wrong body: it is not \"" field(TARGET, "bodyEquals") "\"" (checks == "" ? "" : "; failing: " checks), ANSWER_HELP)
  else if (has_field(TARGET, "bodyContains") && !index(body, field(TARGET, "bodyContains")))
    propose(PENDING, "body" checks, "wrong body: it does not contain " field(TARGET, "bodyContains") (checks == "" ? "" : "; failing: " checks), ANSWER_HELP)
  else return pass_for_good("") + 1
  if (failing_text(body) != "") hopeless("the answer says " failing_text(body), ANSWER_HELP)
  if (checks == "" && trim(body) != "") evidence("body: " shorten(one_line(redact(body)), 170))
  return 0
}

function failing_text(body,    i) {
  for (i = 0; i < size_of(TARGET, "failOn"); i++) if (index(body, field(TARGET, "failOn." i))) return field(TARGET, "failOn." i)
  return ""
}

# The lines of a Kubernetes-style /healthz that failed.
function failed_checks(body,    count, lines, i, checks) {
  count = split(body, lines, "\n")
  for (i = 1; i <= count; i++) if (lines[i] ~ /^\[-\]/) checks = append(checks, trim(lines[i]))
  return shorten(checks, 600)
}

function judge_curl_failure(    text) {
  text = one_line(read_file(ANSWER ".err"))
  sub(/^curl: \([0-9]+\) /, "", text)
  sub(/ after [0-9]+ m(illisecond)?s/, "", text)
  sub(/ More details here.*/, "", text)
  if (among(ANSWER_STATUS, "5 6")) propose(PENDING, "dns", "DNS failure: " text, "check the name, and that it resolves from where the gate runs; use Gate.service for a name inside the cluster")
  else if (ANSWER_STATUS == 7) propose(PENDING, "refused", "connection refused: " text, "check the port, and that something listens on it")
  else if (among(ANSWER_STATUS, "28 124")) propose(PENDING, "silent", append("no answer in time", text, ": "), "check the address, and any firewall on the way")
  else if (among(ANSWER_STATUS, "35 51 53 54 58 59 60 64 66 80 83 90 91"))
    propose(PENDING, "tls", "TLS error: " text, "give the gate the issuer's caCertificate, and use a name that the certificate lists")
  else if (among(ANSWER_STATUS, "1 2 3 77")) hopeless("curl cannot make the request: " text, "correct the gate's url or caCertificate")
  else propose(PENDING, "broken", "the connection failed: " text, ANSWER_HELP)
}

BEGIN { ANSWER_HELP = "the log of the server should say why" }

END {
  while (next_target("http")) {
    if (!probe("http")) continue
    if (ANSWER_STATUS) judge_curl_failure()
    else judge_answer(read_file(ANSWER ".out") + 0, read_file(ANSWER ".out.body"))
  }
  while (next_target("tcp")) {
    if (!probe("tcp")) continue
    if (among(ANSWER_STATUS, "0 48 49")) pass_for_good("")
    else judge_curl_failure()
  }
}
