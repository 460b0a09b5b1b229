import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

/** Open or shut as the user leaves it, but opened whenever `mustOpen` is set. */
export function useIsOpen(mustOpen = false): [boolean, (isOpen: boolean) => void] {
  const [isOpen, setIsOpen] = useState(false);
  if (mustOpen && !isOpen) setIsOpen(true);
  return [isOpen, setIsOpen];
}

/** A list row that opens. Its content is built only then, which keeps the first paint quick. */
export function DisclosureRow({
  id,
  summary,
  holdsRows,
  mustOpen,
  children,
}: {
  id?: string;
  summary: ReactNode;
  /** Makes it one short line that opens to further rows. */
  holdsRows?: boolean;
  mustOpen?: boolean;
  children: ReactNode;
}) {
  const [isOpen, setIsOpen] = useIsOpen(mustOpen);
  return (
    <details
      className={holdsRows ? 'fold' : 'disclosure'}
      id={id}
      open={isOpen}
      onToggle={({ target, currentTarget }) => target === currentTarget && setIsOpen(currentTarget.open)}
    >
      <summary className="row">
        {summary}
        <ChevronRight className="chevron" size={14} aria-hidden />
      </summary>
      {isOpen && <div className={holdsRows ? 'fold-rows' : 'row-body'}>{children}</div>}
    </details>
  );
}

export function RowText({ title, subtitle }: { title: ReactNode; subtitle?: ReactNode }) {
  return (
    <span className="row-text">
      <span className="row-title">{title}</span>
      {subtitle && <span className="row-subtitle">{subtitle}</span>}
    </span>
  );
}
