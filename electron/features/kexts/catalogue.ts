import { posix } from 'node:path';
import type { KextKind } from '../../api/kexts';
import { folded, matcherOf } from '../software/names';
import products from './products.json';

/** In ids, apps, jobs and packages, `*` stands for any text. */
export interface Product {
  ids: string[];
  product: string;
  vendor: string;
  kind: KextKind;
  /** Names of apps, or of folders in Applications. */
  apps?: string[];
  /** It normally comes without an app, so a missing app says nothing. */
  hasNoApp?: boolean;
  replacement?: string;
  uninstaller?: string;
  jobs?: string[];
  packages?: string[];
}

/** Vendors' drivers that Apple ships with macOS. They look exactly like orphans, so this overrules all evidence. */
const BUNDLED_BY_APPLE = new Map(
  Object.entries({
    'com.Accusys.driver.Acxxx': 'ACS6x.kext',
    'com.Areca.ArcMSR': 'ArcMSR.kext',
    'com.ATTO.driver.ATTOCelerityFC8': 'ATTOCelerityFC8.kext',
    'com.ATTO.driver.ATTOExpressSASHBA2': 'ATTOExpressSASHBA2.kext',
    'com.ATTO.driver.ATTOExpressSASRAID2': 'ATTOExpressSASRAID2.kext',
    'com.CalDigit.driver.HDPro': 'CalDigitHDProDrv.kext',
    'com.highpoint-tech.kext.HighPointIOP': 'HighPointIOP.kext',
    'com.highpoint-tech.kext.HighPointRR': 'HighPointRR.kext',
    'com.promise.driver.stex': 'PromiseSTEX.kext',
    'com.softraid.driver.SoftRAID': 'SoftRAID.kext',
  }),
);

export const isBundledByApple = (id: string): boolean =>
  [...BUNDLED_BY_APPLE.keys()].some((known) => folded(known) === folded(id));

/** For when a bundle's Info.plist cannot be read. */
export const bundledIdAt = (path: string): string | null =>
  [...BUNDLED_BY_APPLE].find(([, name]) => path === `/Library/Extensions/${name}`)?.[0] ?? null;

const CATALOGUE = (products as Product[]).map((product) => ({ product, matches: matcherOf(product.ids) }));

/** What its owner would call it: the product's name, or else its file's. */
export const nameOfKext = ({ id, path }: { id: string; path: string | null }): string =>
  productOf(id)?.product ?? (path === null ? id : posix.basename(path).replace(/\.kext$/i, ''));

export const productOf = (id: string): Product | null =>
  CATALOGUE.find(({ matches }) => matches(id))?.product ?? null;
