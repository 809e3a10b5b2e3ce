import { inConfigHome } from '../../setup/client.ts';
import type { Service } from './service.ts';

const UNIT = 'codelore.service';

/** systemd reads C escapes inside quotes, and `%` as a specifier everywhere. */
const quote = (word: string): string => JSON.stringify(word).replaceAll('%', '%%');

export const systemd = (): Service => ({
  file: inConfigHome('systemd', 'user', UNIT),
  // `$` starts a variable in a command's arguments, but not in the program's path.
  definition: (argv, env) => `[Unit]
Description=Codelore: keeps the graphs of your repositories fresh

[Service]
ExecStart=${argv.map((word, index) => quote(index === 0 ? word : word.split('$').join('$$'))).join(' ')}
${Object.entries(env)
  .map(([name, value]) => `Environment=${quote(`${name}=${value}`)}\n`)
  .join('')}Restart=on-failure
RestartSec=2

[Install]
WantedBy=default.target
`,
  enable: [
    ['systemctl', '--user', 'daemon-reload'],
    ['systemctl', '--user', 'enable', '--now', UNIT],
  ],
  disable: [['systemctl', '--user', 'disable', '--now', UNIT]],
});
