## Why an output is rejected

compare-line-differs = line { $line }: expected { $expected }, found { $found }
compare-word-differs = line { $line }, word { $word }: expected { $expected }, found { $found }
compare-ends-too-soon = the output ends too soon, at line { $line }: expected { $expected }
compare-empty-expected = the output is empty: expected { $expected }
compare-empty = the output is empty: { $difference }
compare-end-of-line = the end of the line
compare-end-of-output = the end of the output
compare-missing = "{ $text }" from line { $line } of the answer is missing
compare-extra = "{ $text }" on line { $line } is extra (not in the answer)
compare-repeated = "{ $text }" on line { $line } is repeated
compare-missing-in-all = { $first } ({ $count } missing in all)
compare-surplus-in-all = { $first } ({ $count } extra or repeated in all)
compare-surplus-and-missing = { $surplus }, and { $missing }
compare-no-line-end = { $excerpt } (no line end)

## Choosing a built-in checker

compare-unknown-checker = unknown checker `{ $name }`{ $hint }
compare-bad-absolute-tolerance = the absolute tolerance must be a finite number from 0 up, not { $value }
compare-bad-relative-tolerance = the relative tolerance must be a finite number from 0 up, not { $value }
compare-exact-takes-no-options = the exact checker compares bytes, so it cannot ignore case or take a tolerance
compare-unordered-takes-no-tolerance = an unordered checker cannot take a tolerance
compare-spacing-needs-tokens = exact spacing is an option of the tokens checker only

## What testlib's standard checkers say

testlib-line-differs = line { $number }: expected "{ $expected }", found "{ $found }"
testlib-word-differs = word { $number }: expected "{ $expected }", found "{ $found }"
testlib-differs = expected "{ $expected }", found "{ $found }"
testlib-not-a-number = "{ $found }" is not a number of the kind that is expected
testlib-too-short = the output ends too soon
testlib-too-long = the output goes on after the answer ends
