// `log` writes its NDJSON in a few fixed orders of keys. A pattern for each checks a line far faster than JSON.parse can.
import { isFields, type Fields } from '../../base/loose';
import { isEntry, parseRecord } from './record';

const MOST_LAYOUTS = 24;
const MOST_TRIES_TO_LEARN = 500;
const MOST_LINE_CHARACTERS = 32_768;
const MOST_SOUGHT_CHARACTERS = 32;
const MOST_DEPTH = 4;

// Only what JSON.stringify and printableJson would write again as it is, apart from "\/".
// The loop over the commonest characters has just two ranges to try, which saves a third of the time.
const COMMON = String.raw`[#-[\]-~]*`;
const ESCAPE = String.raw`\\["\\/bfnrt]`;
const RARER = String.raw`[ !\xa0-\u2027\u202f-\u2065\u206a-\uffff]|${ESCAPE}`;
const STRING_BODY = `${COMMON}(?:(?:${RARER})${COMMON})*`;
const NO_STRING = String.raw`0|-?[1-9]\d{0,14}|null|true|false`;
/** These two are the numbers that `parseExactRecord` gives as strings. */
const LARGE_NUMBER = String.raw`-?[1-9]\d{15,}`;
const ID_NUMBER = String.raw`0|-?[1-9]\d*`;
const ID_KEYS = ['traceID', 'signpostID'];
const SCALAR = `(?:"${STRING_BODY}"|${NO_STRING})`;
/** Never matches, and so leaves such lines to JSON.parse. */
const UNKNOWN = '(?!)';
const PLAIN_KEY = /^[a-z]\w*$/i;

const SEARCHED_KEYS = ['eventMessage', 'signpostName', 'processImagePath', 'subsystem', 'category'];
/** All that `entryOf` reads. */
const ENTRY_KEYS = [...SEARCHED_KEYS, 'timestamp', 'messageType'];
/** A record that Castellan itself wrote. */
const OUR_KEYS = ['time', 'level', 'process', 'textStyle'];

interface Layout {
  pattern: RegExp;
  entryGroups: { key: string; group: number }[];
  /** Matches only if the fields that a search looks in lack what is sought. */
  withoutSought: RegExp | null;
  /** Together these are the whole line, cut at each number that needs quotes. */
  partGroups: number[];
}

function objectPattern(fields: Fields, patternOf: (value: unknown, key: string) => string): string {
  const members = Object.entries(fields).map(([key, value]) =>
    PLAIN_KEY.test(key) ? `"${key}":${patternOf(value, key)}` : UNKNOWN,
  );
  return `\\{${members.join(',')}\\}`;
}

function valuePattern(value: unknown, depth: number): string {
  if (depth > MOST_DEPTH) return UNKNOWN;
  if (!Array.isArray(value))
    return isFields(value)
      ? objectPattern(value, (inner, key) =>
          ID_KEYS.includes(key) ? UNKNOWN : valuePattern(inner, depth + 1),
        )
      : SCALAR;
  if (!isFields(value[0])) return String.raw`\[\]`;
  return String.raw`\[(?:${valuePattern(value[0], depth + 1)}(?:,(?=\{)|(?=\])))*\]`;
}

/** ASCII only, as another character can fold to a letter. The loop stops just at the run's first character. */
function bodyWithout(run: string): string {
  const spellings = [...run].map((character) =>
    `${character.toLowerCase()}${character.toUpperCase()}`.replaceAll('-', '\\-'),
  );
  const others = `[^\\0-\\x1f"\\\\\\x7f-\\uffff${spellings[0]}]*`;
  const notRun = `(?!${spellings.map((spelling) => `[${spelling}]`).join('')})[${spellings[0]}]`;
  return `${others}(?:(?:${notRun}|${ESCAPE})${others})*`;
}

