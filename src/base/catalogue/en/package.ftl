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
polygon-lacks-quote = the closing quote in the command `{ $command }`
polygon-other-testset = { $path }: the testset `{ $name }` is not graded; move its tests into `tests` if they should count
polygon-feature-run-count = running a solution more than once (`run-count`)
polygon-feature-run-twice = running a solution twice (the tag `run-twice`)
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
icpc-bad-ini-time-limit = `timelimit` must be a number of seconds, not `{ $written }`
icpc-bad-ini-line = { $path }, line { $line }: write it as `key = value`
icpc-unknown-key = the key `{ $key }` is unknown here, and may bear on marks; correct it or remove it
icpc-not-keys = write keys with their values in place of { $value }
icpc-misplaced-settings = { $path } has no meaning there in this version of the format; move or remove it, or correct `problem_format_version`
icpc-contest-points = { $path }: `points` is a weight in a DOMjudge contest, and is not used; set `points` in judge.toml instead
icpc-compilation-limit = { $path }: `{ $key }` is not used; each language's own limits on compiling apply
icpc-validator-unused = { $path } is not used; to use it, put `validation: custom` in problem.yaml
icpc-validator-status-0 = it exited with 0, but in an ICPC package only 42 accepts an input
icpc-folder-without-verdict = its folder names no verdict
icpc-language-and-entrypoint = `language` and `entrypoint` are not supported
icpc-keys-not-checked = `message` in { $path } is not checked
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
icpc-feature-any-over-subgroups = `accept_if_any_accepted` over subgroups, before another group under `on_reject: break`,
icpc-feature-no-range = a score without an upper `range`
icpc-feature-aggregation = a `score_aggregation` other than `sum` over groups
icpc-feature-unbounded = an unbounded `max_score`

## Checkers

checker-failed-saying = { $fault }. It said: { $said }
