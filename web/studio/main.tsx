import '../index.js';
import './styles/studio.css';
import { render } from 'preact';
import { App } from './app';
import { preload } from './makers';
import { restoreProject } from './state/storage';

await restoreProject();
const root = document.getElementById('studio') as HTMLElement;
root.replaceChildren();
render(<App />, root);
// A failure is reported by the first job, which tries again.
preload().catch(() => undefined);
