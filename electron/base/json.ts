import { Refusal } from './errors';
import { MAX_NESTING_DEPTH, TOO_DEEP } from './limits';
import { withoutByteOrderMark } from './text';

const STARTS_LIKE_JSON = /^\s*[[{]/;

/** Returns how many brackets and strings are still open at the end. It runs first, as parsing is not free. */
function scanNesting(text: string): number {
  const structure = /["[\]{}]/g;
  let depth = 0;
  while (structure.test(text)) {
    const found = text[structure.lastIndex - 1];
    if (found === '"') {
      const end = endOfString(text, structure.lastIndex);
      if (end < 0) return depth + 1;
      structure.lastIndex = end + 1;
    } else if (found === ']' || found === '}') depth -= 1;
    else if (++depth > MAX_NESTING_DEPTH) throw new Refusal(TOO_DEEP);
  }
  return depth;
}

function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === '\\') backslashes += 1;
    if (backslashes % 2 === 0) return quote;
  }
  return -1;
}

/** Throws a Refusal whose message completes "… could not be read: ". */
export function parseJson(source: string): unknown {
  const text = withoutByteOrderMark(source);
  if (!/\S/.test(text)) throw new Refusal('it is empty');
  if (!STARTS_LIKE_JSON.test(text)) throw new Refusal('it is not JSON');
  const stillOpen = scanNesting(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(stillOpen > 0 ? 'it is cut off' : 'it is not valid JSON');
  }
}

export function parseJsonOrNull(text: string): unknown {
  // Most of what fails is a blank line or a notice, and making an error for each is slow.
  if (!STARTS_LIKE_JSON.test(text)) return null;
  try {
    return parseJson(text);
  } catch {
    return null;
  }
}
