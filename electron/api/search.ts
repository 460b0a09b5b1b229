// What every search box and --search option shares.
const BEYOND_ASCII = /[\u0080-\uffff]/;

/** The same for either letter case, and for either way in which Unicode can write "é". */
export function foldedForSearch(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  // Through upper case, so that ß finds ss. A final sigma is one only by its place in a word.
  return text.normalize('NFD').toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ').normalize();
}

export const wordsOfSearch = (search: string): string[] =>
  foldedForSearch(search).split(/\s+/).filter(Boolean);
