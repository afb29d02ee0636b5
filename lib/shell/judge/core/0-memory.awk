# What the judge keeps from one round to the next. Each round is a new process; NOW is its time in seconds.
# The files of this folder are numbered because their END blocks run in order, before those of the rules.
#
# Offers: remember recall held_for first_time GRACE NOW TIME_LEFT WAITED

function gate_file(name) { return work("gate/" name) }

function remember(key, value) { return MEMORY[key] = value }
function recall(key) { return key in MEMORY ? MEMORY[key] : "" }
function forget(key) { delete MEMORY[key] }

# For how many seconds the judge has made this same call in every round.
function held_for(key) {
  key = "held" SUBSEP key
  HELD_NOW[key] = 1
  if (!(key in MEMORY)) MEMORY[key] = NOW
  return NOW - MEMORY[key]
}

# True the first time that it is called with that key.
function first_time(key) {
  if (("once" SUBSEP key) in MEMORY) return 0
  return MEMORY["once" SUBSEP key] = 1
}

function save_memory(    key) {
  printf "" >gate_file("memory")
  for (key in MEMORY)
    if (!starts_with(key, "held" SUBSEP) || (key in HELD_NOW)) print key "\t" MEMORY[key] >gate_file("memory")
}

function load_memory(    line, tab, clock) {
  while ((getline line <gate_file("memory")) > 0) {
    tab = index(line, "\t")
    MEMORY[substr(line, 1, tab - 1)] = substr(line, tab + 1)
  }
  close(gate_file("memory"))
  read_clock(clock)
  TIME_LEFT = clock[1] + clock[2] - NOW
  # With no cluster, nothing is given time to heal.
  GRACE = plan("offline") == "true" ? -1 : clock[3] + 0
  WAITED = held_for("the wait")
}

END { load_memory() }
