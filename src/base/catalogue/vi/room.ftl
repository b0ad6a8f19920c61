## The terminal

accounts-made = Đã tạo { $count } mật khẩu. Hãy mở { $path } bằng trình duyệt để in phiếu.
accounts-kept = { $count } học sinh giữ nguyên mật khẩu; dùng `--reset SBD` để cấp mật khẩu mới.
account-is-teachers = học sinh không thể có số báo danh `{ $id }` vì đó là tên đăng nhập của giáo viên; hãy đổi trong danh sách lớp
no-such-account = danh sách lớp không có học sinh nào mang số báo danh `{ $id }`{ $hint }
serve-students = Học sinh đăng nhập tại { $url }
serve-this-machine-only = Chỉ máy này vào được; bật công tắc trên trang giáo viên hoặc dùng `--lan` để cả phòng máy cùng vào.
serve-other-address = Nếu không vào được, hãy thử { $url }
serve-example-account = tài khoản ví dụ
serve-teacher =
    Giáo viên đặt mật khẩu bằng liên kết này (chỉ dùng được một lần), sau đó đăng nhập với tên `teacher`:
    { $url }
serve-how-to-stop = Nhấn Ctrl-C để tắt máy chủ.
not-an-address = `{ $address }` không phải địa chỉ kèm cổng; hãy viết như 127.0.0.1:8080
cannot-listen = không mở được { $address }: { $cause }; nếu chương trình khác đang dùng cổng này, hãy chọn cổng khác, ví dụ `--listen 0.0.0.0:8081` cho cả phòng
not-a-certificate = { $path } không chứa chứng chỉ dạng PEM (bắt đầu bằng BEGIN CERTIFICATE)
not-a-key = { $path } không chứa khoá riêng dạng PEM không có mật khẩu
key-does-not-fit = không dùng được { $key } làm khoá của { $certificate }: { $cause }
room-already-served = đã có một `judge serve` khác đang dùng { $folder }; hãy tắt nó trước

## Notices to the teacher

room-cannot-store = Không lưu được dữ liệu nên học sinh được nhắc thử lại: { $fault }
room-settings-not-used = Kỳ thi tiếp tục với thiết lập và bộ đề trước đó: { $fault }
room-no-accounts = Chưa học sinh nào có tài khoản; chỉ cần đến khi thi tại phòng máy. Hãy tải danh sách lớp lên ở trang Học sinh, hoặc chạy `judge accounts DANH_SACH_LOP --out { $folder }`.
room-waiting-for-it = { $count } bài nộp chưa được chấm, và sẽ được chấm ngay khi lỗi này được sửa.

## Refusals

