import {
  CircleCheck,
  CircleHelp,
  CircleMinus,
  Info,
  LoaderCircle,
  OctagonX,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { CheckState } from '../../electron/api/finding';

export type IconState = CheckState | 'busy';

const ICONS: Record<IconState, LucideIcon> = {
  pass: CircleCheck,
  info: Info,
  warn: TriangleAlert,
  fail: OctagonX,
  unknown: CircleHelp,
  skipped: CircleMinus,
  busy: LoaderCircle,
};

/** Each state has a shape of its own, so colour never has to carry it. Its row gives the word. */
export function StateIcon({ state, size = 18 }: { state: IconState; size?: number }) {
  const Icon = ICONS[state];
  return (
    <Icon className={`state-icon state-${state}`} size={size} strokeWidth={size > 24 ? 1.6 : 2} aria-hidden />
  );
}
