import { InvalidArgumentError, Option, type Command } from 'commander';
import { typedBandSize, typedImageSize, type ImageRequest, type TypedSize } from '../api/images';
import { Refusal } from '../base/errors';
import { detectMachine } from '../host/machine';
import { runAction, showDryRun, withConsentFlags, type ActionFlags } from './action';
import { HELPER_PATH } from './cores';
import { withCastellan } from './session';
import { warn } from './terminal';

const EXAMPLES = `
Examples:
  castellan image create ~/Vault.sparsebundle --size 100GB --encrypt
  castellan image create ~/Work.sparsebundle --size 500GB --measure 'cp -R ~/Project {folder}'
  castellan image resize ~/Vault.sparsebundle --size 1.5TB
  castellan image convert ~/Work.sparsebundle --dry-run

An image's password is asked for on the terminal, or else read from stdin.`;

type Flags = ActionFlags & {
  size: number;
  bandSize?: number;
  encrypt?: boolean;
  output?: string;
  measure?: string;
};

const sizeValue =
  (parse: (text: string) => TypedSize) =>
  (text: string): number => {
    const size = parse(text);
    if ('problem' in size) throw new InvalidArgumentError(size.problem);
    return size.bytes;
  };

async function run(request: ImageRequest, flags: Flags): Promise<void> {
  const isNew = request.name === 'create-image';
  const isAnswered = await withCastellan(async (castellan) => {
    if (isNew && flags.dryRun) {
      const { plan } = await (
        await import('../features/images/create')
      ).prepare(request, { host: castellan.liveHost });
      showDryRun({ title: '', ...plan }, flags);
      return true;
    }
    if (!castellan.machine.isMac)
      throw new Refusal('This computer is not a Mac, so it has no hdiutil for disk images.');
    if (flags.dryRun) return false;
    const { settleAbandonedImages } = await import('../features/images/abandoned');
    (await settleAbandonedImages(await castellan.open({ kind: 'live' }, {}))).forEach(warn);
    return false;
  });
  if (isAnswered) return;
  const password = async (): Promise<string> => (await import('./password')).readPassword({ isNew });
  await runAction(flags.dryRun ? request : { ...request, password }, flags);
}

export function addImageCommand(program: Command): void {
  const image = program
    .command('image')
    .description('create, resize, compact or convert a sparse bundle (a disk image that grows)')
    .addHelpText('after', EXAMPLES);
  const verb = (name: string, description: string): Command =>
    withConsentFlags(image.command(name)).description(description).argument('<path>', 'the sparse bundle');
  const size = [
    '--size <size>',
    'the most that the bundle can hold, such as 100GB or 1.5TB',
    sizeValue(typedImageSize),
  ] as const;
  const bandSize = [
    '--band-size <size>',
    'the size of the files (bands) that make up the bundle, such as 16MB (default: about 6,500 bands when full, and at least 8MiB)',
    sizeValue(typedBandSize),
  ] as const;

  verb('create', 'make a new sparse bundle with an APFS volume')
    .requiredOption(...size)
    .option(...bandSize)
    .option('--encrypt', 'protect the bundle with a password')
    .addOption(
      new Option(
        '--measure <command>',
        'time this command in a few trial images, and use the fastest band size; {folder} stands for each image’s folder',
      ).conflicts('bandSize'),
    )
    .action((path: string, flags: Flags) => {
      const { size: sizeBytes, bandSize: bandBytes, encrypt, measure: command } = flags;
      const measure =
        command === undefined
          ? undefined
          : { command, workingFolder: process.cwd(), helperPath: HELPER_PATH, machine: detectMachine() };
      return run({ name: 'create-image', path, sizeBytes, bandBytes, encrypt, measure }, flags);
    });
  verb('resize', 'change how much a sparse bundle can hold')
    .requiredOption(...size)
    .action((path: string, flags: Flags) =>
      run({ name: 'resize-image', path, sizeBytes: flags.size }, flags),
    );
  verb('compact', 'give a sparse bundle’s unused space back to its disk').action(
    (path: string, flags: Flags) => run({ name: 'compact-image', path }, flags),
  );
  verb('convert', 'copy a sparse bundle with another band size, and keep the original')
    .option(...bandSize)
    .option('--output <path>', 'where the copy goes (default: beside the original)')
    .action((path: string, flags: Flags) =>
      run({ name: 'convert-image', path, bandBytes: flags.bandSize, output: flags.output }, flags),
    );
}
