# Reads what kubectl printed on failure. classify_error sets ERROR_CLASS, ERROR_VERDICT, ERROR_CAUSE and ERROR_HELP from
# the gravest message, and ERROR_OTHERS to the rest, a line each.

function error_is(class, verdict, help) {
  MATCHED_CLASS = class
  MATCHED_VERDICT = verdict
  MATCHED_HELP = help
}

# The order matters: a webhook's failure quotes a network error, and a quota or a denial is also "forbidden".
function match_error(text) {
  if (text ~ /context was not found|context ".*" does not exist|no configuration has been provided|invalid configuration|error loading config|current-context is not set|no server found for cluster|localhost:8080/)
    error_is("config", "hopeless", "check kubeconfigPath and context on the Cluster; the kubeconfig must name a cluster and a user")
  else if (text ~ /^([Ee]rror: )?unknown (shorthand )?flag/)
    error_is("config", "hopeless", plan("cluster.cli") " is too old: use one within a minor version of the server")
  else if (text ~ /admission webhook .* denied the request|ValidatingAdmissionPolicy .* denied request|violates PodSecurity/)
    error_is("denied", "hopeless", "change the object as the policy asks, or ask the cluster's administrator")
  else if (text ~ /failed calling webhook|conversion webhook for .* failed/)
    error_is("webhook", "pending", "check that the webhook's pods are ready and that its CA bundle is current")
  else if (text ~ /Apply failed with [0-9]+ conflict/)
    error_is("conflict", "hopeless", "drop the field from the manifest, or take it over with forceConflicts in objectOptions, or the whole object with takeOwnership" \
      (text ~ /"kube-install-/ ? "; if that manager is this stack with its state lost, set installationId on the Cluster" : ""))
  else if (text ~ /status\.storedVersions.*spec\.versions/)
    error_is("stored", "hopeless", "resources may still be stored in that version: keep it in the CRD until they are migrated, " \
      "as the CRD's makers describe; skipCrds leaves a chart's crds folder out")
  else if (text ~ /field is immutable|is immutable|may not change once set|updates to statefulset spec for fields other than|pod updates may not change|cannot change roleRef/)
    error_is("immutable", "hopeless", "undo the change, or rename the object; if it holds nothing that must last, recreate in objectOptions deletes and recreates it")
  else if (text ~ /[Rr]equest entity too large|RequestEntityTooLarge|request is too large|larger than max|Too long: .* 1048576 bytes/)
    error_is("too-large", "hopeless", "split the object: the API server stores about 1 MB of data in each")
  else if (text ~ /exceeded quota|failed quota|status unknown for quota/)
    error_is("quota", "suspect", "raise the ResourceQuota, or ask for less")
  else if (text ~ /because it is being terminated|while custom resource definition is terminating/)
    error_is("terminating", "pending", "wait until the old one is gone; its finalizers say what holds it")
  else if (text ~ /namespaces ".*" not found|serviceaccount ".*" not found/)
    error_is("missing", "suspect", "create it first, for example with a NamespaceSetup that this construct is given or depends on")
  else if (text ~ /no matches for kind|doesn't have a resource type|could not find the requested resource/)
    error_is("unserved", "pending", "install the CRD or operator that serves this kind and name it in dependsOn, or fix apiVersion")
  else if (text ~ /is invalid|\(Invalid\)|\(BadRequest\)|failed to create typed|field not declared|error decoding|error parsing|invalid resource name|unable to parse|may not be empty|invalid namespace/)
    error_is("invalid", "hopeless", "correct the object or the prop that the message names")
  else if (text ~ /Unauthorized|must be logged in|asked for the client to provide credentials|getting credentials|Please enter Username/)
    error_is("unauthorized", "suspect", "authentication failed: log in again, or give the Cluster credentials that last for the whole run")
  else if (text ~ /\(Forbidden\)|is forbidden/)
    error_is("forbidden", "hopeless", "grant that right to the Cluster's user, or use credentials that have it")
  else if (text ~ /x509:|tls: failed to verify/)
    error_is("tls", "suspect", "the API server's certificate is not trusted: check the CA and the address in the credentials")
  else if (text ~ /\(Conflict\)|the object has been modified/)
    error_is("raced", "pending", "something else keeps changing the object")
  else if (text ~ /\(NotFound\)/)
    error_is("not-found", "suspect", "create it, or correct its name")
  else if (text ~ /refused|[Tt]imeout|timed out|EOF|no such host|no route to host|unreachable|reset by peer|broken pipe|Unable to connect|TooManyRequests|[Tt]oo many requests|ServiceUnavailable|unable to handle the request|InternalError|etcdserver|http2:|deadline exceeded|did not answer|shutting down|connection lost/)
    error_is("unreachable", "pending", "check that the API server is up and that this machine can reach it")
  else error_is("other", "suspect", "")
}

# The API server echoes the values that it refuses, and they may be secret or a page long.
function strip_values(text,    done, rest) {
  while (match(text, /(Invalid|Unsupported|Duplicate) value: /)) {
    done = done substr(text, 1, RSTART + RLENGTH - 3)
    rest = substr(text, RSTART + RLENGTH)
    text = substr(rest, value_length(rest) + 1)
  }
  text = done text
  sub(/, got &.*/, "", text)
  return text
}

# The length of the quoted or bracketed value that the text starts with.
function value_length(text,    i, size, character, depth, quoted) {
  size = length(text)
  for (i = 1; i <= size; i++) {
    character = substr(text, i, 1)
    if (quoted) {
      if (character == "\\") i++
      else if (character == "\"") quoted = 0
    } else if (character == "\"") quoted = 1
    else if (index("{[(", character)) depth++
    else if (index("}])", character) && --depth < 0) break
    else if (!depth && (character == ":" || character == ",")) break
  }
  return i - 1
}

function tidy_error(text) {
  sub(/^(error: |Error from server( \([A-Za-z]*\))?: )/, "", text)
  gsub(/error when [a-z ]*"STDIN": | from "STDIN"| ensure CRDs are installed first/, "", text)
  sub(/^resource mapping not found for name: [^:]*namespace: "[^"]*": /, "", text)
  sub(/ Please review the fields above.*/, "", text)
  sub(/^Apply failed with [0-9]+ conflicts?: /, "another manager owns a field: ", text)
  return one_line(redact_from("secret-data", strip_values(text)))
}

function error_messages(text, messages,    count, lines, i, found) {
  count = split(text, lines, "\n")
  for (i = 1; i <= count; i++) {
    if (lines[i] ~ /^([EWIF][0-9][0-9][0-9][0-9] |Warning: |[ \t]*$)/) continue
    if (!found || lines[i] ~ /^(Error from server|error: |The [A-Za-z]+ "|Unable to|resource mapping|unable to|Apply failed)/)
      messages[++found] = lines[i]
    else messages[found] = messages[found] " " lines[i]
  }
  return found + 0
}

# A call that never reached its host leaves one line: "ssh", a verdict, the cause and the help (host/calls.sh).
function classify_host_trouble(text,    parts) {
  if (split(text, parts, /[\t\n]/) < 4 || parts[1] != "ssh") return 0
  ERROR_CLASS = "unreachable"
  ERROR_VERDICT = parts[2]
  ERROR_CAUSE = parts[3]
  ERROR_HELP = parts[4]
  ERROR_OTHERS = ""
  return 1
}

function classify_error(text, status,    count, messages, i, gravity, gravest, chosen) {
  if (classify_host_trouble(text)) return
  count = error_messages(text, messages)
  if (status == 124) messages[++count] = "the API server did not answer in time"
  if (!count) messages[++count] = plan("cluster.cli") " ended with status " status " and no message"
  for (i = 1; i <= count; i++) {
    match_error(messages[i])
    gravity = index("pending suspect hopeless", MATCHED_VERDICT)
    if (gravity <= gravest) continue
    gravest = gravity
    chosen = i
    ERROR_CLASS = MATCHED_CLASS
    ERROR_VERDICT = MATCHED_VERDICT
    ERROR_HELP = MATCHED_HELP
  }
  ERROR_CAUSE = tidy_error(messages[chosen])
  ERROR_OTHERS = ""
  for (i = 1; i <= count && i <= 6; i++) if (i != chosen) ERROR_OTHERS = ERROR_OTHERS tidy_error(messages[i]) "\n"
}
