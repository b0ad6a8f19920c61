## Starting the sandbox

sandbox-cannot-start = no sandbox can start, so no program is run
    { $causes }
    allow user namespaces, or use Linux 5.13 or later with `landlock` in its `lsm=` boot option; on WSL 2, run `wsl --update`
sandbox-private-folder-readable = { $secret } lies inside { $open }, which programs can read; move it elsewhere
sandbox-old-kernel = this kernel is too old; Linux 5.13 or later is needed
sandbox-no-landlock = this kernel does not have Landlock enabled
sandbox-no-seccomp = installing a seccomp listener: { $cause }
sandbox-step-user-namespace = creating a user namespace
sandbox-step-private-mounts = making mounts private
sandbox-step-bind = binding a folder
sandbox-step-root = changing the root
sandbox-step-mount = mounting a file system
sandbox-too-many-open-files = too many open files

## Running a program

sandbox-cannot-run = cannot start { $program }: { $cause }
sandbox-not-loaded = the program was not loaded before it was run
sandbox-command-too-long = the command is longer than 64 KiB
sandbox-name-outside = `{ $name }` would lie outside the program's folder
sandbox-launcher-stopped = the sandbox's launcher has stopped
sandbox-cannot-read-memory = cannot read a sandboxed program's memory: { $cause }
sandbox-no-room = { $folder } has too little room for a program's files: { $cause }
sandbox-killed-from-outside = the program was killed from outside after { $time }; the machine may be short of memory, so try a lower -j
sandbox-stack-capped = the program crashed, but its stack was capped at { $cap }; grade from a shell without `ulimit -s`
sandbox-output-capped = the program's output was capped at { $cap }; grade from a shell without `ulimit -f`

## The cache

cache-no-home = there is no home folder for the cache; set JUDGE_CACHE_DIR
cache-unusable = cannot use { $root } as the cache: { $cause }; set JUDGE_CACHE_DIR
cache-unwritable = cannot write to the cache in { $root }: { $cause }
cache-records-unwritable = cannot write the cache file { $path }: { $cause }; if the disk is full, free some space, or else set JUDGE_CACHE_DIR
cache-in-use = another judge is using { $root }; clear it when that has finished
