import type { ActionResult } from '../../../electron/api/actions';
import { Answer } from '../../components/answer';
import { Points } from '../../components/points';

export function Result({
  result: { state, summary, changes, news, manualCommands, followUp, output },
}: {
  result: ActionResult;
}) {
  return (
    <>
      <Answer state={state} headline={summary} label="Result" />
      {news && (
        <section aria-label="What changed">
          <Points points={news} />
        </section>
      )}
      {changes.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Item</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {changes.map(({ id, title, before, after }) => (
              <tr key={id}>
                <td>{title}</td>
                <td>{before ?? 'unknown'}</td>
                <td>{before === after ? (after ?? 'unknown') : <strong>{after ?? 'unknown'}</strong>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {manualCommands && manualCommands.length > 0 && (
        <>
          <p>An administrator can run this in Terminal instead:</p>
          <pre>{manualCommands.join('\n')}</pre>
        </>
      )}
      {followUp?.unavailable && <p className="muted">{followUp.unavailable}</p>}
      {output && (
        <details className="plain">
          <summary>What macOS’s tools printed</summary>
          <pre>{output}</pre>
        </details>
      )}
    </>
  );
}
