# judge infer

infer-comment = Inferred from { $count ->
        [one] 1 test
       *[other] { $count } tests
    }, and no wider than they are. Widen it to what the statement allows.
infer-no-standard-set = Remove this line to add tests that are generated from input.spec.
infer-saved = wrote { $path }; the tests and the marks stay as they are
infer-settings-changed = wrote `generate = []` in { $path }, so that the spec adds no tests
infer-spec-exists = { $path } exists already, and was left as it is; to replace it, delete it first
infer-in-archive = nothing can be saved in { $path }; unpack it first
infer-no-input = no test has any input to read a format from
infer-several-files = test { $test } has several input files, and a spec describes only one
infer-too-large = the inputs have { $size }, and a format is read from at most { $most }; write input.spec by hand
infer-unread = cannot read the format of test { $test }, line { $line } (`{ $text }`): { $reason }; write input.spec by hand
infer-unread-end = cannot read the format of test { $test }: it ends at line { $line }, where other tests go on; correct the test, or write input.spec by hand
infer-invalid = cannot read the format of test { $test }, at { $invalid }; write input.spec by hand
infer-unusable = the format that the tests suggest cannot make new inputs, so write input.spec by hand: { $fault }
infer-no-layout = no layout of lines fits both this and the other tests
infer-wrong-count = in most tests a count says how many values or lines there are, but here it does not
infer-unknown-count = the number of values or lines follows from an earlier value, by an unknown formula
infer-even-rows = the rows of a table have one length, which no value gives
infer-odd-letters = an alphabet can only have printable ASCII letters
infer-odd-numbers = these numbers have more than 18 digits, an exponent or a sign that a spec cannot state
infer-fields = each word is made of the same fields, which a spec cannot state
infer-pairs = brackets or quotes always come in pairs, which a spec cannot state
infer-expression = numbers and operators take turns, which a spec cannot state
infer-text-and-number = a text of several words is followed by a number, which a spec cannot state
infer-used = { $problem } has no input.spec, so inputs keep to one inferred from its tests, and may break a promise of the statement; `judge infer { $problem }` shows it
