import * as z from 'zod/mini';
import { findingSchema, overallStateSchema } from './finding-schema';

const text = z.nullable(z.string());
const figure = z.nullable(z.number());
const flag = z.nullable(z.boolean());

/** macOS reports no size for one. */
const localSnapshotSchema = z.object({
  name: z.string(),
  madeBy: z.enum(['time-machine', 'macos-update', 'other']),
  /** As its name has it, by the Mac's clock and with no time zone. */
  localTime: text,
});

/** Its id is its kind and what it is about, such as `trim:disk0`. */
const storageFindingSchema = z.extend(findingSchema, {
  kind: z.enum(['disks', 'space', 'health', 'trim', 'link', 'backup', 'throttle', 'bands', 'compact']),
  /** The model and device of the disk that it is about, or the name of the volume or device. */
  subject: text,
  /** What its owner calls that. */
  subjectName: text,
  /** Only on a warning about an APFS disk's space. Null when they could not be listed. */
  localSnapshots: z.optional(z.nullable(z.array(localSnapshotSchema))),
  /** The name under which `storage --json` has always given the advice. */
  remedy: text,
  command: text,
});

const volumeSchema = z.object({
  device: text,
  name: text,
  roles: z.array(z.string()),
  mountPoint: text,
  usedBytes: figure,
  quotaBytes: figure,
  reserveBytes: figure,
  encrypted: flag,
  fileVault: flag,
  locked: flag,
});

/** Space that its volumes share: an APFS container, or a partition with its one volume. */
const containerSchema = z.object({
  device: z.string(),
  kind: z.enum(['apfs', 'partition']),
  /** The devices of its disks. A Fusion Drive has two. */
  disks: z.array(z.string()),
  /** It holds only what macOS needs to start or recover. */
  system: z.boolean(),
  capacityBytes: figure,
  freeBytes: figure,
  volumes: z.array(volumeSchema),
});

const diskSchema = z.object({
  device: z.string(),
  /** What its owner calls it. No two disks share one. */
  name: z.string(),
  model: text,
  sizeBytes: figure,
  protocol: text,
  link: text,
  internal: flag,
  solidState: flag,
  diskImage: z.boolean(),
  trim: flag,
  smart: text,
  percentUsed: figure,
  writtenBytes: figure,
});

const destinationSchema = z.object({ name: text, kind: text, mountPoint: text });

const progressSchema = z.object({
  running: z.boolean(),
  phase: text,
  ratio: figure,
  copiedBytes: figure,
  totalBytes: figure,
  remainingSeconds: figure,
});

const speedTestSchema = z.object({
  time: z.string(),
  destination: z.string(),
  largeFileMBps: figure,
  smallFilesMBps: figure,
});

export const storageReportSchema = z.object({
  schema: z.literal(1),
  state: overallStateSchema,
  headline: z.string(),
  checkedAt: z.string(),
  /** Time Machine's log was left out. */
  quick: z.optional(z.boolean()),
  /** The worst first. */
  findings: z.array(storageFindingSchema),
  /** These, like the destinations, are null when they could not be read. */
  disks: z.nullable(z.array(diskSchema)),
  containers: z.nullable(z.array(containerSchema)),
  timeMachine: z.object({
    destinations: z.nullable(z.array(destinationSchema)),
    progress: z.nullable(progressSchema),
    /** Null when the log shows none, which does not mean that there is none. */
    lastGoodBackup: text,
    speedTests: z.array(speedTestSchema),
  }),
});

export const bundleReportSchema = z.object({
  schema: z.literal(1),
  path: z.string(),
  bandBytes: z.number(),
  bandCount: z.number(),
  /** When it is full. */
  mostBands: z.number(),
  realBytes: z.number(),
  virtualBytes: z.number(),
  /** By the file system inside, which is known only while it is mounted. */
  usedBytes: figure,
  mayBeEncrypted: z.boolean(),
  /** It is Time Machine's. */
  isBackup: z.boolean(),
  findings: z.array(storageFindingSchema),
});

export type StorageFinding = z.infer<typeof storageFindingSchema>;
export type LocalSnapshot = z.infer<typeof localSnapshotSchema>;
export type Volume = z.infer<typeof volumeSchema>;
export type Container = z.infer<typeof containerSchema>;
export type Disk = z.infer<typeof diskSchema>;
export type Destination = z.infer<typeof destinationSchema>;
export type BackupProgress = z.infer<typeof progressSchema>;
export type SpeedTest = z.infer<typeof speedTestSchema>;
export type StorageReport = z.infer<typeof storageReportSchema>;
export type BundleReport = z.infer<typeof bundleReportSchema>;
