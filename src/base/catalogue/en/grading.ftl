on-test = test { $test }: { $reason }
does-not-compile =
    { $path } does not compile:
    { $message }
may-work-on-windows = { $path } fails here but may work on Windows, so check its mark by hand: { $hint }
cannot-start-jobs = cannot start the jobs: { $cause }; try a lower -j

## Why a test was not accepted

over-time = used more than the time limit of { $limit }
over-idle = was idle for { $limit }, asleep or waiting for input
over-wall = was still running after { $limit } by the clock
over-memory = used more than the memory limit of { $limit }
over-output = wrote more than the output limit of { $limit }
over-tasks = kept starting processes or threads without end
over-unread = kept writing for { $limit } without reading the interactor's replies
over-files = created thousands of files
crashed = crashed: { $meaning }
exited = exited with status { $status }
printed-instead = printed to the screen instead of writing { $name }
did-not-write = did not write { $name }
made-a-folder = made { $name } a folder instead of a file
skipped-after-test = not run, because an earlier test of its group failed
skipped-after-group = not run, because the group `{ $group }` failed
signal-memory = bad memory access ({ $name })
signal-division = division by zero (SIGFPE)
signal-abort = aborted (SIGABRT)
signal-illegal = illegal instruction, often a function that lacks its `return` (SIGILL)
signal-trap = trap, often a function that lacks its `return` (SIGTRAP)
signal-other = signal { $number }
hint-flush = flush the output after each line, so that the interactor gets it
hint-left-empty = it left { $name } empty, as happens when a file is not closed
hint-input-unopened = it never opened { $wanted }
hint-wrote-other-file = it wrote { $name } instead of { $wanted }
hint-wrote-a-file = it wrote { $name } instead of using standard output
hint-opened-other-file = it opened { $name } instead of { $wanted }
hint-opened-a-file = it opened { $name } instead of using standard input

## Checker programs

checker-no-reason = the checker gave no reason
checker-failed = the checker { $path } { $breach } ({ $rule }); mend it and run again
checker-wrote-score = wrote score.txt, but partial credit goes into score_multiplier.txt
checker-said-fail = failed: { $said }
checker-bad-credit = gave the credit `{ $written }`, which is not a number from 0 to { $most }
protocol-kattis = a checker exits with 42 to accept and 43 to reject
protocol-testlib = testlib's statuses are 0 to accept, 1 or 2 to reject, and 7 for points
protocol-cms = it prints a number from 0 to 1
protocol-themis = its last line of output is a number from 0 to 1
hint-refused = it called `{ $call }`, which the sandbox does not allow
needs-refused-call = { $path } failed after the sandbox refused its call of `{ $call }`. It may work elsewhere; read it, and use `judge appeal` if it deserves more
