let shortLived = false;

/** Says that this process runs one command and ends, so that work which only pays later is wasted. */
export function declareShortLived(): void {
  shortLived = true;
}

export const isShortLived = (): boolean => shortLived;
