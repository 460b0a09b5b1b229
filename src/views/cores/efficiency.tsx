import { useEffect, useState } from 'react';
import type { ProcessSample } from '../../../electron/api/cores';
import type { ClusterLayout } from '../../../electron/api/cores-view';
import { type EfficiencyRule, efficiencyWords } from '../../../electron/api/efficiency';
import { Button } from '../../components/button';
import { RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { StateIcon } from '../../components/state-icon';
import { bridge } from '../../lib/bridge';
import { request } from '../../lib/request';
import { useReply } from '../../lib/use-reply';
import './efficiency.css';

function useRules(): EfficiencyRule[] {
  const [rules, setRules] = useState<EfficiencyRule[]>([]);
  useEffect(() => {
    void request('efficiency:rules').then((list) => list && setRules(list));
    return bridge.listen('efficiency-rules', setRules);
  }, []);
  return rules;
}

const undo = (path: string): void => void request('efficiency:undo', { path });

export function EfficiencyControls({ process, layout }: { process: ProcessSample; layout: ClusterLayout[] }) {
  const { pid, startId, name, isBackgrounded } = process;
  const words = efficiencyWords(layout);
  const rules = useRules();
  // A process that runs another program keeps its pid, and changes its name.
  const reply = useReply('efficiency:app', name, { pid, startId });
  const app = reply?.ok ? reply.value : null;

  return (
    <div className="efficiency-controls">
      {/* Where the state is not known, both are offered. */}
      {(isBackgrounded === null ? [true, false] : [!isBackgrounded]).map((isOn, place) => (
        <Button key={place} onClick={() => void request('efficiency:move', { pid, startId, isOn })}>
          {isOn ? words.moveButton : words.releaseButton}
        </Button>
      ))}
      {app && (
        <label>
          <input
            type="checkbox"
            checked={rules.some(({ path }) => path === app.path)}
            onChange={({ target }) =>
              target.checked ? void request('efficiency:remember', { pid, startId }) : undo(app.path)
            }
          />
          Always run {app.name} {words.where}
        </label>
      )}
      <p>{words.effect}</p>
    </div>
  );
}

export function EfficiencyRules({ layout }: { layout: ClusterLayout[] }) {
  const rules = useRules();
  const { where } = efficiencyWords(layout);
  if (rules.length === 0) return null;
  return (
    <Group
      title={`Apps that always run ${where}`}
      footer="While Castellan is running, it moves each of these apps a few seconds after the app opens. Undo lets an app run normally again, even if the app is open now."
    >
      {rules.map(({ path, name, failure }) => (
        <div className="row" key={path}>
          <RowText
            title={name}
            subtitle={
              <>
                {path}
                {failure && (
                  <span className="rule-failure">
                    <StateIcon state="warn" size={13} />A process of {name} could not be moved: {failure}.
                  </span>
                )}
              </>
            }
          />
          <Button onClick={() => undo(path)}>
            Undo<span className="visually-hidden"> the rule for {name}</span>
          </Button>
        </div>
      ))}
    </Group>
  );
}
