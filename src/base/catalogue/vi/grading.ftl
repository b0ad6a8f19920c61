on-test = test { $test }: { $reason }
does-not-compile =
    không dịch được { $path }:
    { $message }
may-work-on-windows = { $path } không đạt ở đây nhưng có thể chạy đúng trên Windows, nên hãy xem lại điểm của bài này: { $hint }
cannot-start-jobs = không khởi động được các luồng chấm: { $cause }; hãy thử -j nhỏ hơn

## Why a test was not accepted

over-time = chạy quá giới hạn thời gian { $limit }
over-idle = đứng yên trong { $limit } vì ngủ hoặc chờ phím
over-wall = vẫn chưa kết thúc sau { $limit }
over-memory = dùng quá giới hạn bộ nhớ { $limit }
over-output = ghi quá giới hạn { $limit }
over-tasks = tạo tiến trình hoặc luồng liên tục không dừng
over-unread = ghi liên tục trong { $limit } mà không đọc câu trả lời của trình tương tác
over-files = tạo hàng nghìn tệp
crashed = bị lỗi khi chạy: { $meaning }
exited = kết thúc với mã { $status }
printed-instead = in ra màn hình thay vì ghi vào tệp { $name }
did-not-write = không ghi tệp { $name }
made-a-folder = tạo { $name } là thư mục thay vì tệp
skipped-after-test = không chạy vì một test trước đó trong nhóm đã sai
skipped-after-group = không chạy vì chưa đạt nhóm `{ $group }`
signal-memory = truy cập bộ nhớ sai ({ $name })
signal-division = chia cho 0 (SIGFPE)
signal-abort = chương trình tự hủy (SIGABRT)
signal-illegal = lệnh không hợp lệ, thường do hàm thiếu `return` (SIGILL)
signal-trap = bị dừng đột ngột, thường do hàm thiếu `return` (SIGTRAP)
signal-other = tín hiệu { $number }
hint-flush = hãy flush sau mỗi dòng in ra để trình tương tác nhận được
hint-left-empty = tệp { $name } rỗng, có thể do chương trình quên đóng tệp
hint-input-unopened = chương trình không mở tệp { $wanted }
hint-wrote-other-file = chương trình ghi vào { $name } thay vì { $wanted }
hint-wrote-a-file = chương trình ghi vào { $name } thay vì in ra màn hình
hint-opened-other-file = chương trình mở { $name } thay vì { $wanted }
hint-opened-a-file = chương trình mở { $name } thay vì đọc từ bàn phím

## Checker programs

checker-no-reason = trình chấm không nêu lý do
checker-failed = trình chấm { $path } { $breach } ({ $rule }); hãy sửa trình chấm rồi chạy lại
checker-wrote-score = ghi score.txt, nhưng điểm thành phần phải ghi vào score_multiplier.txt
checker-said-fail = báo lỗi: { $said }
checker-bad-credit = cho điểm `{ $written }`, không phải là một số từ 0 đến { $most }
protocol-kattis = trình chấm phải kết thúc với mã 42 nếu bài đúng và 43 nếu bài sai
protocol-testlib = với testlib, mã 0 là đúng, 1 hoặc 2 là sai, 7 là cho điểm
protocol-cms = nó phải in ra một số từ 0 đến 1
protocol-themis = dòng cuối nó in ra phải là một số từ 0 đến 1
hint-refused = chương trình gọi `{ $call }`, điều mà môi trường cách ly không cho phép
needs-refused-call = { $path } bị lỗi sau khi môi trường cách ly từ chối lệnh gọi `{ $call }`. Bài có thể chạy được ở nơi khác; hãy đọc bài và dùng `judge appeal` nếu bài đáng được điểm cao hơn
