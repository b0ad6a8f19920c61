## A spec as a whole

spec-kind = a spec
spec-open-length = this length may be anything in the range; for exactly { $size }, write `{ $size }` alone

## Tokens

spec-open-quote = this quote is never closed
spec-odd-character = `{ $character }` has no meaning here; write bounds like `n in 1..10^5` or `a <= b`, and text in plain quotes
spec-too-many-tokens = a line has at most { $most } words and signs
spec-line-ends = the line ends where { $wanted } should follow
spec-expected = expected { $wanted }, but found `{ $found }`{ $hint }
spec-hint-power = ; a power is written 10^5
spec-hint-comment = ; a comment starts with #
spec-hint-range = ; a range is written `n in 1..100`
spec-hint-and = ; separate rules with a comma
spec-hint-string = ; a string is written `s[n] of "a-z"`
spec-not-one-word = this must be one word
spec-wanted-word = a number or a word in quotes

## Statements

spec-empty = this declares no input; start with something like `line n in 1..100`
spec-bad-indent = this line is not indented like the others of its block
spec-after-open-repeat = nothing can follow a `repeat` that runs to the end of the file; close that with `until`
spec-kind-needs-word = each kind starts with a fixed word of its own, as in `line 1, x in 1..n`
spec-blocks-too-deep = blocks are nested at most { $most } deep
spec-wanted-grid-name = a name (`grid a[n][m] in 0..9`)
spec-no-kinds = list the kinds on indented lines below this one
spec-hint-statements = ; use line, repeat, grid, tree, graph, one of, pool, require or total
spec-unknown-statement = a statement cannot start with `{ $word }`{ $hint }
spec-wanted-comma = a comma or the end of the line
spec-open-repeat-inside = a `repeat` inside this one runs to the end of the file; close it with `until`
spec-nothing-repeated = nothing is repeated; write it after the colon, or indented on the next lines
spec-repetitions = the number of repetitions
spec-repetitions-in = the number of repetitions in { $range }
spec-declared-twice = `{ $name }` is declared already; choose another name
spec-too-many-variables = a spec has at most { $most } values and lengths

## Expressions

spec-expression-too-deep = an expression is nested at most { $most } deep
spec-division-by-zero = this divides by zero
spec-bad-number = write a number like 200000, 2*10^5, 2e5 or 0.25, and a product like 2*n
spec-wanted-operand = a number or a name
spec-unknown-function = the functions are min(a, b), max(a, b), len(name) and sum(name)
spec-misplaced-decimal = a number with a point can only stand alone, as the bound of a decimal
spec-not-an-integer = `{ $name }` is not an integer, so nothing can be computed from it
spec-out-of-scope = `{ $name }` has no single value here: it belongs to a list, a block or a later line
spec-undeclared = `{ $name }` has not been declared{ $hint }
spec-not-an-array = `{ $name }` is not an array of integers that is complete here; `a[i]` and `sum(a)` need an earlier item like `a[n] in 1..9`
spec-bad-time = write a time like 09:30 or 09:30:00, with two digits in each part
spec-mixed-times = write all of these times in one way, either hh:mm or hh:mm:ss
spec-bound-too-precise = this bound has more than { $places } decimals

## Values, arrays and strings

spec-thousands = write large numbers without commas, as in 100000 or 10^5
spec-wanted-name = a name
spec-grid-lengths = a grid has two fixed lengths, as in `grid a[n][m] in 0..9`
spec-rows-need-grid = for rows of numbers write `grid a[n][m]`, or a `repeat`
spec-big-ordered = big integers cannot be ordered; `repeat n distinct:` makes lines distinct
spec-single-ordered = only the values of an array, a grid or a `repeat` can be ordered or distinct
spec-misplaced-until = `until` closes a list whose length is a range, as in `a[0..100] in 1..9 until -1`
spec-rows-of = the number of rows of { $name }
spec-bad-permutation = write `p[n] permutation`
spec-wanted-kind = `in 1..100`, `of "a-z"` or `permutation`
spec-empty-range = no value lies in this range: its start is above its end
spec-decimal-too-long = a decimal has at most 18 digits in all
spec-bad-big-bound = bound a big integer by its digits, by 10^K or by 10^K-1, with K up to 10^7
spec-order-of-letters = add `letters` if this is about a string's letters; for different strings write `repeat n distinct:`
spec-write-distinct = write `distinct`
spec-bad-decimals = write `decimals` with a count from 1 to { $most }
spec-no-letter-left = some letter must be left to fill the other places
spec-unfit-option = `{ $option }` does not fit this kind of value
spec-hint-comma = ; is a comma missing?
spec-unknown-option = `{ $word }` is not an option{ $hint }
spec-wanted-alphabet = letters in quotes, like "a-z"
spec-bad-alphabet = an alphabet is one or more ASCII letters, digits or signs
spec-spaces-need-line = a string that may hold spaces needs a line of its own
spec-empty-string-last = a string that may be empty must come last on its line
spec-open-list-last = a list of open length must come last on its line, be closed with `until`, or be followed by a fixed number of values or by a fixed word that it cannot hold
spec-bad-pool = declare a pool outside any block, with the most words that it holds, as in `pool names[100]`
spec-no-such-pool = there is no such pool; declare it on an earlier line, as in `pool { $name }[100]`
spec-misplaced-pool = only a string comes from a pool, as in `w[1..9] of "a-z" from names`

