import { useEffect, useRef, useState } from 'react';

/** Browsers cannot lay out much more, which is why this is no library's list: those give every row its own pixels. */
const TALLEST_PIXELS = 15_000_000;

/** Which rows are in view, of any number. Past some 600,000, a pixel of scrolling stands for more than a pixel of rows. */
export function useRowWindow(
  rowCount: number,
  { rowPixels, headPixels }: Record<'rowPixels' | 'headPixels', number>,
) {
  const scroller = useRef<HTMLDivElement>(null);
  const [heightPixels, setHeightPixels] = useState(0);
  const [wanted, setWanted] = useState(0);
  /** Where we ourselves scrolled to, which must not be read back as a rounded row. */
  const ownTop = useRef<number | null>(null);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setHeightPixels(element.clientHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const wholeRows = Math.max(1, Math.floor((heightPixels - headPixels) / rowPixels));
  const lastFirst = Math.max(0, rowCount - wholeRows);
  const travelPixels = Math.min(lastFirst * rowPixels, TALLEST_PIXELS);
  const first = Math.min(wanted, lastFirst);

  function scrollToRow(row: number): void {
    setWanted(row);
    if (!scroller.current) return;
    scroller.current.scrollTop = lastFirst === 0 ? 0 : (row / lastFirst) * travelPixels;
    ownTop.current = scroller.current.scrollTop;
  }

  return {
    scroller,
    first,
    wholeRows,
    heightPixels,
    travelPixels,
    scrollToRow,
    onScroll(): void {
      const top = scroller.current?.scrollTop ?? 0;
      if (top !== ownTop.current)
        setWanted(travelPixels === 0 ? 0 : Math.round((top / travelPixels) * lastFirst));
      ownTop.current = null;
    },
    reveal(row: number): void {
      if (row < first) scrollToRow(row);
      else if (row >= first + wholeRows) scrollToRow(row - wholeRows + 1);
    },
  };
}
