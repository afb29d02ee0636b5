# Indents text and redacts it.
{ print "  " printable(redact($0)) }
