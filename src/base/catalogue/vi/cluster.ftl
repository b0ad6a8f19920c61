cluster-bad-address = --queue cần một địa chỉ như nats://HOST hoặc tls://HOST:4222; hãy đặt mật khẩu trong NATS_PASSWORD
cluster-unreadable-variable = không đọc được tệp ghi trong { $name }: { $cause }
cluster-bad-credentials = { $path } không phải tệp xác thực của NATS; hãy lấy lại tệp này
cluster-needs-cert-and-key = chứng chỉ của máy khách cần cả NATS_CERT và NATS_KEY
cluster-refused = máy chủ { $server } từ chối thông tin đăng nhập này; hãy đặt NATS_USER và NATS_PASSWORD, NATS_TOKEN hoặc NATS_CREDS
cluster-cannot-connect = không kết nối được tới { $server } ({ $cause }); hãy kiểm tra nats-server có đang chạy ở đó không, và nếu dùng TLS thì NATS_CA và NATS_CERT có đúng không
cluster-no-jetstream = máy chủ { $server } chưa bật JetStream; hãy chạy nats-server với --jetstream
cluster-lost-server = mất kết nối với máy chủ { $server }; đang thử kết nối lại
cluster-damaged-file = một tệp nhận từ máy chủ bị hỏng

## The grading machine

cluster-another-judge = một lệnh judge khác đang chấm { $class }; đang chờ lệnh đó xong
cluster-cannot-hand-over = không gửi được bài lên máy chủ { $server }: { $fault }
cluster-trying-again = { $fault }; sẽ thử lại trong { $seconds } giây
cluster-rest-here = { $fault }; phần còn lại được chấm trên máy này
cluster-not-removed = dữ liệu kỳ thi còn lại trên { $server } trong một ngày vì không xóa được: { $fault }
cluster-both = { $first } và { $second }
cluster-no-worker = không có máy chấm nào ở { $server } phù hợp với các bài cần { $needs }
cluster-waiting-for-server = các bài cần { $needs } đang chờ máy chủ { $server }
cluster-graded-here = { $lack }, nên chúng được chấm trên máy này
cluster-soon-graded-here = { $lack }; sau { $seconds } giây chúng sẽ được chấm trên máy này
cluster-worker-failed = { $path } được chấm trên máy này vì máy chấm { $machine } gặp lỗi: { $fault }
cluster-unreadable-reply = { $path } được chấm trên máy này vì không đọc được trả lời của máy chấm: { $fault }
cluster-abandoned = { $tries } máy chấm lần lượt bị dừng khi đang chấm { $path }; hãy xem nhật ký của chúng, hoặc chấm bài này không dùng --queue

## Workers

worker-waiting = { $machine } đang chờ bài ở { $server }; nhấn Ctrl-C để dừng
worker-disconnected = máy chủ { $server } đã đóng kết nối; hãy xem nhật ký của máy chủ
worker-returns-job = một bài được trả lại hàng đợi: { $fault }
worker-kept-out = không dùng máy chấm { $machine }: { $objection }
worker-itself-kept-out = máy này không được dùng cho một kỳ thi: { $objection }
worker-other-release = máy dùng judge { $own }, không phải { $release }
worker-slower = máy chậm hơn máy chính { $times } lần, nên kết quả chấm có thể khác
worker-faster = máy nhanh hơn máy chính { $times } lần, nên kết quả chấm có thể khác
worker-lacks-language = judge.toml của máy không có { $name }
worker-other-reads = judge.toml của máy đặt `reads` khác cho { $name }
worker-other-version = { $name } của máy là `{ $own }`, không phải `{ $wanted }`
