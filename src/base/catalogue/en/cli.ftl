cannot-enter = cannot enter { $folder }: { $cause }
folder-not-file = { $path } is a folder; name a file
no-marks = { $folder } has no results.json or ledger.sqlite; store marks there with `judge grade ... --out`
wrote-reports = wrote the gradebook, report.html and feedback/ to { $folder }
stored-entry = stored as entry { $number }: { $what }
cache-removed = removed { $freed } from { $folder }
cache-holds = { $folder } holds { $size } of at most { $limit }
init-wrote = wrote the bundled problems and an example class to { $folder }
init-try = try: judge grade testdata/class
init-go-and-try = go there and try: judge grade testdata/class
new-wrote =
    wrote { $folder }
    edit its input.spec, solutions and statements, then run: judge verify { $id }
saved = saved as { $path }; marks may change, so grade the class again
saved-in-group = saved as { $path }, in the group `{ $group }`; marks may change, so grade the class again

## Mistakes on the command line

not-a-mark = write a number, such as 7 or 7.5
not-a-penalty = write a percentage from 0% to 100%, such as 20%
not-a-weight = write a number from 0 to 1000, such as 2
empty-round-name = give the round a name, such as week-2
usage-see-help =
    { $message }
    for more, add --help
usage-unknown-argument = the argument { $argument } is not expected here{ $hint }
usage-unknown-command = there is no command `{ $name }`{ $hint }
usage-no-command = a command is missing
usage-missing = { $argument } is missing
usage-conflict = { $argument } cannot be used with { $other }
usage-bad-value = `{ $value }` is not a valid value for { $argument }{ $hint }
usage-needs-value = { $argument } needs a value{ $hint }
