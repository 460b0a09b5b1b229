import {
  Bug,
  Cog,
  Cpu,
  FlaskConical,
  HardDrive,
  History,
  LayoutGrid,
  Puzzle,
  ScrollText,
  ShieldCheck,
  type LucideIcon,
} from 'lucide-react';
import { Fragment } from 'react';
import { VIEW_OF_AREA } from '../../electron/api/areas';
import { FLEET_VIEW, VIEWS, type ViewId } from '../../electron/api/views';
import { useFleet } from '../stores/fleet';
import { navigate, useShell } from '../stores/shell';
import { useStatus } from '../stores/status';

const ICONS: Record<ViewId, LucideIcon> = {
  fleet: LayoutGrid,
  status: ShieldCheck,
  xprotect: Bug,
  history: History,
  extensions: Puzzle,
  items: Cog,
  cores: Cpu,
  lab: FlaskConical,
  storage: HardDrive,
  logs: ScrollText,
};

/** Their headlines count leftovers, which a count of checks would seem to contradict. */
const MARKED_WITH_A_DOT: readonly ViewId[] = ['items', 'extensions'];

export function Sidebar() {
  const currentId = useShell((shell) => shell.viewId);
  const { report, attentionIds } = useStatus();
  const hasTable = useFleet(({ table, progress }) => table !== null || progress !== null);
  // The badges are of one Mac, and beside the table they would pass for those of all.
  const checks = currentId === FLEET_VIEW.id ? [] : (report?.checks ?? []);
  const troubled = checks.filter(({ id }) => attentionIds.includes(id));
  return (
    <nav className="sidebar" aria-label="Views">
      <p className="sidebar-title">Castellan</p>
      {[...(hasTable ? [FLEET_VIEW] : []), ...VIEWS].map(({ id, title, ...view }) => {
        const Icon = ICONS[id];
        const attentionCount = troubled.filter(
          (check) =>
            id === 'status' || VIEW_OF_AREA[check.area] === id || (id === 'xprotect' && check.id === id),
        ).length;
        return (
          <Fragment key={id}>
            {'heading' in view && <p className="sidebar-heading">{view.heading}</p>}
            <button
              type="button"
              aria-current={id === currentId ? 'page' : undefined}
              onClick={() => navigate(id)}
            >
              <Icon size={16} aria-hidden />
              {title}
              {attentionCount > 0 && (
                <span className="count">
                  {MARKED_WITH_A_DOT.includes(id) ? (
                    <>
                      <span className="dot" aria-hidden>
                        ●
                      </span>
                      <span className="visually-hidden">something</span>
                    </>
                  ) : (
                    attentionCount
                  )}
                  <span className="visually-hidden"> to look at</span>
                </span>
              )}
            </button>
          </Fragment>
        );
      })}
    </nav>
  );
}
