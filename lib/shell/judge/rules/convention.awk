# A kind with no rule is judged by what its status has in common with others: conditions, a word for its phase, flags,
# errors and counts of replicas, and last the columns that kubectl prints for it. Each gives a sign. The gravest stands,
# and with none the object is unchecked. The words are in the table words.tsv.

# Notes a sign: "good", "busy", "unready", "bad" or "stalled".
function sign(level, cause,    rank) {
  rank = index("good busy unready bad stalled", level)
  if (level == "" || rank <= SIGN_RANK) return
  SIGN_RANK = rank
  SIGN = level
  SIGN_CAUSE = cause
}

# "InProgress", "IN_PROGRESS" and "in progress" all come to " in progress ".
function as_words(text,    words) {
  while (match(text, /[a-z0-9][A-Z]|[A-Z][A-Z][a-z]/)) {
    words = words substr(text, 1, RSTART) " "
    text = substr(text, RSTART + 1)
  }
  words = tolower(words text)
  gsub(/[^a-z0-9]+/, " ", words)
  return " " trim(words) " "
}

# What the first row of that use in words.tsv that fits says of the text, or "".
function meaning(use, text,    i, words, found) {
  if ((use, text) in MEANING) return MEANING[use, text]
  if (!WORD_COUNT) WORD_COUNT = read_table("words.tsv", WORD)
  words = as_words(shorten(text, 200))
  for (i = 1; i <= WORD_COUNT && found == ""; i++) if (WORD[i, 1] == use && words ~ WORD[i, 3]) found = WORD[i, 2]
  return MEANING[use, text] = found == "-" ? "" : found
}

# A condition that sums the object up outweighs those on its parts, which are often False for what is turned off.
function read_conditions(object, items,    i, condition, type, types, seen, count, has_summary) {
  for (i = size_of(object, items) - 1; i >= 0; i--) {
    if (seen[type = field(object, items "." i ".type")]++ || type == "") continue
    types[++count] = type
    if (meaning("type", type) == "summary") has_summary = 1
  }
  for (i = count; i > 0; i--) {
    condition = last_condition(object, items, types[i])
    sign(condition_sign(object, condition, meaning("type", types[i]), has_summary),
      state_condition(object, condition, types[i]))
  }
}

function condition_sign(object, condition, role, has_summary,    status, reason) {
  status = tolower(field(condition, "status"))
  reason = meaning("state", field(condition, "reason"))
  if (is_stale(object, condition, "observedGeneration")) return role == "summary" ? "busy" : ""
  if (role == "stalled") return status == "true" ? "stalled" : ""
  if (role == "fault") return status == "true" ? "bad" : ""
  if (role == "work" && status == "true") return meaning("reason", field(condition, "reason")) == "done" ? "" : "busy"
  if (role == "work") return status == "false" && reason == "bad" ? "unready" : ""
  if (role == "") return status != "true" && reason == "bad" && !has_summary ? "unready" : ""
  if (status == "true") return role == "stage" ? "" : "good"
  if (role != "summary" && role != "vital" && (has_summary || meaning("reason", field(condition, "reason")) == "off"))
    return ""
  return status == "false" && reason != "busy" ? "unready" : "busy"
}

function state_sign(object, value,    course) {
  course = meaning("kind", field(object, "kind"))
  if (course == "" || tolower(value) !~ /^(running|active|created)$/) return meaning("state", value)
  return course == "ends" ? "busy" : ""
}

function read_field(object, path, value,    role, level, parts) {
  role = meaning("path", path)
  if (role == "state") level = state_sign(object, value)
  else if (role == "error") level = value ~ /^(0|false|[Nn]one|null|<nil>)?$/ ? "" : "bad"
  else if (role == "flag" && value ~ /^([Tt]rue|[Ff]alse)$/) level = value ~ /rue/ ? "good" : "busy"
  else if (role != "" && value ~ /^[0-9]+\/[0-9]+$/ && split(value, parts, "/"))
    level = parts[1] + 0 < parts[2] + 0 ? "busy" : "good"
  if (level != "") sign(level, state_field(object, "status." path))
}

