## Why an output is rejected

compare-line-differs = dòng { $line }: cần { $expected } nhưng gặp { $found }
compare-word-differs = dòng { $line }, từ thứ { $word }: cần { $expected } nhưng gặp { $found }
compare-ends-too-soon = kết quả dừng quá sớm ở dòng { $line }: còn thiếu { $expected }
compare-empty-expected = kết quả rỗng: còn thiếu { $expected }
compare-empty = kết quả rỗng: { $difference }
compare-end-of-line = dấu xuống dòng
# This only ever stands for what was expected.
compare-end-of-output = kết thúc tại đây
compare-missing = thiếu "{ $text }" ở dòng { $line } của đáp án
compare-extra = thừa "{ $text }" ở dòng { $line } (không có trong đáp án)
compare-repeated = "{ $text }" ở dòng { $line } bị lặp lại
compare-missing-in-all = { $first } (tổng cộng thiếu { $count })
compare-surplus-in-all = { $first } (tổng cộng thừa hoặc lặp { $count })
compare-surplus-and-missing = { $surplus }, và { $missing }
compare-no-line-end = { $excerpt } (không có dấu xuống dòng)

## Choosing a built-in checker

compare-unknown-checker = không có trình chấm nào tên là `{ $name }`{ $hint }
compare-bad-absolute-tolerance = sai số tuyệt đối phải là một số hữu hạn không âm, không thể là { $value }
compare-bad-relative-tolerance = sai số tương đối phải là một số hữu hạn không âm, không thể là { $value }
compare-exact-takes-no-options = trình chấm exact so sánh từng byte, nên không thể bỏ qua chữ hoa, chữ thường hay cho phép sai số
compare-unordered-takes-no-tolerance = trình chấm không xét thứ tự thì không thể cho phép sai số
compare-spacing-needs-tokens = chỉ trình chấm tokens mới có tùy chọn so khớp chính xác khoảng trắng

## What testlib's standard checkers say

testlib-line-differs = dòng { $number }: cần "{ $expected }" nhưng gặp "{ $found }"
testlib-word-differs = từ thứ { $number }: cần "{ $expected }" nhưng gặp "{ $found }"
testlib-differs = cần "{ $expected }" nhưng gặp "{ $found }"
testlib-not-a-number = "{ $found }" không phải là số đúng dạng cần có
testlib-too-short = kết quả dừng quá sớm
testlib-too-long = kết quả thừa so với đáp án
