#!/bin/sh
# Runs a Windows program with only its own output, in a Wine prefix that belongs to its build folder.
# With --start or --stop and a build folder, keeps Wine's services alive between programs or ends them: starting
# them takes seconds, and they would hold the first program's pipes open.
export WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8

# Wine cannot start when a random heap covers an address that Windows fixes. Its preloader, where that is installed,
# reserves them; and where the system permits it, the heap is not random.
wine=wine
! setarch -R true 2>/dev/null || wine="setarch -R wine"

stop() {
    wineserver --kill
    wineserver --wait
}

case $1 in
--start)
    export WINEPREFIX="$2/wine"
    mkdir -p "$WINEPREFIX"
    # A server that an interrupted run left may be about to exit.
    stop
    { wineserver --persistent=600 && $wine wineboot; } </dev/null >"$2/wine.log" 2>&1 || { cat "$2/wine.log"; exit 1; }
    ;;
--stop)
    export WINEPREFIX="$2/wine"
    stop
    ;;
*)
    WINEPREFIX="$(realpath "${1%/*}/..")/wine" exec $wine "$@"
    ;;
esac
