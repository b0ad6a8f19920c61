did-you-mean = ; có phải là `{ $name }`?
use-one-of = ; hãy chọn một trong: { $choices }
not-a-time = `{ $text }` không phải là khoảng thời gian từ 1 ms đến một ngày; hãy viết như "1s" hoặc "500ms"
not-a-size = `{ $text }` không phải là dung lượng tối đa 1024 GiB; hãy viết như "256MiB"

## Files

cannot-read = không đọc được { $path }: { $cause }
cannot-write = không ghi được { $path }: { $cause }
link-loop = liên kết { $path } trỏ tới thư mục chứa chính nó; hãy xóa liên kết này
not-a-file = { $path } không phải là tệp thông thường
file-too-large = { $path } có dung lượng { $size }, nhưng { $kind } chỉ được tối đa { $limit }
kind-settings = tệp cấu hình
not-utf8 = { $path }:{ $line }: đây không phải văn bản UTF-8; hãy lưu lại tệp với bảng mã UTF-8
changed-in-use = { $path } bị thay đổi trong lúc đang dùng; hãy chạy lại lệnh
not-fetched = có một tệp chưa được tải về
newer-release = { $path } do một phiên bản judge mới hơn ghi; hãy cập nhật judge

## What the operating system answers

os-disk-full = đĩa đã đầy; hãy giải phóng dung lượng rồi chạy lại lệnh
os-not-found = không có tệp hay thư mục này
os-permission-denied = không có quyền truy cập; hãy kiểm tra quyền và đóng chương trình đang mở nó
os-exists = đã có tệp hoặc thư mục trùng tên
os-not-a-folder = chỗ cần thư mục lại là một tệp
os-is-a-folder = đây là một thư mục
os-read-only = đĩa chỉ cho phép đọc
os-bad-name = tên quá dài hoặc không hợp lệ trên đĩa này
os-connection-refused = kết nối bị từ chối
os-other = lỗi hệ thống ({ $text })

## Archives

archive-too-many = { $name } có hơn { $most } mục; hãy tự giải nén phần cần dùng
archive-too-large = { $name } giải nén ra quá { $limit }; hãy tự giải nén phần cần dùng
archive-broken-link = { $link } trong { $name } là liên kết không trỏ tới tệp nào trong đó; hãy tự giải nén
archive-damaged = không đọc được tệp nén { $name } vì tệp bị hỏng hoặc có mật khẩu; hãy tự giải nén hoặc xin lại tệp

## Settings files

toml-unknown-key = không có khóa nào tên là `{ $name }`{ $hint }
toml-unknown-value = giá trị `{ $name }` không hợp lệ{ $hint }
toml-missing-key = ở đây còn thiếu khóa `{ $name }`
toml-duplicate-key = khóa này xuất hiện hai lần; hãy xóa bớt một
toml-wrong-type = giá trị này sai kiểu; chữ, thời gian và dung lượng cần dấu ngoặc kép ("1s", "256MiB"), danh sách cần [ ], còn số thì không
toml-syntax = sai cú pháp ở đây; mỗi dòng có dạng khóa = giá trị, và chữ phải nằm trong dấu ngoặc kép, như time = "2s"
toml-odd-character = hãy thay ký tự { $code } ở đây bằng dấu cách hoặc dấu ngoặc kép thông thường

## Verdicts

verdict-ac = Kết quả đúng
verdict-partial = Đúng một phần
verdict-wa = Kết quả sai
verdict-tle = Chạy quá thời gian
verdict-mle = Dùng quá bộ nhớ
verdict-ole = Ghi quá nhiều dữ liệu
verdict-re = Chạy sinh lỗi
verdict-ce = Dịch lỗi
verdict-no-output = Không thấy tệp kết quả
verdict-skipped = Bỏ qua
verdict-missing = Không có bài
verdict-error = Chưa chấm
