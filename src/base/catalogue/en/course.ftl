
## Hand-ins

not-a-class = { $class } is neither a folder nor a zip or other archive; name what holds the students' work
no-work = no students' work was found in { $class }; give each student a folder
no-sources = { $class } holds no source for these problems; is it the students' work?
loose-source = { $path } is not graded; grade the folder that holds the students' folders, or name it after its student and grade one problem with -p
misnamed-source = { $path } is named after no problem, and is not graded; rename it if it is meant for { $problems }
unknown-language = { $path } is not a source in a known language, and is not graded; if it is one, mend its extension
unread-archive = { $path } is damaged, or an archive of a kind that is not read; unpack it by hand, or get it again
too-many-archives = { $path } lies in too many archives, and is not read
link-not-graded = { $path } is a link or a special file, and is not graded
source-for-output-only = { $path } is not graded: `{ $problem }` takes a folder of outputs
one-of-several-graded = { $path } is graded, and { $others } is not
one-or-other = { $first } or { $second }
taken-to-be-for = { $path } is taken to be for `{ $problem }`
taken-by-its-input = { $path } is named after no problem, but counts for `{ $problem }`, whose input file it opens
source-out-of-the-way = { $path } is hidden or lies among built files, and is not graded; move and rename it if it is the work
too-deep = { $path } lies in too many folders, and is not read; move the work further up
more-files = and { $count } more
hidden-student = { $path } is hidden, and is not graded; if it is a student's work, take the dot off its name
beside-contestants = { $path } lies outside Contestants, and is not graded; if it is a student's work, move it there
archive-empty = no file can be read from the archive { $path }; unpack it by hand, or get it again
no-unpacker = reading { $path } needs bsdtar; install it (in Debian and Ubuntu, the package libarchive-tools), or unpack the archive by hand
not-compared = { $problem } of { $student } is not compared: { $fault }

## The class list

kind-class-list = a class list
list-without-headings = { $path } has no heading such as SBD, Candidate or Họ và tên; add a row of headings above the list
list-without-names = { $path } gives no names; head their column `Name` or `Họ và tên`
list-on-several-sheets = { $path } has a list on several sheets; save the one that you mean as a file of its own
list-repeats-number = { $path }: `{ $id }` stands in rows { $first } and { $second }; give each student a number of their own
list-open-quote = { $path }: a quotation mark in row { $line } is not closed, and swallows the rows below it; close it or take it out
listed-without-number = { $student } has no number on the class list, and is matched by name alone
list-empty = { $path } lists no students below its headings
list-too-large = { $path } is far larger than a class list; save the list alone
list-unreadable = cannot read { $path }: { $cause }; save it again as .xlsx or CSV
list-not-utf8 = { $fault }; in Excel that is "CSV UTF-8", or an .xlsx workbook
not-on-list = { $student } matches nobody on the class list, or nobody alone; name the folder after the candidate number, and join the two rows with `judge marks DIR merge`

## Students

namesakes = several students are called { $name }; { $entry } is graded as `{ $label }`
namesake-of-stored = a stored student is called { $name } too, so { $entry } gets the new row `{ $label }`; if the two are one student, run: judge marks { $folder } merge "{ $label }" "{ $name }"
number-with-other-name =
    { $path } gives the number { $number } to { $name }, but its stored marks are those of { $stored } ({ $count ->
        [one] 1 such number
       *[other] { $count } such numbers
    }), so nothing was changed; give another class a folder of its own with --out, or add --confirm-names if this only corrects a spelling
no-such-student = there is no student `{ $name }`{ $hint }
student-absent = { $name } is absent; give them a folder among the students', and grade again
student-ambiguous = `{ $name }` could be any of { $choices }; name one of those
absent-keeps-marks = { $student } has no work among these submissions, and keeps the stored marks
absent-maybe-renamed = { $student } has no work among these submissions, and keeps the stored marks, but { $other } has the same source; if the two are one student, run: judge marks { $folder } merge "{ $student }" "{ $other }"

## Rounds and their problems

problem-vanished = the problem { $problem } is not in { $problems }, but its marks stay in the total; to take it out, run: judge marks { $folder } drop problem { $problem }
left-out = [contest] problems no longer lists { $problem }, so it leaves the total of the round { $round }; its marks are kept, and count again once it is listed; for a new week, use --round
not-in-round = nobody has handed in { $problem }, so it is not in the round { $round }; -p or [contest] problems makes it count
in-two-rounds = { $problem } is in the round { $other }, and now counts in { $round } as well; if it should not, run: judge marks { $folder } drop problem { $problem } --round "{ $round }"
other-round-not-regraded = { $problem } has changed since the round { $other }, whose marks stay as they are; to grade that round again, add --round "{ $other }"
dropped-student = { $student } has been dropped, and has no row; `judge marks { $folder } undo` takes that back
dropped-problem = { $problem } has been dropped, and is not in the total; `judge marks { $folder } undo` takes that back
dropped-round = the round { $round } has been dropped; name another, or take that back with `judge marks { $folder } undo`

