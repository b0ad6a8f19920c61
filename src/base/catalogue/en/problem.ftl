## Every format

problem-unsupported = { $path }: { $feature } is not supported, so the problem is not graded
problem-feature-included-folder = a folder among the included files
problem-not-run = { $path } is not run: { $reason }
problem-unknown-language = it is in no configured language
xml-too-deep = it is nested more than { $most } deep
xml-invalid = { $error }
yaml-invalid = { $path }: { $error }
kind-yaml = a YAML file
kind-time-limit = a time limit

## Tests

problem-no-tests = { $folder } has no tests; add 1.in and 1.ans, or an input.spec and a program in solutions/accepted/
problem-two-inputs = two inputs in { $folder } are called `{ $name }`; rename one
problem-two-answers = { $one } and { $other } are different answers to one test; remove one
problem-answer-without-input = { $path } is an answer without an input, and is passed over; add its .in file, or remove it
problem-no-answer = the test `{ $test }` of { $folder } has no answer; add { $test }.ans beside its input, or a program in solutions/accepted/
problem-no-such-test = no test is called `{ $name }`{ $hint }
problem-test-twice = there is already a test called `{ $name }`; choose another name
problem-bad-count = the count is at least 1, and a problem has at most { $most } tests
problem-no-generator = nothing can generate this; name a `program`, or write an input.spec
problem-args-without-program = `args` needs a `program`
problem-shape-with-program = `shape` and `constraints` steer the spec; a `program` takes `args`
problem-constraints-without-spec = constraints narrow an input.spec, but there is none

## Files and programs in problem.toml

problem-name-not-plain = use a plain name: no leading dot, and none of / \ * ?
problem-same-file-names = the output file needs another name than the input file
problem-files-unnamed = name the files with `input` and `output`
problem-bad-argument = an argument is a number or text in quotes
problem-checker-keys = a checker program takes only `protocol`, `args` and `time`; the other keys are for built-in checkers
problem-needs-program = this needs a `program`
problem-two-programs = { $one } or { $other } could be the { $role }; name one in problem.toml
problem-no-such-file = there is no file `{ $name }` in the problem's folder{ $hint }
problem-not-a-source = this is not a source in a known language: { $known }
problem-feature-interactor = an interactor with named files, or in the CMS protocol,
problem-solution-folder = { $folder } names no verdict; rename it to one of: { $known }
problem-no-such-solution = there is no such file below solutions/{ $hint }
problem-several-accepted = { $folder } has several accepted solutions; say in problem.toml which writes the answers: reference = "solutions/{ $first }"

## Limits

problem-memory-too-low = { $folder } has a memory limit of { $limit }, which no program can meet here; set `memory` to at least { $least } in its problem.toml
problem-test-memory-too-low = the test `{ $test }` of { $folder } has a memory limit of { $limit }, which no program can meet here; raise it to at least { $least }, or set `memory` for all tests in a problem.toml there

## Other judges' formats

problem-format-unread = { $path } describes a { $format } problem, and that format is not supported, so the problem is not graded; give it tests such as 1.in and 1.ans, and put its limits, checker and points in a problem.toml beside them
problem-settings-unread = { $path } holds settings for { $format }, which are not used; put any limits, checker and points that matter in problem.toml
problem-own-tests-only = { $folder } is read from its problem.toml and its own tests, so its { $format } settings and tests are not used
problem-checker-not-named = { $path } is not used; to use it, name it as `checker` in problem.toml
problem-solution-unlabelled = it is in no folder that names a verdict, such as solutions/accepted/
problem-feature-several-files = a checker program or a generated test in a task with several input or output files
problem-generated-without-group = { $path }: no group claims the generated test `{ $name }`; start its name with that of a group and a hyphen, or declare [[groups]]

## Themis

themis-settings = { $path }: { $what }; set it again in Themis, or delete the file to get the defaults
themis-unreadable = cannot be read ({ $cause })
themis-not-compressed = { $error }
themis-bad-number = { $name } is `{ $text }`, but must be a number from { $least } to { $most }
themis-bad-file-name = { $attribute } holds `{ $name }`, which is not a plain file name
themis-test-without-folder = { $path } lists the test `{ $name }`, which has no folder in { $folder }; the task is graded without it and its mark
themis-evaluator = the evaluator { $evaluator } is not supported, only C1 to C5 and C7
themis-no-tests = { $folder } has no tests; each is a folder with { $input } and { $output }
themis-not-a-test = { $folder } holds no test, and is passed over
themis-file-missing = { $test } has no { $name }; add it, or remove the test
themis-file-twice = { $test } has { $name } in several spellings; remove all but one
themis-checker-unused = { $path } is not used: without Settings.cfg, Themis compares words line by line
themis-external-checker = { $folder } has an external checker, and a Windows program cannot run here; put its one source there as Check{ $id }.cpp or Check{ $id }.pas
themis-bad-switch = { $name } is `{ $text }`, but must be true or false
themis-unknown-setting = `{ $name }` is not supported there, and may bear on marks
themis-two-settings = { $unused } is not used, since { $used } has other settings for the task
themis-task-unlisted = { $path } does not list { $folder }, which is graded by its own Settings.cfg or the defaults
themis-task-without-folder = { $path } lists the task `{ $name }`, which has no folder and is not graded
