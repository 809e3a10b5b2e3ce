import { layOut } from './layout/layout.ts';
import type { Task } from './layout/task.ts';

addEventListener('message', ({ data, ports: [reply] }: MessageEvent<Task>) => reply?.postMessage(layOut(data)));
