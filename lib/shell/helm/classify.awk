# Prints the verdict, the help and the cause of a failed run of Helm. With phase=fetch it was downloading a chart. With
# phase=hook it prints the cause alone, and only if a hook failed.

# Helm's error, without its warnings and without any value that it or the API server quotes.
function helm_message(text,    at) {
  if ((at = index("\n" text, "\nError: ")) > 0) text = substr(text, at + 7)
  text = strip_values(redact(text))
  sub(/^(INSTALLATION|UPGRADE) FAILED: /, "", text)
  sub(/\n*Use --debug flag to render out invalid YAML/, "", text)
  gsub(/`[^`]*`/, "a value", text)
  sub(/ in '\{.*|error found in #[0-9]+ byte of .*|: map\[.*/, "", text)
  return one_line(swap(text, ENVIRON["KUBE_INSTALL_RUNTIME"] "/", ""))
}

# A hook that could not be created for a passing reason is worth another try, like any object.
function is_hook_failure(message) {
  if (message ~ /failed calling webhook|connection refused/) return 0
  return message ~ /failed (pre|post)-[a-z]+|(pre|post)-[a-z]+ hooks? failed|(job|pod) [^ ]+ failed|resource .*not ready|timed out waiting for the condition/
}

function match_fetch_error(text) {
  if (text ~ / 40[13]([ :]|$)|[Uu]nauthorized|denied|basic credential not found|authorization failed/) error_is("login", "hopeless", "give a login that may read the chart")
  else if (text ~ /x509:|tls: failed to verify/) error_is("tls", "hopeless", "give the server's CA in caCertificate")
  else if (text ~ /HTTP response to HTTPS client/) error_is("tls", "hopeless", "set plainHttp if the registry has no TLS")
  else if (text ~ /refused|[Tt]imeout|timed out|EOF|no such host|dial tcp|reset by peer|( : |code |status:? )(429|5[0-9][0-9])|did not end/)
    error_is("unreachable", "suspect", "check the URL, and that this machine can reach it")
  else error_is("chart", "hopeless", "check chart, repository and version")
}

function match_helm_error(text) {
  if (text ~ /another operation .* is in progress|cannot re-?use a name|release: already exists/) error_is("busy", "suspect", "let the other run of Helm end")
  else if (text ~ /did not end in time/) error_is("slow", "pending", "check that the API server is up and that this machine can reach it")
  else if (text ~ /missing in charts\/ directory/) error_is("chart", "hopeless", "run helm dependency build in the chart's folder, and synthesize again")
  else if (text ~ /execution error at|parse error|template: |nil pointer|error calling|specifications of the schema|chart requires kubeVersion|failed to parse/)
    error_is("chart", "hopeless", "correct the values or the chart; helm template shows the same error")
  else if (text ~ /invalid ownership metadata/) error_is("owned", "hopeless", "give the object another name in the chart, or set takeOwnership to make it this stack's")
  else {
    match_error(text)
    if (MATCHED_CLASS == "conflict") MATCHED_HELP = "drop the field through the chart's values, or take it over with forceConflicts on Source.helm"
    else if (MATCHED_CLASS == "immutable") MATCHED_HELP = "undo the change, or give the object another name in the chart"
    else if (MATCHED_CLASS == "other" || text ~ /error validating data: (\[?ValidationError|apiVersion|kind)/)
      error_is("other", "hopeless", "correct the values or the chart")
  }
}

{ LINES[NR] = $0 }

END {
  message = status == 124 ? "Helm did not end in time" : helm_message(join(LINES, NR, "\n"))
  if (message == "") message = "Helm ended with status " status " and no message"
  if (phase == "hook") {
    if (is_hook_failure(message)) print message
    exit
  }
  if (phase == "fetch") match_fetch_error(message)
  else match_helm_error(message)
  print MATCHED_VERDICT "\n" MATCHED_HELP "\n" message
}
