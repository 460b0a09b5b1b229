import type { Evidence } from '../../electron/api/finding';

const KIND_WORDS: Record<Evidence['kind'], string> = {
  command: 'Command',
  file: 'File',
  reference: 'Version list',
};

export function EvidenceList({ evidence }: { evidence: Evidence[] }) {
  if (evidence.length === 0) return null;
  return (
    <>
      <h3>Evidence</h3>
      <ul className="evidence">
        {evidence.map(({ kind, source, output, note }, index) => (
          <li key={index}>
            <p>
              <span className="tag">{KIND_WORDS[kind]}</span> <code>{source}</code>{' '}
              {note && <span className="muted">{note}</span>}
            </p>
            {output && <pre>{output}</pre>}
          </li>
        ))}
      </ul>
    </>
  );
}
