# Says each cause once, however many targets it holds up, and finds the one that should lead the report.

# A target's cause without the names of its own pods. Two crashes with one exit code need not have one cause.
function root_of(t,    text) {
  if (CLASS[t] == "crash" || CAUSE[t] == "") return t
  text = CAUSE[t]
  gsub(/(init )?container [^ ]+ of pod [^ ]+|pod [^ ]+|^[A-Za-z]+ [^ ]+ cannot create/, "", text)
  if (CLASS[t] == "image") sub(/: .*/, "", text)
  return CODE[t] SUBSEP printable(text)
}

function subject_of(t,    text) {
  text = STAGE_OF[t]
  sub(/: .*/, "", text)
  return text
}

# A pod may crash or fail a probe only because another one, such as its database, cannot even start.
function is_symptom(t) { return among(CODE[t], "KI310 KI312 KI313") }
function cannot_start(t) { return RANK[t] >= PENDING && CODE[t] ~ /^KI3([023458].|1[4-8])$/ }

function leading_target(worst,    t, root) {
  if (!is_symptom(worst)) return worst
  for (t = 1; t <= TARGET_COUNT; t++) if (cannot_start(t) && !is_optional(t) && is_graver(t, root)) root = t
  return root ? root : worst
}

# The lines of a finding on the targets other than `lead`: those with its cause, then the three gravest other causes.
function other_findings(lead,    t, root, first, size, same, text, shown, best, rest) {
  first[root_of(lead)] = lead
  for (t = 1; t <= TARGET_COUNT; t++) {
    if (t == lead || RANK[t] <= UNDECIDED) continue
    if (!((root = root_of(t)) in first)) first[root] = t
    if (++size[first[root]] <= 8 && first[root] == lead) same = append(same, subject_of(t))
  }
  if (lead in size) text = "\nsame\t" size[lead] " more for this cause: " same (size[lead] > 8 ? ", ..." : "")
  delete size[lead]
  for (shown = 0; shown < 3; shown++) {
    best = 0
    for (t = 1; t <= TARGET_COUNT; t++) if ((t in size) && is_graver(t, best)) best = t
    if (!best) break
    text = text "\nalso\t" (size[best] == 1 ? headline(best) : \
      subject_of(best) " and " (size[best] - 1) " more: " CAUSE[best])
    delete size[best]
  }
  for (t in size) rest += size[t]
  return text (rest ? "\nalso\tand " rest " more that are not ready" : "")
}
