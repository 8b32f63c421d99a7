# DESCRIPTION

*drunkensub* puts (_n_) after the _n_-th occurrence of _KEY_, in _FILE_ itself.
The inode stays, and with it the file's owner, mode, attributes and links.
Matches are bytes, leftmost and not overlapping; inserted text is never
searched. A file with no match is not written.

Options come before _FILE_, so _KEY_ can be anything. With *-k*, every operand
is a file; one that fails does not stop the others. The _FILE_ - filters
standard input to standard output.

A file that starts with a UTF-16 byte-order mark is matched on character borders
and numbered in UTF-16. *-i* and *-w* know the letters of every script in UTF-8.
In a pattern, ^ and $ match at every line, and bytes that are not UTF-8 match
only with *--bytes*.

@REFERENCE@

# TEMPLATES

*{0}*
	The match.

*{1}*, *{2}*, ...
	A group of the pattern.

*{n}*, *{n:04}*, *{n:4}*
	The counter: plain, or padded with zeros or spaces.

*{{*, *}}*
	A brace.

A template without a counter is a plain replace. *--undo* needs one with *{0}*,
and with *-w* one that does not join *{0}* to a letter, a digit, \_ or the counter.

# SAFETY

Killed at any instant, the file is the original, the result, or recoverable:
*--recover* or the same command finishes the run, and any other job is refused.
Ctrl-C and SIGTERM leave a whole file, and the message says which. A full disk,
a quota or a size limit leaves the file unchanged.

The default does not wait for the disk, so a power cut during or just after a
run can damage the file. *--sync* prevents that.

Text that another program appends during a run is kept, except in the instant in
which the run ends. Stop a log's writer before numbering the log.

# EXIT STATUS

*0*
	Done, even if nothing matched.

*1*
	*--expect* was not met, and nothing was changed.

*2*
	An error, in any of the files.

# FILES

_.drunkensub-INODE.tmp_
	The copy made by *--atomic* or *--backup*, just before it is renamed.

# SEE ALSO

*sed*(1), *nl*(1), *pcre2syntax*(3)
