; The Windows installer, for one user. `python -m downloads.build` defines FOLDER, OUT, ICON and VERSION.
; A technician runs it as `setup.exe /S`, with `/D=FOLDER` last to choose the place.
Unicode true
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
Name Coverdisk
OutFile "${OUT}"
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32
ManifestDPIAware true

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Coverdisk"
InstallDir "$LOCALAPPDATA\Programs\Coverdisk"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Coverdisk.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Coverdisk. Your scores, worlds and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro EachDocument Action
  !insertmacro ${Action} replay "Coverdisk replay"
  !insertmacro ${Action} world "Ecology world"
  !insertmacro ${Action} lesson "Ecology lesson"
!macroend

!macro Associate Suffix Title
  WriteRegStr HKCU "Software\Classes\.${Suffix}" "" "Coverdisk.${Suffix}"
  WriteRegStr HKCU "Software\Classes\Coverdisk.${Suffix}" "" "${Title}"
  WriteRegStr HKCU "Software\Classes\Coverdisk.${Suffix}\DefaultIcon" "" "$INSTDIR\Coverdisk.exe,0"
  WriteRegStr HKCU "Software\Classes\Coverdisk.${Suffix}\shell\open\command" "" '"$INSTDIR\Coverdisk.exe" open "%1"'
!macroend

!macro Dissociate Suffix Title
  DeleteRegKey HKCU "Software\Classes\Coverdisk.${Suffix}"
  ReadRegStr $0 HKCU "Software\Classes\.${Suffix}" ""
  ${If} $0 == "Coverdisk.${Suffix}"
    DeleteRegKey HKCU "Software\Classes\.${Suffix}"
  ${EndIf}
!macroend

; Only what the installer put there: the user may have chosen a folder that holds other things.
!macro RemoveProgram
  retry:
  ClearErrors
  Delete "$INSTDIR\Coverdisk.exe"
  Delete "$INSTDIR\coverdisk.com"
  ${If} ${Errors}
    MessageBox MB_RETRYCANCEL "Close Coverdisk, and then try again." /SD IDCANCEL IDRETRY retry
    Abort
  ${EndIf}
  Delete "$INSTDIR\Coverdisk.pkg"
  RMDir /r "$INSTDIR\coverdisk-files"
  RMDir /r "$INSTDIR\coverdisk-licences"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\Uninstall Coverdisk.exe"

  SetOutPath $DOCUMENTS ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\Coverdisk.lnk" "$INSTDIR\Coverdisk.exe"
  CreateShortcut "$SMPROGRAMS\Coverdisk command line.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%" && coverdisk --help'
  !insertmacro EachDocument Associate
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" DisplayName Coverdisk
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Coverdisk.exe"
  WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall Coverdisk.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall Coverdisk.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall Coverdisk.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Coverdisk.lnk"
  Delete "$SMPROGRAMS\Coverdisk command line.lnk"
  !insertmacro EachDocument Dissociate
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
