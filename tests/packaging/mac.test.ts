import { validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'plist';
import { describe, expect, test } from 'vitest';
import { builderConfig, MANIFEST } from '../../build/package/builder-config.mjs';
import { signingOf, withoutEmptyCredentials } from '../../build/package/signing.mjs';
import { PROJECT, startProgram } from '../support/cli';
import { folderOf, scratchFolder, writeDeep } from '../support/scratch';

const configFor = (signing) => builderConfig({ signing, electron: { version: '45.0.0' } });

describe('signing', () => {
  const notary = { APPLE_ID: 'a', APPLE_APP_SPECIFIC_PASSWORD: 'b', APPLE_TEAM_ID: 'c' };

  test('follows the credentials, and an empty one is none', () => {
    expect([{}, { CSC_LINK: '' }, { CSC_NAME: 'x' }, { CSC_LINK: 'x', ...notary }].map(signingOf)).toEqual([
      'ad-hoc',
      'ad-hoc',
      'signed',
      'notarised',
    ]);
    expect(withoutEmptyCredentials({ CSC_LINK: '', APPLE_ID: 'a', OTHER: '' })).toEqual({
      APPLE_ID: 'a',
      OTHER: '',
    });
  });

  test('half a set of credentials is refused', () => {
    expect(() => signingOf({ CSC_LINK: 'x', ...notary, APPLE_TEAM_ID: '' })).toThrow('APPLE_TEAM_ID');
    expect(() => signingOf(notary)).toThrow('CSC_LINK');
  });

  test.each(['ad-hoc', 'signed', 'notarised'])(
    'electron-builder accepts the %s configuration',
    async (signing) => {
      await expect(validateConfiguration(configFor(signing), { isEnabled: false })).resolves.toBeUndefined();
    },
  );

  test('a release is hardened, and entitled to no more than it uses', () => {
    const { mac, electronFuses } = configFor('notarised');
    const entitlementsIn = (path) => Object.keys(parse(readFileSync(path, 'utf8')));
    expect(mac).toMatchObject({ hardenedRuntime: true, forceCodeSigning: true, notarize: true });
    expect(electronFuses.enableCookieEncryption).toBe(true);
    expect(entitlementsIn(mac.entitlements)).toEqual([
      'com.apple.security.cs.allow-jit',
      'com.apple.security.automation.apple-events',
    ]);
    expect(entitlementsIn(mac.entitlementsInherit)).toEqual(['com.apple.security.cs.allow-jit']);
  });
});

describe('the PKG’s script', () => {
  const install = (volume) =>
    execFileSync(join(PROJECT, 'packaging/mac/pkg-scripts/postinstall'), ['x.pkg', '/Applications', volume], {
      encoding: 'utf8',
    });

  test('links the command, and can run again', () => {
    const volume = scratchFolder();
    expect([install(volume), install(volume)]).toEqual(['', '']);
    expect(readlinkSync(join(volume, 'usr/local/bin/castellan'))).toBe(
      '/Applications/Castellan.app/Contents/Resources/bin/castellan',
    );
  });

  test('leaves another castellan alone', () => {
    const volume = folderOf({ 'usr/local/bin/castellan': 'mine' });
    expect(install(volume)).toContain('already exists');
    expect(readFileSync(join(volume, 'usr/local/bin/castellan'), 'utf8')).toBe('mine');
  });

  test('does not follow a linked folder', () => {
    const [volume, elsewhere] = [scratchFolder(), scratchFolder()];
    mkdirSync(join(volume, 'usr/local'), { recursive: true });
    symlinkSync(elsewhere, join(volume, 'usr/local/bin'));
    expect(install(volume)).toContain('through a link');
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});

describe('the launcher', () => {
  const placeIn = (folder) =>
    writeDeep(
      join(folder, 'Resources/bin/castellan'),
      readFileSync(join(PROJECT, 'packaging/castellan')),
      0o755,
    );

  test('finds the executable of a Mac bundle, and passes arguments whole', async () => {
    const contents = join(scratchFolder(), 'bin/My Apps/Castellan.app/Contents');
    writeDeep(
      join(contents, 'MacOS/Castellan'),
      '#!/bin/sh\nprintf "%s|" "$ELECTRON_RUN_AS_NODE" "$@"',
      0o755,
    );
    const { stdout } = await startProgram([placeIn(contents), 'a b', '']).done;
    expect(stdout).toBe(`1|${contents}/Resources/app.asar/out/cli/castellan.cjs|a b||`);
  });

  test('copied out of the app, it exits as any error does', async () => {
    expect(await startProgram([placeIn(scratchFolder())]).done).toMatchObject({
      exit: 3,
      stderr: expect.stringContaining('Link to it'),
    });
  });
});

describe('the cask', () => {
  const write = (...args) =>
    spawnSync(process.execPath, [join(PROJECT, 'build/package/write-cask.mjs'), ...args]);

  test('gets the address and checksums of a release, and never removes the quarantine', () => {
    const image = (arch) => [`Castellan-${MANIFEST.version}-${arch}.dmg`, arch];
    const folder = folderOf(Object.fromEntries(['arm64', 'x64'].map(image)));
    expect(write('example/castellan', folder).status).toBe(0);
    const cask = readFileSync(join(folder, 'castellan.rb'), 'utf8');
    const sha256 = (text) => createHash('sha256').update(text).digest('hex');
    // Both of these folders hold a quarantine.
    expect(cask).not.toMatch(/Application Support\/Castellan"/);
    expect(cask).toMatch(new RegExp(`arm: +"${sha256('arm64')}",\\s+intel: "${sha256('x64')}"`));
    expect(cask).toContain('https://github.com/example/castellan/releases/');
    // Homebrew reads the symbol as the oldest version, and warns of a comparison in a string.
    expect(cask).toContain('depends_on macos: :ventura\n');
    expect(cask).not.toMatch(/@\w+@|"\/Library/);
  });

  test('is not written without a repository', () => {
    expect(write('"; nonsense', scratchFolder()).status).toBe(1);
  });
});
