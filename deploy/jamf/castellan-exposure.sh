#!/bin/sh
# A Jamf Pro extension attribute, of data type Integer. It reads root's last stored result and runs no probes,
# so something else must run `castellan status` as root each day.
# The value is 0 only when macOS is proved current, and empty when it is not known.

# Make one attribute for each figure that you want: days_behind, flaws or exploited_flaws.
FIGURE=days_behind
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

number=''
if may_run; then
  number=$("$CASTELLAN" status --cached --max-age "$MAX_AGE_HOURS" --format values 2>/dev/null |
    /usr/bin/sed -n "s/^$FIGURE \([0-9][0-9]*\)\$/\1/p")
else
  echo "$refusal" >&2
fi
printf '<result>%s</result>\n' "$number"
