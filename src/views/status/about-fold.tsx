import type { About } from '../../../electron/api/status';
import { ABOUT_TOPICS } from '../../../electron/api/wording';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Points } from '../../components/points';
import { StateIcon } from '../../components/state-icon';

export function AboutFold({ about }: { about: About }) {
  const heading = (
    <>
      <StateIcon state="info" />
      <RowText title="About this Mac" />
      <span className="row-subtitle">How it starts up, and which macOS it can run</span>
    </>
  );
  return (
    <DisclosureRow id="about" summary={heading} holdsRows>
      {ABOUT_TOPICS.map(([topic, title]) => {
        const { summary, points, isUnknown } = about[topic];
        const line = (
          <>
            <StateIcon state={isUnknown ? 'unknown' : 'info'} />
            <RowText title={title} subtitle={summary} />
          </>
        );
        return points.length === 0 ? (
          <div key={topic} className="row">
            {line}
          </div>
        ) : (
          <DisclosureRow key={topic} id={`about-${topic}`} summary={line}>
            <Points points={points} />
          </DisclosureRow>
        );
      })}
    </DisclosureRow>
  );
}
