@echo off
rem Double-click this. It does what scripts/venv and scripts/start do on other systems.
setlocal
title Shadowtable
pushd "%~dp0"
if not exist scripts\install.py (
    echo Unpack the whole download first, and start Shadowtable from that folder.
    goto failed
)

set "PYTHON=py -3"
call %PYTHON% -c "import ensurepip, sqlite3, tomllib" >nul 2>nul
if %errorlevel% equ 0 goto install
set "PYTHON=python"
call %PYTHON% -c "import ensurepip, sqlite3, tomllib" >nul 2>nul
if %errorlevel% equ 0 goto install

set "UV_UNMANAGED_INSTALL=%CD%\.uv"
set "PATH=%PATH%;%UV_UNMANAGED_INSTALL%"
where uv >nul 2>nul
if %errorlevel% neq 0 (
    echo This computer has no Python 3.11 or later. Fetching uv, which fetches one ...
    powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"
)
where uv >nul 2>nul
if %errorlevel% neq 0 (
    echo uv could not be fetched. That needs the internet: connect, and start it again.
    goto failed
)
uv run --no-project --isolated --managed-python --python ">=3.11,<3.14" scripts\install.py
if %errorlevel% neq 0 goto failed
goto serve

:install
call %PYTHON% scripts\install.py
if %errorlevel% neq 0 goto failed

:serve
.venv\Scripts\python.exe -m shadowtable serve --lan %*
if %errorlevel% neq 0 goto failed
exit /b 0

:failed
pause
exit /b 1
