workspace-cannot-open = không mở được thư mục bài { $folder }: { $cause }
workspace-no-problems = không tìm thấy bài nào trong thư mục `{ $folder }`; mỗi bài là một thư mục chứa các test như 1.in và 1.ans, hãy dùng --problems để chỉ nơi chứa các bài
workspace-no-problems-themis = không tìm thấy bài nào trong thư mục `{ $folder }`; với kỳ thi của Themis, hãy thêm `--problems { $tasks }`
workspace-no-such-problem = không có bài `{ $id }` trong { $folder }{ $hint }
workspace-see-list = ; lệnh `judge list` liệt kê các bài hiện có
workspace-same-id = { $one } và { $other } trùng mã bài; hãy đổi tên một trong hai thư mục
workspace-which-problem = tên tệp { $path } không trùng với bài nào; hãy chỉ định bài, ví dụ `-p { $example }`
