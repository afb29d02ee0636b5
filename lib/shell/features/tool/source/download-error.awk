# Prints the verdict, the cause and the help for a failed download, from curl's `status`, the HTTP `code` and its
# message.

NR == 1 {
  message = $0
  sub(/^curl: \([0-9]+\) /, "", message)
  sub(/ after [0-9]+ (ms|milliseconds)/, "", message)
}

END {
  match_error("download", "exit " status " answer " code, error)
  print error["verdict"] " " error["code"] "\n" swap(swap(error["cause"], "{code}", code), "{said}", message) "\n" \
    error["help"]
}