function layoutOf(record: Fields, sought: string | undefined): Layout {
  const entryGroups: Layout['entryGroups'] = [];
  const partGroups = [1];
  const needsQuotes = (value: unknown, key: string): boolean =>
    typeof value === 'number' && (ID_KEYS.includes(key) || Math.abs(value) >= 1e15);
  function memberPattern(value: unknown, key: string): string {
    if (OUR_KEYS.includes(key)) return UNKNOWN;
    const isId = ID_KEYS.includes(key);
    if (needsQuotes(value, key)) return `(?:${isId ? ID_NUMBER : LARGE_NUMBER})`;
    if (typeof value === 'string') return `"${STRING_BODY}"`;
    return isId ? 'null' : ENTRY_KEYS.includes(key) ? `(?:${NO_STRING})` : valuePattern(value, 1);
  }

  let group = 1;
  const source = objectPattern(record, (value, key) => {
    if (needsQuotes(value, key)) {
      partGroups.push((group += 1), (group += 1));
      return `)(${memberPattern(value, key)})(`;
    }
    if (typeof value !== 'string' || !ENTRY_KEYS.includes(key)) return memberPattern(value, key);
    entryGroups.push({ key, group: (group += 1) });
    return `"(${STRING_BODY})"`;
  });
  const sourceWithout =
    sought &&
    objectPattern(record, (value, key) =>
      typeof value === 'string' && SEARCHED_KEYS.includes(key)
        ? `"${bodyWithout(sought)}"`
        : memberPattern(value, key),
    );
  const withoutSought = sourceWithout ? new RegExp(`^${sourceWithout}$`) : null;
  return { pattern: new RegExp(`^(${source})$`), entryGroups, withoutSought, partGroups };
}

/** A line that is known to be one whole entry, in JSON with no spaces, repeated keys or numeric escapes. */
export class CheckedLine {
  constructor(
    private readonly layout: Layout,
    private readonly match: RegExpExecArray,
  ) {}

  /** Enough of the record for `entryOf`. Undoing a message's escapes is slow, so it can be left out. */
  entryFields(withMessage: boolean): Fields {
    const fields: Record<string, unknown> = {};
    for (const { key, group } of this.layout.entryGroups) {
      if (key === 'eventMessage' && !withMessage) continue;
      const raw = this.match[group] ?? '';
      fields[key] = raw.includes('\\') ? JSON.parse(`"${raw}"`) : raw;
    }
    return fields;
  }

  /** What `printableJson` makes of the record that `parseExactRecord` gives. */
  json(): string {
    const text = this.layout.partGroups.map((group) => this.match[group]).join('"');
    // After an escaped backslash, a slash is not itself escaped.
    return text.includes('\\\\') ? text.replace(/(\\\\)|\\(?=\/)/g, '$1') : text.replaceAll('\\/', '/');
  }
}

/**
 * Learns the layouts of one file. `lacking` is a whole entry without `sought`, which is of letters, digits and "_.-".
 * Null says nothing about a line, except that it has to be parsed.
 */
export function createLineChecker(sought?: string): (line: string) => CheckedLine | 'lacking' | null {
  const layouts: Layout[] = [];
  let triesLeft = MOST_TRIES_TO_LEARN;

  function learn(line: string): void {
    if (triesLeft === 0 || layouts.length === MOST_LAYOUTS || line.includes('\\u')) return;
    triesLeft -= 1;
    const record = parseRecord(line);
    const layout =
      record && isEntry(record) && Object.keys(record).length < 100
        ? layoutOf(record, sought?.slice(0, MOST_SOUGHT_CHARACTERS))
        : null;
    if (layout?.pattern.test(line)) layouts.push(layout);
  }

  return (line) => {
    if (line.length > MOST_LINE_CHARACTERS) return null;
    for (const layout of layouts) {
      const found = layout.withoutSought?.test(line) ? 'lacking' : layout.pattern.exec(line);
      if (!found) continue;
      // Like entries come in runs.
      if (layout !== layouts[0]) layouts.unshift(...layouts.splice(layouts.indexOf(layout), 1));
      return found === 'lacking' ? found : new CheckedLine(layout, found);
    }
    learn(line);
    return null;
  };
}
