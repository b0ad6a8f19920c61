## A spec as a whole

spec-kind = tệp mô tả dữ liệu vào
spec-open-length = độ dài này có thể là bất kỳ số nào trong đoạn; nếu cần đúng { $size } phần tử, hãy chỉ viết `{ $size }`

## Tokens

spec-open-quote = dấu nháy này chưa được đóng
spec-odd-character = `{ $character }` không có nghĩa ở đây; hãy viết giới hạn như `n in 1..10^5` hoặc `a <= b`, và đặt chữ trong dấu nháy thông thường
spec-too-many-tokens = mỗi dòng chỉ được có tối đa { $most } từ và ký hiệu
spec-line-ends = cuối dòng còn thiếu { $wanted }
spec-expected = cần { $wanted } nhưng gặp `{ $found }`{ $hint }
spec-hint-power = ; lũy thừa được viết là 10^5
spec-hint-comment = ; chú thích bắt đầu bằng dấu #
spec-hint-range = ; đoạn giá trị được viết là `n in 1..100`
spec-hint-and = ; hãy ngăn cách các ràng buộc bằng dấu phẩy
spec-hint-string = ; xâu được viết là `s[n] of "a-z"`
spec-not-one-word = ở đây phải là đúng một từ
spec-wanted-word = một số hoặc một từ trong dấu nháy

## Statements

spec-empty = tệp này chưa khai báo dữ liệu vào nào; hãy bắt đầu bằng một dòng như `line n in 1..100`
spec-bad-indent = dòng này thụt lề khác với các dòng cùng khối
spec-after-open-repeat = sau một `repeat` kéo dài đến hết tệp thì không thể có gì nữa; hãy kết thúc nó bằng `until`
spec-kind-needs-word = mỗi loại phải bắt đầu bằng một từ cố định riêng, như `line 1, x in 1..n`
spec-blocks-too-deep = các khối chỉ được lồng nhau tối đa { $most } cấp
spec-wanted-grid-name = một tên (`grid a[n][m] in 0..9`)
spec-no-kinds = hãy liệt kê các loại trên những dòng thụt lề bên dưới dòng này
spec-hint-statements = ; hãy dùng line, repeat, grid, tree, graph, one of, pool, require hoặc total
spec-unknown-statement = câu lệnh không thể bắt đầu bằng `{ $word }`{ $hint }
spec-wanted-comma = dấu phẩy hoặc dấu xuống dòng
spec-open-repeat-inside = bên trong có một `repeat` kéo dài đến hết tệp; hãy kết thúc nó bằng `until`
spec-nothing-repeated = chưa có gì để lặp; hãy viết phần cần lặp sau dấu hai chấm, hoặc thụt lề ở các dòng tiếp theo
spec-repetitions = số lần lặp
spec-repetitions-in = số lần lặp trong đoạn { $range }
spec-declared-twice = `{ $name }` đã được khai báo rồi; hãy chọn tên khác
spec-too-many-variables = tệp mô tả chỉ được có tối đa { $most } giá trị và độ dài

## Expressions

spec-expression-too-deep = biểu thức chỉ được lồng nhau tối đa { $most } cấp
spec-division-by-zero = ở đây có phép chia cho 0
spec-bad-number = hãy viết số như 200000, 2*10^5, 2e5 hoặc 0.25, và viết tích như 2*n
spec-wanted-operand = một số hoặc một tên
spec-unknown-function = chỉ có các hàm min(a, b), max(a, b), len(tên) và sum(tên)
spec-misplaced-decimal = số có dấu chấm thập phân chỉ được đứng một mình, làm cận của một số thực
spec-not-an-integer = `{ $name }` không phải số nguyên nên không dùng được trong biểu thức
spec-out-of-scope = ở đây `{ $name }` không có một giá trị xác định: nó thuộc một dãy, một khối hoặc một dòng phía sau
spec-undeclared = `{ $name }` chưa được khai báo{ $hint }
spec-not-an-array = ở đây `{ $name }` không phải là mảng số nguyên đã đọc xong; `a[i]` và `sum(a)` cần một mảng khai báo trước đó như `a[n] in 1..9`
spec-bad-time = hãy viết thời gian như 09:30 hoặc 09:30:00, mỗi phần có hai chữ số
spec-mixed-times = hãy viết các thời gian này theo cùng một dạng, hh:mm hoặc hh:mm:ss
spec-bound-too-precise = cận này có hơn { $places } chữ số thập phân

