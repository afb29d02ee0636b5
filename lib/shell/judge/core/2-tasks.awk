# How a rule has the shell run a task, such as reading a log or sending a probe.
#
# Offers: ask answer_status answer_file answer_text probe

# ask(task, a, b, c, d, interval): has the shell run task_<task> with those arguments. Returns 1 once there is an
# answer. With an interval it runs again, soon at first and then that many seconds apart; with 0, once. A new `version`
# makes it a new task. One that is `in_turn` waits until the targets before this one are ready.
function ask(task, a, b, c, d, interval, version, in_turn,    key, n, runs) {
  key = task SUBSEP a SUBSEP b SUBSEP c SUBSEP d SUBSEP version
  n = recall("task" SUBSEP key)
  if (n != "" && recall("answered" SUBSEP n) == "") remember("answered" SUBSEP n, NOW)
  runs = recall("runs" SUBSEP key) + 0
  if (n == "" || (interval && NOW - recall("answered" SUBSEP n) >= (runs < interval ? runs : interval))) {
    ASKED_BY[key] = TARGET_NUMBER
    ASKED_FOR[key] = task "\t" or_dash(a) "\t" or_dash(b) "\t" or_dash(c) "\t" or_dash(d)
    ASKED_IN_TURN[key] = in_turn
  }
  if (n == "") return 0
  ANSWER = gate_file(n)
  ANSWER_STATUS = read_file(ANSWER ".status") + 0
  return 1
}

# The last answer. Its files end in ".out" and ".err".
function answer_status() { return ANSWER_STATUS }
function answer_file(ending) { return ANSWER ending }
function answer_text(ending) { return read_file(ANSWER ending) }

# Runs the target's own task, once the targets before it are ready. Returns 1 when there is an answer to judge.
function probe(task,    error) {
  if (has_field(TARGET, "runOn")) stage(field(TARGET, "label") " on " plan(field(TARGET, "runOn") ".name"))
  if (!ask(task, field(TARGET, "at"), "", "", "", 5, "", 1)) return undecided()
  if (ANSWER_STATUS != 255 || !classify_host_trouble(answer_text(".err"), error)) return 1
  return give_verdict(error["verdict"], error["code"], "ssh " error["cause"], error["cause"], error["help"])
}
