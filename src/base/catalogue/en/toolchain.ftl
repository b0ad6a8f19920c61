## Languages

language-unknown = { $path } is in no known language; use one of { $extensions }, or add one in judge.toml
language-invalid = languages.{ $id }: { $error }
language-incomplete = languages.{ $id } needs `tool`, and `compile` or `run`
language-time-factor = languages.{ $id }: `time_factor` lies between 0.01 and 100
language-tool-missing = { $name } needs `{ $tool }`, which is not on PATH; { $remedy }
language-install-it = install it
language-command-failed = `{ $command }` failed: { $cause }

## Sources

kind-source = a source file
source-too-large = a source file may be at most { $limit }
source-none-in-folder = { $folder } holds no source
source-too-many-includes = { $path } includes more than { $most } files

## Compiling

compile-time-limit = compiling took longer than its limit of { $limit }
compile-memory-limit = compiling took more memory than its limit of { $limit }
compile-output-limit = compiling wrote more than its limit of { $limit }
compile-no-program = the compiler made no program from this source
compile-message-cut = (the rest of the message is cut)
compile-killed = the compiler was killed from outside; the machine may be short of memory, so try a lower -j:
    { $message }
compile-stalled = the compiler stalled, through no fault of the program; the machine may be overloaded, so grade again or try a lower -j
compile-broke-down = the compiler broke down before it could judge the program; check the machine's memory and disk, and grade again:
    { $message }
compile-uses-windows-only = it uses `{ $sign }`

## The trial of a compiler

trial-failed = { $name } does not work with { $tool }; mend it, or [languages.{ $id }] in judge.toml:
    { $cause }
trial-exited = Exited({ $status })
trial-signalled = Signalled({ $signal })
trial-exceeded = Exceeded({ $limit })
