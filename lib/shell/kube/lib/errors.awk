# Reads what kubectl printed on failure.
#
# Offers: strip_values classify_host_trouble classify_error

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
    if (!found ||
      lines[i] ~ /^(Error from server|error: |The [A-Za-z]+ "|Unable to|resource mapping|unable to|Apply failed)/)
      messages[++found] = lines[i]
    else messages[found] = messages[found] " " lines[i]
  }
  return found + 0
}

# A call that never reached its host leaves one line: "ssh", verdict, code, cause and help (host/calls.sh).
function classify_host_trouble(text, error,    parts) {
  if (split(text, parts, /[\t\n]/) < 5 || parts[1] != "ssh") return 0
  error["class"] = "unreachable"
  error["verdict"] = parts[2]
  error["code"] = parts[3]
  error["cause"] = parts[4]
  error["help"] = parts[5]
  error["others"] = ""
  return 1
}

# Fills error[] with the "class", "verdict", "cause" and "help" of the gravest message, and the "others", a line each.
function classify_error(text, status, error,    count, messages, i, gravity, gravest, chosen) {
  if (classify_host_trouble(text, error)) return
  count = error_messages(text, messages)
  if (status == 124) messages[++count] = "the API server did not answer in time"
  if (!count) messages[++count] = plan("cluster.cli") " ended with status " status " and no message"
  for (i = 1; i <= count; i++) {
    match_error("kubectl", messages[i], error)
    gravity = index("pending suspect hopeless", error["verdict"])
    if (gravity <= gravest) continue
    gravest = gravity
    chosen = i
  }
  match_error("kubectl", messages[chosen], error)
  error["cause"] = tidy_error(messages[chosen])
  error["others"] = ""
  for (i = 1; i <= count && i <= 6; i++) if (i != chosen) error["others"] = error["others"] tidy_error(messages[i]) "\n"
}
