cannot-enter = không vào được thư mục { $folder }: { $cause }
folder-not-file = { $path } là thư mục; hãy chỉ ra một tệp
no-marks = { $folder } không có results.json hay ledger.sqlite; hãy lưu điểm vào đó bằng `judge grade ... --out`
wrote-reports = đã ghi bảng điểm, report.html và feedback/ vào { $folder }
stored-entry = đã lưu thành mục số { $number }: { $what }
cache-removed = đã xóa { $freed } khỏi { $folder }
cache-holds = { $folder } đang chứa { $size }, tối đa { $limit }
init-wrote = đã ghi các bài có sẵn và một lớp ví dụ vào { $folder }
init-try = hãy thử: judge grade testdata/class
init-go-and-try = hãy vào thư mục đó và thử: judge grade testdata/class
new-wrote =
    đã tạo { $folder }
    hãy sửa input.spec, các lời giải và đề bài, rồi chạy: judge verify { $id }
saved = đã lưu thành { $path }; điểm có thể thay đổi, nên hãy chấm lại cả lớp
saved-in-group = đã lưu thành { $path }, trong nhóm `{ $group }`; điểm có thể thay đổi, nên hãy chấm lại cả lớp

## Mistakes on the command line

not-a-mark = hãy viết một số, ví dụ 7 hoặc 7,5
not-a-penalty = hãy viết tỉ lệ từ 0% đến 100%, ví dụ 20%
not-a-weight = hãy viết một số từ 0 đến 1000, ví dụ 2
empty-round-name = hãy đặt tên cho đợt, ví dụ tuan-2
usage-see-help =
    { $message }
    thêm --help để xem cách dùng
usage-unknown-argument = lệnh này không nhận tham số { $argument }{ $hint }
usage-unknown-command = không có lệnh `{ $name }`{ $hint }
usage-no-command = còn thiếu tên lệnh
usage-missing = còn thiếu { $argument }
usage-conflict = không thể dùng { $argument } cùng với { $other }
usage-bad-value = `{ $value }` không phải giá trị hợp lệ của { $argument }{ $hint }
usage-needs-value = { $argument } cần một giá trị{ $hint }
