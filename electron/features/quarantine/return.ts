// What actions/shell/move-out.sh will put back.
import { posix } from 'node:path';
import type { Step } from '../../api/actions';
import { commandLine } from '../../api/command-line';
import { Refusal } from '../../base/errors';
import { isAbsent, type Host } from '../../host/host';
import { heldPath, type Entry, type PlacedItem } from './entries';
import { awaitsRestore } from './position';

async function refuseIfNoRoom(host: Host, items: readonly PlacedItem[]): Promise<void> {
  for (const { path, isTaken } of items) {
    if (isTaken)
      throw new Refusal(`${path} has been installed again since, and Castellan never overwrites a file.`);
    if (items.filter((other) => other.path === path).length > 1)
      throw new Refusal(`Only one copy can go back to ${path}.`);
    const folder = posix.dirname(path);
    if (isAbsent(await host.inspect(folder)))
      throw new Refusal(
        `The folder that this file came from has gone. First make the folder again in Terminal, with: ${commandLine([...(folder.startsWith(`${host.home}/`) ? [] : ['sudo']), 'mkdir', '-p', folder])}`,
      );
  }
}

export async function returnSteps(host: Host, entries: readonly Entry[]): Promise<Step[]> {
  const moves = entries
    .flatMap(({ folder, items }) =>
      items.filter(awaitsRestore).map((item) => ({ ...item, from: heldPath(folder, item) })),
    )
    // Of two copies of a job the first goes back, and the other then finds its place taken.
    .filter((item, index, all) => item.isMain || all.findIndex(({ path }) => path === item.path) === index);
  await refuseIfNoRoom(host, moves);
  return moves.map(({ from, path }) => ({
    description: `Put ${posix.basename(path)} back`,
    argv: ['/bin/mv', '-n', from, `${posix.dirname(path)}/`],
  }));
}
