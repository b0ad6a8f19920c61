more-findings = và { $count } lỗi nữa; lệnh `judge verify` liệt kê đầy đủ
would-overwrite = { $path } đã có và mang nội dung khác, nên chưa ghi gì; hãy chọn một thư mục trống
bad-problem-id = học sinh đặt tên tệp theo mã bài, nên mã bài không được có dấu cách hay ký hiệu nào ngoài - và _, ví dụ `daycon`
problem-exists = { $folder } đã có rồi; hãy chọn mã bài khác

## Making tests

test-name-taken = { $path } không có trong tệp khóa, mà một test mới lại cần tên này; hãy chuyển nó đi nơi khác
lock-damaged =
    { $fault }
    hãy khôi phục tệp khóa từ bản lưu, hoặc xóa nó đi
lock-bad-name = { $path }: `{ $name }` không phải là tên test; hãy xóa mục đó
differs-from-lock = { $name } sinh ra khác với tệp khóa dù chương trình sinh không đổi; hãy sửa để chương trình đó luôn cho cùng kết quả, hoặc chấp nhận test mới bằng `judge gen`
empty-answer = { $path } rỗng dù dữ liệu vào lớn; hãy kiểm tra xem đó có đúng là đáp án không
generator-failed = `{ $path } { $arguments }` { $cause }
reference-failed = lời giải chuẩn { $path } { $reason }
no-reference = không có lời giải chuẩn nào để sinh đáp án
disagree-in-output = { $answer } và { $reference } không khớp nhau; trong kết quả của lời giải chuẩn, { $cause }
disagree-in-answer = { $answer } và { $reference } không khớp nhau; trong đáp án, { $cause }
in-group = {" "}(nhóm `{ $name }`)
invalid-input = { $place }:{ $invalid }{ $group_note }
validator-rejects = { $validator } không chấp nhận { $place }{ $group_note }: { $why }
validator-ended = chương trình { $cause }
no-solution-to-time = không đo được lời giải đúng nào để tính giới hạn thời gian; hãy ghi giới hạn, tính bằng giây, vào tệp .timelimit
old-set-misgrades = bài { $id } dùng bộ test chuẩn cũ, trong đó chương trình chỉ giải được nhóm dễ vẫn có điểm của nhóm khó hơn, chẳng hạn ở test { $test } (tất cả { $count } test); hãy chạy `judge gen --upgrade { $id }` rồi chấm lại
shape-left-out = bài { $id } bỏ test { $test }, vì không lần sinh nào theo dạng này hợp lệ ({ $reason }); nếu cần, hãy viết tay một test cùng tên
shape-too-easy = test { $test } bị bỏ, vì mọi lần sinh hợp lệ theo dạng này đều thỏa một nhóm dễ hơn
no-draw-accepted = { $reason }; các lần sinh khác từ input.spec cũng không hợp lệ, nên hãy ghi điều kiện đó vào input.spec, hoặc thêm trình sinh test bằng [[generate]]
group-left-empty = nhóm `{ $name }` không còn test nào; hãy cho nhóm điểm và một dạng test sinh được, hoặc viết một test có tên như `{ $name }-1`
group-left-out = nhóm `{ $name }` bị bỏ, vì nhóm 0 điểm không có bộ test chuẩn; hãy viết một test có tên như `{ $name }-1`, hoặc xóa nhóm này
change-standard-set = bộ test chuẩn đã được nâng cấp
change-new = mới
change-removed = đã bỏ
change-given-input = dữ liệu vào viết tay đã đổi
change-given-answer = đáp án viết tay đã đổi
change-generator = input.spec, trình sinh test, tham số hoặc seed đã đổi
change-reference = lời giải chuẩn đã đổi, và đáp án cũng đổi theo
change-random-generator = trình sinh test không ổn định: chương trình không đổi nhưng dữ liệu vào lại khác
change-random-reference = lời giải chuẩn không ổn định: chương trình không đổi nhưng đáp án lại khác
change-edited-input = tệp dữ liệu vào sinh tự động đã bị sửa
change-edited-answer = tệp đáp án sinh tự động đã bị sửa

## Verifying

