# The gate command: the user's script exits with 0. It is run until then, unless its status is one that means failure.

function judge_command(    count, lines, i, cause) {
  if (!probe("command")) return
  if (!answer_status()) return pass_for_good("")
  count = split(redact(answer_text(".out")), lines, "\n")
  cause = answer_status() == 124 ? "it did not end within " duration(number(TARGET, "attemptTimeout")) : \
    "it exited with " answer_status()
  if (count) cause = cause ": " shorten(lines[count], 300)
  if (holds(TARGET, "failOnExitCodes", answer_status() "")) hopeless("KI426", cause, "its output should say why")
  else if (answer_status() == 127) suspect("KI426", "exit 127", cause, "install the command that it runs")
  else give_verdict("pending", "KI426", "exit " answer_status(), cause, "its output should say why")
  for (i = count > 10 ? count - 9 : 1; count > 1 && i <= count; i++) evidence("| " lines[i])
}

END { while (next_target("command")) judge_command() }
