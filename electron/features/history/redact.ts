import { posix } from 'node:path';
import { decodeText } from '../../base/text';
import { INSTALL_HISTORY } from '../../macos/install-history';
import {
  OTHER_PANIC_FILE_NAME,
  PANIC_FILE_NAME,
  PANIC_FOLDERS,
  panicReportText,
  parsePanicReport,
} from '../../macos/panic-report';
import { matching, plist, text, timestamp, verbatim, type Shape } from '../snapshots/keep-fields';
import type { FileRule, KeepOfFile, Redactor } from '../snapshots/redaction';

const INSTALL: Shape = {
  date: timestamp,
  displayName: text((name, { renamer }) => renamer.text(name)),
  displayVersion: verbatim,
  // These two only tell whether it came from Apple.
  packageIdentifiers: [text((id) => /^com\.apple\./.exec(id)?.[0])],
  processName: matching(/^(softwareupdated|XProtectUpdateService)$/),
};

const panicReport: KeepOfFile = (bytes) => {
  const panic = parsePanicReport(decodeText(bytes));
  return panic && panicReportText(panic);
};

const isPanicReport = (path: string): boolean =>
  PANIC_FOLDERS.some((folder) => folder === posix.dirname(path)) &&
  PANIC_FILE_NAME.test(posix.basename(path));

export const redactHistory: Redactor = ({ files }) => {
  const reports = Object.keys(files).filter(isPanicReport);
  const unread = PANIC_FOLDERS.flatMap((folder) =>
    (files[folder]?.entries ?? [])
      .filter((name) => OTHER_PANIC_FILE_NAME.test(name))
      .map((name) => `${folder}/${name}`),
  );
  return {
    files: [[INSTALL_HISTORY, plist([INSTALL])], ...reports.map((path): FileRule => [path, panicReport])],
    // A report that was not opened keeps its name, which says that older panics are missing.
    paths: { named: [...PANIC_FOLDERS, ...reports], nameless: unread },
  };
};
