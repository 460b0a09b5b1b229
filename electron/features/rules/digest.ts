// What is kept of one version: names, families and hashes, and never a signature's contents.
import * as z from 'zod/mini';
import type { Comparison } from '../../api/rules';
import type { KeyedEvent } from '../history/events';
import type { NewsStore } from '../watch/news-messenger';

export type Product = Comparison['product'];
export type PartName = keyof Comparison['changes'];

export const PRODUCT_NAMES = { xprotect: 'XProtect', remediator: 'XProtect Remediator' } as const;
/** The main part comes first. */
export const PARTS = { xprotect: ['rules', 'scriptRules'], remediator: ['modules', 'behaviours'] } as const;
export const PART_NOUNS: Record<PartName, string> = {
  rules: 'rule',
  scriptRules: 'script rule',
  modules: 'scanner',
  behaviours: 'behaviour',
};

const entrySchema = z.object({ name: z.string(), family: z.nullable(z.string()), hash: z.string() });
/** The entries, or why they could not be read. */
const partSchema = z.optional(
  z.union([z.array(entrySchema), z.object({ problem: z.string(), wasOpened: z.optional(z.boolean()) })]),
);

export const digestSchema = z.object({
  /** Raise it when hashes are made another way, or every rule would look changed. */
  format: z.literal(1),
  product: z.enum(['xprotect', 'remediator']),
  version: z.string(),
  /** The bundle that was read. */
  path: z.string(),
  parts: z.object({
    rules: partSchema,
    scriptRules: partSchema,
    modules: partSchema,
    behaviours: partSchema,
  }),
});

export type Entry = z.infer<typeof entrySchema>;
export type Part = NonNullable<z.infer<typeof partSchema>>;
export type Digest = z.infer<typeof digestSchema>;

export function entriesOf(digest: Digest | null, name: PartName): Entry[] | null {
  const part = digest?.parts[name];
  return Array.isArray(part) ? part : null;
}

export const problemsOf = ({ parts }: Digest): string[] =>
  Object.values(parts).flatMap((part) => (Array.isArray(part) ? [] : part.problem));

/** One version coming into use. */
export interface Arrival {
  id: number;
  version: string;
  seenAt: string;
  /** Null for the first version that Castellan saw, which is no news. */
  comparison: Comparison | null;
}

export interface DigestStore {
  isUsable(): boolean;
  /** Null for a version with no digest. A `stamp` marks a digest that is read again once its files change. */
  standing(product: Product, version: string): { stamp: string | null } | null;
  digest(product: Product, version: string): Digest | null;
  /** Without a database, it lasts as long as this process. */
  keep(digest: Digest, stamp: string | null): void;
  /** Newest first. */
  arrivals(product: Product, limit?: number): Arrival[];
  /** In one transaction. An arrival with an `id` replaces that one, and its event. */
  revise(
    product: Product,
    revisionOf: (last: Arrival | null) => (Omit<Arrival, 'id'> & { id?: number; event?: KeyedEvent }) | null,
  ): void;
  news: NewsStore;
}
