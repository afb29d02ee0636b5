# How a rule reads the cluster. Reading something is also the request to fetch it and keep it fresh (see 3-planner.awk).
# An object is a flat value (base/lib/flat.awk). Use "" for no namespace and "*" for all.
#
#   get(type, namespace, name)                the object, or "": then call missing()
#   list(type, namespace, selector, found)    how many match; trust the count only if !unread(type, namespace, "*")
#   peek, peek_list                           the same for a diagnosis: fetched when convenient, and not watched
#
# Offers: need lookup lookup_all get peek list peek_list read_state unread missing is_hidden condition_of condition_is
#   condition_text is_stale

# Workloads are read as lists, so that one call fetches them with their pods and events.
function scope_of(type, namespace, name) {
  return type SUBSEP or_dash(namespace) SUBSEP \
    (is_workload(type) || is_too_many_to_name(type, NAMED_TARGETS[type, or_dash(namespace)]) ? "*" : name)
}

# Urgency: 3 fetch at once and watch; 2 watch at once, as that brings it; 1 fetch and watch later; 0 fetch later.
function need(type, namespace, name, urgency, filter,    scope, feed) {
  scope = scope_of(type, namespace, name)
  if (!(scope in NEEDED) || NEEDED[scope] < urgency) NEEDED[scope] = urgency
  if (!urgency || is_crd(type)) return scope
  feed = type SUBSEP or_dash(namespace)
  # The test comes first: mawk and busybox make the element on the left of an assignment before they read its right.
  if ((feed in FEED_FILTER) && FEED_FILTER[feed] != filter) filter = "-"
  FEED_FILTER[feed] = filter
  FEED_SCOPE[feed] = scope
  return scope
}

# With no cluster, a rule sees its object alone, as it does where RBAC hides the others.
function scope_state(scope) { return plan("offline") == "true" ? "forbidden" : recall("state" SUBSEP scope) }

function lookup(type, namespace, name, urgency,    state, key) {
  state = scope_state(need(type, namespace, name, urgency, "--field-selector=metadata.name=" name))
  key = type SUBSEP or_dash(namespace) SUBSEP name
  return (state == "" || state == "ok") && (key in OBJECTS) ? OBJECTS[key] : ""
}

# A filter narrows the watch; by default the selector does.
function lookup_all(type, namespace, selector, found, urgency, filter,    state, feed, key, keys, count, i, total) {
  split("", found)
  if (filter == "") filter = selector == "" ? "-" : "--selector=" selector
  state = scope_state(need(type, namespace, "*", urgency, filter))
  if (state != "" && state != "ok") return 0
  feed = type SUBSEP or_dash(namespace) SUBSEP
  if (!(feed in FEED_SIZE)) {
    for (key in OBJECTS) if (starts_with(key, feed)) keys[++count] = key
    sort_text(keys, FEED_SIZE[feed] = count + 0)
    for (i = 1; i <= count; i++) FEED_KEY[feed, i] = keys[i]
  }
  for (i = 1; i <= FEED_SIZE[feed]; i++)
    if (selector == "" || has_labels(OBJECTS[FEED_KEY[feed, i]], selector)) found[++total] = OBJECTS[FEED_KEY[feed, i]]
  return total + 0
}

function get(type, namespace, name) { return lookup(type, namespace, name, 3) }
function peek(type, namespace, name) { return lookup(type, namespace, name, 0) }
function list(type, namespace, selector, found) { return lookup_all(type, namespace, selector, found, 3) }
function peek_list(type, namespace, selector, found) { return lookup_all(type, namespace, selector, found, 0) }

# "" until the first answer, then "ok" or the class of the error (kube/lib/errors.awk).
function read_state(type, namespace, name) { return scope_state(scope_of(type, namespace, name)) }

# If the scope has not been read, gives the verdict that this amounts to and returns 1. An error is never absence.
function unread(type, namespace, name,    scope, state, error) {
  scope = scope_of(type, namespace, name)
  if ((state = scope_state(scope)) == "ok") return 0
  if (state == "") return undecided() + 1
  split(recall("error" SUBSEP scope), error, "\037")
  if (state == "unserved") pending("KI210", "the cluster does not serve " type " yet", error[3])
  else if (state == "forbidden") {
    # An API server that has just started denies everything for a moment.
    if (recall("was away") || recall("was read" SUBSEP scope)) suspect("KI103", state, error[2], error[3])
    else fails_after(2, "KI103", state, error[2], error[3])
  } else give_verdict(error[1], error[4], state, error[2], error[3])
  return 1
}

