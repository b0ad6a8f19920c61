workspace-cannot-open = cannot open the folder of problems { $folder }: { $cause }
workspace-no-problems = no problems were found in the folder `{ $folder }`; a problem is a folder of tests such as 1.in and 1.ans, and --problems names where they are
workspace-no-problems-themis = no problems were found in the folder `{ $folder }`; for a Themis contest, add `--problems { $tasks }`
workspace-no-such-problem = there is no problem `{ $id }` in { $folder }{ $hint }
workspace-see-list = ; `judge list` shows those that exist
workspace-same-id = { $one } and { $other } have the same id; rename one of the folders
workspace-which-problem = { $path } is named after no problem; name one, as in `-p { $example }`
