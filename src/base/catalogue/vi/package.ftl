## Polygon

polygon-lacks = { $path } thiếu { $what }; hãy tải lại gói bài
polygon-lacks-testset = bộ test tên là `tests`
polygon-lacks-tests = các test
polygon-lacks-checker = mã nguồn của trình chấm
polygon-lacks-generator = trình sinh test `{ $name }`
polygon-lacks-plain-name = một tên tệp hợp lệ thay cho `{ $name }`
polygon-lacks-number = một số trong <{ $tag }>
polygon-lacks-placeholder = `%d` trong <{ $tag }>
polygon-lacks-group-order = một thứ tự các nhóm test sao cho mỗi nhóm đứng sau những nhóm mà nó phụ thuộc
polygon-lacks-quote = dấu nháy đóng trong lệnh `{ $command }`
polygon-other-testset = { $path }: bộ test `{ $name }` không được chấm; hãy chuyển các test của nó vào `tests` nếu muốn tính điểm
polygon-feature-run-count = việc chạy lời giải nhiều lần (`run-count`)
polygon-feature-run-twice = việc chạy lời giải hai lần (thẻ `run-twice`)
polygon-feature-resource = tệp tài nguyên được dịch cùng lời giải
polygon-feature-multi-generator = trình sinh nhiều test một lúc khi gói bài không kèm các test đó

## ICPC

icpc-no-tests = { $folder } không có test nào trong sample/ hay secret/
icpc-no-output-validator = bài này cần trình chấm (output validator), nhưng gói bài không có
icpc-mixed-secret = secret/ vừa có nhóm test vừa có test lẻ; hãy thêm test_group.yaml vào từng thư mục
icpc-bad-time-limit = { $path } phải chứa một số, tính bằng giây
icpc-bad-number = `{ $key }` phải là một số từ 0 đến 10^9, không phải { $value }
icpc-bad-verdict = `{ $verdict }` không phải là AC, WA, TLE hay RTE
icpc-bad-aggregation = `score_aggregation` phải là pass-fail, sum hoặc min, không phải `{ $value }`
icpc-bad-require-pass = `require_pass` nhắc đến `{ $name }`, nhưng phía trước không có nhóm nào như vậy
icpc-bad-ini-time-limit = `timelimit` phải là một số, tính bằng giây, không phải `{ $written }`
icpc-bad-ini-line = { $path }, dòng { $line }: hãy viết theo dạng `khóa = giá trị`
icpc-unknown-key = khóa `{ $key }` không dùng được ở đây và có thể ảnh hưởng đến điểm; hãy sửa hoặc xóa nó
icpc-not-keys = hãy viết các khóa kèm giá trị thay cho { $value }
icpc-misplaced-settings = { $path } không có tác dụng ở vị trí đó trong phiên bản định dạng này; hãy chuyển hoặc xóa nó, hoặc sửa `problem_format_version`
icpc-contest-points = { $path }: `points` là trọng số trong kỳ thi DOMjudge và không được dùng; hãy đặt `points` trong judge.toml
icpc-compilation-limit = { $path }: `{ $key }` không được dùng; việc dịch tuân theo giới hạn riêng của từng ngôn ngữ
icpc-validator-unused = { $path } không được dùng; muốn dùng, hãy thêm `validation: custom` vào problem.yaml
icpc-validator-status-0 = nó kết thúc với mã 0, nhưng trong gói ICPC chỉ mã 42 mới là chấp nhận dữ liệu vào
icpc-folder-without-verdict = tên thư mục của nó không ứng với kết quả chấm nào
icpc-language-and-entrypoint = judge chưa hỗ trợ `language` và `entrypoint`
icpc-keys-not-checked = `message` trong { $path } không được kiểm tra
icpc-feature-version = phiên bản định dạng `{ $version }`
icpc-feature-multi-pass = bài chạy nhiều lượt (multi-pass)
icpc-feature-languages = việc giới hạn ngôn ngữ bằng `languages`
icpc-feature-static-validator = trình kiểm tra mã nguồn (static validator)
icpc-feature-validator-script = trình chấm có tệp lệnh `build` hay `run`, hoặc viết bằng ngôn ngữ chưa được cấu hình
icpc-feature-several-validators = việc dùng nhiều trình chấm
icpc-feature-map = giá trị dạng bảng của `{ $key }`
icpc-feature-test-files = thư mục `.files` của test
icpc-feature-checker-flag = tùy chọn `{ $flag }` của trình chấm
icpc-feature-deep-tree = cây thư mục test sâu quá 16 cấp
icpc-feature-custom-grader = trình tính điểm riêng
icpc-feature-flag-in-pass-fail = `{ $flag }` trong bài chỉ chấm đúng/sai
icpc-feature-max = cách tính điểm `max`
icpc-feature-avg-break = `avg` đi cùng `on_reject: break`
icpc-feature-mode-over-subgroups = `{ $mode }` trên các nhóm con
icpc-feature-mixed-break = `on_reject: break` trong nhóm hỗn hợp này
icpc-feature-any-over-subgroups = `accept_if_any_accepted` trên các nhóm con, đứng trước một nhóm khác khi có `on_reject: break`
icpc-feature-no-range = điểm không có cận trên trong `range`
icpc-feature-aggregation = `score_aggregation` khác `sum` trên các nhóm
icpc-feature-unbounded = `max_score` không có giới hạn

## Checkers

checker-failed-saying = { $fault }. Trình chấm báo: { $said }
