import type { Container, StorageReport } from '../../../electron/api/storage';
import {
  containersOn,
  containersOnNoneOf,
  describeDisk,
  sizeOrDash,
} from '../../../electron/api/storage-wording';
import { DisclosureRow, RowText } from '../../components/disclosure';
import { Group } from '../../components/page';
import { ContainerPicture } from './container-picture';
import { StorageRow } from './storage-row';

const picturesOf = (containers: readonly Container[]) =>
  containers.map((each) => <ContainerPicture key={each.device} container={each} />);

export function DiskGroups({ report, quietIds }: { report: StorageReport; quietIds: ReadonlySet<string> }) {
  const [disks, containers] = [report.disks ?? [], report.containers ?? []];
  const unplaced = containersOnNoneOf(disks, containers);
  const images = disks.filter(({ diskImage }) => diskImage);
  return (
    <>
      {disks
        .filter(({ diskImage }) => !diskImage)
        .map((disk) => {
          const system = containersOn(disk, containers).filter((each) => each.system);
          const findings = report.findings.filter(
            ({ id }) => id.endsWith(`:${disk.device}`) && quietIds.has(id),
          );
          return (
            <Group key={disk.device} title={disk.name} footer={describeDisk(disk)}>
              {picturesOf(containersOn(disk, containers).filter((each) => !each.system))}
              {system.length > 0 && (
                <DisclosureRow
                  summary={
                    <RowText
                      title="Set aside by macOS for starting up and for Recovery"
                      subtitle={system.map(({ capacityBytes }) => sizeOrDash(capacityBytes)).join(' and ')}
                    />
                  }
                >
                  {picturesOf(system)}
                </DisclosureRow>
              )}
              {findings.map((finding) => (
                <StorageRow key={finding.id} finding={finding} isUnderItsDisk />
              ))}
            </Group>
          );
        })}
      {unplaced.length > 0 && <Group title="On other disks">{picturesOf(unplaced)}</Group>}
      {images.length > 0 && (
        <Group
          title="Disk images"
          footer="A disk image is a file, so its space is counted on the disk that holds the file."
        >
          {images.map((image) => (
            <DisclosureRow
              key={image.device}
              summary={<RowText title={image.name} subtitle={describeDisk(image)} />}
            >
              {picturesOf(containersOn(image, containers))}
            </DisclosureRow>
          ))}
        </Group>
      )}
    </>
  );
}
