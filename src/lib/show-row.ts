/** Opens a row, brings it into view, and gives it the keyboard's focus. */
export function showRow(id: string): void {
  const row = document.getElementById(id);
  if (row instanceof HTMLDetailsElement) row.open = true;
  row?.querySelector('summary')?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: 'nearest' });
}
