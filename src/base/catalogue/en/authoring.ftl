more-findings = and { $count } more, which `judge verify` lists
would-overwrite = { $path } exists and differs, so nothing was written; name an empty folder
bad-problem-id = students name their files after the id, so write it without spaces or signs other than - and _, as in `daycon`
problem-exists = { $folder } exists already; choose another id

## Making tests

test-name-taken = { $path } is not in the lock file, and a new test needs its name; move it away
lock-damaged =
    { $fault }
    restore the lock file from version control, or delete it
lock-bad-name = { $path }: `{ $name }` is not a test's name; remove that entry
differs-from-lock = { $name } came out differently from the lock file, though the program that writes it is unchanged; make that program deterministic, or accept the new test with `judge gen`
empty-answer = { $path } is empty, though its input is large; check that it is the answer
generator-failed = `{ $path } { $arguments }` { $cause }
reference-failed = the reference { $path } { $reason }
no-reference = no reference solution writes the answer
disagree-in-output = { $answer } and { $reference } disagree; in the reference's output, { $cause }
disagree-in-answer = { $answer } and { $reference } disagree; in the answer, { $cause }
in-group = {" "}(group `{ $name }`)
invalid-input = { $place }:{ $invalid }{ $group_note }
validator-rejects = { $validator } rejects { $place }{ $group_note }: { $why }
validator-ended = it { $cause }
no-solution-to-time = no accepted solution can be timed to derive the time limit; put it, in seconds, in a file .timelimit
old-set-misgrades = { $id } has an older standard set, in which a program that solves only an easier group earns points of a harder one, on { $test } for one ({ $count } in all); run `judge gen --upgrade { $id }`, and grade again
shape-left-out = { $id } does without the test { $test }, since no draw of its shape was valid ({ $reason }); if it is wanted, write it by hand under that name
shape-too-easy = the test { $test } is left out, since every valid draw of its shape fits an easier group
no-draw-accepted = { $reason }; no other draw from input.spec was valid either, so state the rule in the spec, or add a generator program with [[generate]]
group-left-empty = the group `{ $name }` is left without tests; give it points and a shape that can be drawn, or write a test named like `{ $name }-1`
group-left-out = the group `{ $name }` is left out, since it is worth 0 and so gets no standard set; write a test named like `{ $name }-1`, or remove the group
change-standard-set = the standard set was upgraded
change-new = new
change-removed = removed
change-given-input = the input written by hand changed
change-given-answer = the answer written by hand changed
change-generator = the spec or generator, or its arguments or seed, changed
change-reference = the reference changed, and so did its answer
change-random-generator = the generator is not deterministic: it is unchanged, but the input differs
change-random-reference = the reference is not deterministic: it is unchanged, but the answer differs
change-edited-input = the generated input file was edited
change-edited-answer = the generated answer file was edited

## Verifying

no-validation = nothing checks the inputs; add an input.spec or a validator program
no-solutions = there are no solutions to run; add one to solutions/accepted/
same-input = the tests { $first } and { $second } have the same input
bound-unreached = no test reaches { $bound }
checker-failed-on = test { $test }, given { $what }: { $fault }
checker-rejects-answer = test { $test }: the checker { $checker } rejects the reference's answer: { $cause }
checker-accepts-junk = the checker { $checker } accepts { $what } on test { $test }
junk-none = the answer
junk-last-token = the answer with its last token removed
junk-bytes = bytes that are not text
junk-empty = an empty output
junk-cut = the answer cut off in the middle
junk-huge = the answer with a huge first number
junk-overflow = the answer with a first number past 64 bits
junk-negative = the answer with a negative first number
generator-random = the generator { $path } is not deterministic; take all randomness from the seed in its arguments
generator-ignores-seed = the generator { $path } ignores its seed, which is its last argument
limit-near-accepted = the time limit of { $limit } is near the { $time } that the accepted solution { $name } needs; { $advice }
limit-near-slow = the time limit of { $limit } is near the { $time } that the slow solution { $name } needs; { $advice }
try-time = try time = "{ $time }"
try-larger-tests = no limit parts them well, so add larger tests and try time = "{ $time }"
unexpected-result = { $name } should { $expected }, but gets { $verdict } and scores { $score }
with-reason = { $finding } ({ $reason })
gets-forbidden = { $name } gets { $verdict } on test { $test }, which it should not
never-gets = { $name } should get { $verdict } on some test, but gets it on none
never-gets-in-part = { $name } should get { $verdict } on { $test } or a test that its rule names with it, but gets it on none of them
fails-for-free = { $name } gets { $verdict } but still earns the full { $score } points; add a test that it fails to a group that is worth points
limit-stops-accepted = the accepted solution { $name } was stopped at the time limit, so the time that it needs is unknown; mend it, or try a longer limit
alike-answers = { $count } of { $total } tests{ $group_note } have the same answer as { $test }, which starts `{ $start }`, so a program that always prints it passes them; add tests with other answers
fits-easier-group = the test { $test } also fits the easier group `{ $other }`, so solving only that earns points of `{ $own }`; change the generator's arguments
should-get = get { $verdict }
should-compile = compile
should-earn-part = earn some points but not all
should-score = score { $score }
should-score-between = score from { $least } to { $most }
solutions-agree = { $name } agrees with the reference on { $cases } cases (--seed { $seed })
solutions-disagree =
    { $name } or the reference is wrong (--seed { $seed }): { $name } gets { $verdict }, { $reason }, on the input
    { $input }

## Stressing

no-spec = { $folder } has no input.spec
no-such-group = { $problem } has no group `{ $name }`{ $hint }
no-such-test-or-file = `{ $name }` is neither a file nor a test of { $problem }{ $hint }
nothing-generates = nothing can make fresh inputs; write an input.spec, or add a generator program with [[generate]]
nothing-to-trust = there is no solution to compare with; add one to solutions/accepted/, or name one with --against
stress-no-validation = nothing checks that inputs are valid, so they shrink little; add an input.spec
the-input = the input
trusted-too-slow = the trusted program is too slow for this input; leave out --against
not-the-programs-fault =
    { $what }
    this is no fault of the program under test; the input begins:
    { $input }
checker-rejects-reference = the checker rejects the answer of the reference { $path }: { $cause }
cases-invalid = { $count } of the drawn cases were not valid inputs
cases-too-large = { $count } of the drawn cases were too large for the trusted program
no-case-judged = no case could be judged: { $reasons }
package-not-changed = a package, or a task with several files a test, is never changed; add the input to it with the tools that made it
fits-no-group = the input meets the bounds of no group in { $folder }, so it is not saved
cannot-explain = no smallest failing input for { $fault }
explain-no-solution = it has no accepted solution to compare programs with
explain-out-of-time = the time for --explain ran out before every submission was reached
wrote-tests = wrote the tests of { $problem } to { $folder }

## Groups

problem-group-twice = each group needs a name of its own
problem-group-empty = this group has no tests; list some in `tests`, or name them like `{ $name }-1`
problem-test-without-group = no group claims the test `{ $name }`; add it to a group's `tests`
problem-no-earlier-group = no group above this one is called `{ $name }`{ $hint }
problem-bad-points = points lie between 0 and 10^9
task-has-groups = { $folder } has groups in its problem.toml, so add the test by hand and name it in one of them
