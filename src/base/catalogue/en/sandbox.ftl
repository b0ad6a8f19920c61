## Starting the sandbox

sandbox-cannot-start = no sandbox can start, so no program is run
    { $causes }
    allow user namespaces, or use Linux 5.13 or later with `landlock` in its `lsm=` boot option; `judge doctor` knows the remedy for Docker; WSL must be version 2, and current after `wsl --update`
sandbox-private-folder-readable = { $secret } lies inside { $open }, which programs can read; move it elsewhere
sandbox-old-kernel = this kernel is too old; Linux 5.13 or later is needed
sandbox-no-landlock = this kernel does not have Landlock enabled
sandbox-no-seccomp = installing a seccomp filter: { $cause }
sandbox-cannot-trace = a program above this one holds the seccomp listener, and ptrace is refused: { $cause }; run `sudo sysctl kernel.yama.ptrace_scope=1`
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

## WSL and Docker

host-wsl-nat = WSL uses NAT, so other computers cannot reach `judge serve`. On Windows 11 22H2 or later:
    1. Put the lines `[wsl2]` and `networkingMode=mirrored` in the file %USERPROFILE%\.wslconfig
    2. In PowerShell, as an administrator, run: New-NetFirewallHyperVRule -Name judge -DisplayName judge -Direction Inbound -VMCreatorId '{"{"}40E0AC32-46A5-438A-A0B2-2B479E8F2E90{"}"}' -Protocol TCP -LocalPorts 8080
    3. Run `wsl --shutdown`, and start judge again.
    On Windows 10, start the server with `--lan`, and run as an administrator, with the address that `wsl hostname -I` prints:
    netsh interface portproxy add v4tov4 listenport=8080 connectport=8080 connectaddress=ADDRESS
    netsh advfirewall firewall add rule name=judge dir=in action=allow protocol=TCP localport=8080
host-docker-sandbox = this is a Docker container, whose defaults refuse the sandbox; add to `docker run`: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
host-docker-port = this is a Docker container; to reach the server, add `-p 8080:8080` to `docker run`, and use `judge serve --lan`
