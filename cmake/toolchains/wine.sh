#!/bin/sh
# Runs a Windows program with only its own output, in a Wine prefix that belongs to its build folder.
# With --start or --stop and a build folder, keeps Wine's services alive between programs or ends them: starting
# them takes seconds, and they would hold the first program's pipes open.
export WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
case $1 in
--start)
    export WINEPREFIX="$2/wine"
    mkdir -p "$WINEPREFIX"
    { wineserver --persistent=600; wine wineboot; } </dev/null >/dev/null 2>&1
    ;;
--stop)
    WINEPREFIX="$2/wine" wineserver --kill || true
    ;;
*)
    export WINEPREFIX="${1%/bin/*}/wine"
    # Without its preloader, as in Debian, Wine cannot start when a random heap covers an address that Windows fixes.
    ! setarch -R true 2>/dev/null || exec setarch -R wine "$@"
    exec wine "$@"
    ;;
esac
