// The quarry.js of a statue's site.
import { defineElement } from '../../element/define';
import type { QuarrySceneElement } from '../../element/element';
import { startPage } from '../page';
import { kind } from '../../element/statue/kind';

// The page makes room to scroll in only once there is a statue to fall apart.
const scene = startPage({ stillsWithReducedMotion: true }) as QuarrySceneElement | null;
scene?.addEventListener('load', () => (scene.damage = scene.breakable ? 'scroll' : null));
scene?.addEventListener('error', () => (scene.damage = null));
defineElement({ statue: () => kind });
