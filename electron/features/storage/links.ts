// Whether a cable or a hub holds a device back.
import type { Disk, StorageFinding } from '../../api/storage';
import { bitRate } from '../../api/units';
import type { Thunderbolt, ThunderboltDevice } from '../../macos/thunderbolt';
import { isNamedAs, type UsbDevice } from '../../macos/usb';
import { evidenceOf } from '../readings/reading';
import { causeOf, couldNotTell, evidenceFor, findingOf, type Verdict } from './finding';
import type { DiskFacts } from './disk-probes';

const USB_3_GBPS = 5;
const NO_SPEED = couldNotTell('macOS did not report the connection’s speed');

const rate = (gbps: number): string => bitRate(gbps * 1e9);
const slower = (gbps: number, allowedGbps: number): string =>
  `The connection runs at ${rate(gbps)}, although the device and the port allow ${rate(allowedGbps)}.`;

function judgeThunderbolt(device: ThunderboltDevice, ports: Thunderbolt): Verdict {
  const { gbps, modeGbps, mode, parent, hasTwoChannels } = device;
  if (gbps === null) return NO_SPEED;
  const linked = `The connection runs at ${rate(gbps)}`;
  const portGbps = parent ? parent.modeGbps : ports.portGbps;
  const isExact = parent ? portGbps !== null : ports.isPortSpeedExact;
  const allowedGbps = Math.min(modeGbps ?? NaN, portGbps ?? NaN);

  if (gbps < allowedGbps) {
    if (hasTwoChannels)
      return couldNotTell(`macOS reports ${rate(gbps)} “x2”, which may mean twice that speed`);
    const cable =
      allowedGbps > 40
        ? 'a Thunderbolt 5 or 80 Gb/s cable'
        : 'a Thunderbolt cable that is rated for 40 Gb/s, as many long cables carry only 20 Gb/s';
    const remedy = `Connect the device straight to the Mac with ${cable}.`;
    // USB4 also has devices that are made for 20 Gb/s.
    return mode === 'usb_four' && gbps >= 20
      ? { state: 'info', summary: `${linked}. The port allows more, and so do most USB4 devices.`, remedy }
      : { state: 'warn', summary: slower(gbps, allowedGbps), remedy };
  }
  if (isExact && gbps >= (portGbps ?? Infinity))
    return (modeGbps ?? 0) > gbps
      ? {
          state: 'info',
          summary: `${linked}, which is all that ${parent?.name ?? 'this Mac’s port'} allows. The device can do ${rate(modeGbps ?? 0)}.`,
        }
      : { state: 'pass', summary: `${linked}, which is all that the port allows.` };
  if (modeGbps === null || gbps < modeGbps)
    return couldNotTell(
      `macOS does not report the top speed of the ${modeGbps ? 'port' : 'device'}. The connection runs at ${rate(gbps)}`,
    );
  const summary = `${linked}, the top speed of the Thunderbolt or USB4 version in use.`;
  // The mode may be the one that a slower cable forced.
  return (portGbps ?? 0) > gbps
    ? {
        state: 'info',
        summary: `${summary} The port allows more.`,
        remedy: 'If the device was sold as faster, try a cable that is rated for that speed.',
      }
    : { state: 'pass', summary };
}

function judgeUsb({ gbps, claimedGbps, portGbps, hubGbps }: UsbDevice, isSolidState: boolean): Verdict {
  if (gbps === null) return NO_SPEED;
  const linked = `The connection runs at ${rate(gbps)}`;
  const allowedGbps = Math.min(claimedGbps ?? (isSolidState ? USB_3_GBPS : NaN), portGbps ?? NaN);
  const remedy =
    hubGbps !== null && hubGbps <= gbps
      ? `The device is behind a hub that runs at only ${rate(hubGbps)}. Connect the device straight to the Mac.`
      : 'Use a cable that is rated for the device’s speed, and push both plugs fully in. Charging cables carry only 480 Mb/s.';
  if (gbps < allowedGbps) return { state: 'warn', summary: slower(gbps, allowedGbps), remedy };
  if (gbps >= (portGbps ?? Infinity))
    return { state: 'pass', summary: `${linked}, which is all that the port allows.` };
  return {
    state: 'info',
    summary: `${linked}. macOS does not report whether the device can do more.`,
    remedy: `If the device was sold as faster: ${remedy.replace(/^./, (letter) => letter.toLowerCase())}`,
  };
}

/** A device goes by its disk's name only when there is no doubt which disk that is. */
const nameOfOnly = (disks: readonly Disk[]): string | undefined =>
  disks.length === 1 ? disks[0]?.name : undefined;

function thunderboltFindings({ thunderbolt }: DiskFacts, disks: readonly Disk[]): StorageFinding[] {
  const topic = { kind: 'link', title: 'Thunderbolt connection' } as const;
  if (!thunderbolt.ok)
    return [
      findingOf(
        { ...topic, about: 'thunderbolt', evidence: thunderbolt.evidence },
        couldNotTell(causeOf(thunderbolt)),
      ),
    ];
  return thunderbolt.value.devices.map((device, index) =>
    findingOf(
      {
        ...topic,
        about: `thunderbolt-${index + 1}`,
        subject: device.name,
        subjectName: nameOfOnly(disks.filter(({ model }) => model === device.name)),
        evidence: evidenceFor(thunderbolt, device.raw),
      },
      judgeThunderbolt(device, thunderbolt.value),
    ),
  );
}

function usbFindings({ usb, usbHost }: DiskFacts, disks: readonly Disk[]): StorageFinding[] {
  const topic = { kind: 'link', title: 'USB connection' } as const;
  const unknown = (cause: string): StorageFinding =>
    findingOf({ ...topic, about: 'usb', evidence: evidenceOf(usb, usbHost) }, couldNotTell(cause));
  // Each macOS fills only one of the two, so an empty one proves nothing while the other is unread.
  const filled = [usb, usbHost].find(({ value }) => value?.length);
  const unanswered = [usb, usbHost].find(({ ok }) => !ok);
  if (!filled && unanswered) return [unknown(causeOf(unanswered))];

  const usbDisks = disks.filter(({ protocol }) => protocol === 'USB');
  const drives = (filled?.value ?? [])
    .map((drive) => ({
      drive,
      own: usbDisks.filter(
        ({ device, model }) => drive.disks.includes(device) || isNamedAs(drive.raw, model),
      ),
    }))
    .filter(({ drive, own }) => drive.isDrive || own.length > 0);
  const findings = drives.map(({ drive, own }, index) =>
    findingOf(
      {
        ...topic,
        about: `usb-${index + 1}`,
        subject: drive.name,
        subjectName: nameOfOnly(own),
        evidence: evidenceFor(filled, drive.raw),
      },
      judgeUsb(
        drive,
        own.some(({ solidState }) => solidState),
      ),
    ),
  );
  const strays = usbDisks.filter((disk) => !drives.some(({ own }) => own.includes(disk)));
  // A drive that no disk claims is taken to be one of them.
  return strays.length > drives.filter(({ own }) => own.length === 0).length
    ? [
        ...findings,
        unknown(
          `macOS does not say which USB device is ${strays.map(({ name }) => `“${name}”`).join(' or ')}`,
        ),
      ]
    : findings;
}

export const linkFindings = (facts: DiskFacts, disks: readonly Disk[]): StorageFinding[] => [
  ...thunderboltFindings(facts, disks),
  ...usbFindings(facts, disks),
];
