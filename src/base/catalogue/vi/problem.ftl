## Every format

problem-unsupported = { $path }: judge chưa hỗ trợ { $feature } nên bài này không được chấm
problem-feature-included-folder = thư mục con nằm giữa các tệp dịch kèm
problem-not-run = không chạy { $path }: { $reason }
problem-unknown-language = ngôn ngữ lập trình của nó chưa được cấu hình
xml-too-deep = các thẻ lồng nhau quá { $most } cấp
xml-invalid = tệp XML không hợp lệ ở dòng { $line }
yaml-invalid = { $path }: tệp YAML không hợp lệ ở dòng { $line }
kind-yaml = tệp YAML
kind-time-limit = tệp giới hạn thời gian

## Tests

problem-no-tests = { $folder } chưa có test; hãy thêm 1.in và 1.ans, hoặc thêm input.spec cùng một chương trình trong solutions/accepted/
problem-two-inputs = trong { $folder } có hai tệp dữ liệu vào cùng tên `{ $name }`; hãy đổi tên một tệp
problem-two-answers = { $one } và { $other } là hai đáp án khác nhau của cùng một test; hãy xóa bớt một
problem-answer-without-input = { $path } là đáp án không có dữ liệu vào nên được bỏ qua; hãy thêm tệp .in tương ứng, hoặc xóa nó đi
problem-no-answer = test `{ $test }` của { $folder } chưa có đáp án; hãy thêm { $test }.ans cạnh tệp dữ liệu vào, hoặc thêm một chương trình vào solutions/accepted/
problem-no-such-test = không có test nào tên là `{ $name }`{ $hint }
problem-test-twice = đã có test tên là `{ $name }`; hãy chọn tên khác
problem-bad-count = số lượng phải từ 1 trở lên, và mỗi bài có tối đa { $most } test
problem-no-generator = không có gì để sinh test này; hãy khai báo `program`, hoặc viết input.spec
problem-args-without-program = có `args` thì phải có `program`
problem-shape-with-program = `shape` và `constraints` chỉ dùng khi sinh test từ input.spec; với `program`, hãy dùng `args`
problem-constraints-without-spec = ràng buộc dùng để thu hẹp input.spec, nhưng bài này không có tệp đó

## Files and programs in problem.toml

problem-name-not-plain = hãy dùng tên đơn giản: không bắt đầu bằng dấu chấm và không chứa / \ * ?
problem-same-file-names = tệp kết quả phải khác tên với tệp dữ liệu vào
problem-files-unnamed = hãy đặt tên các tệp bằng `input` và `output`
problem-bad-argument = tham số phải là một số, hoặc chữ đặt trong dấu ngoặc kép
problem-checker-keys = trình chấm ngoài chỉ nhận `protocol`, `args` và `time`; các khóa khác dành cho trình chấm có sẵn
problem-needs-program = ở đây cần có `program`
problem-two-programs = cả { $one } và { $other } đều có thể dùng cho khóa `{ $role }`; hãy chọn một tệp trong problem.toml
problem-no-such-file = không có tệp `{ $name }` trong thư mục của bài{ $hint }
problem-not-a-source = đây không phải mã nguồn của một ngôn ngữ đã biết: { $known }
problem-feature-interactor = trình tương tác dùng tệp vào/ra hoặc theo giao thức CMS
problem-solution-folder = tên thư mục { $folder } không ứng với kết quả chấm nào; hãy đổi thành một trong: { $known }
problem-no-such-solution = không có tệp này trong solutions/{ $hint }
problem-several-accepted = { $folder } có nhiều lời giải đúng; hãy ghi trong problem.toml lời giải nào dùng để sinh đáp án: reference = "solutions/{ $first }"

## Limits

problem-memory-too-low = { $folder } có giới hạn bộ nhớ { $limit }, không chương trình nào đáp ứng được ở đây; hãy đặt `memory` từ { $least } trở lên trong problem.toml của bài
problem-test-memory-too-low = test `{ $test }` của { $folder } có giới hạn bộ nhớ { $limit }, không chương trình nào đáp ứng được ở đây; hãy tăng lên ít nhất { $least }, hoặc đặt `memory` cho mọi test trong problem.toml của bài

## Other judges' formats

problem-format-unread = { $path } mô tả một bài theo định dạng { $format } mà judge chưa hỗ trợ, nên bài này không được chấm; hãy đặt test dạng 1.in và 1.ans, rồi ghi giới hạn, trình chấm và điểm vào tệp problem.toml bên cạnh
problem-settings-unread = { $path } là cấu hình của { $format } nên không được dùng; hãy ghi giới hạn, trình chấm và điểm cần thiết vào problem.toml
problem-own-tests-only = { $folder } được đọc theo problem.toml và các test riêng, nên cấu hình và test theo định dạng { $format } không được dùng
problem-checker-not-named = { $path } không được dùng; muốn dùng, hãy ghi tên tệp vào khóa `checker` trong problem.toml
problem-solution-unlabelled = nó không nằm trong thư mục ứng với một kết quả chấm, như solutions/accepted/
problem-feature-several-files = trình chấm ngoài hoặc test tự sinh trong bài có nhiều tệp vào hoặc nhiều tệp ra
problem-generated-without-group = { $path }: test tự sinh `{ $name }` không thuộc nhóm nào; hãy đặt tên bắt đầu bằng tên một nhóm và dấu gạch nối, hoặc khai báo [[groups]]

## Themis

themis-settings = { $path }: { $what }; hãy cấu hình lại bài trong Themis, hoặc xóa tệp này để dùng cấu hình mặc định
themis-unreadable = không đọc được ({ $cause })
themis-not-compressed = tệp bị hỏng hoặc không phải do Themis ghi
themis-bad-number = { $name } đang là `{ $text }`, nhưng phải là một số từ { $least } đến { $most }
themis-bad-file-name = { $attribute } chứa `{ $name }`, không phải là tên tệp hợp lệ
themis-test-without-folder = test `{ $name }` có trong { $path } nhưng không có thư mục trong { $folder }; bài được chấm mà không tính test này và điểm của nó
themis-evaluator = judge chưa hỗ trợ trình chấm { $evaluator }, chỉ hỗ trợ C1 đến C5 và C7
themis-no-tests = { $folder } chưa có test; mỗi test là một thư mục chứa { $input } và { $output }
themis-not-a-test = { $folder } không chứa test nên được bỏ qua
themis-file-missing = { $test } thiếu { $name }; hãy thêm tệp này, hoặc xóa test đi
themis-file-twice = { $test } có nhiều tệp { $name } chỉ khác nhau ở chữ hoa, chữ thường; hãy giữ lại một tệp
themis-checker-unused = { $path } không được dùng: khi không có Settings.cfg, Themis so sánh từng từ theo từng dòng
themis-external-checker = { $folder } dùng trình chấm ngoài, mà chương trình Windows thì không chạy được ở đây; hãy đặt vào đó đúng một tệp mã nguồn của trình chấm, tên là Check{ $id }.cpp hoặc Check{ $id }.pas
themis-bad-switch = { $name } đang là `{ $text }`, nhưng phải là true hoặc false
themis-unknown-setting = judge chưa hỗ trợ `{ $name }` ở vị trí đó, mà nó có thể ảnh hưởng đến điểm
themis-two-settings = { $unused } không được dùng, vì { $used } có cấu hình khác cho bài này
themis-task-unlisted = { $path } không có bài { $folder }, nên bài được chấm theo Settings.cfg của nó hoặc theo mặc định
themis-task-without-folder = bài `{ $name }` có trong { $path } nhưng không có thư mục nên không được chấm
