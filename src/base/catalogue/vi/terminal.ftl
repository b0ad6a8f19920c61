label-error = lỗi
label-warning = cảnh báo
label-note = ghi chú
label-stress = thử ngẫu nhiên
label-finding = sai sót
stage-preparing = đang chuẩn bị test
stage-timing = đang đo thời gian các lời giải
stage-grading = đang chấm
stage-stressing = đang thử ngẫu nhiên
stage-shrinking = đang thu nhỏ dữ liệu

## Headings

heading-student = học sinh
heading-name = họ và tên
heading-total = tổng
heading-problem = bài
heading-round = đợt
heading-entry = số
heading-when = lúc
heading-what = nội dung
heading-title = tên bài
heading-tests = số test
heading-test = test
heading-points = điểm
heading-score = điểm
heading-time = thời gian
heading-memory = bộ nhớ
heading-files = vào, ra
heading-verdict = kết quả
heading-group = nhóm
heading-solution = lời giải
heading-slowest = chậm nhất
heading-alike = giống
heading-input = dữ liệu vào
heading-expected = đáp án
heading-output = kết quả của bài làm
heading-transcript = hội thoại (> chương trình gửi, < chương trình nhận)
diff-answer = - đáp án
diff-output = + bài làm

## Marks

absent = vắng
changed = đổi điểm: { $student }, bài { $problem }, { $change }
same-source-other-mark = cùng một bài làm nhưng điểm khác lần trước: { $student }, bài { $problem }, { $change } (tất cả { $count } bài làm)
appealed = { $student } được { $mark } điểm bài { $problem }; điểm máy chấm là { $graded }
correction-gets = tệp đã sửa nhận { $verdict }
taken-back = (đã hoàn tác) { $what }

## Problems

list-broken = bị lỗi
list-derived = tự tính
list-either = { $input }, { $output } hoặc bàn phím, màn hình
count-tests = { $count } test
count-findings = { $count } sai sót
gen-no-drift = khớp với tệp khóa
gen-drifted = { $drifted } test lệch với tệp khóa
gen-up-to-date = không có gì thay đổi
gen-as-locked = đã ghi vào { $folder } đúng như tệp khóa
gen-changed = { $changed } test thay đổi trong { $folder }
verify-ok = đạt
verify-not-done = chưa kiểm tra được

## Stressing

stress-passes = chương trình chạy đúng với { $test }, nên không có gì để thu nhỏ
stress-no-failure = không thấy lỗi trong { $cases } bộ dữ liệu (--seed { $seed })
stress-case = bộ dữ liệu thứ { $cases } của --seed { $seed }
stress-climbed = một biến thể của các bộ dữ liệu chạy lâu nhất
stress-minimal = đã thử mọi bộ dữ liệu đơn giản hơn, không bộ nào gây ra lỗi này
stress-fails = chương trình sai ở { $origin }
stress-shrunk = chương trình sai ở { $origin }; đã thu nhỏ từ { $before } còn { $after }
stress-unfinished = đã hết thời gian thu nhỏ, nên có thể còn bộ dữ liệu nhỏ hơn
stress-nothing = trống
stress-lines-in-all = tất cả { $count } dòng

## The copying check

similar-note = Sự giống nhau chỉ là dấu hiệu để xem xét, không phải bằng chứng sao chép, và không làm thay đổi điểm.
similar-none = không có cặp nào giống nhau trong { $sources } bài làm
similar-found = có { $pairs } cặp giống nhau trong { $sources } bài làm
similar-identical = giống hệt
similar-pair = { $first } và { $second }
similar-more-lines = và { $count } dòng nữa

## The machine

doctor-machine = máy
doctor-sandbox = cách ly
doctor-cache = bộ nhớ đệm
doctor-mode = { $mode }, kèm seccomp
doctor-none = không có
doctor-language = ngôn ngữ
doctor-extensions = đuôi tệp
doctor-trial = chạy thử
doctor-version = phiên bản, hoặc cách cài
doctor-missing = chưa cài
doctor-not-tried = chưa thử
doctor-works = tốt
doctor-fails = bị lỗi
