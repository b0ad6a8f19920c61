## Starting the sandbox

sandbox-cannot-start = không khởi động được môi trường cách ly nên không chạy chương trình nào
    { $causes }
    hãy cho phép user namespace, hoặc dùng Linux 5.13 trở lên có `landlock` trong tùy chọn khởi động `lsm=`; `judge doctor` cho biết cách xử lý với Docker; WSL phải là phiên bản 2 và đã chạy `wsl --update`
sandbox-private-folder-readable = { $secret } nằm trong { $open }, nơi các chương trình đọc được; hãy chuyển nó đi chỗ khác
sandbox-old-kernel = nhân Linux này quá cũ; cần Linux 5.13 trở lên
sandbox-no-landlock = nhân Linux này chưa bật Landlock
sandbox-no-seccomp = cài bộ lọc seccomp: { $cause }
sandbox-cannot-trace = một chương trình cấp trên đang giữ seccomp listener, còn ptrace thì bị từ chối: { $cause }; hãy chạy `sudo sysctl kernel.yama.ptrace_scope=1`
sandbox-step-user-namespace = khi tạo user namespace
sandbox-step-private-mounts = khi tách riêng các điểm gắn
sandbox-step-bind = khi gắn một thư mục
sandbox-step-root = khi đổi thư mục gốc
sandbox-step-mount = khi gắn một hệ thống tệp
sandbox-too-many-open-files = đang mở quá nhiều tệp

## Running a program

sandbox-cannot-run = không chạy được { $program }: { $cause }
sandbox-not-loaded = chương trình chưa được nạp trước khi chạy
sandbox-command-too-long = dòng lệnh dài quá 64 KiB
sandbox-name-outside = `{ $name }` sẽ nằm ngoài thư mục của chương trình
sandbox-launcher-stopped = tiến trình khởi chạy của môi trường cách ly đã dừng
sandbox-cannot-read-memory = không đọc được bộ nhớ của chương trình trong môi trường cách ly: { $cause }
sandbox-no-room = { $folder } không đủ chỗ cho các tệp của chương trình: { $cause }
sandbox-killed-from-outside = chương trình bị buộc dừng từ bên ngoài sau { $time }; có thể máy thiếu bộ nhớ, hãy thử giảm -j
sandbox-stack-capped = chương trình chạy sinh lỗi, nhưng ngăn xếp của nó bị giới hạn ở { $cap }; hãy chấm từ một cửa sổ lệnh không đặt `ulimit -s`
sandbox-output-capped = kết quả của chương trình bị giới hạn ở { $cap }; hãy chấm từ một cửa sổ lệnh không đặt `ulimit -f`

## The cache

cache-no-home = không có thư mục người dùng để đặt bộ nhớ đệm; hãy đặt biến JUDGE_CACHE_DIR
cache-unusable = không dùng được { $root } làm bộ nhớ đệm: { $cause }; hãy đặt biến JUDGE_CACHE_DIR
cache-unwritable = không ghi được vào bộ nhớ đệm ở { $root }: { $cause }
cache-records-unwritable = không ghi được tệp bộ nhớ đệm { $path }; nếu đĩa đầy thì hãy giải phóng dung lượng, nếu không thì hãy đặt biến JUDGE_CACHE_DIR
cache-in-use = một tiến trình judge khác đang dùng { $root }; hãy đợi nó chạy xong rồi mới xóa

## WSL and Docker

host-wsl-nat = WSL đang dùng NAT nên các máy khác không vào được `judge serve`. Trên Windows 11 22H2 trở lên:
    1. Ghi hai dòng `[wsl2]` và `networkingMode=mirrored` vào tệp %USERPROFILE%\.wslconfig
    2. Mở PowerShell với quyền quản trị và chạy: New-NetFirewallHyperVRule -Name judge -DisplayName judge -Direction Inbound -VMCreatorId '{"{"}40E0AC32-46A5-438A-A0B2-2B479E8F2E90{"}"}' -Protocol TCP -LocalPorts 8080
    3. Chạy `wsl --shutdown` rồi mở lại judge.
    Trên Windows 10, hãy chạy máy chủ với `--lan`, rồi chạy các lệnh sau với quyền quản trị, dùng địa chỉ mà `wsl hostname -I` in ra:
    netsh interface portproxy add v4tov4 listenport=8080 connectport=8080 connectaddress=ADDRESS
    netsh advfirewall firewall add rule name=judge dir=in action=allow protocol=TCP localport=8080
host-docker-sandbox = đây là container Docker, mà thiết lập mặc định của Docker không cho tạo hộp cát; hãy thêm vào `docker run`: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
host-docker-port = đây là container Docker; để vào được máy chủ, hãy thêm `-p 8080:8080` vào `docker run` và dùng `judge serve --lan`
