import { chmodSync, chownSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SYSTEM_FOLDER } from '../../electron/host/machine';
import { isRoot, NOBODY } from '../support/cli';
import { writeDeep } from '../support/scratch';
import { APP, InstalledMac } from './installed-mac';

const LIBRARY = `${APP}/Contents/Frameworks/Kit.framework/Versions/A/Kit`;
const ADMIN_GROUP = 80;
const installedMac = () => new InstalledMac().appRuns('echo "<result>pass: ran</result>"');

const worldWritable = (path) => chmodSync(path, 0o757);
const givenToUser = (path) => chownSync(path, NOBODY, 0);
const linkedTo = (target) => (path) => {
  renameSync(path, `${path}.real`);
  symlinkSync(target ?? `${path}.real`, path);
};
const withAcl = (entry) => (path) => writeDeep(`${path}.acl`, ` 0: ${entry}\n`);
function groupWritable(path) {
  if (isRoot) chownSync(path, 0, NOBODY);
  chmodSync(path, 0o775);
}

test.each([
  ...['/', '/Applications', '/Library', '/Library/Application Support', SYSTEM_FOLDER].map((path) => [
    path,
    'open to all',
    worldWritable,
    path,
  ]),
  ['/Applications', 'open to a group', groupWritable, '/Applications'],
  ['/Applications', 'a link', linkedTo('Applications.real'), '/Applications'],
  ['/Applications', 'opened by a list', withAcl('group:staff allow list,add_file'), '/Applications'],
  [SYSTEM_FOLDER, 'a link to nothing', linkedTo('gone'), SYSTEM_FOLDER],
  [APP, 'a link', linkedTo('Castellan.app.real'), APP],
  [LIBRARY, 'open to all', worldWritable, APP],
  [LIBRARY, 'an absolute link', linkedTo(), APP],
  [LIBRARY, 'a link that climbs', linkedTo('../../../../../../Kit'), APP],
  [LIBRARY, 'opened by a list', withAcl('user:ann inherited allow read,write'), APP],
  ...(isRoot
    ? [
        ['/Applications', 'a user’s', givenToUser, '/Applications'],
        [APP, 'a user’s', givenToUser, APP],
        [LIBRARY, 'a user’s', givenToUser, APP],
      ]
    : []),
])('root runs nothing when %s is %s', async (path, _, spoil, named) => {
  const mac = installedMac();
  spoil(mac.path(path));
  const refusal = `Castellan was not run, as ${mac.path(named)} is not protected`;
  expect(await mac.runJamfScript()).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining(`<result>unknown: ${refusal}`),
  });
  expect(await mac.runJob()).toMatchObject({ exit: 3, stderr: expect.stringContaining(refusal) });
  expect(mac.steps()).not.toContain('castellan');
});

test.each(['/usr/bin/find', '/bin/ls'])('root runs nothing when %s fails', async (tool) => {
  const mac = installedMac().tool(tool, 'exit 1');
  expect((await mac.runJamfScript()).stdout).toContain('unknown: Castellan was not run');
  expect(mac.steps()).toEqual([]);
});

test('a stock Mac passes, before Castellan has made its folder', async () => {
  const mac = installedMac();
  rmSync(mac.path(SYSTEM_FOLDER), { recursive: true });
  withAcl('group:everyone deny delete')(mac.path('/Library'));
  worldWritable(writeDeep(mac.path('/Applications/Other.app/file'), ''));
  if (isRoot) {
    chownSync(mac.path('/Applications'), 0, ADMIN_GROUP);
    chmodSync(mac.path('/Applications'), 0o775);
  }
  expect((await mac.runJamfScript()).stdout).toBe('<result>pass: ran</result>\n');
});

test('the Jamf script gives one result when the app is silent or missing', async () => {
  const mac = installedMac().appRuns('exit 1');
  const answer = (text) => ({ exit: 0, stdout: `<result>unknown: ${text}</result>\n` });
  expect(await mac.runJamfScript()).toMatchObject(answer('Castellan gave no answer.'));
  rmSync(mac.path(APP), { recursive: true });
  expect(await mac.runJamfScript()).toMatchObject(answer('Castellan is not installed.'));
});
