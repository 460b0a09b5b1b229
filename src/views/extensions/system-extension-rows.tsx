import { systemExtensionFacts, systemExtensionFinding } from '../../../electron/api/kext-wording';
import type { SystemExtension } from '../../../electron/api/kexts';
import { FindingRow } from '../../components/finding-row';
import { Group } from '../../components/page';
import { Facts } from '../../components/points';

export function SystemExtensionRows({ extensions }: { extensions: SystemExtension[] }) {
  if (extensions.length === 0) return null;
  return (
    <Group
      title="System extensions"
      footer="System extensions are the newer, safer kind, and run outside the core of macOS. To remove one, use its app’s uninstaller, or move its app to the Trash in the Finder."
    >
      {extensions.map((extension, index) => (
        <FindingRow key={index} finding={systemExtensionFinding(extension)}>
          <Facts facts={systemExtensionFacts(extension)} />
        </FindingRow>
      ))}
    </Group>
  );
}
