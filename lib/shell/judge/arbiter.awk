# The end of a round, after every rule has spoken: prints what changed, files the gravest finding for the report, and
# asks for what is lacking. Exits with 10 if all is ready, 11 if the step has failed, 12 if the wait goes on.

function is_optional(t) { return is_true(TARGETS[t], "optional") }

function headline(t) { return STAGE_OF[t] (CAUSE[t] == "" ? "" : ": " CAUSE[t]) }

function enforce_limits(t) {
  enter_target(t)
  if (!RANK[t]) hopeless("KI003", "the runtime has no rule \"" field(TARGET, "rule") "\"", "synthesize the stack again")
  if (RANK[t] > READY && has_field(TARGET, "timeout") && t <= TURN &&
    held_for("turn" SUBSEP t) >= number(TARGET, "timeout")) {
    RANK[t] = FAILED
    evidence_always(t, "the gate's own timeout of " duration(number(TARGET, "timeout")) " has passed")
  }
  if (RANK[t] == FAILED && is_optional(t)) {
    announce("warning: going on without the optional gate " headline(t))
    note_warned()
    remember("passed" SUBSEP t, STAGE_OF[t])
    RANK[t] = READY
    QUIET[t] = 1
  }
}

function evidence_always(t, text) { EVIDENCE[t] = EVIDENCE[t] text "\n" }

# A client's port differs in each probe message, and must not make it news.
function announce_change(t,    same) {
  if (RANK[t] == UNDECIDED || QUIET[t]) return
  if (RANK[t] == READY) {
    if ((CAUSE[t] != "" || recall("spoke" SUBSEP t)) && first_time(t SUBSEP "ready") && ++LINES_PRINTED <= 10)
      announce(STAGE_OF[t] ": " (CAUSE[t] != "" ? CAUSE[t] : field(TARGET, "rule") == "gone" ? "removed" : "ready"))
    return
  }
  same = CLASS[t] != "" ? CLASS[t] CODE[t] : RANK[t] == PROGRESS ? headline(t) : CAUSE[t]
  gsub(/:[0-9][0-9][0-9][0-9][0-9]/, "", same)
  # With many targets, causes that did not fit this round are printed in the next ones. Plain progress is dropped.
  if (LINES_PRINTED >= 10 && RANK[t] > PROGRESS) return
  if (!first_time(t SUBSEP printable(same))) return
  if (RANK[t] > PROGRESS && is_said_of_another(t)) return
  if (++LINES_PRINTED > 10) return
  remember("spoke" SUBSEP t, 1)
  announce(headline(t))
}

function is_said_of_another(t,    key) {
  if (recall(key = "said of" SUBSEP root_of(t)) == "") remember(key, t)
  if (recall(key) + 0 == t) return 0
  ECHOES[key] = append(ECHOES[key], subject_of(t))
  return 1
}

function announce_echoes(    key) {
  for (key in ECHOES) announce("as for " subject_of(recall(key)) ": " ECHOES[key])
}

# Until a newer log of the container has come, the last one stands: the deadline may fall in between.
function read_log(parts,    key, last) {
  key = "log" SUBSEP parts[1] SUBSEP parts[2] SUBSEP parts[3]
  if (ask("log", parts[1], parts[2], parts[3], parts[4], 0, parts[5])) {
    if (!ANSWER_STATUS) remember(key, parts[4] "\037" ANSWER)
    return 1
  }
  if (split(recall(key), last, "\037") != 2) return 0
  parts[4] = last[1]
  ANSWER = last[2]
  ANSWER_STATUS = 0
  return 1
}

function log_evidence(t,    parts, lines, count, matching, matches, i, text, error) {
  split(LOG[t], parts, "\t")
  if (LOG[t] == "" || plan("quoteLogs") == "false") return ""
  if (!read_log(parts)) return ""
  if (ANSWER_STATUS) {
    classify_error(read_file(ANSWER ".err"), ANSWER_STATUS, error)
    return (error["class"] == "forbidden" ? "this user may not read pod logs in " parts[1] : \
      "no log: " error["cause"]) "\n"
  }
  if (!(count = split(read_file(ANSWER ".out"), lines, "\n"))) return "the " parts[4] " log of " parts[2] " is empty\n"
  if (parts[6] != "") for (i = 1; i <= count; i++) if (lines[i] ~ parts[6]) matching[++matches] = lines[i]
  if (matches) for (count = 0; count < matches; count++) lines[count + 1] = matching[count + 1]
  text = "the " parts[4] " log of " parts[2] (matches ? " has" : " ends") ":\n"
  for (i = count > 10 ? count - 9 : 1; i <= count; i++) text = text "| " lines[i] "\n"
  return text
}

function file_finding(t,    text, count, lines, i) {
  enter_target(t)
  text = EVIDENCE[t] (ALIKE[t] ? "and " ALIKE[t] " more like it\n" : "")
  # An outage just before the deadline must not erase what was known.
  if (!among(CLASS[t], "unreachable unauthorized")) {
    if (RANK[t] >= PROGRESS) remember("known" SUBSEP t, printable(headline(t)))
  } else if (recall("known" SUBSEP t) != "") text = text "before that: " recall("known" SUBSEP t) "\n"
  for (i in LIMITATIONS) text = text i "\n"
  count = split(text log_evidence(t), lines, "\n")
  text = "code\t" CODE[t] "\nstage\t" STAGE_OF[t] "\ncause\t" CAUSE[t] "\nhelp\t" HELP[t] "\nlook\t" LOOK[t]
  for (i = 1; i < count; i++) text = text "\nevidence\t" lines[i]
  set_finding(text other_findings(t))
}

function is_graver(t, than) {
  if (!than) return 1
  return is_optional(t) != is_optional(than) ? is_optional(than) : RANK[t] > RANK[than]
}

# Before the step fails, or just before its deadline, everything is read again and the evidence is fetched.
function arbitrate(    t, worst, failing, fresh) {
  TURN = TARGET_COUNT
  for (t = TARGET_COUNT; t > 0; t--) if (RANK[t] != READY && !is_optional(t)) TURN = t
  for (t = 1; t <= TARGET_COUNT; t++) {
    enforce_limits(t)
    announce_change(t)
    if (RANK[t] != READY && is_graver(t, worst)) worst = t
  }
  announce_echoes()
  if (!worst) {
    for (t in UNCHECKED) note_unchecked(STAGE_OF[t])
    return 10
  }
  set_only_optional(is_optional(worst))
  file_finding(leading_target(worst))
  failing = remember("failing", RANK[worst] == FAILED ? recall("failing") + 1 : 0)
  REFRESH_ALL = failing == 1 || (TIME_LEFT <= 5 && WAITED >= 5 && first_time("the last look"))
  if (!failing) plan_watches()
  plan_snapshots()
  fresh = plan_tasks(TURN)
  return failing >= 5 || (failing && !fresh && !recall("snapshots")) ? 11 : 12
}

END {
  for (type in QUEUED) if (!(type in TYPE_HAS_RULE)) UNRULED[type] = 1
  for (type in UNRULED) while (next_queued(type)) judge_resource(OBJECT)
  outcome = plan("survey") == "" ? arbitrate() : survey_targets()
  printf "%s", REQUESTS >gate_file("requests")
  save_memory()
  exit outcome
}