room-not-found = Không có trang này.
room-try-again = Máy chủ chưa thực hiện được và chưa lưu gì cả. Hãy thử lại, và báo giáo viên nếu vẫn lỗi.
room-failed = Không thực hiện được: { $fault }
room-sign-in-first = Hãy đăng nhập trước.
room-wrong-password = Sai số báo danh hoặc mật khẩu, hoặc tài khoản đã bị khoá. Hãy xem lại phiếu hoặc hỏi giáo viên.
room-short-password = Mật khẩu phải có ít nhất { $least } ký tự.
room-link-used = Liên kết này đã được dùng hoặc không phải liên kết mới nhất. Hãy đăng nhập với tên "teacher", hoặc khởi động lại máy chủ để có liên kết mới.
room-other-origin = Yêu cầu này không đến từ trang của máy chủ nên không có gì thay đổi.
room-teacher-only = Chỉ giáo viên mới mở được trang này.
room-students-only = Chỉ học sinh mới nộp bài được.
room-has-not-started = Kỳ thi chưa bắt đầu.
room-is-paused = Kỳ thi đang tạm dừng. Hãy nộp khi kỳ thi tiếp tục.
room-has-ended = Kỳ thi đã kết thúc nên không nộp thêm được nữa.
room-no-such-problem = Kỳ thi không có bài này.
room-output-only = Bài { $problem } yêu cầu nộp kết quả chứ không nộp chương trình. Kết quả được nộp cho giáo viên để chấm bằng `judge grade`.
room-bad-name = Tên tệp và khoá phải là văn bản thường, mỗi thứ dài không quá { $most } byte.
room-wrong-type = "{ $name }" không phải tệp mã nguồn. Hãy nộp mã chương trình trong tệp có một trong các đuôi: { $endings }.
room-not-a-source = đây không phải tệp mã nguồn. Hãy chọn tệp chứa mã chương trình, ví dụ .cpp, .py hoặc .pas.
room-too-large = Dữ liệu quá lớn. Chỉ gửi được tối đa { $most }.
room-too-slow = Dữ liệu gửi lên quá chậm nên chưa được lưu. Hãy thử lại.
room-empty-source = Chương trình đang trống. Hãy dán mã hoặc chọn tệp.
room-no-source = Hãy gửi chương trình dưới dạng văn bản trong `source`, hoặc dạng Base64 hợp lệ trong `source_base64`.
room-broken-json = Yêu cầu không phải JSON hợp lệ ở dòng { $line }, cột { $column }.
room-wrong-json = Yêu cầu thiếu một trường hoặc có trường sai kiểu: { $cause }.
room-no-submissions-left = Em đã dùng hết { $most } lần nộp của bài này.
room-too-soon = Hãy chờ { $seconds } giây rồi nộp tiếp.
room-no-own-input = Bài này không cho chạy thử với dữ liệu tự nhập.
room-still-running = Lần chạy thử trước chưa xong.
room-too-many-questions = Em đang có { $most } câu hỏi chưa được trả lời. Hãy chờ trả lời rồi hỏi tiếp.
room-too-many-pages = Tài khoản này đang mở trên quá nhiều trình duyệt.
room-bad-text = Hãy viết từ 1 đến { $most } ký tự.
room-bad-minutes = Hãy nhập số phút từ 0 đến { $most }.
room-not-now = Không làm được việc này ở giai đoạn hiện tại của kỳ thi.
room-no-such-action = Thao tác phải là một trong: { $actions }.
room-no-scoreboard = Hiện học sinh không xem được bảng xếp hạng.

## Signing in

slips-title = Phiếu đăng nhập
slips-advice = Hãy in trang này, cắt ra và phát cho mỗi học sinh phiếu của mình. Các mật khẩu này không được lưu ở nơi nào khác. Phát xong, hãy xoá tệp này.
room-sign-in = Đăng nhập
room-sign-in-advice = Nhập số báo danh và mật khẩu ghi trên phiếu.
room-sign-out = Đăng xuất
room-id = Số báo danh
room-password = Mật khẩu
room-address = Địa chỉ
room-setup = Mật khẩu của giáo viên
room-setup-advice = Hãy chọn mật khẩu có ít nhất 8 ký tự. Lần sau, đăng nhập bằng mật khẩu này, với "teacher" ở ô số báo danh.
room-needs-scripts = Các trang này cần JavaScript. Hãy bật trong phần cài đặt của trình duyệt.

## Every page

room-go-home = Về trang đầu
room-offline = Không kết nối được với máy chủ. Trang sẽ tự thử lại, và bài nháp vẫn còn nguyên.
room-no-answer = Máy chủ không trả lời. Hãy thử lại; nếu máy chủ đã nhận bài thì bài không bị tính hai lần.
room-contest = Kỳ thi
room-problems = Đề bài
room-submissions = Bài nộp
room-questions = Hỏi đáp
room-scoreboard = Xếp hạng
room-students = Học sinh
room-student = Học sinh
room-teacher = Giáo viên
room-not-started = Chưa bắt đầu
room-starts-in = Bắt đầu sau
room-time-used = Đã thi
room-time-left = Còn lại
room-paused = Tạm dừng
room-ended = Đã kết thúc
room-announcement = Thông báo
room-older = Cũ hơn
room-save = Lưu
room-saved = Đã lưu.
room-send = Gửi
room-sent = Đã gửi.

## A student's pages

