#!/bin/sh
# A Munki condition script, for /usr/local/munki/conditions. It reads root's last stored result and runs no probes,
# so something else must run `castellan status --all` as root each day.

MAX_AGE_HOURS=48

# Empty on a Mac. Castellan's tests put a folder here.
ROOT=''
APP=$ROOT/Applications/Castellan.app
CASTELLAN=$APP/Contents/Resources/bin/castellan
STATE="$ROOT/Library/Application Support/Castellan"

# Succeeds if the path belongs to root, and only root and administrators (groups 0 and 80) can change it.
# It looks at all that is inside too, unless it is also given -prune.
is_protected() {
  [ ! -L "$1" ] || return 1
  open=$("$ROOT/usr/bin/find" "$@" \( ! -user 0 -o \
    ! -type l \( -perm -002 -o -perm -020 ! -group 0 ! -group 80 \) \) -print) || return 1
  [ -z "$open" ] || return 1
  # An access control list can grant what the mode does not, and a link can lead out of what was checked.
  listing=$("$ROOT/usr/bin/find" "$@" -exec "$ROOT/bin/ls" -lde {} +) || return 1
  ! printf '%s\n' "$listing" |
    /usr/bin/grep -Eq -e '^ *[0-9]+: .* allow .*(write|append|add_|delete|chown)' -e ' -> (/|.*\.\.)'
}

# Succeeds if root may run Castellan. Otherwise it sets "refusal" to the reason.
may_run() {
  refusal='Castellan is not installed.'
  [ -x "$CASTELLAN" ] || return 1
  for folder in "$ROOT/" "${APP%/*}" "$ROOT/Library" "${STATE%/*}" "$STATE"; do
    [ -e "$folder" ] || [ -L "$folder" ] || continue
    refusal="Castellan was not run, as $folder is not protected from other users."
    is_protected "$folder" -prune || return 1
  done
  refusal="Castellan was not run, as $APP is not protected from other users. Install it from the PKG."
  is_protected "$APP"
}

DEFAULTS=$ROOT/usr/bin/defaults

# Given a path, `defaults` does not look in profiles, so the profile's file is asked first.
folder=$("$DEFAULTS" read "$ROOT/Library/Managed Preferences/ManagedInstalls" ManagedInstallDir 2>/dev/null) ||
  folder=$("$DEFAULTS" read "$ROOT/Library/Preferences/ManagedInstalls" ManagedInstallDir 2>/dev/null) ||
  folder="$ROOT/Library/Managed Installs"
CONDITIONS=$folder/ConditionalItems

values=''
if may_run; then
  values=$("$CASTELLAN" status --all --cached --max-age "$MAX_AGE_HOURS" --format values 2>/dev/null)
else
  echo "$refusal" >&2
fi
case $values in
  'state '*) ;;
  *) values='state unknown' ;;
esac

# One key at a time, which keeps those of other scripts. Munki deletes the file before each run.
set -f
printf '%s\n' "$values" | while read -r name words; do
  case $name in
    state | expected_macos) set -- -string "$words" ;;
    days_behind | flaws | exploited_flaws) set -- -int "$words" ;;
    *_checks) set -- -array $words ;;
    *) continue ;;
  esac
  "$DEFAULTS" write "$CONDITIONS" "castellan_$name" "$@" || exit
done || exit

# `defaults` leaves a binary file, which another script may not be able to add to.
"$ROOT/usr/bin/plutil" -convert xml1 "$CONDITIONS.plist"
