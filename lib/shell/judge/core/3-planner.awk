# Turns what the rules read into as few kubectl processes as will keep it fresh. A watch brings changes at once. A
# snapshot now and then bounds the harm of a watch that hangs, and takes its place when it is lost or not allowed.

# Most rollouts end within the first seconds, on what two watches bring, so the diagnosis waits that long. It waits
# longer for a watch that a busy machine started late, and for pods that are only starting: of those, only events can
# say more, and they are watched once a pod has not moved on for 2 to 4 s (rules/pod.awk).
function is_early() {
  if (REFRESH_ALL || WAITED >= 10) return 0
  return WAITED < 4 || (!has_lost_watch() && (NOW - recall("last watch at") < 3 || only_pods_are_starting()))
}

function has_lost_watch(    feed) {
  for (feed in FEED_FILTER) if (recall("watches" SUBSEP feed) + 0 > is_watched(feed)) return 1
  return 0
}

function only_pods_are_starting(    t) {
  for (t = 1; t <= TARGET_COUNT; t++) if (RANK[t] != READY && !(RANK[t] == PROGRESS && HAS_ALL_ITS_PODS[t])) return 0
  return 1
}

function next_number() { return remember("numbers", recall("numbers") + 1) }

function request(line) { REQUESTS = REQUESTS line "\n" }

function is_watched(feed,    n) {
  n = recall("watch" SUBSEP feed)
  return n != "" && read_file(gate_file(n ".status")) == ""
}

function is_due(scope,    parts, state, age, repeats) {
  state = scope_state(scope)
  if (state == "") return NEEDED[scope] == 3 || !is_early()
  if (REFRESH_ALL) return 1
  age = NOW - recall("read at" SUBSEP scope)
  repeats = recall("repeats" SUBSEP scope) + 0
  if (state == "forbidden" && repeats) return age >= 25
  split(scope, parts, SUBSEP)
  if (state == "ok" && (!NEEDED[scope] || is_watched(parts[1] SUBSEP parts[2]))) return age >= 25
  return age >= (repeats < 3 ? repeats + 1 : 4)
}

# One call for the lists of a namespace and one for its named objects; whatever is due brings the rest of its call.
function call_for(scope,    parts) {
  split(scope, parts, SUBSEP)
  return parts[2] SUBSEP (parts[3] == "*") SUBSEP (recall("alone" SUBSEP scope) ? parts[1] : "")
}

function plan_snapshots(    scope, due, scopes, call, parts, n, named) {
  for (scope in NEEDED) if (is_due(scope)) due[call_for(scope)] = 1
  for (scope in NEEDED) {
    if (!((call = call_for(scope)) in due)) continue
    split(scope, parts, SUBSEP)
    scopes[call] = scopes[call] " " scope
    named[call] = parts[3] == "*" ? append(named[call], type_argument(parts[1]), ",") : \
      append(named[call], type_argument(parts[1]) "/" parts[3], "\n")
  }
  for (call in due) {
    n = next_number()
    split(call, parts, SUBSEP)
    print named[call] >gate_file(n ".arguments")
    close(gate_file(n ".arguments"))
    remember("scopes" SUBSEP n, scopes[call])
    remember("snapshots", recall("snapshots") " " n)
    request("fetch\t" n "\t" parts[1])
  }
}

function is_read_by_watch(scope) { return NEEDED[scope] == 2 || (NEEDED[scope] == 1 && A_POD_IS_SLOW && is_early()) }

function wants_watch(feed,    scope, state) {
  scope = FEED_SCOPE[feed]
  state = scope_state(scope)
  if (state == "" ? !is_read_by_watch(scope) : state != "ok") return 0
  if (is_watched(feed)) return recall("filter" SUBSEP feed) != "-" && recall("filter" SUBSEP feed) != FEED_FILTER[feed]
  # Some proxies end every watch at once. Snapshots take over, and the watch is tried ever more rarely.
  return NOW - recall("watched at" SUBSEP feed) >= 3 * recall("watches" SUBSEP feed)
}

function plan_watches(    feed, parts, n, known) {
  known = split(recall("feeds"), parts, " ")
  for (feed in FEED_FILTER) {
    if (!wants_watch(feed)) continue
    if (recall("watch" SUBSEP feed) == "") {
      if (++known > 16) continue
      remember("feeds", recall("feeds") " " feed)
    } else if (is_watched(feed)) {
      request("unwatch\t" recall("watch" SUBSEP feed))
      FEED_FILTER[feed] = "-"
    }
    split(feed, parts, SUBSEP)
    n = remember("watch" SUBSEP feed, next_number())
    remember("filter" SUBSEP feed, FEED_FILTER[feed])
    remember("watched at" SUBSEP feed, NOW)
    if (NEEDED[FEED_SCOPE[feed]] == 2) remember("last watch at", NOW)
    remember("watches" SUBSEP feed, recall("watches" SUBSEP feed) + 1)
    request("watch\t" n "\t" type_argument(parts[1]) "\t" parts[2] "\t" FEED_FILTER[feed])
  }
}

# Returns how many tasks have never been answered. A probe waits for the targets before it, up to `turn`.
function plan_tasks(turn,    key, n, fresh) {
  for (key in ASKED_FOR) {
    if (ASKED_IN_TURN[key] && ASKED_BY[key] > turn) continue
    if ((n = recall("task" SUBSEP key)) == "") {
      n = remember("task" SUBSEP key, next_number())
      fresh++
    }
    forget("answered" SUBSEP n)
    remember("runs" SUBSEP key, recall("runs" SUBSEP key) + 1)
    request("task\t" n "\t" ASKED_FOR[key])
  }
  return fresh + 0
}