room-wait-for-start = Đề bài sẽ hiện ở đây khi kỳ thi bắt đầu. Em không cần tải lại trang.
room-results-released = Kết quả đã được công bố. Mỗi bài nộp giờ đã có điểm và kết quả từng test.
room-handed-in = Đã nộp
room-counts = được tính
room-counts-last = Với mỗi bài, lần nộp cuối cùng được tính điểm.
room-counts-best = Với mỗi bài, lần nộp cao điểm nhất được tính.
room-counts-best-groups = Với mỗi nhóm test, lần nộp cao điểm nhất ở nhóm đó được tính.
room-counts-icpc = Một bài chỉ được tính khi đúng mọi test. Mỗi lần nộp sai trước đó bị phạt 20 phút.
room-open-pdf = Mở đề bài (PDF)
room-no-statement = Giáo viên sẽ phát đề của bài này.
room-your-program = Bài làm
room-language = Ngôn ngữ
room-choose-file = Chọn tệp…
room-paste-here = Dán hoặc gõ chương trình vào đây
room-editor-keys = Ctrl+Enter để nộp. Tab để thụt lề; nhấn Esc rồi Tab để sang ô khác.
room-hand-in = Nộp bài
room-receipt = Biên nhận
room-receipt-is = Bài của em đã được nhận và lưu lại. Biên nhận:
room-own-input = Chạy thử với dữ liệu tự nhập
room-run = Chạy thử
room-run-is-free = Chạy thử không tính là nộp bài, và kết quả không được chấm.
room-ran = Chương trình kết thúc bình thường, dùng { $time } và { $memory }.
room-error-output = Thông báo lỗi
room-received = Nhận lúc
room-file = Tệp
room-no-submissions = Chưa có bài nộp nào.
room-queued = Đang chờ chấm
room-running = Đang chạy…
room-delayed = Chưa chấm
room-compiles = Dịch được
room-passes-samples = Đúng các test ví dụ
room-marks-come-later = Điểm còn tuỳ vào các test ẩn. Em sẽ thấy điểm khi giáo viên công bố kết quả.
room-is-stored = Bài đã được lưu và được tính theo lúc nhận. Em không cần nộp lại.
room-ask = Hỏi giáo viên. Các bạn khác không thấy câu hỏi của em.
room-no-answer-yet = Chưa có trả lời.
room-frozen = Bảng xếp hạng đang đóng băng. Các bài nộp sau đó sẽ được cộng khi công bố kết quả.
room-solved = Số bài
room-penalty = Phút phạt

## The teacher's pages

room-needs-attention = Cần thầy cô xử lý
room-students-open = Học sinh mở địa chỉ
room-projector = Màn hình trình chiếu
room-projector-all = Trình chiếu cả điểm đang ẩn hoặc đóng băng
room-true-board = Đây là điểm thật, có thể học sinh chưa được xem.
room-start = Bắt đầu
room-pause = Tạm dừng
room-resume = Tiếp tục
room-stop = Kết thúc
room-confirm-stop = Kết thúc kỳ thi ngay bây giờ?
room-extend = Kéo dài thêm
room-minutes = phút
room-release = Công bố kết quả
room-confirm-release = Cho mỗi học sinh xem điểm và nhận xét của mình?
room-withhold = Ẩn lại kết quả
room-extra-time-runs = Chỉ các học sinh được thêm giờ còn làm bài. Bấm Kết thúc sẽ dừng cả các em này.
room-signed-in = Đang đăng nhập
room-regrading = Chờ chấm lại
room-open-questions = Câu hỏi đang chờ
room-regrade = Chấm lại tất cả
room-regrade-advice = Khi thầy cô sửa test hoặc giới hạn trong thư mục của bài, các bài nộp sẽ được chấm lại, và điểm nào thay đổi sẽ hiện bên dưới.
room-regrade-started = Đang chấm lại. Bài mới nộp vẫn được chấm trước.
room-changed-marks = Điểm thay đổi sau khi chấm lại
room-results = Kết quả
room-gradebook = Bảng điểm
room-report = Báo cáo lớp, kèm kiểm tra chép bài
room-results-advice = Muốn sửa điểm, hãy mở bài nộp của học sinh.
room-appeal = Sửa điểm bài này của học sinh
room-appeal-advice = Điểm mới được giữ nguyên dù sau đó có nộp thêm hay chấm lại. Để trống để trở về điểm máy chấm.
room-announce = Thông báo cho cả lớp
room-answer = Trả lời học sinh này
room-extra-time = Thêm giờ
room-change = Thay đổi…
room-disabled = Đã khoá
room-disable = Khoá tài khoản
room-enable = Mở khoá
room-reset-password = Cấp mật khẩu mới
room-confirm-reset = Mật khẩu cũ sẽ không dùng được nữa. Tiếp tục?
room-new-password = Mật khẩu mới:
