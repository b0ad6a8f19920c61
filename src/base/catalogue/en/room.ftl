## The terminal

accounts-made =
    Made { $count ->
        [one] 1 password
       *[other] { $count } passwords
    }. Open { $path } in a browser to print the slips.
accounts-kept =
    { $count ->
        [one] 1 student keeps
       *[other] { $count } students keep
    } the same password; `--reset ID` gives a new one.
account-is-teachers = a student cannot have the id `{ $id }`, with which the teacher signs in; change it in the class list
no-such-account = the class list has no student with the id `{ $id }`{ $hint }
serve-students = Students sign in at { $url }
serve-this-machine-only = Only this computer can reach it; the switch on your page, or `--lan`, lets the room in.
serve-other-address = If that does not work, try { $url }
serve-example-account = example account
serve-teacher =
    The teacher sets a password with this link, which works once, and from then on signs in as `teacher`:
    { $url }
serve-how-to-stop = Ctrl-C stops the server.
not-an-address = `{ $address }` is not an address and a port; write it like 127.0.0.1:8080
cannot-listen = cannot listen at { $address }: { $cause }; if another program uses the port, choose another, as in `--listen 0.0.0.0:8081` for the room
not-a-certificate = { $path } holds no certificate in PEM form, which starts with BEGIN CERTIFICATE
not-a-key = { $path } holds no private key in PEM form without a passphrase
key-does-not-fit = { $key } cannot be used as the key of { $certificate }: { $cause }
room-already-served = another `judge serve` is already using { $folder }; stop it first

## Notices to the teacher

room-cannot-store = Nothing can be stored, so students are told to try again: { $fault }
room-settings-not-used = The contest goes on with its earlier settings and problems: { $fault }
room-no-accounts = No student has an account yet, which only a contest in the room needs. Upload the class list on the Students page, or run `judge accounts CLASS_LIST --out { $folder }`.
room-waiting-for-it =
    { $count ->
        [one] 1 submission is
       *[other] { $count } submissions are
    } not graded yet, and will be once this is mended.

## Refusals

room-not-found = There is no such page.
room-try-again = The server could not do that just now, and nothing was stored. Try again, and tell your teacher if it keeps failing.
room-failed = That failed: { $fault }
room-sign-in-first = Sign in first.
room-wrong-password = The id or the password is wrong, or the account is disabled. Check your slip, or ask your teacher.
room-short-password = The password must have at least { $least } characters.
room-link-used = This link has been used, or is not the latest. Sign in as "teacher", or start the server again for a new link.
room-other-origin = That request did not come from this server's pages, so nothing was changed.
room-teacher-only = Only the teacher may open this.
room-students-only = Only students can hand in.
room-has-not-started = The contest has not started.
room-is-paused = The contest is paused. Hand in when it goes on.
room-has-ended = The contest has ended, so nothing more can be handed in.
room-no-such-problem = The contest has no such problem.
room-output-only = { $problem } asks for outputs and not for a program. Those are handed to the teacher, who grades them with `judge grade`.
room-bad-name = The file's name and the key must each be plain text of at most { $most } bytes.
room-wrong-type = "{ $name }" is not a source file. Hand in your program's text, in a file that ends in one of: { $endings }.
room-not-a-source = this is not a source file. Choose your program's text, such as a .cpp, .py or .pas file.
room-too-large = That is too large. The most that can be sent is { $most }.
room-too-slow = The upload did not arrive in time, and nothing was stored. Try again.
room-empty-source = The program is empty. Paste it, or choose its file.
room-no-source = Send the program either as text in `source`, or as valid Base64 in `source_base64`.
room-broken-json = The request is not valid JSON at line { $line }, column { $column }.
room-wrong-json = The request lacks a field, or has one of the wrong type: { $cause }.
room-no-submissions-left = You have used all { $most } submissions for this problem.
room-too-soon = Wait { $seconds } s before you hand in again.
room-no-own-input = Programs for this problem cannot be run on your own input.
room-still-running = Your last run has not ended yet.
room-too-many-questions = You have { $most } questions that wait for an answer. Ask again when one has been answered.
room-too-many-pages = This account is open in too many browsers.
room-bad-text = Write from 1 to { $most } characters.
room-bad-minutes = Give a number of minutes from 0 to { $most }.
room-not-now = That cannot be done at this stage of the contest.
room-no-such-action = The action must be one of: { $actions }.
room-no-scoreboard = The scoreboard is not shown to students now.

## Signing in

slips-title = Slips for signing in
slips-advice = Print this page, cut it up, and give each student their own slip. These passwords are stored nowhere else. Delete this file when you have handed them out.
room-sign-in = Sign in
room-sign-in-advice = Type the id and the password from your slip.
room-sign-out = Sign out
room-id = Id
room-password = Password
room-address = Address
room-setup = The teacher's password
room-setup-advice = Choose a password of at least 8 characters. Next time, sign in with it and the id "teacher".
room-needs-scripts = These pages need JavaScript. Turn it on in the browser's settings.

## Every page

room-go-home = Go to the first page
room-offline = The server cannot be reached. This page keeps trying, and your draft is safe.
room-no-answer = The server did not answer. Try again; a program that it did get will not count twice.
room-contest = Contest
room-problems = Problems
room-submissions = Submissions
room-questions = Questions
room-scoreboard = Scoreboard
room-students = Students
room-student = Student
room-teacher = Teacher
room-not-started = Not started
room-starts-in = Starts in
room-time-used = Running for
room-time-left = Time left
room-paused = Paused
room-ended = Ended
room-announcement = Announcement
room-older = Older
room-save = Save
room-saved = Saved.
room-send = Send
room-sent = Sent.

## A student's pages

room-wait-for-start = The problems will appear here when the contest starts. You need not reload the page.
room-results-released = The results have been released. Each submission now shows its mark and its tests.
room-handed-in = Handed in
room-counts = counts
room-counts-last = For each problem, your last submission counts.
room-counts-best = For each problem, your best submission counts.
room-counts-best-groups = For each group of tests, your best submission on that group counts.
room-counts-icpc = A problem counts once it passes every test. Each failed try before that adds 20 minutes.
room-open-pdf = Open the statement (PDF)
room-no-statement = Your teacher gives you the statement of this problem.
room-your-program = Your program
room-language = Language
room-choose-file = Choose a file…
room-paste-here = Paste or type your program here
room-editor-keys = Ctrl+Enter hands in. Tab indents; press Esc and then Tab to move on.
room-hand-in = Hand in
room-receipt = Receipt
room-receipt-is = Your program has been received and stored. Receipt:
room-own-input = Try it on your own input
room-run = Run
room-run-is-free = This is not handed in, and its output is not checked.
room-ran = The program ended normally, in { $time } and { $memory }.
room-error-output = Error output
room-received = Received
room-file = File
room-no-submissions = Nothing has been handed in yet.
room-queued = In the queue
room-running = Running…
room-delayed = Not graded yet
room-compiles = Compiles
room-passes-samples = Passes the samples
room-marks-come-later = The mark depends on the secret tests too. You see it when your teacher releases the results.
room-is-stored = The program is stored, and its time of arrival is what counts. You need not hand it in again.
room-ask = Ask your teacher. Nobody else sees your question.
room-no-answer-yet = No answer yet.
room-frozen = The scoreboard is frozen. Later submissions are added when the results are released.
room-solved = Solved
room-penalty = Penalty

## The teacher's pages

room-needs-attention = This needs your attention
room-students-open = Students open
room-projector = View for the projector
room-projector-all = The same, with hidden and frozen marks
room-true-board = These are the true marks, which students may not see yet.
room-start = Start
room-pause = Pause
room-resume = Go on
room-stop = Stop
room-confirm-stop = Stop the contest now?
room-extend = Extend by
room-minutes = minutes
room-release = Release the results
room-confirm-release = Show each student their marks and feedback?
room-withhold = Hide the results again
room-extra-time-runs = Only students with extra time are still working. Stop ends their time too.
room-signed-in = Signed in
room-regrading = To grade again
room-open-questions = Open questions
room-regrade = Grade everything again
room-regrade-advice = When you correct a test or a limit in the problem's folder, its submissions are graded again, and the marks that changed are listed below.
room-regrade-started = Grading again. New submissions still go first.
room-changed-marks = Marks that changed when graded again
room-results = Results
room-gradebook = Gradebook
room-report = Class report, with the copying check
room-results-advice = To change a mark, open the student's submission.
room-appeal = Change this student's mark on this problem
room-appeal-advice = The new mark stays, whatever is handed in or graded later. Leave it empty to go back to the graded mark.
room-announce = Announce to everybody
room-answer = Answer to this student
room-extra-time = Extra time
room-change = Change…
room-disabled = Disabled
room-disable = Disable the account
room-enable = Enable it
room-reset-password = Give a new password
room-confirm-reset = The old password will stop working. Go on?
room-new-password = New password:
