#!/bin/sh
# Double-click this.
exec "$(dirname "$0")/scripts/start" "$@"
