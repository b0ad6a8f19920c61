
## Hand-ins

not-a-class = { $class } không phải là thư mục hay tệp nén; hãy chỉ ra nơi chứa bài làm của học sinh
no-work = không tìm thấy bài làm nào trong { $class }; mỗi học sinh cần một thư mục riêng
no-sources = { $class } không có bài làm nào cho các bài này; đây có đúng là thư mục bài làm không?
loose-source = { $path } không được chấm; hãy chấm thư mục chứa các thư mục học sinh, hoặc đặt tên tệp theo tên học sinh và chấm một bài bằng -p
misnamed-source = { $path } không mang tên bài nào nên không được chấm; hãy đổi tên tệp nếu đó là bài { $problems }
unknown-language = { $path } không phải mã nguồn của ngôn ngữ nào đã biết nên không được chấm; nếu đó là bài làm thì hãy sửa đuôi tệp
unread-archive = { $path } bị hỏng hoặc là loại tệp nén không đọc được; hãy tự giải nén hoặc xin lại tệp
too-many-archives = { $path } nằm trong quá nhiều lớp tệp nén nên không được đọc
link-not-graded = { $path } là liên kết hoặc tệp đặc biệt nên không được chấm
source-for-output-only = { $path } không được chấm: bài `{ $problem }` chỉ nhận thư mục chứa các tệp kết quả
one-of-several-graded = { $path } được chấm, còn { $others } thì không
one-or-other = { $first } hay { $second }
taken-to-be-for = { $path } được coi là bài làm của bài `{ $problem }`
taken-by-its-input = { $path } không mang tên bài nào, nhưng được tính cho bài `{ $problem }` vì nó mở tệp dữ liệu vào của bài đó
source-out-of-the-way = { $path } bị ẩn hoặc nằm trong thư mục biên dịch nên không được chấm; nếu đó là bài làm thì hãy chuyển ra ngoài và đổi tên
too-deep = { $path } nằm trong quá nhiều lớp thư mục nên không được đọc; hãy chuyển bài làm ra ngoài
more-files = và { $count } tệp khác
hidden-student = { $path } bị ẩn nên không được chấm; nếu đó là bài làm của học sinh thì hãy bỏ dấu chấm ở đầu tên
beside-contestants = { $path } nằm ngoài Contestants nên không được chấm; nếu đó là bài làm của học sinh thì hãy chuyển vào đó
archive-empty = không đọc được tệp nào trong tệp nén { $path }; hãy tự giải nén hoặc xin lại tệp
no-unpacker = cần có bsdtar để đọc { $path }; hãy cài nó (trên Debian và Ubuntu là gói libarchive-tools), hoặc tự giải nén tệp
not-compared = bài { $problem } của { $student } không được so sánh: { $fault }

## The class list

kind-class-list = danh sách lớp
list-without-headings = { $path } không có tiêu đề cột như SBD hay Họ và tên; hãy thêm một dòng tiêu đề phía trên danh sách
list-without-names = { $path } không có họ tên; hãy đặt tiêu đề của cột đó là `Họ và tên`
list-on-several-sheets = { $path } có danh sách ở nhiều trang tính; hãy lưu trang cần dùng thành một tệp riêng
list-repeats-number = { $path }: `{ $id }` có ở cả dòng { $first } và dòng { $second }; mỗi học sinh cần một số báo danh riêng
list-open-quote = { $path }: dấu ngoặc kép ở dòng { $line } chưa được đóng nên các dòng bên dưới bị gộp vào một ô; hãy đóng hoặc xóa nó
listed-without-number = { $student } không có số báo danh trong danh sách lớp nên chỉ được đối chiếu theo họ tên
list-empty = { $path } không có học sinh nào bên dưới dòng tiêu đề
list-too-large = { $path } quá lớn so với một danh sách lớp; hãy lưu riêng phần danh sách
list-unreadable = không đọc được { $path }; hãy lưu lại dưới dạng .xlsx hoặc CSV
list-not-utf8 = { $fault }; trong Excel, hãy chọn "CSV UTF-8" hoặc lưu thành tệp .xlsx
not-on-list = { $student } không khớp với riêng ai trong danh sách lớp; hãy đặt tên thư mục theo số báo danh, rồi gộp hai dòng bằng `judge marks THƯ_MỤC merge`

## Students

