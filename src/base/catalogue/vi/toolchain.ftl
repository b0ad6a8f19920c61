## Languages

language-unknown = { $path } không thuộc ngôn ngữ lập trình nào đã biết; hãy dùng một trong các đuôi { $extensions }, hoặc thêm ngôn ngữ vào judge.toml
language-invalid = languages.{ $id } có giá trị không hợp lệ
language-incomplete = languages.{ $id } cần có `tool`, cùng với `compile` hoặc `run`
language-time-factor = languages.{ $id }: `time_factor` phải nằm trong khoảng từ 0.01 đến 100
language-tool-missing = { $name } cần `{ $tool }`, nhưng không tìm thấy nó trong PATH; { $remedy }
language-install-it = hãy cài đặt nó
language-command-failed = lệnh `{ $command }` bị lỗi: { $cause }

## Sources

kind-source = tệp mã nguồn
source-too-large = tệp mã nguồn chỉ được tối đa { $limit }
source-none-in-folder = { $folder } không có tệp mã nguồn nào
source-too-many-includes = { $path } dùng kèm hơn { $most } tệp khác

## Compiling

compile-time-limit = thời gian dịch vượt quá giới hạn { $limit }
compile-memory-limit = bộ nhớ dùng khi dịch vượt quá giới hạn { $limit }
compile-output-limit = dung lượng ghi ra khi dịch vượt quá giới hạn { $limit }
compile-no-program = trình dịch không tạo ra chương trình nào từ mã nguồn này
compile-message-cut = (phần còn lại của thông báo đã được lược bỏ)
compile-killed = trình dịch bị buộc dừng từ bên ngoài; có thể máy thiếu bộ nhớ, hãy thử giảm -j:
    { $message }
compile-stalled = trình dịch bị treo, không phải do lỗi của bài làm; có thể máy đang quá tải, hãy chấm lại hoặc thử giảm -j
compile-broke-down = trình dịch gặp sự cố khi chưa dịch xong bài làm; hãy kiểm tra bộ nhớ và ổ đĩa của máy rồi chấm lại:
    { $message }
compile-uses-windows-only = bài làm có dùng `{ $sign }`

## The trial of a compiler

trial-failed = { $name } không hoạt động với { $tool }; hãy sửa trình dịch này, hoặc mục [languages.{ $id }] trong judge.toml:
    { $cause }
trial-exited = chương trình thử kết thúc với mã { $status }
trial-signalled = chương trình thử bị dừng bởi tín hiệu { $signal }
trial-exceeded = chương trình thử vượt quá giới hạn tài nguyên
