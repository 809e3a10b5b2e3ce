import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { takeTokenFromAddress } from './shell/token.ts';

takeTokenFromAddress();
createRoot(document.getElementById('app') as HTMLElement).render(<App />);