namesakes = có nhiều học sinh tên là { $name }; { $entry } được chấm dưới tên `{ $label }`
namesake-of-stored = đã có một học sinh tên là { $name }, nên { $entry } được ghi vào dòng mới `{ $label }`; nếu đó là cùng một học sinh, hãy chạy: judge marks { $folder } merge "{ $label }" "{ $name }"
number-with-other-name = { $path } ghi số báo danh { $number } là { $name }, nhưng điểm đã lưu của số này là của { $stored } (có { $count } số như vậy), nên chưa thay đổi gì; nếu đây là lớp khác, hãy dùng thư mục khác với --out; nếu chỉ là sửa chính tả, hãy thêm --confirm-names
no-such-student = không có học sinh `{ $name }`{ $hint }
student-absent = { $name } vắng; hãy tạo thư mục cho em này trong thư mục bài làm rồi chấm lại
student-ambiguous = `{ $name }` có thể là một trong { $choices }; hãy chọn một
absent-keeps-marks = { $student } không có bài trong lần chấm này, và vẫn giữ các điểm đã lưu
absent-maybe-renamed = { $student } không có bài trong lần chấm này và vẫn giữ các điểm đã lưu, nhưng { $other } có bài làm giống hệt; nếu đó là cùng một học sinh, hãy chạy: judge marks { $folder } merge "{ $student }" "{ $other }"

## Rounds and their problems

problem-vanished = bài { $problem } không còn trong { $problems }, nhưng điểm của bài vẫn được tính vào tổng; để bỏ bài này, hãy chạy: judge marks { $folder } drop problem { $problem }
left-out = [contest] problems không còn bài { $problem }, nên bài này ra khỏi tổng điểm của đợt { $round }; điểm vẫn được giữ và sẽ tính lại khi bài có trong danh sách; nếu là tuần mới, hãy dùng --round
not-in-round = chưa ai nộp bài { $problem }, nên bài này không thuộc đợt { $round }; dùng -p hoặc [contest] problems để tính bài này
in-two-rounds = bài { $problem } thuộc đợt { $other }, và nay được tính cả trong đợt { $round }; nếu không muốn vậy, hãy chạy: judge marks { $folder } drop problem { $problem } --round "{ $round }"
other-round-not-regraded = bài { $problem } đã thay đổi kể từ đợt { $other }, và điểm của đợt đó được giữ nguyên; để chấm lại đợt đó, hãy thêm --round "{ $other }"
dropped-student = { $student } đã bị bỏ khỏi bảng điểm; lệnh `judge marks { $folder } undo` sẽ khôi phục
dropped-problem = bài { $problem } đã bị bỏ khỏi tổng điểm; lệnh `judge marks { $folder } undo` sẽ khôi phục
dropped-round = đợt { $round } đã bị bỏ; hãy đặt tên đợt khác, hoặc khôi phục bằng `judge marks { $folder } undo`

## Marks

nothing-handed-in = không có bài nộp
not-graded-yet = chưa được chấm
not-graded-for = lần này chưa chấm được: { $count } bài làm, đầu tiên là của { $first }
output-is-empty = kết quả rỗng
mark-not-graded = chưa chấm
from-to = từ { $from } thành { $to }
note-out-of-date = điểm cũ: đề đã thay đổi sau khi chấm bài này
note-earlier-mark = bài nộp mới nhất chưa được chấm; điểm trước đó là { $mark }
note-best-groups = mỗi nhóm test lấy điểm cao nhất trong các lần nộp
note-ungraded = có { $count } lần nộp trước chưa chấm được
note-appeal = phúc khảo, đổi từ { $from } thành { $to } ({ $reason })
note-appeal-without-reason = phúc khảo, đổi từ { $from } thành { $to }
appeal-corrected = điểm của tệp đã sửa { $file }, trừ { $penalty }%
appeal-overtaken = điểm máy chấm của { $student } ở bài { $problem } đã thay đổi sau khi phúc khảo; điểm phúc khảo vẫn được giữ

## Decisions

