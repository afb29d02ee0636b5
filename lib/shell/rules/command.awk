# The gate command: the user's script exits with 0. It is run until then, unless its status is one that means failure.

function judge_command(    count, lines, i, cause) {
  if (!probe("command")) return
  if (!ANSWER_STATUS) return pass_for_good("")
  count = split(redact(read_file(ANSWER ".out")), lines, "\n")
  cause = ANSWER_STATUS == 124 ? "it did not end within " duration(number(TARGET, "attemptTimeout")) : "it exited with " ANSWER_STATUS
  if (count) cause = cause ": " shorten(lines[count], 300)
  if (holds(TARGET, "failOnExitCodes", ANSWER_STATUS "")) hopeless(cause, "its output should say why")
  else if (ANSWER_STATUS == 127) suspect("exit 127", cause, "install the command that it runs")
  else propose(PENDING, "exit " ANSWER_STATUS, cause, "its output should say why")
  for (i = count > 10 ? count - 9 : 1; count > 1 && i <= count; i++) evidence("| " lines[i])
}

END { while (next_target("command")) judge_command() }
