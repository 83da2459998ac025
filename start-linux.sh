#!/bin/sh
# Double-click this, or choose "Run as a Program".
here=$(cd "$(dirname "$0")" && pwd)

# A file manager gives it no window to show its progress in.
if [ ! -t 0 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal "$here/start-linux.sh" "$@"
    done
fi
"$here/scripts/start" "$@" || { echo "Press Enter to close."; read -r _; exit 1; }
