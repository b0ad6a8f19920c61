@powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0launcher.ps1"
@pause
