@echo off
rem Double-click to play on Windows. Everything is set up on first use, in .venv\game.
rem This file is ASCII only, because cmd reads it in whatever code page the computer has.
setlocal
title Donka
pushd "%~dp0"
if not exist pyproject.toml goto not_unpacked

set "GAME=.venv\game"
set "IS_CURRENT=import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], shallow=False))"
%GAME%\Scripts\python.exe -c "%IS_CURRENT%" pyproject.toml %GAME%\pyproject.toml >nul 2>&1
if "%errorlevel%"=="0" goto play

echo Looking for Python. If Windows has to download it, that takes a minute or two.
set "PYTHON="
call :try py -3
call :try python
call :try python3
if not defined PYTHON goto no_python
echo Setting up Donka. This happens once, and needs the internet.
call %PYTHON% -m venv --clear %GAME%
if not "%errorlevel%"=="0" goto not_set_up
%GAME%\Scripts\python.exe -m pip install --prefer-binary --disable-pip-version-check .
if not "%errorlevel%"=="0" goto not_set_up
copy /b pyproject.toml %GAME% >nul

:play
rem The code in this folder is what runs. An editable install would do that too, but it breaks
rem when the folder is moved, and Python 3.11 misreads a path with Cyrillic in it.
set "PYTHONPATH=protocol;server;client"
%GAME%\Scripts\python.exe -c "import sys, donka_client.cli; sys.exit(donka_client.cli.main())" %*
if not "%errorlevel%"=="0" goto stay_open
popd
exit /b 0

:try
if defined PYTHON exit /b
set "FOUND="
for %%F in (%1.exe %1.bat %1.cmd) do if not "%%~$PATH:F"=="" set "FOUND=yes"
if not defined FOUND exit /b
rem Its output is not hidden: Python's install manager may download Python now, or ask a question.
call %* -c "import sys; sys.exit(sys.version_info < (3, 11))"
if "%errorlevel%"=="0" set "PYTHON=%*"
exit /b

:not_unpacked
echo Unpack the whole ZIP first: right-click it and choose "Extract All".
echo Then double-click donka.cmd in the new folder.
goto stay_open

:no_python
echo Donka needs Python 3.11 or later, and found none on this computer.
echo.
echo   1. Open https://www.python.org/downloads/ and download Python for Windows.
echo   2. Run the installer, and leave its settings as they are.
echo   3. Double-click donka.cmd again.
goto stay_open

:not_set_up
echo.
echo Donka could not be set up, for the reason given above. Check that this computer is online
echo and that this folder can be written to. Then double-click donka.cmd again.

:stay_open
echo.
pause
popd
exit /b 1
