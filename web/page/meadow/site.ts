// The quarry.js of a meadow's site.
import { defineElement } from '../../element/define';
import type { View } from '../../element/types';
import { startPage } from '../page';
import { RockControls } from './controls';
import { followGestures } from '../../element/meadow/gestures';
import { kind } from '../../element/meadow/kind';

const pageScene = startPage();

function attach(view: View): void {
  const fillsPage = view.element === pageScene;
  followGestures(view, fillsPage);
  if (fillsPage) {
    new RockControls(view).start();
  }
}

defineElement({ meadow: () => ({ ...kind, attach }) });
