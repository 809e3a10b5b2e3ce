import { layOut, type Task } from './layout.ts';

addEventListener('message', ({ data, ports: [reply] }: MessageEvent<Task>) => reply?.postMessage(layOut(data)));
