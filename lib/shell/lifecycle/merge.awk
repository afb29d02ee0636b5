# Reads a record's entries, then claims, and rewrites the entries. A claim is: how, uid, type, namespace, name,
# policy, detail. "How" is one of
#   created  it does not exist, and we are about to create it
#   found    it exists; "managed" if our field manager is on it
#   applied  we have just applied it, and this is its UID
#   wanted   it is declared, and we have not looked yet

function origin_after(how, uid, n) {
  if (how == "created" || how == "wanted") return how
  if (!n || ENTRY_ORIGIN[n] != "created") return "adopted"
  # An entry has no UID if the run that created its object ended early. Our field manager then vouches for it.
  return how == "applied" || ENTRY_UID[n] == uid || (ENTRY_UID[n] == "-" && how == "managed") ? "created" : "adopted"
}

BEGIN { FS = OFS = "\t" }

NF == 8 { read_entry() }

NF == 7 {
  old = 0
  for (i = entries_for($3, $4, $5, same); i > 0; i--) {
    if (same[i] in REPLACED) continue
    if (!old || ENTRY_ORIGIN[same[i]] == "created") old = same[i]
    REPLACED[same[i]] = 1
  }
  policy = $6 != "-" ? $6 : plan("removalPolicy") != "" ? plan("removalPolicy") : "default"
  state = $1 == "wanted" ? "declared" : "claimed"
  if ($1 == "wanted" && old) $0 = entry_line(old)
  else $0 = origin_after($1, $2, old) OFS $2 OFS $3 OFS $4 OFS $5 OFS policy OFS state OFS ($7 == "-" && old ? ENTRY_DETAIL[old] : $7)
  $7 = state
  read_entry()
}

END { for (n = 1; n <= ENTRY_COUNT; n++) if (!(n in REPLACED)) print entry_line(n) >work("entries") }
