# Imports the WSL image beside it, serves the folder Documents\judge, and opens the browser.
param([switch]$ResetPassword, [switch]$AllowRoom)

# Each version has a distribution of its own. The teacher's files are never inside it.
$distribution = 'judge-@VERSION@'
$folder = Join-Path ([Environment]::GetFolderPath('MyDocuments')) 'judge'
$env:WSL_UTF8 = '1'
[Console]::OutputEncoding = [Text.Encoding]::UTF8

function Write-Both([string]$English, [string]$Vietnamese) {
    Write-Host "$Vietnamese`n$English`n"
}

function Install-Distribution {
    wsl.exe --status | Out-Null
    if ($LASTEXITCODE -ne 0) {
        Start-Process wsl.exe -ArgumentList '--install', '--no-distribution' -Verb RunAs -Wait
        Write-Both 'Restart the computer, and open judge again.' 'Hãy khởi động lại máy rồi mở lại judge.'
        exit 1
    }
    if ((wsl.exe --list --quiet) -contains $distribution) { return }

    $image = Join-Path $PSScriptRoot 'judge.tar.gz'
    if (-not (Test-Path -LiteralPath $image)) {
        Write-Both 'Extract the whole zip first.' 'Hãy giải nén toàn bộ tệp zip trước.'
        exit 1
    }
    Write-Both 'Installing. This is done only once.' 'Đang cài đặt. Việc này chỉ làm một lần.'
    $disk = Join-Path $env:LOCALAPPDATA $distribution
    New-Item -ItemType Directory -Force $disk | Out-Null
    wsl.exe --import $distribution $disk $image --version 2
    if ($LASTEXITCODE -ne 0) {
        Write-Both 'That failed. Check that virtualization is on in the BIOS.' 'Không cài được. Hãy kiểm tra BIOS đã bật ảo hoá (virtualization) chưa.'
        exit 1
    }
}

# By default WSL has a network of its own, which other computers cannot enter.
function Open-Network {
    if ([Environment]::OSVersion.Version.Build -lt 22621) {
        Write-Both 'This needs Windows 11 22H2. For Windows 10, the Contest page shows the steps.' 'Việc này cần Windows 11 22H2. Với Windows 10, trang Kỳ thi có hướng dẫn.'
        exit 1
    }
    $settings = Join-Path $env:USERPROFILE '.wslconfig'
    $lines = @()
    if (Test-Path -LiteralPath $settings) {
        $lines = @(Get-Content -LiteralPath $settings -Encoding UTF8) -notmatch '^\s*networkingMode\s*='
    }
    if (-not ($lines -match '^\s*\[wsl2\]')) { $lines += '[wsl2]' }
    [IO.File]::WriteAllLines($settings, [string[]]($lines -replace '^\s*\[wsl2\].*', "`$0`r`nnetworkingMode=mirrored"))
    $rule = "New-NetFirewallHyperVRule -Name judge -DisplayName judge -Direction Inbound -Protocol TCP -LocalPorts 8080 -VMCreatorId '{40E0AC32-46A5-438A-A0B2-2B479E8F2E90}'"
    Start-Process powershell -ArgumentList '-NoProfile', '-Command', $rule -Verb RunAs -Wait
    Write-Both 'Restart the computer, and open judge again.' 'Hãy khởi động lại máy rồi mở lại judge.'
}

function Test-Server {
    wsl.exe --distribution $distribution --exec pgrep -x judge | Out-Null
    $LASTEXITCODE -eq 0
}

function Start-Server {
    New-Item -ItemType Directory -Force $folder | Out-Null
    $isVietnamese = @((Get-Culture).Name, (Get-UICulture).Name) -like 'vi*'
    $locale = if ($isVietnamese) { 'LANG=vi_VN.UTF-8' } else { 'LANG=C.UTF-8' }
    wsl.exe --distribution $distribution --cd $folder --exec env $locale judge serve --json | ForEach-Object {
        $started = $_ | ConvertFrom-Json
        if ($started.error) {
            Write-Host $started.error
            return
        }
        # The link of each start sets the teacher's password once.
        Start-Process $(if ($ResetPassword -or -not $started.has_password) { $started.teacher_url } else { $started.url })
        Write-Both "Your files are in $folder. Keep this window open while you work." "Dữ liệu nằm trong $folder. Hãy để cửa sổ này mở trong khi làm việc."
    }
}

Install-Distribution
if ($AllowRoom) {
    Open-Network
} elseif ((Test-Server) -and -not $ResetPassword) {
    Start-Process 'http://127.0.0.1:8080'
} else {
    wsl.exe --distribution $distribution --exec pkill -x judge
    while (Test-Server) { Start-Sleep -Milliseconds 200 }
    Start-Server
}
