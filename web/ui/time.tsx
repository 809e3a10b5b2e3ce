import type { ReactNode } from 'react';

const UNITS = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60 };
const relative = new Intl.RelativeTimeFormat('en');

function ago(time: number): string {
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= length) ?? [];
  return length ? relative.format(-Math.floor(seconds / length), unit as keyof typeof UNITS) : 'just now';
}

/** `time` is in seconds since 1970. */
export function Ago({ time }: { time: number }): ReactNode {
  const date = new Date(time * 1000);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {ago(time)}
    </time>
  );
}
