// The quarry.js of a statue's site.
import { defineElement } from '../../element/define';
import { startPage } from '../page';
import { kind } from '../../element/statue/kind';

startPage();
defineElement({ statue: () => kind });
