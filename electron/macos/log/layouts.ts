// `log` writes its NDJSON in a few fixed orders of keys. A pattern for each checks a line far faster than JSON.parse can.
import { isFields, type Fields } from '../../base/loose';
import { isEntry, parseRecord } from './record';

const MOST_LAYOUTS = 24;
const MOST_TRIES_TO_LEARN = 500;
const MOST_LINE_CHARACTERS = 32_768;
const MOST_DEPTH = 4;

// Only what JSON.stringify and printableJson would write again as it is, apart from "\/".
const PLAIN = String.raw`[^"\\\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*`;
const STRING_BODY = String.raw`${PLAIN}(?:\\["\\/bfnrt]${PLAIN})*`;
const NO_STRING = String.raw`0|-?[1-9]\d*|null|true|false`;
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
  /** The key of each group of the pattern. */
  keys: string[];
  searchedGroups: number[];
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
    return isFields(value) ? objectPattern(value, (inner) => valuePattern(inner, depth + 1)) : SCALAR;
  if (!isFields(value[0])) return String.raw`\[\]`;
  return String.raw`\[(?:${valuePattern(value[0], depth + 1)}(?:,(?=\{)|(?=\])))*\]`;
}

function layoutOf(record: Fields): Layout {
  const keys: string[] = [];
  const source = objectPattern(record, (value, key) => {
    if (OUR_KEYS.includes(key)) return UNKNOWN;
    if (key === 'eventType' && typeof value === 'string') return `"${STRING_BODY}"`;
    if (!ENTRY_KEYS.includes(key)) return valuePattern(value, 1);
    if (typeof value !== 'string') return `(?:${NO_STRING})`;
    keys.push(key);
    return `"(${STRING_BODY})"`;
  });
  const searchedGroups = keys.flatMap((key, index) => (SEARCHED_KEYS.includes(key) ? [index + 1] : []));
  return { pattern: new RegExp(`^${source}$`), keys, searchedGroups };
}

/** A line that is known to be one whole entry, in JSON with no spaces, repeated keys or numeric escapes. */
export class CheckedLine {
  constructor(
    private readonly layout: Layout,
    private readonly match: RegExpExecArray,
  ) {}

  /** Tries the fields that a search looks in, with their escapes as they are. */
  hasInSearchedFields(pattern: RegExp): boolean {
    for (const group of this.layout.searchedGroups) if (pattern.test(this.match[group] ?? '')) return true;
    return false;
  }

  /** Enough of the record for `entryOf`. */
  entryFields(): Fields {
    const fields: Record<string, unknown> = {};
    this.layout.keys.forEach((key, index) => {
      const raw = this.match[index + 1] ?? '';
      fields[key] = raw.includes('\\') ? JSON.parse(`"${raw}"`) : raw;
    });
    return fields;
  }
}

/** Learns the layouts of one file. Null says nothing about a line, except that it has to be parsed. */
export function createLineChecker(): (line: string) => CheckedLine | null {
  const layouts: Layout[] = [];
  let triesLeft = MOST_TRIES_TO_LEARN;

  function learn(line: string): void {
    if (triesLeft === 0 || layouts.length === MOST_LAYOUTS || line.includes('\\u')) return;
    triesLeft -= 1;
    const record = parseRecord(line);
    const layout = record && isEntry(record) && Object.keys(record).length < 100 ? layoutOf(record) : null;
    if (layout?.pattern.test(line)) layouts.push(layout);
  }

  return (line) => {
    if (line.length > MOST_LINE_CHARACTERS) return null;
    for (const layout of layouts) {
      const match = layout.pattern.exec(line);
      if (!match) continue;
      // Like entries come in runs.
      if (layout !== layouts[0]) layouts.unshift(...layouts.splice(layouts.indexOf(layout), 1));
      return new CheckedLine(layout, match);
    }
    learn(line);
    return null;
  };
}
