import { expect, test } from 'vitest';
import { rulesFileOf } from '../../electron/macos/defence-files';
import { BUNDLES } from '../../electron/macos/bundles';
import { madeUpRules } from '../../electron/samples/made-up-rules';
import { FakeMac } from '../fake-mac/fake-mac';
import { castellan } from '../support/cli';
import { scratchFile } from '../support/scratch';
import { macOfToday } from '../support/storage';
import { yaraRule } from '../support/yara';

const widget = yaraRule('Widget_A', { description: 'MACOS.WIDGET.A' });
const gadget = yaraRule('Gadget_A', { description: 'MACOS.GADGET.A', strings: '$a = "SECRET"' });

test('two files are compared, and no signature is shown', async () => {
  const [from, since] = [scratchFile('new.yara', widget + gadget), scratchFile('old.yara', widget)];
  const args = ['rules', '--from', from, '--since', since];
  const [text, json] = await Promise.all([castellan(args), castellan([...args, 'osx.gadget', '--json'])]);
  expect(text.stdout).toContain('added 1 rule for Gadget.\n  Rules added: Gadget_A\n');
  expect(text.stdout + json.stdout).not.toMatch(/SECRET|could not tell/);
  expect(json.json()).toMatchObject({
    version: null,
    rules: [{ name: 'Gadget_A', family: 'GADGET' }],
    changes: { added: ['Gadget_A'], removed: [], changed: [], renamed: [] },
  });
});

test('a file that is cut off is an error, and never "no change"', async () => {
  const cut = scratchFile('cut.yara', gadget.slice(0, -4));
  const result = await castellan([
    'rules',
    '--json',
    '--from',
    scratchFile('a.yara', widget),
    '--since',
    cut,
  ]);
  expect(result).toMatchObject({ exit: 3, stdout: '' });
  expect(result.stderr).toContain(`${cut} could not be read: it is cut off.`);
});

test('a Mac is searched, and compared with a file', async () => {
  const since = scratchFile('old.yara', madeUpRules('5355'));
  const { env } = new FakeMac(macOfToday({ xprotect: '5356' }));
  const found = await castellan(['rules', 'soma', '--since', since, '--offline'], { env });
  expect(found.stdout).toContain('Soma has been known at least since XProtect 5356.');
  expect(found.stdout).toContain('XProtect 5356 added 3 rules: 2 for Adload and 1 for Soma.');
  const missed = await castellan(['rules', '%', '--offline'], { env });
  expect(missed.exit).toBe(0);
  expect(missed.stdout).toMatch(/^None of Apple’s names matches “%”. That does not mean .*\n$/);
});

test('a search of rules that cannot be read is "could not tell"', async () => {
  const mac = macOfToday();
  for (const bundle of [BUNDLES.newXProtect, BUNDLES.legacyXProtect])
    mac.file(rulesFileOf(bundle), { text: '' });
  const { exit, stdout, stderr } = await castellan(['rules', 'soma', '--offline'], {
    env: new FakeMac(mac).env,
  });
  expect(exit).toBe(3);
  expect(stdout).toContain('could not tell whether Apple uses the name “soma”');
  expect(stderr).toContain('it is empty');
});