# A count such as readyReplicas or availableNodes, beside what the spec or the status wants of those.
function read_count(object, path, value,    noun, places, i) {
  if (value !~ /^[0-9]+$/ || !match(path, /^(ready|available|updated)[A-Z]/)) return
  noun = substr(path, RLENGTH)
  split("spec." tolower(noun) " status.desired" noun " status." tolower(noun) " status.total" noun, places, " ")
  for (i = 1; i <= 4; i++) {
    if (raw_field(object, places[i]) !~ /^[0-9]+$/) continue
    if (value + 0 < number(object, places[i]))
      sign("busy", "status." path " is " value " of " number(object, places[i]))
    else if (path !~ /^updated/) sign("good", "")
    return
  }
}

function read_status(object,    count, paths, values, i) {
  read_conditions(object, "status.conditions")
  count = leaves(object, "status.", paths, values)
  for (i = 1; i <= count; i++) {
    if (paths[i] !~ /\.[^.]*\..*\.|^conditions\./ || paths[i] ~ /^errors\./)
      read_field(object, paths[i], unescape(values[i]))
    # Gateway API's policies, and those like them, have a list for each parent.
    if (paths[i] ~ /.[Cc]onditions\.#$/ && !size_of(object, "status.conditions"))
      read_conditions(object, "status." substr(paths[i], 1, length(paths[i]) - 2))
    read_count(object, paths[i], values[i])
  }
}

# The lines of task_kind after the first are the CRD's printer columns: a name and a JSONPath.
function read_columns(object,    count, lines, cells, i, path, type) {
  count = split(answer_text(".out"), lines, "\n")
  for (i = 2; i <= count; i++) {
    split(lines[i], cells, "\t")
    if (meaning("path", cells[1]) !~ /^(state|flag)$/ || (path = substr(cells[2], 2)) !~ /^status\./) continue
    if (match(path, /^status\.conditions\[\?\(@\.type ?== ?.[A-Za-z]+.\)\]\.status$/)) {
      type = substr(path, 1, length(path) - 10)
      sub(/.*[^A-Za-z]/, "", type)
      if (last_condition(object, "status.conditions", type) != "")
        sign(condition_sign(object, last_condition(object, "status.conditions", type), "summary", 1),
          state_condition(object, last_condition(object, "status.conditions", type), type))
    } else sign(state_sign(object, field(object, path)), state_field(object, path))
  }
}

# A gate of the user's on the object says what healthy is, so only the plainest signs count beside it.
function judge_beside_gate(object,    readiness) {
  readiness = condition_of(object, "Ready")
  if (readiness != "")
    sign(condition_sign(object, readiness, "summary", 1), state_condition(object, readiness, "Ready"))
  if (condition_is(object, "Stalled", "True"))
    sign("stalled", state_condition(object, condition_of(object, "Stalled"), "Stalled"))
  if (condition_is(object, "Reconciling", "True"))
    sign("busy", state_condition(object, condition_of(object, "Reconciling"), "Reconciling"))
  sign("good", "")
}

function judge_by_convention(object,    cause) {
  SIGN = SIGN_RANK = ""
  if (has_own_gate(object)) judge_beside_gate(object)
  else read_status(object)
  if (SIGN == "" && plan("offline") != "true") {
    if (!ask_about_kind(object)) return undecided()
    read_columns(object)
    if (SIGN == "" && is_first_status_due(object)) return progress("waiting a moment for its first status")
  }
  if (SIGN == "") return pass_unchecked(object)
  if (SIGN == "good") return ready("")
  cause = with_message(object, "", SIGN_CAUSE)
  if (SIGN == "stalled") hopeless("KI410", cause, "its controller has given up; correct what it names")
  else if (SIGN == "bad") suspect("KI410", "degraded", cause, convention_help())
  else propose(SIGN == "busy" ? PROGRESS : PENDING, "KI411", "", cause, convention_help())
  explain_resource(object, "")
}

function convention_help() {
  return resource_help() \
    ". Its kind has no rule: if this is how a healthy one looks, give the Cluster one in healthRules"
}
