# The files of the step's working folder.
#
# Offers: work plan_file document_file output_file error_file read_file plan read_clock set_finding set_evidence
#   set_only_optional note_unchecked note_warned write_file

function work(name) { return ENVIRON["KUBE_INSTALL_WORK"] "/" name }
function plan_file(name) { return work("plan/" name) }
function document_file(name) { return work("documents/" name) }

# What the last call printed, the shell's $OUT and $ERR.
function output_file() { return work("out") }
function error_file() { return work("err") }

# The lines of a file, joined. A missing file is empty.
function read_file(file,    line, lines, count) {
  while ((getline line <file) > 0) lines[++count] = line
  close(file)
  return join(lines, count, "\n")
}

# A leaf of the step's plan.
function plan(name) {
  if (!(name in PLAN_CACHE)) PLAN_CACHE[name] = read_file(plan_file(name))
  return PLAN_CACHE[name]
}

# Fills clock[] with the step's start, timeout and grace, in seconds.
function read_clock(clock) { split(read_file(work("clock")), clock, " ") }

# The report's parts (report.sh). A finding is one write, so that the deadline cannot leave half of it.
function set_finding(text) { write_file(work("finding"), text "\n") }
function set_evidence(text) { write_file(work("evidence"), text) }
function set_only_optional(is_so) { write_file(work("only-optional"), is_so ? "yes" : "") }
function note_unchecked(title) { print title >>work("unchecked") }
function note_warned() { write_file(work("warned"), "") }

function write_file(file, text) {
  printf "%s", text >file
  close(file)
}
