# Reads the tables of lib/contract, which say what their columns are.
#
# Offers: read_table match_error line_with

# Fills cells[row, column], and returns the number of rows.
function read_table(name, cells,    file, line, count, parts, i, rows) {
  file = ENVIRON["KUBE_INSTALL_TABLES"] "/" name
  while ((getline line <file) > 0) {
    if (line ~ /^(#|$)/) continue
    rows++
    count = split(line, parts, "\t")
    for (i = 1; i <= count; i++) cells[rows, i] = parts[i]
  }
  close(file)
  # Without its table a program would take a volume claim for a thing that holds no data.
  if (!rows) exit 2
  return rows
}

# Whether a pattern of that tool matches. The first fills error[] with its "class", "verdict", "help" and "cause".
function match_error(tool, text, error,    i, found, line) {
  if (!PATTERN_COUNT) PATTERN_COUNT = read_table("errors.tsv", PATTERN)
  for (i = 1; i <= PATTERN_COUNT; i++) {
    if (PATTERN[i, 1] != tool || !match(text, PATTERN[i, 4] == "-" ? "^" : PATTERN[i, 4])) continue
    found = substr(text, RSTART, RLENGTH)
    line = line_with(text, PATTERN[i, 4])
    error["class"] = PATTERN[i, 2]
    error["verdict"] = PATTERN[i, 3]
    error["help"] = PATTERN[i, 5] == "-" ? "" : swap(PATTERN[i, 5], "{cli}", plan("cluster.cli"))
    error["cause"] = swap(swap(PATTERN[i, 6], "{match}", found), "{line}", line)
    return 1
  }
  return 0
}

# The first line of the text that matches.
function line_with(text, pattern,    lines, count, i) {
  count = split(text, lines, "\n")
  for (i = 1; i <= count; i++) if (lines[i] ~ pattern) return lines[i]
  return ""
}
