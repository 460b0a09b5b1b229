import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { commandLine } from '../../electron/api/command-line';
import { SYSTEM_FOLDER } from '../../electron/host/machine';
import { parsePlist } from '../../electron/macos/plist';
import { MadeUpMac } from '../../electron/samples/made-up-mac';
import { FakeMac } from '../fake-mac/fake-mac';
import { cliArgv, startProgram } from '../support/cli';
import { writeDeep } from '../support/scratch';

export const APP = '/Applications/Castellan.app';
export const JOB = parsePlist(readFileSync('deploy/managed/app.castellan.check.plist'));
const JAMF_SCRIPT = readFileSync('deploy/jamf/castellan-status.sh', 'utf8');
export const WAIT_FOR_NETWORK = ['/usr/sbin/scutil', '-w', 'State:/Network/Global/DNS', '-t', '120'];

// As Apple's: it wants a path without ".plist", fails on a missing key, and leaves a file that is not XML.
const DEFAULTS = `file=$2.plist key=$3
case $1:$4 in
  read:) value=$(sed -n "s|.*<key>$key</key><string>\\(.*\\)</string>.*|\\1|p" "$file" 2>/dev/null)
    [ -n "$value" ] || { echo "The domain/default pair of ($2, $key) does not exist" >&2; exit 1; }
    echo "$value"; exit ;;
  write:-string) value="<string>$5</string>" ;;
  write:-int) value="<integer>$5</integer>" ;;
  write:-array) shift 4; value="<array>$(for word; do printf '<string>%s</string>' "$word"; done)</array>" ;;
  *) exit 255 ;;
esac
mkdir -p "\${file%/*}"
old=$(cat "$file" 2>/dev/null || echo '<plist version="1.0"><dict></dict></plist>')
old=\${old#bplist00}
printf 'bplist00%s<key>%s</key>%s</dict></plist>' "\${old%</dict>*}" "$key" "$value" >"$file"`;
const PLUTIL = `[ "$1 $2" = '-convert xml1' ] && text=$(cat "$3") && printf %s "\${text#bplist00}" >"$3"`;

/** A fake Mac with the app as the PKG leaves it, behind the real launcher. */
export class InstalledMac extends FakeMac {
  constructor(mac = new MadeUpMac()) {
    super(mac);
    writeDeep(
      this.path(`${APP}/Contents/Resources/bin/castellan`),
      readFileSync('packaging/castellan'),
      0o755,
    );
    this.appRuns(`exec ${commandLine(cliArgv())} "$@"`);
    writeDeep(this.path(`${APP}/Contents/Frameworks/Kit.framework/Versions/A/Kit`), '');
    symlinkSync('A', this.path(`${APP}/Contents/Frameworks/Kit.framework/Versions/Current`));
    mkdirSync(this.path(SYSTEM_FOLDER), { recursive: true });

    this.answer(WAIT_FOR_NETWORK, {});
    this.tool(
      '/bin/sleep',
      `echo "sleep $1" >>"$FAKE/calls"; [ ! -e "$FAKE/in-sleep" ] || . "$FAKE/in-sleep"`,
    );
    // Whoever runs the tests plays root.
    this.tool(
      '/usr/bin/find',
      `for word; do
        shift
        if [ "$last $word" = '-user 0' ]; then set -- "$@" ${process.getuid()}; else set -- "$@" "$word"; fi
        last=$word
      done
      exec /usr/bin/find "$@"`,
    );
    // Only Apple's has -e, which prints a file's access control list under it.
    this.tool(
      '/bin/ls',
      `[ "$1" = -lde ] || exit 64
      shift
      /bin/ls -ld "$@" || exit
      for path; do [ ! -e "$path.acl" ] || cat "$path.acl"; done`,
    );
    this.tool('/usr/bin/defaults', DEFAULTS).tool('/usr/bin/plutil', PLUTIL);
    // The umask of whoever runs the tests must not decide them.
    execFileSync('chmod', ['-R', 'go-w', this.root]);
  }

  tool(path, body) {
    rmSync(this.path(path), { force: true });
    writeDeep(this.path(path), `#!/bin/sh\nFAKE=${commandLine([this.path('/.fake')])}\n${body}\n`, 0o755);
    return this;
  }

  appRuns(body) {
    return this.tool(`${APP}/Contents/MacOS/Castellan`, `shift; echo castellan >>"$FAKE/calls"\n${body}`);
  }

  /** The waits and the runs of the app, in order. */
  steps() {
    return this.calls().flatMap((call) => /^(castellan|sleep \d+|scutil -w)/.exec(call)?.[0] ?? []);
  }

  #run([shell, flag, script]) {
    const rooted = script.replace(/^ROOT=''$/m, `ROOT=${commandLine([this.root])}`);
    if (rooted === script) throw new Error('The script would reach outside the fake Mac.');
    return startProgram([shell, flag, rooted], this).done;
  }

  runJob(edit = (script) => script) {
    return this.#run(JOB.ProgramArguments.with(2, edit(JOB.ProgramArguments[2])));
  }

  runJamfFigure(figure) {
    const script = readFileSync('deploy/jamf/castellan-exposure.sh', 'utf8');
    return this.#run(['/bin/sh', '-c', script.replace(/^FIGURE=.*/m, `FIGURE=${figure}`)]);
  }

  runMunkiScript() {
    return this.#run(['/bin/sh', '-c', readFileSync('deploy/munki/castellan-conditions.sh', 'utf8')]);
  }

  runJamfScript() {
    return this.#run(['/bin/sh', '-c', JAMF_SCRIPT]);
  }
}
