/** Something that Castellan will not or cannot do. Its message is written for the user. */
export class Refusal extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errnoOf(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? error.code : null;
  return typeof code === 'string' ? code : 'EIO';
}

const ERRNO_WORDS: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'it is not a folder',
  ELOOP: 'its links form a loop',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
  EINVAL: 'it is not a plain file',
  ETIMEDOUT: 'it did not answer in time',
  ECANCELED: 'it was cancelled',
  ENOTRECORDED: 'the saved file does not record it',
};

export function describeErrno(code: string): string {
  return Object.hasOwn(ERRNO_WORDS, code) ? `${ERRNO_WORDS[code]}` : `it failed with ${code}`;
}

/** Why a file could not be read, in words that follow a colon. */
export function describeFileError(error: unknown): string {
  return error instanceof Refusal ? error.message : describeErrno(errnoOf(error));
}