## Values, arrays and strings

spec-thousands = hãy viết số lớn không có dấu phẩy, như 100000 hoặc 10^5
spec-wanted-name = một tên
spec-grid-lengths = bảng phải có hai kích thước cố định, như `grid a[n][m] in 0..9`
spec-rows-need-grid = với nhiều hàng số, hãy viết `grid a[n][m]` hoặc dùng `repeat`
spec-big-ordered = không thể ràng buộc thứ tự cho số nguyên lớn; để các dòng đôi một khác nhau, hãy viết `repeat n distinct:`
spec-single-ordered = chỉ các giá trị của mảng, bảng hoặc `repeat` mới có thể có thứ tự hoặc đôi một khác nhau
spec-misplaced-until = `until` dùng để kết thúc dãy có độ dài là một đoạn, như `a[0..100] in 1..9 until -1`
spec-rows-of = số hàng của { $name }
spec-bad-permutation = hãy viết `p[n] permutation`
spec-wanted-kind = `in 1..100`, `of "a-z"` hoặc `permutation`
spec-empty-range = đoạn này không chứa giá trị nào vì cận dưới lớn hơn cận trên
spec-decimal-too-long = số thực chỉ được có tổng cộng tối đa 18 chữ số
spec-bad-big-bound = cận của số nguyên lớn phải được viết đủ các chữ số, hoặc có dạng 10^K hay 10^K-1 với K không quá 10^7
spec-order-of-letters = hãy thêm `letters` nếu ràng buộc này là về các ký tự của xâu; để các xâu đôi một khác nhau, hãy viết `repeat n distinct:`
spec-write-distinct = hãy viết `distinct`
spec-bad-decimals = sau `decimals` phải là một số từ 1 đến { $most }
spec-no-letter-left = phải còn ít nhất một ký tự để điền vào các vị trí khác
spec-unfit-option = `{ $option }` không dùng được với kiểu giá trị này
spec-hint-comma = ; có phải thiếu dấu phẩy?
spec-unknown-option = không có tùy chọn `{ $word }`{ $hint }
spec-wanted-alphabet = các ký tự trong dấu nháy (như "a-z")
spec-bad-alphabet = bảng chữ cái phải gồm một hoặc nhiều chữ cái, chữ số hay ký hiệu ASCII
spec-spaces-need-line = xâu có thể chứa dấu cách phải nằm riêng một dòng
spec-empty-string-last = xâu có thể rỗng phải đứng cuối dòng
spec-open-list-last = dãy không biết trước độ dài phải đứng cuối dòng, được kết thúc bằng `until`, hoặc theo sau là một số lượng giá trị cố định hay một từ cố định không thể có trong dãy
spec-bad-pool = hãy khai báo kho từ bên ngoài mọi khối, kèm số từ tối đa, như `pool names[100]`
spec-no-such-pool = không có kho từ này; hãy khai báo nó ở một dòng phía trước, như `pool { $name }[100]`
spec-misplaced-pool = chỉ xâu mới lấy được từ kho từ, như `w[1..9] of "a-z" from names`

## Trees and graphs

spec-wanted-edges = dấu phẩy và số cạnh (`graph n, m`)
spec-edges = số cạnh
spec-vertex = đỉnh
spec-wanted-first-vertex = 0 hoặc 1
spec-unknown-tree-option = cây chỉ có các tùy chọn `from 0` và `ordered`, không có `{ $word }`
spec-unknown-graph-option = đồ thị không có tùy chọn `{ $word }`{ $hint }

## Rules

spec-wanted-comparison = `in` hoặc một phép so sánh như `<=`
spec-bad-total = `total` chỉ nhận một cận trên, như `total n <= 200000`
spec-total-of-sum = `total` đã là một tổng; hãy viết `total { $name }` và bỏ `sum`
spec-rule-without-variable = ràng buộc này không nhắc đến biến nào
spec-rule-on-index = `{ $name }` chỉ là chỉ số dòng; hãy đặt ràng buộc lên một giá trị của dòng
spec-no-such-letters = `{ $name }` không phải là xâu có ký tự nào trong số này