mark-out-of-range = điểm của bài { $problem } phải từ 0 đến { $most }
worth-unknown = bài { $problem } chưa đọc được lần nào nên chưa biết điểm tối đa; hãy sửa đề và chấm lại trước
correction-on-other-version = bài { $problem } không còn giống lúc chấm cả lớp; hãy dùng --problems và --io như lúc đó, hoặc chấm lại cả lớp trước
no-such-column = bảng điểm không có bài `{ $problem }`{ $hint }
no-such-round = không có đợt `{ $name }`; các đợt hiện có: { $rounds }
no-such-submission = không có bài nộp nào mang số { $number }; xem danh sách bằng `judge marks { $folder } history`
problem-in-several-rounds = bài { $problem } thuộc nhiều đợt ({ $rounds }); hãy chọn một đợt bằng --round
merge-with-itself = cả hai tên đều là { $student }, nên không có gì để gộp
dropped-already = mục này đã bị bỏ từ trước
nothing-to-undo = không có lần phúc khảo, gộp hay bỏ nào để hoàn tác; để hoàn tác một lần chấm, hãy cho số của nó trong `history`
no-such-entry = không có mục số { $number }, hoặc mục này đã được hoàn tác; xem danh sách bằng `history`
cannot-undo = mục số { $number } không phải là phúc khảo, gộp, bỏ, hoàn tác hay kết thúc một lần chấm, nên không hoàn tác được
undo-later-run-first = không hoàn tác được mục số { $number } vì một lần chấm sau đó dựa trên nó; hãy hoàn tác mục số { $later } trước, hoặc dùng `drop`

## The ledger

ledger-damaged = { $path } bị hỏng ({ $cause }); hãy khôi phục từ bản sao, hoặc chuyển tệp này đi nơi khác để dựng lại từ results.json
ledger-entry-damaged = ở mục số { $id }
ledger-busy = một chương trình khác đang khóa tệp này
migrated = từ nay điểm được lưu trong { $ledger }; tệp cũ được giữ lại với tên { $kept }
not-results = { $path } không phải là tệp kết quả: { $cause }; hãy khôi phục tệp này, hoặc chọn thư mục khác
not-results-json = nội dung không hợp lệ ở dòng { $line }
not-results-row = { $student } không có đủ kết quả cho từng bài

## Watching

watching = đang theo dõi { $class }; nhấn Ctrl-C để dừng
watch-needs-folder = --watch cần một thư mục, mà { $class } không phải thư mục
will-try-again = { $fault }; việc này sẽ được thử lại
upload-stays = { $fault }; bài nộp sẽ được chấm tại chỗ

## History

history-settings = báo cáo dùng { $options }
history-class-list = danh sách lớp có { $count } học sinh
history-round = đợt này có hệ số { $weight }
history-problem = bài có { $count } test, tối đa { $worth } điểm
history-left-out = không còn trong [contest] problems
history-student = học sinh mới
history-renamed = đổi tên thành { $name }
history-submission = nộp { $path }
history-correction = tệp đã sửa { $path }
history-copy = thấy lại bài nộp số { $number } ở { $path }
history-remark-cleared = ghi chú trước đó không còn đúng
history-evaluation = bài nộp số { $number } được { $mark } { $verdict }
history-run = kết thúc một lần chấm, có { $count } điểm thay đổi
history-migrated = đã chuyển điểm từ results.json sang
history-appeal = phúc khảo cho { $mark } điểm
history-withdrawal = hủy phúc khảo
history-merge = gộp { $from } vào { $into }
history-drop-student = bỏ học sinh { $student }
history-drop-problem = bỏ bài { $problem }
history-drop-round = bỏ đợt { $round }
history-drop-submission = bỏ bài nộp số { $number }
history-undo = hoàn tác mục số { $number } ({ $what })
undo-has-receipts = mục { $number } chứa các bài nộp đã có biên nhận nên không thể hoàn tác; `judge marks DIR drop` bỏ được từng bài nộp
history-password = đã đặt mật khẩu
history-disabled = đã khoá tài khoản
history-enabled = đã mở lại tài khoản
history-started = kỳ thi bắt đầu
history-paused = kỳ thi tạm dừng
history-resumed = kỳ thi tiếp tục
history-extended = kỳ thi được kéo dài { $minutes } phút
history-stopped = kỳ thi kết thúc
history-extra-time = được thêm { $minutes } phút
history-released = đã công bố kết quả
history-withheld = đã ẩn lại kết quả
history-receipt = biên nhận { $receipt } cho bài nộp { $number }
history-post = đã viết: { $text }
history-answer = trả lời mục { $number }: { $text }
