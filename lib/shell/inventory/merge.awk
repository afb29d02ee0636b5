# Reads a record's entries, then claims, and rewrites the entries in their order. If that changes more than the mark
# "claimed", it makes the file "entries.unsaved". A claim is: how, uid, type, namespace, name, policy, detail, release.
# "How" is one of
#   created   it does not exist and we are about to create it, or it is proven to be ours
#   adopted   it exists, and is not ours
#   found     it exists, and is ours if the entry has its UID; "managed" if an entry with no UID will do
#   applied   we have just applied it, and this is its UID; "rendered" if Helm has, perhaps unforeseen
#   wanted    it is declared, and we have not looked or will not write
#   former-created, former-adopted   the release has had it; this only fills a gap in the record

function origin_after(how, uid, n) {
  if (how ~ /^(former-)?(created|adopted)$|^wanted$/) return substr(how, index(how, "-") + 1)
  if (!n) return how == "rendered" ? "created" : "adopted"
  if (ENTRY_ORIGIN[n] != "created") return "adopted"
  if (how == "applied" || how == "rendered" || ENTRY_UID[n] == uid) return "created"
  return ENTRY_UID[n] == "-" && how == "managed" ? "created" : "adopted"
}

function as_stored(n,    line) {
  line = entry_line(n)
  sub(/\tclaimed\t/, "\tdeclared\t", line)
  return line
}

BEGIN { FS = OFS = "\t" }

NF == 9 { read_entry() }

NF == 8 {
  old = 0
  for (i = entries_for($3, $4, $5, same); i > 0; i--) {
    if (same[i] in REPLACED) continue
    if (!old || ENTRY_ORIGIN[same[i]] == "created") old = same[i]
    REPLACED[same[i]] = 1
  }
  delete REPLACED[old]
  is_former_claim = $1 ~ /^former-/
  if (old && is_former_claim) next
  before = old ? as_stored(old) : ""
  policy = $6 != "-" || is_former_claim ? $6 : plan("removalPolicy") != "" ? plan("removalPolicy") : "default"
  state = is_former_claim || ($1 == "wanted" && early == "yes") ? "declared" : "claimed"
  if ($1 == "wanted" && old) $0 = entry_line(old)
  else $0 = origin_after($1, $2, old) OFS $2 OFS $3 OFS $4 OFS $5 OFS policy OFS state OFS \
    ($7 == "-" && old ? ENTRY_DETAIL[old] : $7) OFS $8
  $7 = state
  if (as_stored(read_entry(old)) != before) changed = 1
}

END {
  for (n = 1; n <= ENTRY_COUNT; n++) if (!(n in REPLACED)) print entry_line(n) >work("entries")
  if (changed) print "yes" >work("entries.unsaved")
}
