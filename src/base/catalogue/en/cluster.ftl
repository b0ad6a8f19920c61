cluster-bad-address = --queue takes an address such as nats://HOST or tls://HOST:4222; put a password in NATS_PASSWORD
cluster-unreadable-variable = cannot read the file that { $name } names: { $cause }
cluster-bad-credentials = { $path } is not a NATS credentials file; get it again
cluster-needs-cert-and-key = a client certificate needs both NATS_CERT and NATS_KEY
cluster-refused = the server at { $server } refuses these credentials; set NATS_USER and NATS_PASSWORD, NATS_TOKEN or NATS_CREDS
cluster-cannot-connect = cannot connect to { $server }: { $cause }; check that nats-server runs there and, for TLS, that NATS_CA names its certificate and NATS_CERT any that it asks for
cluster-no-jetstream = the server at { $server } has no JetStream; start nats-server with --jetstream
cluster-lost-server = lost the server at { $server }; trying to reach it again
cluster-damaged-file = a file came from the server damaged

## The grading machine

cluster-another-judge = another judge is grading { $class }; waiting for it
cluster-cannot-hand-over = cannot hand the work to the server at { $server }: { $fault }
cluster-trying-again = { $fault }; trying again for { $seconds } s
cluster-rest-here = { $fault }; the rest is graded here
cluster-not-removed = the contest stays on { $server } for a day, since it cannot be removed: { $fault }
cluster-both = { $first } and { $second }
cluster-no-worker = no worker at { $server } fits the programs that need { $needs }
cluster-waiting-for-server = the programs that need { $needs } wait for the server at { $server }
cluster-graded-here = { $lack }, so they are graded here
cluster-soon-graded-here = { $lack }; after { $seconds } s they will be graded here
cluster-worker-failed = { $path } is graded here, since the worker { $machine } failed: { $fault }
cluster-unreadable-reply = { $path } is graded here, since its worker's reply cannot be read: { $fault }
cluster-abandoned = { $tries } workers in turn stopped while they had { $path }; see their logs, or grade it without --queue

## Workers

worker-waiting = { $machine } waits for work at { $server }; press Ctrl-C to stop
worker-disconnected = the server at { $server } has closed the connection; see its log
worker-returns-job = a job goes back to the queue: { $fault }
worker-kept-out = the worker { $machine } is kept out: { $objection }
worker-itself-kept-out = this machine is kept out of a contest: { $objection }
worker-other-release = it has judge { $own }, not { $release }
worker-slower = it is { $times } times slower than the grading machine, which would change verdicts
worker-faster = it is { $times } times faster than the grading machine, which would change verdicts
worker-lacks-language = { $name } is not in its judge.toml
worker-other-reads = its judge.toml gives { $name } other `reads`
worker-other-version = its { $name } is `{ $own }`, not `{ $wanted }`