## Marks

nothing-handed-in = nothing was handed in
not-graded-yet = not graded yet
not-graded-for =
    not graded in this run: { $count ->
        [one] { $first }
       *[other] { $count } submissions, the first from { $first }
    }
output-is-empty = the output is empty
mark-not-graded = not graded
from-to = from { $from } to { $to }
note-out-of-date = out of date: the problem has changed since this was graded
note-earlier-mark = the latest upload is not graded yet; the earlier mark was { $mark }
note-best-groups = each group counts with its best submission
note-ungraded =
    { $count ->
        [one] 1 earlier submission
       *[other] { $count } earlier submissions
    } could not be graded
note-appeal = changed on appeal from { $from } to { $to } ({ $reason })
note-appeal-without-reason = changed on appeal from { $from } to { $to }
appeal-corrected = the mark of the corrected file { $file }, less { $penalty }%
appeal-overtaken = the graded mark of { $student } on { $problem } has changed since its appeal, which still holds

## Decisions

mark-out-of-range = a mark for { $problem } lies between 0 and { $most }
worth-unknown = { $problem } has never been readable, so what it is worth is not known; mend it and grade again first
correction-on-other-version = { $problem } is not as it was when the class was graded; give the same --problems and --io as then, or grade the class again first
no-such-column = there is no problem `{ $problem }` in the gradebook{ $hint }
no-such-round = there is no round `{ $name }`; the rounds are: { $rounds }
no-such-submission = no submission has the number { $number }; `judge marks { $folder } history` lists them
problem-in-several-rounds = { $problem } is in several rounds ({ $rounds }); name one with --round
merge-with-itself = both names stand for { $student }, so there is nothing to merge
dropped-already = that has been dropped already
nothing-to-undo = there is no appeal, merge or drop to take back; to take back a run of `grade`, give its number from `history`
no-such-entry = there is no entry { $number }, or it has been taken back already; `history` lists them
cannot-undo = entry { $number } is no appeal, merge, drop, undo or end of a run, and only those can be taken back
undo-later-run-first = entry { $number } cannot be taken back, because a later run builds on it; take back entry { $later } first, or use `drop`

## The ledger

ledger-damaged = { $path } is damaged ({ $cause }); restore it from a copy, or move it away to start again from results.json
ledger-entry-damaged = at entry { $id }
ledger-busy = another program keeps it locked
migrated = the marks are now kept in { $ledger }; the old file is kept as { $kept }
not-results = { $path } is not a results file: { $cause }; restore it, or name another folder
not-results-json = { $text }
not-results-row = { $student } does not have one result for each problem

## Watching

watching = watching { $class }; press Ctrl-C to stop
watch-needs-folder = --watch needs a folder, and { $class } is none
will-try-again = { $fault }; this will be tried again
upload-stays = { $fault }; the upload is graded where it lies

## History

history-settings = the reports use { $options }
history-class-list =
    a class list of { $count ->
        [one] 1 student
       *[other] { $count } students
    }
history-round = the round has the weight { $weight }
history-problem =
    the problem has { $count ->
        [one] 1 test
       *[other] { $count } tests
    }, and is worth { $worth }
history-left-out = left out of [contest] problems
history-student = a new student
history-renamed = now called { $name }
history-submission = handed in { $path }
history-correction = the corrected file { $path }
history-copy = submission { $number } was found again as { $path }
history-remark-cleared = the earlier remark no longer holds
history-evaluation = submission { $number } gets { $mark } { $verdict }
history-run =
    a run of grade ended, with { $count ->
        [one] 1 changed mark
       *[other] { $count } changed marks
    }
history-migrated = the marks of results.json were taken over
history-appeal = an appeal gives { $mark }
history-withdrawal = the appeal is withdrawn
history-merge = { $from } is merged into { $into }
history-drop-student = the student { $student } is dropped
history-drop-problem = the problem { $problem } is dropped
history-drop-round = the round { $round } is dropped
history-drop-submission = submission { $number } is dropped
history-undo = entry { $number } is taken back ({ $what })
undo-has-receipts = entry { $number } holds uploads that have a receipt, so it cannot be taken back; `judge marks DIR drop` takes out one submission
history-password = a password was set
history-disabled = the account was disabled
history-enabled = the account was enabled
history-started = the contest was started
history-paused = the contest was paused
history-resumed = the contest went on
history-extended = the contest was extended by { $minutes } min
history-stopped = the contest was stopped
history-extra-time = { $minutes } min of extra time
history-released = the results were released
history-withheld = the results were hidden again
history-receipt = receipt { $receipt } for submission { $number }
history-post = wrote: { $text }
history-answer = answer to entry { $number }: { $text }
