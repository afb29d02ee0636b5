# Prints a finding from the environment's CODE, STAGE, CAUSE, HELP and LOOK, with the evidence that waits on file.
BEGIN {
  print "code\t" ENVIRON["CODE"]
  print "stage\t" one_line(ENVIRON["STAGE"])
  print "cause\t" one_line(redact(ENVIRON["CAUSE"]))
  while ((getline line <work("evidence")) > 0) print "evidence\t" line
  close(work("evidence"))
  printf "" >work("evidence")
  print "help\t" one_line(ENVIRON["HELP"])
  print "look\t" one_line(ENVIRON["LOOK"])
}
