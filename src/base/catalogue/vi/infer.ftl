# judge infer

infer-comment = Suy ra từ { $count } test, và không rộng hơn các test đó. Hãy nới rộng theo giới hạn của đề bài.
infer-no-standard-set = Xóa dòng này để thêm các test sinh từ input.spec.
infer-saved = đã ghi { $path }; các test và điểm vẫn giữ nguyên
infer-settings-changed = đã ghi `generate = []` vào { $path }, để input.spec không thêm test nào
infer-spec-exists = { $path } đã có sẵn và được giữ nguyên; muốn thay thì hãy xóa tệp đó trước
infer-in-archive = không thể lưu vào { $path }; hãy giải nén trước
infer-no-input = không test nào có dữ liệu vào để suy ra định dạng
infer-several-files = test { $test } có nhiều tệp dữ liệu vào, mà input.spec chỉ mô tả được một tệp
infer-too-large = dữ liệu vào có tổng cộng { $size }, mà chỉ suy ra được định dạng từ tối đa { $most }; hãy tự viết input.spec
infer-unread = không đọc được định dạng của test { $test }, dòng { $line } (`{ $text }`): { $reason }; hãy tự viết input.spec
infer-unread-end = không đọc được định dạng của test { $test }: test này hết ở dòng { $line }, trong khi các test khác vẫn còn; hãy sửa test, hoặc tự viết input.spec
infer-invalid = không đọc được định dạng của test { $test }, tại { $invalid }; hãy tự viết input.spec
infer-unusable = định dạng suy ra từ các test không sinh được dữ liệu mới, nên hãy tự viết input.spec: { $fault }
infer-no-layout = không có cách xếp dòng nào khớp với cả test này lẫn các test khác
infer-wrong-count = ở hầu hết các test có một số cho biết số giá trị hoặc số dòng, nhưng ở đây số đó không khớp
infer-unknown-count = số giá trị hoặc số dòng phụ thuộc vào một giá trị đứng trước, theo một công thức chưa rõ
infer-even-rows = các hàng của bảng dài bằng nhau, nhưng không giá trị nào cho biết độ dài đó
infer-odd-letters = bảng chữ cái chỉ được gồm các ký tự ASCII in được
infer-odd-numbers = các số này có hơn 18 chữ số, có phần mũ hoặc có dấu mà input.spec không mô tả được
infer-fields = từ nào cũng gồm các phần giống nhau, điều mà input.spec không mô tả được
infer-pairs = dấu ngoặc hoặc dấu nháy luôn đi thành cặp, điều mà input.spec không mô tả được
infer-expression = số và phép toán xen kẽ nhau, điều mà input.spec không mô tả được
infer-text-and-number = sau một đoạn chữ nhiều từ là một số, điều mà input.spec không mô tả được
infer-used = { $problem } chưa có input.spec, nên dữ liệu vào theo định dạng suy ra từ các test, và có thể vi phạm một ràng buộc của đề bài; xem bằng `judge infer { $problem }`
