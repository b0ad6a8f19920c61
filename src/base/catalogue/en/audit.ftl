stage-compiling = compiling
stage-auditing = auditing
history-audit = audited; { $count } new { $count ->
    [one] test
   *[other] tests
  } proposed
audit-heading = Audit of full marks
audit-tried = { $programs } full-mark { $programs ->
    [one] program
   *[other] programs
  } ran on { $cases } new { $cases ->
    [one] input
   *[other] inputs
  } (--seed { $seed }).
audit-given-spec = The inputs follow the problem's input.spec.
audit-inferred-spec = The inputs follow a spec inferred from the tests, which `judge infer { $problem }` shows; give it --problems for a Themis contest.
audit-generators = The inputs come from the problem's generators and pass its validator.
audit-by-reference = The answers are the reference's.
audit-by-vote = There is no reference, so the answers are those of the class's vote.
audit-new-test = New test { $name }
audit-output-of = output of { $names }
audit-mark-now = mark now
audit-mark-after = with the new tests
audit-no-doubts = No mark is in doubt.
audit-caught = { $count } new { $count ->
    [one] test catches
   *[other] tests catch
  } { $students } of the full marks.
audit-proposed = { $count } new { $count ->
    [one] test catches
   *[other] tests catch
  } { $students } of the full marks. No mark has changed. Check each input against the statement, and then add the tests, with --save or on the server's Marks page.
audit-saved = { $count } new { $count ->
    [one] test was saved, and catches
   *[other] tests were saved, and catch
  } { $students } of the full marks. Grade the class again to change the marks; other students' marks may change too.
audit-answer-of-reference = answer of the reference
audit-answer-of-programs = answer of { $count } { $count ->
    [one] program
   *[other] programs
  }
audit-outvoted = The full-mark programs outvote the reference on this input, so nobody is blamed for it and it is not saved. Check the reference.
audit-split = The programs split into two camps on this input, so several answers may be right, and nobody is blamed for it. If both are right, the problem needs a checker. If only one is, add this input as a test.
audit-reordering = These answers differ only in their order, so several answers may be right, and nobody is blamed for it. If any order is right, the problem needs a checker that allows it.
audit-rounding = These answers differ only by rounding, so nobody is blamed for it. The problem may need a checker with a tolerance.
audit-unclear = On some inputs the programs disagreed, but no answer could be trusted. Those inputs may break a promise of the statement, or most of the class may overflow on them. They accuse nobody.
audit-reference-failed = The reference failed on { $count } of the inputs, and those accuse nobody; `judge verify --stress` looks into that.
audit-unconfirmed = A program seemed too slow, but there was no time left to make sure; give a longer --time.
audit-no-time = The time ran out before any input was tried; give a longer --time.
audit-no-inputs = The bounds allow no valid input beyond the tests; write a wider input.spec.
audit-output-only = Not audited: students hand in outputs, so there is no program to run on new inputs.
audit-interactive = Not audited: the problem is interactive. `judge stress FILE` tries one program with the interactor.
audit-several-files = Not audited: its tests have several input or output files.
audit-no-full-marks = Not audited: no program has full marks.
audit-too-few = Not audited: there is no reference, and a vote needs 3 full-mark programs that are not copies of each other, but there { $count ->
    [one] is
   *[other] are
  } { $count }. Add a solution that you trust to solutions/accepted.
audit-failed = not audited: { $fault }
audit-not-shown = { $folder } holds other work or other tests for { $problem } than were audited, so its report shows these findings in full only after `judge grade` with that --out
audit-out-of-date = The last audit was of another version of this problem, so its findings are not shown. Run the audit again.
audit-work-changed = Some of the doubted programs are no longer the ones that count, and are left out. Run the audit again.
