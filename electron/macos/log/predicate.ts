// The part of Apple's predicate language that Castellan can apply to an exported file, where `log` cannot.
import { Refusal } from '../../base/errors';
import { textOf, type Fields } from '../../base/loose';
import { MAX_NESTING_DEPTH } from '../../base/limits';
import { isFromText, lastComponent, processOf } from './record';

export interface RecordTest {
  (record: Fields): boolean;
  /** The keys so far that an entry from a text style could not answer in full. */
  lackedKeys: ReadonlySet<string>;
}
/** Null when the entry lacks what is asked for. Neither that nor its opposite is a match. */
type Test = (record: Fields) => boolean | null;
type Comparison = (actual: string, wanted: string) => boolean;

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\[[cd]+\]|[\w.-]+|[=!<>]=|<>|&&|\|\||\S/gs;
const BARE_VALUE = /^(-?\d+|[a-z]\w+Event|[Dd]efault|[Ii]nfo|[Dd]ebug|[Ee]rror|[Ff]ault)$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

const field = (name: string) => (record: Fields) =>
  typeof record[name] === 'string' ? record[name] : (textOf(record[name]) ?? '');
const level = (record: Fields): string => field('messageType')(record).toLowerCase();
const SAME_NAME = [
  'eventMessage',
  'eventType',
  'subsystem',
  'category',
  'formatString',
  'processImagePath',
  'senderImagePath',
  'processID',
];
const KEYS = new Map<string, (record: Fields) => string>([
  ...SAME_NAME.map((name) => [name, field(name)] as const),
  ['composedMessage', field('eventMessage')],
  ['processIdentifier', field('processID')],
  ['threadIdentifier', field('threadID')],
  ['activityIdentifier', field('activityIdentifier')],
  ['process', processOf],
  ['sender', (record) => lastComponent(isFromText(record) ? record.sender : record.senderImagePath)],
  ['messageType', level],
  ['logType', level],
]);
/** For the keys that a text style may lack, the field that shows that it has one. */
const TEXT_FIELDS = new Map(
  Object.entries({
    eventType: 'eventType',
    formatString: 'formatString',
    threadIdentifier: 'threadID',
    activityIdentifier: 'activityIdentifier',
    sender: 'sender',
    messageType: 'eventType',
    logType: 'eventType',
  }),
);
/** Of a path, a text style has only the name. */
const NAME_FIELDS = new Map(Object.entries({ processImagePath: 'process', senderImagePath: 'sender' }));
const LEVEL_CODES = new Map(
  Object.entries({ 0: 'default', 1: 'info', 2: 'debug', 16: 'error', 17: 'fault' }),
);

const equals: Comparison = (actual, wanted) => actual === wanted;
const differs: Comparison = (actual, wanted) => actual !== wanted;
const COMPARISONS = new Map<string, Comparison>([
  ['==', equals],
  ['=', equals],
  ['IN', equals],
  ['!=', differs],
  ['<>', differs],
  ['CONTAINS', (actual, wanted) => actual.includes(wanted)],
  ['BEGINSWITH', (actual, wanted) => actual.startsWith(wanted)],
  ['ENDSWITH', (actual, wanted) => actual.endsWith(wanted)],
]);

/** Either way in which Unicode can write "é" is the same, whatever the options. */
function folderFor(options: string): (text: string) => string {
  const bare = options.includes('d')
    ? (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '')
    : (text: string) => text.normalize();
  return options.includes('c') ? (text) => bare(text).toLowerCase() : bare;
}

function compareByName(compare: Comparison, name: string, path: string): boolean | null {
  if (path.endsWith('/')) return null;
  return path.includes('/') ? compare(`/${name}`, `/${lastComponent(path)}`) : compare(name, path);
}

/** OR is settled by a true, and AND by a false. */
const settledBy =
  (answer: boolean, tests: Test[]): Test =>
  (record) => {
    let result: boolean | null = !answer;
    for (const test of tests) {
      const each = test(record);
      if (each === answer) return answer;
      if (each === null) result = null;
    }
    return result;
  };

