// The quarry.js of a statue's site.
import { defineElement } from '../element/define';
import { startPage } from '../page/page';
import { kind } from './kind';

startPage();
defineElement({ statue: () => kind });
