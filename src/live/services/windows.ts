import { userInfo } from 'node:os';
import { join } from 'node:path';
import { dataHome } from '../../platform/paths.ts';
import { escapeXml, type Service } from './service.ts';

const TASK = 'Codelore';

/** A task cannot set variables, so it has those of the user's login. `conhost --headless` keeps its window away. */
function taskXml(argv: readonly string[]): string {
  const user = escapeXml([process.env.USERDOMAIN, userInfo().username].filter(Boolean).join('\\'));
  return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>${user}</UserId></LogonTrigger></Triggers>
  <Principals><Principal><UserId>${user}</UserId><LogonType>InteractiveToken</LogonType></Principal></Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>3</Count></RestartOnFailure>
  </Settings>
  <Actions>
    <Exec>
      <Command>conhost.exe</Command>
      <Arguments>--headless ${escapeXml(argv.map((word) => `"${word}"`).join(' '))}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
}

export function windowsTask(): Service {
  const file = join(dataHome(), 'daemon-task.xml');
  return {
    file,
    definition: (argv) => Buffer.from(`\uFEFF${taskXml(argv)}`, 'utf16le'),
    enable: [
      ['schtasks', '/Create', '/F', '/TN', TASK, '/XML', file],
      ['schtasks', '/Run', '/TN', TASK],
    ],
    disable: [['schtasks', '/Delete', '/F', '/TN', TASK]],
  };
}
