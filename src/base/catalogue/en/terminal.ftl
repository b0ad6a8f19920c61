label-error = error
label-warning = warning
label-note = note
label-stress = stress
label-finding = finding
stage-preparing = preparing tests
stage-timing = timing the solutions
stage-grading = grading
stage-stressing = stressing
stage-shrinking = shrinking

## Headings

heading-student = student
heading-name = name
heading-total = total
heading-problem = problem
heading-round = round
heading-entry = entry
heading-when = time
heading-what = what
heading-title = title
heading-tests = tests
heading-test = test
heading-points = points
heading-score = score
heading-time = time
heading-memory = memory
heading-files = input, output
heading-verdict = verdict
heading-group = group
heading-solution = solution
heading-slowest = slowest
heading-alike = alike
heading-input = input
heading-expected = expected
heading-output = output
heading-transcript = transcript (> from the program, < to it)
diff-answer = - answer
diff-output = + output

## Marks

absent = absent
changed = changed: { $student } on { $problem }, { $change }
same-source-other-mark = the same source gets another mark than before: { $student } on { $problem }, { $change } ({ $count } in all)
appealed = { $student } has { $mark } on { $problem }; the graded mark is { $graded }
correction-gets = the corrected file gets { $verdict }
taken-back = (taken back) { $what }

## Problems

list-broken = broken
list-derived = derived
list-either = { $input }, { $output } or streams
count-tests =
    { $count ->
        [one] 1 test
       *[other] { $count } tests
    }
count-findings =
    { $count ->
        [one] 1 finding
       *[other] { $count } findings
    }
gen-no-drift = no drift
gen-drifted = { $drifted } drifted
gen-up-to-date = up to date
gen-as-locked = written to { $folder } as locked
gen-changed = { $changed } changed in { $folder }
verify-ok = ok
verify-not-done = not verified

## Stressing

stress-passes = the program passes { $test }, so there is nothing to shrink
stress-no-failure =
    no failure in { $cases ->
        [one] 1 case
       *[other] { $cases } cases
    } (--seed { $seed })
stress-case = case { $cases } of --seed { $seed }
stress-climbed = a variation of the inputs that took longest
stress-minimal = every simpler input was tried, and none fails in this way
stress-fails = { $origin } fails
stress-shrunk = { $origin } fails; shrunk from { $before } to { $after }
stress-unfinished = shrinking ran out of its budget, so a smaller input may exist
stress-nothing = nothing
stress-lines-in-all = { $count } lines in all

## The copying check

similar-note = Likeness is evidence to look into, not proof of copying. It never changes a mark.
similar-none =
    no pair alike among { $sources ->
        [one] 1 source
       *[other] { $sources } sources
    }
similar-found =
    { $pairs ->
        [one] 1 pair
       *[other] { $pairs } pairs
    } alike among { $sources } sources
similar-identical = identical
similar-pair = { $first } and { $second }
similar-more-lines =
    and { $count ->
        [one] 1 more line
       *[other] { $count } more lines
    }

## The machine

doctor-machine = machine
doctor-sandbox = sandbox
doctor-cache = cache
doctor-mode = { $mode }, with seccomp
doctor-none = none
doctor-language = language
doctor-extensions = extensions
doctor-trial = trial
doctor-version = version, or how to install
doctor-missing = missing
doctor-not-tried = not tried
doctor-works = works
doctor-fails = fails
