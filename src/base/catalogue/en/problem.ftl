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
problem-answer-without-input = { $path } is an answer without an input; add its .in file, or remove it
problem-no-answer = the test `{ $test }` of { $folder } has no answer; add { $test }.ans beside its input, or a program in solutions/accepted/
problem-no-such-test = no test is called `{ $name }`{ $hint }
problem-test-twice = there is already a test called `{ $name }`; choose another name
problem-bad-count = the count is at least 1, and a problem has at most { $most } tests
problem-no-generator = nothing can generate this; name a `program`, or write an input.spec
problem-args-without-program = `args` needs a `program`
problem-shape-with-program = `shape` and `constraints` steer the spec; a `program` takes `args`
problem-constraints-without-spec = constraints narrow an input.spec, but there is none

## Groups

problem-group-twice = each group needs a name of its own
problem-group-empty = this group has no tests; list some in `tests`, or name them like `{ $name }-1`
problem-test-without-group = no group claims the test `{ $name }`; add it to a group's `tests`
problem-no-earlier-group = no group above this one is called `{ $name }`{ $hint }
problem-bad-points = points lie between 0 and 10^9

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

## Themis

themis-settings = { $path }: { $what }; set it again in Themis, or delete the file to get the defaults
themis-unreadable = cannot be read ({ $cause })
themis-not-compressed = { $error }
themis-bad-number = { $name } is `{ $text }`, but must be a number from { $least } to { $most }
themis-bad-file-name = { $attribute } holds `{ $name }`, which is not a plain file name
themis-test-without-folder = it lists the test `{ $name }`, which has no folder
themis-evaluator = the evaluator { $evaluator } is not supported, only C1 to C5 and C7
themis-no-tests = { $folder } has no tests; each is a folder with { $input } and { $output }
themis-not-a-test = { $folder } holds no test, and is passed over
themis-file-missing = { $test } has no { $name }; add it, or remove the test
themis-file-twice = { $test } has { $name } in several spellings; remove all but one
themis-checker-unused = { $path } is not used: without Settings.cfg, Themis compares words line by line
themis-external-checker = { $folder } has an external checker, and a Windows program cannot run here; put its one source there as Check{ $id }.cpp or Check{ $id }.pas

## Polygon

polygon-lacks = { $path } lacks { $what }; download the package again
polygon-lacks-testset = a testset called `tests`
polygon-lacks-tests = tests
polygon-lacks-checker = a checker's source
polygon-lacks-generator = the generator `{ $name }`
polygon-lacks-plain-name = a plain file name in place of `{ $name }`
polygon-lacks-number = a number in <{ $tag }>
polygon-lacks-placeholder = a `%d` in <{ $tag }>
polygon-lacks-group-order = an order of its groups in which each follows those that it depends on
polygon-feature-run-count = running a solution more than once (`run-count`)
polygon-feature-resource = a resource that is linked with solutions
polygon-feature-multi-generator = a generator that writes several tests, without those tests,

## ICPC

icpc-no-tests = { $folder } has no tests in sample/ or secret/
icpc-no-output-validator = the problem needs an output validator, but the package has none
icpc-mixed-secret = secret/ has both groups and other tests; give each folder a test_group.yaml
icpc-bad-time-limit = { $path } must hold a number of seconds
icpc-bad-number = `{ $key }` must be a number from 0 to 10^9, not { $value }
icpc-bad-verdict = `{ $verdict }` is none of AC, WA, TLE and RTE
icpc-bad-aggregation = `score_aggregation` is pass-fail, sum or min, not `{ $value }`
icpc-bad-require-pass = `require_pass` names `{ $name }`, which is no earlier group
icpc-folder-without-verdict = its folder names no verdict
icpc-language-and-entrypoint = `language` and `entrypoint` are not supported
icpc-keys-not-checked = `message` and `use_for_time_limit` in { $path } are not checked
icpc-feature-version = the format version `{ $version }`
icpc-feature-multi-pass = a multi-pass problem
icpc-feature-languages = a limit on `languages`
icpc-feature-static-validator = a static validator
icpc-feature-validator-script = an output validator with a `build` or `run` script, or in a language that is not configured,
icpc-feature-several-validators = more than one output validator
icpc-feature-map = a map under `{ $key }`
icpc-feature-test-files = a test's `.files` folder
icpc-feature-checker-flag = the checker flag `{ $flag }`
icpc-feature-deep-tree = a tree of tests more than 16 deep
icpc-feature-custom-grader = a custom grader
icpc-feature-flag-in-pass-fail = `{ $flag }` in a pass-fail problem
icpc-feature-max = the grader flag `max`
icpc-feature-avg-break = `avg` with `on_reject: break`
icpc-feature-mode-over-subgroups = `{ $mode }` over subgroups
icpc-feature-mixed-break = `on_reject: break` in this mixed group
icpc-feature-no-range = a score without an upper `range`
icpc-feature-aggregation = a `score_aggregation` other than `sum` over groups
icpc-feature-unbounded = an unbounded `max_score`