## Trees and graphs

spec-wanted-edges = a comma and the number of edges (`graph n, m`)
spec-edges = the number of edges
spec-vertex = a vertex
spec-wanted-first-vertex = 0 or 1
spec-unknown-tree-option = a tree takes only `from 0` and `ordered`, not `{ $word }`
spec-unknown-graph-option = `{ $word }` is not an option of a graph{ $hint }

## Rules

spec-wanted-comparison = `in` or a comparison such as `<=`
spec-bad-total = a total takes one upper bound, as in `total n <= 200000`
spec-total-of-sum = a total is a sum already; write `total { $name }` without `sum`
spec-rule-without-variable = this names no variable
spec-rule-on-index = `{ $name }` only counts rows; put the rule on a value of the row
spec-no-such-letters = `{ $name }` is not a string that has any of these letters

## Why an input is invalid

input-upper-bound = the upper bound of `{ $rule }`
input-lower-bound = the lower bound of `{ $rule }`
input-end-of-input = the end of the input
input-end-of-line = the end of the line
input-or = or
input-letter-not-once = { $name } must hold `{ $letter }` once, not { $times } times
input-line-repeated = this repeats an earlier line, but the lines are `distinct`
input-further-row = a further row
input-closing = the closing `{ $words }`
input-not-a-big-integer = { $name } must be an integer without leading zeros, not `{ $found }`
input-breaks = { $name } = { $value } breaks `{ $rule }`
input-bad-letter = `{ $letter }` is not among the letters allowed for `{ $rule }`
input-wrong-length = { $name } has { $length } letters, but `{ $rule }` gives it { $count }
input-breaks-total = { $name } = { $value } breaks `{ $rule }`: the total is now { $total }
input-out-of-order = { $name } = { $value } follows { $previous }, but the values are `{ $rule }`
input-value-repeated = { $name } = { $value } has stood before, but the values are `{ $rule }`
input-at-most = at most { $limit }
input-at-least = at least { $limit }
input-out-of-bounds = { $name } is { $value }, but must be { $allowed }
input-breaks-here = { $name } = { $value } breaks `{ $rule }`: here it must be { $allowed }
input-not-a-decimal = { $name } must be a number with at most { $places } digits after its point, not `{ $found }`
input-not-a-time = { $name } must be a time written { $form }, not `{ $found }`
input-breaks-sum = sum({ $name }) = { $sum } breaks `{ $rule }`
input-pool-full = `{ $found }` is one different word more than `{ $rule }` allows
input-not-a-choice = { $name } must be one of { $choices }, not `{ $found }`
input-huge-integer = { $name } must be within `{ $rule }`, not `{ $found }`
input-not-an-integer = { $name } must be an integer, without a plus sign or leading zeros, not `{ $found }`
input-expected = expected { $wanted }, but found `{ $found }`
input-ends = expected { $wanted }, but the input ends
input-line-ends = expected { $wanted }, but the line ends

## Why a graph is invalid

input-tree = tree
input-graph = graph
input-edge-loop = the edge { $ends } is a loop, which this { $kind } must not have
input-edge-unordered = the edge { $ends } must have its lower end first
input-too-few-edges = { $edges } edges cannot connect { $vertices } vertices
input-edge-repeated = the edge { $ends } stands twice, but the graph is `simple`
input-edge-on-cycle = the edge { $ends } lies on a cycle, but the graph is `acyclic`
input-edge-closes-cycle = the edge { $ends } closes a cycle, which this { $kind } must not have
input-disconnected = no path joins the vertices { $first } and { $other }, but the graph is `connected`

## Generating inputs

spec-input-too-large = this makes an input of more than { $most }; lower a bound, or bound a sum with something like `total n <= 200000`
spec-under = { " " }under `{ $rules }`
spec-no-value = no value was found for this that fits the other bounds{ $under }; loosen one of them
spec-rejects-own-input = the spec generated an input that it rejects: { $invalid }
