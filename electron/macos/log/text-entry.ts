// One entry of `log show` in its default, compact or syslog style, as a record with the JSON style's names.
import { stripVTControlCharacters } from 'node:util';
import type { Fields } from '../../base/loose';
import { parseRecord } from './record';

// A reply in Mail puts “>” before each line.
const START = String.raw`^[\s>]*(?<day>\d{4}-\d\d-\d\d) (?<clock>\d\d:\d\d:\d\d\.\d{3,9})(?<offset>[+-]\d{4})? +`;
// A process's name may hold spaces, brackets and colons, so it runs to the first thing that can follow one.
const STYLES = Object.entries({
  default: String.raw`0x(?<thread>[\da-f]+) +(?<type>[A-Za-z]+) +0x(?<activity>[\da-f]+) +(?<pid>\d+) +(?:\d+ +)?(?:(?==== )|(?:(?<signpost>\[spid [^\]]{1,60}\]) )?(?<process>\S.{0,255}?|):(?: |$))`,
  compact: String.raw`(?<type>[A-Z][a-z]?) +(?<process>\S.{0,255}?|)\[(?<pid>\d+):(?<thread>[\da-f]+)\](?: |$)`,
  syslog: String.raw`localhost (?<process>.{0,256}?)\[(?<pid>\d+)\]:(?: |$)`,
}).map(([style, columns]) => ({
  style,
  // Mail and web pages turn spaces into tabs or no-break spaces.
  pattern: new RegExp((START + columns).replaceAll(' ', String.raw`[ \t\xa0]`)),
}));
// launchd's subsystems end in a bracket of their own, as in "[system/com.example [73]:]".
const LABELS =
  /^(?:\((?!null\))([^()\n]{1,255})\)(?:[ \xa0]|$))?(?:\[([A-Za-z][^\s:[\]]*(?: \[[^\]\n]*\])?):([^\]\n]*)\](?:[ \xa0]|$|(?=\n)))?/;

const LEVELS = { Df: 'Default', I: 'Info', Db: 'Debug', E: 'Error', F: 'Fault' };
const TYPES = new Map<string, { eventType: string; messageType?: string }>([
  ...Object.entries(LEVELS).flatMap(([short, messageType]) =>
    [short, messageType].map((word) => [word, { eventType: 'logEvent', messageType }] as const),
  ),
  ...['A', 'Activity'].map((word) => [word, { eventType: 'activityCreateEvent' }] as const),
  ...['Sp', 'Signpost'].map((word) => [word, { eventType: 'signpostEvent' }] as const),
  ...['Ts', 'Timesync'].map((word) => [word, { eventType: 'timesyncEvent' }] as const),
]);

/** As `log` writes one: this computer's offset from UTC at that time of its own clock. */
function localOffsetAt(time: string): string {
  const minutes = -Math.round(new Date(time.slice(0, 19).replace(' ', 'T')).getTimezoneOffset());
  const digits = Math.floor(Math.abs(minutes) / 60) * 100 + (Math.abs(minutes) % 60);
  return Number.isNaN(minutes) ? '' : `${minutes < 0 ? '-' : '+'}${String(digits).padStart(4, '0')}`;
}

function numberOfHex(digits: string): number | string {
  const value = BigInt(`0x${digits}`);
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : String(value);
}

/** `log` and `grep` can both colour what they print. */
export const withoutColours = (text: string): string =>
  text.includes('\u001b') ? stripVTControlCharacters(text) : text;

export const startsTextEntry = (line: string): boolean => STYLES.some(({ pattern }) => pattern.test(line));

/** What the style does not print is left out. `process` and `sender` are names, where JSON has paths. */
export function parseTextEntry(lines: string): Fields | null {
  const pasted = withoutColours(lines).replace(/\r\n?/g, '\n').trim();
  const text = pasted.startsWith('>') ? pasted.replace(/^(?:> ?)+/gm, '').trim() : pasted;
  const [firstLine = ''] = text.split('\n', 1);
  for (const { style, pattern } of STYLES) {
    const match = pattern.exec(firstLine);
    if (!match?.groups) continue;
    // Whatever changed the spaces between the columns changed the message's too.
    if (match[0].includes('\xa0')) return parseTextEntry(text.replaceAll('\xa0', ' '));
    const { day, clock, offset, type, thread, activity, pid, signpost, process = '' } = match.groups;
    const time = `${day} ${clock}`;
    const rest = text.slice(match[0].length);
    const [labels = '', sender, subsystem = '', category = ''] = LABELS.exec(rest) ?? [];
    const isTimesync = pid === '0' && rest.startsWith('=== system ');
    return {
      timestamp: time + (offset ?? localOffsetAt(time)),
      ...TYPES.get(type ?? (isTimesync ? 'Timesync' : '')),
      process,
      processID: Number(pid),
      ...(thread && { threadID: numberOfHex(thread) }),
      ...(activity && { activityIdentifier: numberOfHex(activity) }),
      ...(sender && { sender }),
      subsystem,
      category,
      // The compact style has a signpost's tag here.
      eventMessage: (signpost ? `${signpost} ` : '') + rest.slice(labels.length),
      textStyle: style,
      ...(offset === undefined && { assumedTimeZone: localZone() ?? `UTC${localOffsetAt(time)}` }),
    };
  }
  return null;
}

let known: { setting: string | undefined; zone: string | undefined } | undefined;

/** Asking Intl takes far longer than reading an entry. A mistyped TZ has no name. */
function localZone(): string | undefined {
  const setting = `${process.env.TZ} ${new Date().getTimezoneOffset()}`;
  if (known?.setting !== setting)
    known = { setting, zone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
  return known.zone;
}

/** For the text of an entry that a reader has already accepted. */
export const parseAnyStyle = (text: string, parseJson = parseRecord): Fields | null =>
  text.startsWith('{') ? parseJson(text) : parseTextEntry(text);
