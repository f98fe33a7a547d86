/** The C library's numbers for errors, which are WASI's, by the names that Node gives them. */
const NUMBERS = {
  EACCES: 2,
  EADDRINUSE: 3,
  EADDRNOTAVAIL: 4,
  EBADF: 8,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EFBIG: 22,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOSPC: 51,
  ENOSYS: 52,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  EPERM: 63,
  EPIPE: 64,
  EROFS: 69,
  ESRCH: 71,
  EXDEV: 75,
};

export const NO_SUCH_CALL = NUMBERS.ENOSYS;

export function fail(code: keyof typeof NUMBERS): never {
  throw Object.assign(new Error(code), { code });
}

export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** An error that is not the system's is a fault of ours, and is thrown on. */
export function errorNumber(error: unknown): number {
  const code = codeOf(error);
  if (!code) {
    throw error;
  }
  return NUMBERS[code as keyof typeof NUMBERS] ?? NUMBERS.EIO;
}