no-validation = dữ liệu vào chưa được kiểm tra; hãy thêm input.spec hoặc một chương trình validator
no-solutions = chưa có lời giải nào để chạy; hãy thêm vào solutions/accepted/
same-input = test { $first } và test { $second } có dữ liệu vào giống nhau
bound-unreached = không có test nào chạm tới { $bound }
checker-failed-on = test { $test }, khi nhận { $what }: { $fault }
checker-rejects-answer = test { $test }: trình chấm { $checker } không chấp nhận đáp án của lời giải chuẩn: { $cause }
checker-accepts-junk = trình chấm { $checker } chấp nhận cả { $what } ở test { $test }
junk-none = đáp án
junk-last-token = đáp án thiếu từ cuối cùng
junk-bytes = dữ liệu không phải văn bản
junk-empty = kết quả rỗng
junk-cut = đáp án bị cắt giữa chừng
junk-huge = đáp án có số đầu tiên rất lớn
junk-overflow = đáp án có số đầu tiên vượt quá 64 bit
junk-negative = đáp án có số đầu tiên là số âm
generator-random = trình sinh test { $path } mỗi lần chạy cho một kết quả khác; hãy chỉ sinh số ngẫu nhiên từ seed trong tham số
generator-ignores-seed = trình sinh test { $path } không dùng seed, là tham số cuối cùng của nó
limit-near-accepted = giới hạn thời gian { $limit } quá sát với { $time } mà lời giải đúng { $name } cần; { $advice }
limit-near-slow = giới hạn thời gian { $limit } quá sát với { $time } mà lời giải chậm { $name } cần; { $advice }
try-time = hãy thử time = "{ $time }"
try-larger-tests = không giới hạn nào phân biệt rõ được chúng, nên hãy thêm test lớn hơn và thử time = "{ $time }"
unexpected-result = { $name } lẽ ra phải { $expected }, nhưng lại nhận { $verdict } và được { $score } điểm
with-reason = { $finding } ({ $reason })
gets-forbidden = { $name } nhận { $verdict } ở test { $test }, mà lẽ ra không được như vậy
never-gets = { $name } lẽ ra phải nhận { $verdict } ở ít nhất một test, nhưng không có test nào như vậy
never-gets-in-part = { $name } lẽ ra phải nhận { $verdict } ở { $test } hoặc một test khác trong cùng quy tắc, nhưng không có test nào trong số đó như vậy
fails-for-free = { $name } nhận { $verdict } mà vẫn được trọn { $score } điểm; hãy thêm một test mà nó làm sai vào một nhóm có điểm
limit-stops-accepted = lời giải đúng { $name } bị dừng khi hết thời gian, nên chưa biết nó cần bao lâu; hãy sửa lời giải, hoặc thử giới hạn dài hơn
alike-answers = { $count } trong { $total } test{ $group_note } có cùng đáp án với test { $test }, bắt đầu bằng `{ $start }`, nên chương trình luôn in như vậy sẽ qua các test đó; hãy thêm test có đáp án khác
fits-easier-group = test { $test } cũng thỏa nhóm dễ hơn `{ $other }`, nên chỉ giải nhóm đó cũng có điểm của nhóm `{ $own }`; hãy đổi tham số của trình sinh test
should-get = nhận { $verdict }
should-compile = dịch được
should-earn-part = được một phần số điểm
should-score = được { $score } điểm
should-score-between = được từ { $least } đến { $most } điểm
solutions-agree = { $name } khớp với lời giải chuẩn trên { $cases } bộ dữ liệu (--seed { $seed })
solutions-disagree =
    { $name } hoặc lời giải chuẩn bị sai (--seed { $seed }): { $name } nhận { $verdict }, { $reason }, với dữ liệu vào
    { $input }

## Stressing

no-spec = { $folder } không có input.spec
no-such-group = bài { $problem } không có nhóm `{ $name }`{ $hint }
no-such-test-or-file = `{ $name }` không phải là tệp, cũng không phải test của bài { $problem }{ $hint }
nothing-generates = chưa có cách sinh dữ liệu mới; hãy viết input.spec, hoặc thêm trình sinh test bằng [[generate]]
nothing-to-trust = chưa có lời giải nào để so sánh; hãy thêm vào solutions/accepted/, hoặc chỉ định bằng --against
stress-no-validation = không có gì kiểm tra dữ liệu vào, nên khó thu nhỏ chúng; hãy thêm input.spec
the-input = dữ liệu vào
trusted-too-slow = chương trình dùng để so sánh chạy quá chậm với dữ liệu này; hãy bỏ --against
not-the-programs-fault =
    { $what }
    đây không phải lỗi của chương trình đang thử; dữ liệu vào bắt đầu bằng:
    { $input }
checker-rejects-reference = trình chấm không chấp nhận đáp án của lời giải chuẩn { $path }: { $cause }
cases-invalid = { $count } bộ dữ liệu sinh ra không hợp lệ
cases-too-large = { $count } bộ dữ liệu sinh ra quá lớn đối với chương trình dùng để so sánh
no-case-judged = không chấm được bộ dữ liệu nào: { $reasons }
package-not-changed = judge không sửa gói bài hay bài có nhiều tệp trong mỗi test; hãy thêm dữ liệu này bằng công cụ đã tạo ra bài đó
fits-no-group = dữ liệu này không thỏa ràng buộc của nhóm nào trong { $folder }, nên không được lưu
cannot-explain = không tìm được phản ví dụ cho { $fault }
explain-no-solution = bài này chưa có lời giải đúng để so sánh
explain-out-of-time = đã hết thời gian dành cho --explain trước khi xét xong mọi bài làm
wrote-tests = đã ghi các test của bài { $problem } vào { $folder }

## Groups

problem-group-twice = mỗi nhóm test phải có một tên riêng
problem-group-empty = nhóm này chưa có test; hãy liệt kê test trong `tests`, hoặc đặt tên test theo dạng `{ $name }-1`
problem-test-without-group = test `{ $name }` không thuộc nhóm nào; hãy thêm nó vào `tests` của một nhóm
problem-no-earlier-group = phía trên nhóm này không có nhóm nào tên là `{ $name }`{ $hint }
problem-bad-points = điểm phải nằm trong khoảng từ 0 đến 10^9
task-has-groups = { $folder } có các nhóm trong problem.toml, nên hãy tự thêm test này rồi ghi tên nó vào một nhóm
