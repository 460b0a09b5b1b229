// The form that Jamf Pro shows under Application & Custom Settings.
import { basename } from 'node:path';
import * as z from 'zod/mini';
import { POLICY_PATH, policySchema, type PolicyKey } from '../electron/features/settings/policy';
import { everyCheck } from '../electron/features/verdict/examine';

type Field = [title: string, description: string, forms?: object[]];

/** Without this choice, the form would write an empty value or `false` for a key that nobody set. */
const optional = (forms: object[]) => ({
  anyOf: [
    { title: 'Not Configured', type: 'null' },
    ...forms.map((form) => ({ title: 'Configured', ...form })),
  ],
});

async function fields(): Promise<Record<PolicyKey, Field>> {
  const checks = await everyCheck();
  const listOfChecks = {
    type: 'array',
    items: {
      title: 'Check',
      type: 'string',
      enum: checks.map(({ id }) => id),
      options: { enum_titles: checks.map(({ id, title }) => `${title} (${id})`) },
    },
  };
  const reason = optional([{ title: 'Ignored, for this reason', type: 'string' }]);
  const reasons = Object.fromEntries(checks.map(({ id, title }) => [id, { title, ...reason }]));
  return {
    FeedURL: ['Mirror', 'The URL or folder of your mirror of the reference files.'],
    ProxyURL: ['Proxy', 'The command line’s proxy, such as http://proxy.example.com:8080.'],
    CheckEveryHours: ['Hours between checks', 'The app’s schedule. 0 is never.'],
    GraceDays: ['Grace period in days', 'For this long, a missing macOS or XProtect update is only a note.'],
    RequiredChecks: [
      'Required checks',
      'A note or a warning from these is a failure, and while one is unknown, so is the Mac.',
      [listOfChecks],
    ],
    MinimumMacOS: [
      'Minimum macOS',
      'An older macOS fails. Give one version, or one for each major version that you allow: 15.7.1, 26.1',
      [{ type: 'string', pattern: '^ *\\d+(\\.\\d+)*( *, *\\d+(\\.\\d+)*)* *$' }],
    ],
    IgnoredChecks: [
      'Ignored checks',
      'These are skipped, unless they are also required.',
      [
        { title: 'A list', ...listOfChecks },
        { title: 'With reasons', type: 'object', properties: reasons },
      ],
    ],
    AllowPrereleases: ['Allow prereleases', 'False forbids prereleases of XProtect.'],
    AllowKextRemoval: ['Allow removal of kernel extensions', 'Restoring is always allowed.'],
    AllowBackgroundItemRemoval: ['Allow removal of background items', 'Restoring is always allowed.'],
  };
}

/** The file's text by its path. A key with no form of its own takes the type and limits that Castellan reads it by. */
export async function jamfSchema(): Promise<Record<string, string>> {
  const domain = basename(POLICY_PATH, '.plist');
  const asRead = z.toJSONSchema(policySchema).properties ?? {};
  const properties = Object.entries(await fields()).map(([key, [title, description, forms]], index) => [
    key,
    { title, description, property_order: (index + 1) * 10, ...optional(forms ?? [Object(asRead[key])]) },
  ]);
  const schema = {
    title: `Castellan (${domain})`,
    description: 'Managed preferences for the Castellan app and its command line.',
    properties: Object.fromEntries(properties),
  };
  return { [`deploy/jamf/${domain}.json`]: `${JSON.stringify(schema, null, 2)}\n` };
}
