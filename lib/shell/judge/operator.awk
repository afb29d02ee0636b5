# Reads the lines of grants.tmpl. Prints the namespace and name of each service account that may write objects of
# `type`, first those that are granted its status by name.
BEGIN { FS = "\t" }

$1 == "rule" {
  gsub(/[][]/, " ")
  stem = tolower(kind_in(type))
  sub(/y$/, "", stem)
  if (!among(group_in(type), $3) || $5 !~ / (update|patch|\*) /) next
  fit = $4 ~ (" " stem "(s|es|ies|ys)?/status ") ? 3 : $4 ~ / \*(\/status)? / ? 2 : \
    $4 ~ (" " stem "(s|es|ies|ys)? ") ? 1 : 0
  if (fit > FIT[$2]) FIT[$2] = fit
}

$1 == "account" {
  ROLE[++accounts] = $2
  ACCOUNT[accounts] = $3 "\t" $4
}

END { for (fit = 3; fit > 0; fit--) for (i = 1; i <= accounts; i++) if (FIT[ROLE[i]] == fit) print ACCOUNT[i] }
