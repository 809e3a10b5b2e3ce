import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** `CHROMIUM`, or else the first browser on the PATH. */
export const chromiumPath =
  process.env.CHROMIUM ??
  NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync) ??
  NAMES[0];

const FLAGS = [
  // WebGL is drawn in software on a machine without a graphics card.
  '--enable-unsafe-swiftshader',
  // The browser itself reaches nothing but loopback.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const launchChromium = () => chromium.launch({ executablePath: chromiumPath, args: FLAGS });
