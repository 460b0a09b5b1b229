import type { CoresView } from '../../../electron/api/cores-view';
import { power, threeDigits } from '../../../electron/api/units';
import { scaleOf } from './figures';
import type { Drawing } from './paint';
import { type Colour, COLOURS } from './palette';

function Key({ colours, isLine, children }: { colours: Colour[]; isLine?: boolean; children: string }) {
  return (
    <span>
      {colours.map((colour) => (
        <i key={colour} className={isLine ? 'key key-line' : 'key'} style={{ color: COLOURS[colour] }} />
      ))}{' '}
      {children}
    </span>
  );
}

/** Explains charts of load that share their scales. It names only what they show. */
export function Keys({ view, drawings }: { view: CoresView; drawings: Drawing[] }) {
  const topOf = (colour: Colour, format: (value: number) => string): string | undefined =>
    drawings
      .flatMap(({ lines }) => lines ?? [])
      .map((line) => line.colour === colour && scaleOf(view, line.column, format))
      .find((top) => typeof top === 'string');
  const topMhz = topOf('line', (mhz) => `${threeDigits(mhz / 1000)} GHz`);
  const topPower = topOf('power', power);
  return (
    <p className="keys">
      <Key colours={[...new Set(drawings.map(({ area }) => area.colour))]}>Active</Key>
      <Key colours={['idle']}>Idle</Key>
      {drawings.some(({ downColumn }) => downColumn && scaleOf(view, downColumn, String)) && (
        <Key colours={['down']}>Switched off</Key>
      )}
      {topMhz && <Key colours={['line']} isLine>{`Speed, 0 to ${topMhz}`}</Key>}
      {topPower && <Key colours={['power']} isLine>{`Power, 0 to ${topPower}`}</Key>}
    </p>
  );
}
