# It keeps the jobs that FakeMac.loadJob and bootstrap give it. All else, as `print DOMAIN` or `list`, is canned.
# Faults: job-stays, bootstrap-refused, no-session, print-changed. The setting disabled/LABEL is an override.
if [ "$1" = asuser ]; then
  [ ! -e "$STATE/replies/$TOOL/$*/reply.exit" ] || answer_as_canned "$@"
  export SESSION_UID="$2"
  shift 2
  exec "$@"
fi
case $1 in bootout | bootstrap) count_towards_kill ;; print) ;; *) answer_as_canned "$@" ;; esac
[ ! -e "$STATE/replies/$TOOL/$*/reply.exit" ] || answer_as_canned "$@"
job=$STATE/jobs/$2

fail() {
  echo "$2" >&2
  exit "$1"
}

require_rights() {
  case $1 in system*) [ -e "$STATE/elevated" ] || [ "$(id -u)" = 0 ] || fail 1 "$2 failed: 1: Operation not permitted" ;; esac
}

case $2 in
  gui/0 | gui/0/*) has_domain='' ;;
  gui/*) if fault_is no-session; then has_domain=''; else has_domain=yes; fi ;;
  *) has_domain=yes ;;
esac
case ${2%/} in system/* | gui/*/*) is_service=yes ;; *) is_service='' ;; esac

case $1 in
  bootout)
    [ -n "$has_domain" ] || fail 125 'Boot-out failed: 125: Domain does not support specified action'
    [ -n "$is_service" ] || exec rm -rf "$job"
    [ -e "$job/path" ] || fail 3 'Boot-out failed: 3: No such process'
    require_rights "$2" Boot-out
    [ ! -e "$job/stopping" ] || fail 36 'Boot-out failed: 36: Operation now in progress'
    # It returns at once, and the job is seen once more before it goes.
    : >"$job/stopping"
    ;;
  bootstrap)
    [ -n "$has_domain" ] || fail 125 'Bootstrap failed: 125: Domain does not support specified action'
    require_rights "$2" Bootstrap
    label=$(tr -d '\n\t' <"$3" | sed -n 's/.*<key>Label<\/key> *<string>\([^<]*\).*/\1/p')
    if [ -z "$label" ] || [ -e "$job/$label/path" ] || [ -e "$STATE/disabled/$label" ] || fault_is bootstrap-refused ||
      [ -n "$(find "$3" -perm -020 -o -perm -002)" ]; then
      fail 5 'Bootstrap failed: 5: Input/output error'
    fi
    mkdir -p "$job/$label" && printf '%s\n' "${3#"$ROOT"}" >"$job/$label/path"
    ;;
  print)
    [ -n "$is_service" ] || answer_as_canned "$@"
    [ -n "$has_domain" ] || fail 125 'Could not print domain: 125: Domain does not support specified action'
    [ -e "$job/path" ] || fail 113 "Could not find service \"${2##*/}\" in domain"
    printf '%s = {\n\tactive count = 1\n' "$2"
    fault_is print-changed || printf '\tpath = %s\n' "$(cat "$job/path")"
    printf '\tstate = running\n\n\tenvironment = {\n\t\tTOKEN => kept-secret\n\t\tpath = /nested\n\t}\n}\n'
    if [ -e "$job/stopping" ] && ! fault_is job-stays; then rm -r "$job"; fi
    ;;
esac
