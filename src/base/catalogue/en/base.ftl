did-you-mean = ; did you mean `{ $name }`?
use-one-of = ; use one of: { $choices }
not-a-time = `{ $text }` is not a time between 1 ms and a day; write it like "1s" or "500ms"
not-a-size = `{ $text }` is not a size up to 1024 GiB; write it like "256MiB"

## Files

cannot-read = cannot read { $path }: { $cause }
cannot-write = cannot write { $path }: { $cause }
link-loop = the link { $path } leads to a folder that holds it; remove the link
not-a-file = { $path } is not an ordinary file
file-too-large = { $path } is { $size }, but { $kind } may be at most { $limit }
kind-settings = a settings file
not-utf8 = { $path }:{ $line }: this is not UTF-8 text; save the file as UTF-8
changed-in-use = { $path } changed while in use; run the command again
not-fetched = a file has not been fetched
newer-release = { $path } was written by a newer judge; update this one

## What the operating system answers

os-disk-full = the disk is full; free some space and run the command again
os-not-found = there is no such file or folder
os-permission-denied = permission is denied; check who owns it, and close any program that has it open
os-exists = something of that name exists already
os-not-a-folder = a file stands where a folder is needed
os-is-a-folder = it is a folder
os-read-only = the disk is read-only
os-bad-name = the name is too long, or is not allowed on this disk
os-connection-refused = the connection is refused
os-other = { $text }

## Archives

archive-too-many = { $name } has more than { $most } entries; unpack what is needed by hand
archive-too-large = { $name } unpacks to more than { $limit }; unpack what is needed by hand
archive-broken-link = { $link } in { $name } is a link to no file of the archive; unpack it by hand
archive-damaged = cannot read the archive { $name }: { $cause }; unpack it by hand, or get it again

## Settings files

toml-unknown-key = unknown key `{ $name }`{ $hint }
toml-unknown-value = unknown value `{ $name }`{ $hint }
toml-missing-key = the key `{ $name }` is missing here
toml-duplicate-key = this key stands twice; remove one
toml-wrong-type = { $text }
toml-syntax = { $text }
toml-odd-character = replace the character { $code } here with a plain space or quote

## Verdicts

verdict-ac = Accepted
verdict-partial = Partly right
verdict-wa = Wrong answer
verdict-tle = Time limit exceeded
verdict-mle = Memory limit exceeded
verdict-ole = Output limit exceeded
verdict-re = Run-time error
verdict-ce = Does not compile
verdict-no-output = No output file
verdict-skipped = Skipped
verdict-missing = Not handed in
verdict-error = Not graded
