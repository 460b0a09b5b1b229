/** Brings a row that opens into view, and gives it the keyboard's focus. */
export function showRow(id: string): void {
  const row = document.getElementById(id);
  row?.querySelector('summary')?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: 'nearest' });
}
