# shellcheck shell=sh
# Warns of references that lead nowhere. A later step or an operator may yet fill them, so none fails the step.
#
# Offers: voice_doubts

# voice_doubts TABLE OBJECTS: the last column of a line of the second file is the object.
voice_doubts() {
  program inventory/doubts "$1" "$2" >"$WORK/doubts"
  while IFS=$TAB read -r doubt_type doubt_namespace doubt_selector doubt_text <&4; do
    kube_in "$doubt_namespace" get "$doubt_type" "$doubt_selector" -o name || continue
    [ -s "$OUT" ] || warn "$doubt_text"
  done 4<"$WORK/doubts"
}
