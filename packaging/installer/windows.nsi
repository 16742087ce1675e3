; Installs for the current user, without administrator's rights. windows.py defines FOLDER, OUTPUT and VERSION.
; The user's data is in %LOCALAPPDATA%\deskmate, which nothing here touches.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include MUI2.nsh
!include LogicLib.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Deskmate"

Name "Deskmate"
OutFile "${OUTPUT}"
; There is no page for choosing it, so the folder never holds anyone else's files.
InstallDir "$LOCALAPPDATA\Programs\Deskmate"

!define MUI_FINISHPAGE_RUN "$INSTDIR\deskmate-desktop.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_LANGUAGE TradChinese

LangString RUNNING ${LANG_ENGLISH} "Deskmate is running. Quit it, then try again."
LangString RUNNING ${LANG_SIMPCHINESE} "Deskmate 正在运行。请先退出，然后重试。"
LangString RUNNING ${LANG_TRADCHINESE} "Deskmate 正在執行。請先結束，然後再試一次。"

; A running program cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro RemoveProgram
    ; A model that a command left loaded ends once its note is gone. See deskmate_models/process/handover.py.
    ${If} ${FileExists} "$TEMP\deskmate-models\*.waiting"
        Delete "$TEMP\deskmate-models\*.waiting"
        Sleep 4000
    ${EndIf}
    !insertmacro WaitUntilClosed deskmate-desktop.exe
    !insertmacro WaitUntilClosed deskmate.exe
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\deskmate.exe"
    Delete "$INSTDIR\deskmate-desktop.exe"
    Delete "$INSTDIR\LICENSE"
    Delete "$INSTDIR\THIRD-PARTY-LICENSES.txt"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Deskmate.lnk" "$INSTDIR\deskmate-desktop.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Deskmate"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\deskmate-desktop.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Deskmate developers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\Deskmate.lnk"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" "Deskmate"
SectionEnd
