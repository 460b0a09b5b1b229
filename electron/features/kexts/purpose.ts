import type { KextKind } from '../../api/kexts';
import type { KextInfo } from '../../macos/kext-info';
import type { Product } from './catalogue';

export const KINDS: Record<KextKind, { purpose: string; loss: string }> = {
  storage: {
    purpose: 'A driver for disks or RAID enclosures.',
    loss: 'Disks that rely on this driver will no longer appear. Their data is not touched.',
  },
  'file-system': {
    purpose: 'Lets macOS open a disk format or a virtual drive.',
    loss: 'Disks and virtual drives in its format will no longer open, or will be read-only.',
  },
  virtualisation: {
    purpose: 'Supports virtual machines.',
    loss: 'Virtual machines of this product may no longer start.',
  },
  security: {
    purpose: 'Part of a security product or firewall.',
    loss: 'The product’s protection ends. If an employer installed the product, ask them first.',
  },
  network: {
    purpose: 'A driver for a network adapter, a VPN or a network filter.',
    loss: 'An adapter or VPN may stop working, so have another way to get online.',
  },
  usb: { purpose: 'A driver for a USB or serial device.', loss: 'That device may no longer be recognised.' },
  audio: {
    purpose: 'A driver for a real or virtual sound device.',
    loss: 'That sound device will disappear.',
  },
  input: {
    purpose: 'A driver for a keyboard, mouse, tablet or controller.',
    loss: 'That device may stop working, so have another keyboard and mouse at hand.',
  },
  graphics: {
    purpose: 'A driver for a display adapter or graphics card.',
    loss: 'A display that is connected through it may stay dark.',
  },
  other: {
    purpose: 'A kernel extension that does not say what it is for.',
    loss: 'Whatever relies on this extension will stop working, and Castellan cannot tell what that is.',
  },
};

// The first that fits. A USB disk is storage before it is USB.
const HINTS: readonly (readonly [RegExp, KextKind])[] = [
  [
    /IOStorage|IOMedia\b|BlockStorage|MassStorage|IO(CD|DVD|BD)Storage|StorageDrivers|SerialBusProtocol|FibreChannel/,
    'storage',
  ],
  // Controllers are named after their protocol, as AppleAHCIPort is.
  [/SCSI|AHCI|NVMe|RAID|(?<!D)ATA(?![A-Z]{2})|IOATA|SATA|UAS(?![a-z])|SDXC|SDHC/, 'storage'],
  [/IOAudioFamily/, 'audio'],
  [/IONetworkingFamily|IO80211/, 'network'],
  [/IOHID/, 'input'],
  [/IOGraphicsFamily|IONDRVSupport/, 'graphics'],
  [/IOSerialFamily|IOUSB/, 'usb'],
];

export function kindOf(
  id: string,
  path: string | null,
  info: KextInfo | null,
  product: Product | null,
): KextKind {
  if (product) return product.kind;
  if (path?.startsWith('/Library/Filesystems/') || /\.fs\//.test(path ?? '') || /\bfilesystems?\b/i.test(id))
    return 'file-system';
  const words = info ? [...info.libraries, ...info.providerClasses, ...info.drivers].join(' ') : '';
  return HINTS.find(([pattern]) => pattern.test(words))?.[1] ?? 'other';
}

export const risksDisks = (kind: KextKind): boolean => kind === 'storage' || kind === 'file-system';
