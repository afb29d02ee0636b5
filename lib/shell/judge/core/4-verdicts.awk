# How a rule speaks. It names the stage, then gives verdicts; the gravest for a target stands, the first among equals.
# evidence(), look() and quote_log() add to the verdict before them, if that one stands.
#
#   ready(note)                              the wait for this target may end
#   undecided()                              nothing has been read yet
#   progress(note)                           pending, and all is as it should be
#   pending(code, cause, help)               goes on to the deadline
#   suspect(code, class, cause, help)        fails once that class of cause has lasted for the grace
#   unresolvable(code, class, cause, help)   fails after 15 s
#   hopeless(code, cause, help)              fails at once
#
# A cause is printed once for each class and code, so its text may vary; without a class, once for each text.
#
# Offers: stage current_stage ready undecided progress pending suspect unresolvable hopeless fails_after give_verdict
#   evidence look quote_log warning announce pass_for_good is_ready_so_far has_failed quotes_log start_over keep_quiet
#   fail_with_it saved_verdict fail_as target_key

function stage(text) { STAGE = text }
function current_stage() { return STAGE }

function propose(rank, code, class, cause, help,    t) {
  t = TARGET_NUMBER
  if (class != "" && rank == RANK[t] && class == CLASS[t]) ALIKE[t]++
  STANDS = rank > RANK[t]
  if (!STANDS) return 0
  RANK[t] = rank
  CODE[t] = code
  CLASS[t] = class
  STAGE_OF[t] = STAGE
  CAUSE[t] = one_line(cause)
  HELP[t] = help
  EVIDENCE[t] = LOOK[t] = LOG[t] = ""
  ALIKE[t] = 0
  return 0
}

function ready(note) { return propose(READY, "", "", note, "") }
function undecided() { return propose(UNDECIDED, "KI001", "", "", "") }
function progress(note) { return propose(PROGRESS, "KI009", "", note, "") }
function pending(code, cause, help) { return propose(PENDING, code, "", cause, help) }
function suspect(code, class, cause, help) { return fails_after(GRACE, code, class, cause, help) }
function unresolvable(code, class, cause, help) { return fails_after(15, code, class, cause, help) }
function hopeless(code, cause, help) { return propose(FAILED, code, "", cause, help) }

function fails_after(seconds, code, class, cause, help) {
  return propose(held_for(TARGET_NUMBER SUBSEP class) > seconds ? FAILED : SUSPECT, code, class, cause, help)
}

# A verdict by its name, as the tables give it.
function give_verdict(verdict, code, class, cause, help) {
  if (verdict == "hopeless") return hopeless(code, cause, help)
  return verdict == "suspect" ? suspect(code, class, cause, help) : propose(PENDING, code, class, cause, help)
}

function evidence(text) {
  if (STANDS && text != "") EVIDENCE[TARGET_NUMBER] = EVIDENCE[TARGET_NUMBER] one_line(text) "\n"
}

# look(namespace, "describe pod x"): a command for looking further.
function look(namespace, arguments) { if (STANDS) LOOK[TARGET_NUMBER] = command_in(namespace) " " arguments }

# The end of a container's log ("current" or "previous"), fetched only if this finding is the one reported. It is
# fetched again when `version` changes. With a pattern, the lines that match it are preferred.
function quote_log(pod, container, which, version, pattern) {
  if (STANDS)
    LOG[TARGET_NUMBER] = namespace_of(pod) "\t" name_of(pod) "\t" container "\t" which "\t" version "\t" pattern
}

# Printed once, and the wait goes on.
function warning(text) { if (first_time("warning" SUBSEP one_line(text))) announce("warning: " text) }

# Something that keeps the diagnosis from seeing; printed once, and repeated in the report.
function limitation(text) {
  if (!(text in LIMITATIONS)) LIMITATIONS[text] = 1
  warning(text)
}

function announce(text) { print "  " shorten(printable(redact(one_line(text))), 600) }

# A target that has passed stays passed: a probe is not repeated, and a finished Job may delete itself.
function pass_for_good(note) {
  remember("passed" SUBSEP TARGET_NUMBER, STAGE)
  return ready(note)
}

# What has been said of this target so far.
function is_ready_so_far() { return RANK[TARGET_NUMBER] <= READY }
function has_failed() { return RANK[TARGET_NUMBER] == FAILED }
function quotes_log() { return LOG[TARGET_NUMBER] != "" }

# Takes back the verdicts so far.
function start_over() { RANK[TARGET_NUMBER] = 0 }

# The verdict is not printed.
function keep_quiet() { QUIET[TARGET_NUMBER] = 1 }

# The verdict that stands fails the step. Its help gives way to `help`, or, if it has none, to `otherwise`. A
# cause that is still at work keeps its own code.
function fail_with_it(code, help, otherwise, seen,    t) {
  t = TARGET_NUMBER
  if (RANK[t] != PENDING && RANK[t] != SUSPECT) CODE[t] = code
  if (help != "" || HELP[t] == "") HELP[t] = help != "" ? help : otherwise
  RANK[t] = FAILED
  evidence_always(t, seen)
}

# A verdict with a log, as text to remember; fail_as() makes that the failure.
function saved_verdict(    t) {
  t = TARGET_NUMBER
  return STAGE_OF[t] "\037" CAUSE[t] "\037" LOG[t]
}

function fail_as(code, saved, help,    parts) {
  split(saved, parts, "\037")
  stage(parts[1])
  hopeless(code, parts[2], help)
  LOG[TARGET_NUMBER] = parts[3]
}

# A key to remember something by, for this target alone.
function target_key(name) { return name SUBSEP TARGET_NUMBER }

BEGIN {
  READY = 1
  UNDECIDED = 2
  PROGRESS = 3
  PENDING = 4
  SUSPECT = 5
  FAILED = 6
}