## Why an input is invalid

input-upper-bound = cận trên của `{ $rule }`
input-lower-bound = cận dưới của `{ $rule }`
input-end-of-input = kết thúc dữ liệu vào
input-end-of-line = dấu xuống dòng
input-or = hoặc
input-letter-not-once = { $name } phải chứa `{ $letter }` đúng một lần, không phải { $times } lần
input-line-repeated = dòng này trùng với một dòng phía trước, trái với ràng buộc `distinct`
input-further-row = một dòng nữa
input-closing = dấu hiệu kết thúc `{ $words }`
input-not-a-big-integer = { $name } phải là số nguyên không có chữ số 0 ở đầu, không phải `{ $found }`
input-breaks = { $name } = { $value } vi phạm `{ $rule }`
input-bad-letter = `{ $letter }` không thuộc các ký tự mà `{ $rule }` cho phép
input-wrong-length = { $name } có { $length } ký tự, nhưng theo `{ $rule }` thì phải có { $count }
input-breaks-total = { $name } = { $value } vi phạm `{ $rule }`: tổng đã lên tới { $total }
input-out-of-order = { $name } = { $value } đứng sau { $previous }, trái với ràng buộc `{ $rule }`
input-value-repeated = { $name } = { $value } đã xuất hiện trước đó, trái với ràng buộc `{ $rule }`
input-at-most = không vượt quá { $limit }
input-at-least = không nhỏ hơn { $limit }
input-out-of-bounds = { $name } là { $value }, nhưng phải { $allowed }
input-breaks-here = { $name } = { $value } vi phạm `{ $rule }`: ở đây giá trị phải { $allowed }
input-not-a-decimal = { $name } phải là số có tối đa { $places } chữ số sau dấu chấm, không phải `{ $found }`
input-not-a-time = { $name } phải là thời gian có dạng { $form }, không phải `{ $found }`
input-breaks-sum = sum({ $name }) = { $sum } vi phạm `{ $rule }`
input-pool-full = từ `{ $found }` làm số từ khác nhau vượt quá mức `{ $rule }` cho phép
input-not-a-choice = { $name } phải là một trong các từ { $choices }, không phải `{ $found }`
input-huge-integer = { $name } phải thỏa mãn `{ $rule }`, không thể là `{ $found }`
input-not-an-integer = { $name } phải là số nguyên không có dấu cộng hay chữ số 0 ở đầu, không phải `{ $found }`
input-expected = cần { $wanted } nhưng gặp `{ $found }`
input-ends = cần { $wanted } nhưng dữ liệu vào đã hết
input-line-ends = cần { $wanted } nhưng đã hết dòng

## Why a graph is invalid

input-tree = cây
input-graph = đồ thị
input-edge-loop = cạnh { $ends } là khuyên, mà { $kind } này không được có khuyên
input-edge-unordered = cạnh { $ends } phải ghi đỉnh nhỏ hơn trước
input-too-few-edges = { $edges } cạnh không thể làm { $vertices } đỉnh liên thông
input-edge-repeated = cạnh { $ends } xuất hiện hai lần, trái với ràng buộc `simple`
input-edge-on-cycle = cạnh { $ends } nằm trên một chu trình, trái với ràng buộc `acyclic`
input-edge-closes-cycle = cạnh { $ends } tạo thành chu trình, mà { $kind } này không được có chu trình
input-disconnected = không có đường đi giữa đỉnh { $first } và đỉnh { $other }, trái với ràng buộc `connected`

## Generating inputs

spec-input-too-large = khai báo này sinh ra dữ liệu vào lớn hơn { $most }; hãy giảm một cận, hoặc giới hạn tổng bằng ràng buộc như `total n <= 200000`
spec-under = { " " }và `{ $rules }`
spec-no-value = không tìm được giá trị nào ở đây thỏa mãn các giới hạn khác{ $under }; hãy nới lỏng một trong số đó
spec-rejects-own-input = tệp mô tả đã sinh ra dữ liệu vào mà chính nó không chấp nhận: { $invalid }
