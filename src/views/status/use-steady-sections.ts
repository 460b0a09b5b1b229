import { useState } from 'react';
import type { StatusView } from '../../../electron/api/status';
import { sectionsOf, type Sections } from './sections';

/** While a check runs and the pointer is on the list, rows change their words but keep their places. */
export function useSteadySections(view: StatusView) {
  const [held, setHeld] = useState<{ sections: Sections; sourceRevision: number } | null>(null);
  const { pendingIds, sourceRevision } = view;
  if (held && (pendingIds === null || held.sourceRevision !== sourceRevision)) setHeld(null);
  const sections = held?.sections ?? sectionsOf(view);
  const pointerHandlers = {
    onPointerMove(): void {
      if (pendingIds && !held) setHeld({ sections, sourceRevision });
    },
    onPointerLeave: (): void => setHeld(null),
  };
  return { sections, pointerHandlers };
}
