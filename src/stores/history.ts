import { useEffect, useState } from 'react';
import { navigate } from './shell';

let linkedModule: string | null = null;

export function showScansOf(module: string): void {
  linkedModule = module;
  navigate('history');
}

/** The module whose scans History was opened to show. The next visit starts afresh. */
export function useLinkedModule(): string | null {
  const [module] = useState(linkedModule);
  useEffect(() => void (linkedModule = null), []);
  return module;
}

let linkedSuspect: string | null = null;

export function showSuspect(id: string): void {
  linkedSuspect = id;
  navigate('extensions');
}

/** The kernel extension that Extensions was opened to show. */
export function useLinkedSuspect(): string | null {
  const [id] = useState(linkedSuspect);
  useEffect(() => void (linkedSuspect = null), []);
  return id;
}