# The verdict on an object that get() did not return.
function missing(type, namespace, name) {
  if (unread(type, namespace, name)) return
  pending("KI401", describe_key(type, namespace, name) " has not appeared",
    "check its name and namespace, and whatever should create it")
  look(namespace, "get " tolower(type))
}

# Whether RBAC hides a type that only a diagnosis needs. Says so once.
function is_hidden(type, namespace) {
  if (read_state(type, namespace, "*") != "forbidden") return 0
  limitation("this user may not list " tolower(kind_in(type)) "s in " namespace ", so causes may go unnamed")
  return 1
}

# Label selectors as kubectl takes them: a=b,c!=d,e,!f,g in (h,i),j notin (k).
function has_labels(object, selector,    count, terms, i) {
  if (!(selector in SELECTOR_SIZE)) parse_selector(selector)
  for (i = 1; i <= SELECTOR_SIZE[selector]; i++) {
    split(SELECTOR_TERM[selector, i], terms, "\037")
    count = has_field(object, terms[1]) && (terms[3] == "" || index(terms[3], "," raw_field(object, terms[1]) ","))
    if ((count != 0) != (terms[2] == "with")) return 0
  }
  return 1
}

function parse_selector(selector,    rest, term, count, values, sense) {
  rest = selector ","
  while (match(rest, /^[^,(]*(\([^)]*\))?[ ]*,/)) {
    term = trim(substr(rest, 1, RLENGTH - 1))
    rest = substr(rest, RLENGTH + 1)
    sense = term ~ /^!|!=| notin[ (]/ ? "without" : "with"
    values = ""
    if (match(term, / *(!=|==|=| (not)?in *\() */)) {
      values = "," substr(term, RSTART + RLENGTH) ","
      term = substr(term, 1, RSTART - 1)
      gsub(/[ )]/, "", values)
    }
    sub(/^! */, "", term)
    SELECTOR_TERM[selector, ++count] = "metadata.labels." term "\037" sense "\037" values
  }
  SELECTOR_SIZE[selector] = count + 0
}

function condition_of(object, type) { return element_with(object, "status.conditions", "type", type) }
function condition_is(object, type, status) { return field(condition_of(object, type), "status") == status }

# "Reason: message" of a condition.
function condition_text(condition) {
  return field(condition, "message") == "" ? field(condition, "reason") : \
    append(field(condition, "reason"), field(condition, "message"), ": ")
}

# Whether the status, or a condition, speaks of an older generation than the object has. Some CRDs default to -1.
function is_stale(object, part, path) {
  return has_field(part, path) && raw_field(part, path) ~ /^-?[0-9]+$/ &&
    number(part, path) < number(object, "metadata.generation")
}

# Every healthy pod makes these, no rule reads them, and each would wake every step that waits in the namespace.
function unusual_events() {
  return "--field-selector=reason!=" swap("Scheduled Pulling Pulled Created Started SuccessfulCreate ScalingReplicaSet",
    " ", ",reason!=")
}

# The newest event about an object whose reason matches a pattern, or "". "Kind/name" may stand for a UID not known.
function last_event(namespace, uid, reasons,    i, newest) {
  index_events(namespace)
  for (i = 1; i <= EVENT_COUNT[uid]; i++)
    if (field(EVENT[uid, i], "reason") ~ reasons && (newest == "" || !is_older(EVENT[uid, i], newest)))
      newest = EVENT[uid, i]
  return newest
}

# Adds the last few events about an object to the verdict that stands. Those of one with no namespace are in "default".
function quote_events(object,    uid, i) {
  index_events(namespace_of(object) == "" ? "default" : namespace_of(object))
  uid = uid_of(object)
  for (i = EVENT_COUNT[uid] > 3 ? EVENT_COUNT[uid] - 2 : 1; i <= EVENT_COUNT[uid]; i++)
    evidence("event: " condition_text(EVENT[uid, i]))
}

function index_events(namespace,    count, events, i) {
  if (!(namespace in EVENTS_INDEXED)) {
    EVENTS_INDEXED[namespace] = 1
    count = lookup_all("Event", namespace, "", events, 1, unusual_events())
    for (i = 1; i <= count; i++) index_event(events[i])
  }
  is_hidden("Event", namespace)
}

function index_event(event,    uid) {
  uid = raw_field(event, "involvedObject.uid")
  EVENT[uid, ++EVENT_COUNT[uid]] = event
  uid = raw_field(event, "involvedObject.kind") "/" raw_field(event, "involvedObject.name")
  EVENT[uid, ++EVENT_COUNT[uid]] = event
}
