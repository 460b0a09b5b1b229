import { lazy, Suspense, useEffect, type ComponentType } from 'react';
import type { ViewId } from '../electron/api/views';
import { DropZone } from './components/drop-zone';
import { ErrorBoundary } from './components/error-boundary';
import { Sidebar } from './components/sidebar';
import { Toast } from './components/toast';
import { bridge } from './lib/bridge';
import { request } from './lib/request';
import { useShell } from './stores/shell';
import { ActionSheet } from './views/actions/action-sheet';
import { LazyDoctorSheet } from './views/doctor/lazy-doctor-sheet';
import { LazyInspectSheet } from './views/inspect/lazy-inspect-sheet';
import { StatusView } from './views/status/status-view';

// Only Status is in the first bundle, so that the other views and their charts cost nothing at launch.
const VIEW_COMPONENTS: Record<ViewId, ComponentType> = {
  status: StatusView,
  fleet: lazy(() => import('./views/fleet/fleet-view')),
  xprotect: lazy(() => import('./views/xprotect/xprotect-view')),
  history: lazy(() => import('./views/history/history-view')),
  extensions: lazy(() => import('./views/extensions/extensions-view')),
  items: lazy(() => import('./views/items/items-view')),
  cores: lazy(() => import('./views/cores/cores-view')),
  lab: lazy(() => import('./views/lab/lab-view')),
  storage: lazy(() => import('./views/storage/storage-view')),
  logs: lazy(() => import('./views/logs/logs-view')),
};

export function App() {
  const viewId = useShell((shell) => shell.viewId);
  useEffect(() => bridge.listen('help', () => void request('manual:open', viewId)), [viewId]);
  const View = VIEW_COMPONENTS[viewId];
  return (
    <div className="shell">
      <Sidebar />
      <main className="pane">
        <ErrorBoundary key={viewId}>
          <Suspense>
            <View />
          </Suspense>
        </ErrorBoundary>
        <Toast />
      </main>
      <ActionSheet />
      <LazyDoctorSheet />
      <LazyInspectSheet />
      <DropZone />
    </div>
  );
}
