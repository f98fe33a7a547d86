// Replaces the reference pictures with what the command draws now.
import { temporaryFolder } from '../support/command.mjs';
import { makeScenes, referencePath, REFERENCES, renderReference } from '../support/references.mjs';

const folder = temporaryFolder();
makeScenes(folder);
for (const reference of REFERENCES) {
  renderReference(reference, folder, referencePath(reference.name));
}