/** Throws a Refusal for anything that it does not know, as a guess would hide entries. */
export function compilePredicate(source: string): RecordTest {
  const tokens = [...(source.match(TOKEN) ?? [])];
  let position = 0;
  const lackedKeys = new Set<string>();
  /** Of the entry at hand. */
  const unanswered: string[] = [];

  function refuse(expected: string): never {
    const found = position < tokens.length ? `“${tokens[position]}”` : 'its end';
    throw new Refusal(
      `The predicate cannot be applied to an exported file: it has ${found} in place of ${expected}.`,
    );
  }
  function takes(...words: string[]): boolean {
    const isNext = words.includes(tokens[position]?.toUpperCase() ?? '');
    if (isNext) position += 1;
    return isNext;
  }
  function value(isLevel: boolean): string {
    const token = tokens[position] ?? '';
    const isQuoted = /^(["']).*\1$/s.test(token);
    if (!isQuoted && !BARE_VALUE.test(token)) refuse('a value in quotes');
    if (/\\[Uux0-7]/.test(token.replaceAll('\\\\', ''))) refuse('a value with no numeric escape');
    position += 1;
    const text = isQuoted
      ? token.slice(1, -1).replace(/\\(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter)
      : token;
    return isLevel ? (LEVEL_CODES.get(text) ?? text.toLowerCase()) : text;
  }
  function list(isLevel: boolean): string[] {
    if (!takes('{')) refuse('“{”');
    const values = [value(isLevel)];
    while (takes(',')) values.push(value(isLevel));
    return takes('}') ? values : refuse('“}”');
  }
  function comparison(): Test {
    const key = tokens[position] ?? '';
    const read = KEYS.get(key) ?? refuse('a key such as process, subsystem or eventMessage');
    const isType = key === 'eventType';
    const operator = tokens[(position += 1)]?.toUpperCase() ?? '';
    const compare = COMPARISONS.get(operator) ?? refuse('==, !=, IN, CONTAINS, BEGINSWITH or ENDSWITH');
    position += 1;
    const fold = folderFor(/^\[[cd]+\]$/.test(tokens[position] ?? '') ? `${tokens[position++]}` : '');
    if (isType && /^\d/.test(tokens[position] ?? '')) refuse('a type such as logEvent');
    const wanted = (operator === 'IN' ? list(read === level) : [value(read === level)]).map(fold);
    const [textField, nameField] = [TEXT_FIELDS.get(key), NAME_FIELDS.get(key)];
    const byName = settledBy(
      true,
      wanted.map((path) => (record) => {
        const name = record[nameField ?? ''];
        if (typeof name !== 'string' || operator === 'BEGINSWITH') return null;
        return compareByName(compare, fold(name), path);
      }),
    );
    return (record) => {
      if (nameField && isFromText(record)) {
        lackedKeys.add(key);
        return byName(record);
      }
      if (!textField || !isFromText(record) || textField in record)
        return wanted.some((each) => compare(fold(read(record)), each));
      unanswered.push(key);
      return null;
    };
  }
  function term(depth: number): Test {
    if (depth > MAX_NESTING_DEPTH) refuse('something less deeply nested');
    if (takes('NOT', '!')) {
      const inner = term(depth + 1);
      return (record) => {
        const answer = inner(record);
        return answer === null ? null : !answer;
      };
    }
    if (!takes('(')) return comparison();
    const inner = anyOf(depth + 1);
    return takes(')') ? inner : refuse('“)”');
  }
  function allOf(depth: number): Test {
    const tests = [term(depth)];
    while (takes('AND', '&&')) tests.push(term(depth));
    return settledBy(false, tests);
  }
  function anyOf(depth: number): Test {
    const tests = [allOf(depth)];
    while (takes('OR', '||')) tests.push(allOf(depth));
    return settledBy(true, tests);
  }

  const test: Test = tokens.length === 0 ? () => true : anyOf(0);
  if (position < tokens.length) refuse('AND or OR');
  function isWanted(record: Fields): boolean {
    const answer = test(record);
    if (answer === null) for (const key of unanswered) lackedKeys.add(key);
    unanswered.length = 0;
    return answer === true;
  }
  return Object.assign(isWanted, { lackedKeys });
}
