import { Control } from '../../controls/options';
import { RecipeSection } from '../../controls/recipe_section';
import { Code, Section } from '../../controls/widgets';
import { project } from '../../state/project';
import {
  downloadFilm,
  downloadGltf,
  downloadPicture,
  downloadSite,
  SITE_FOLDER,
} from './downloads';

export const TAKE_OPTIONS = ['title', 'alt'];
export const DEFAULT_WORDS = {
  title: 'Stone that looks back',
  alt: 'A cracked marble statue that turns its head to follow you',
};

function embedLines(alt: string): string {
  const text = alt.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const files = `src="${SITE_FOLDER}/scene.glb" poster="${SITE_FOLDER}/poster.webp"`;
  return `<script type="module" src="${SITE_FOLDER}/quarry.js"></script>
<quarry-scene ${files} alt="${text}" style="display:block;aspect-ratio:1"></quarry-scene>`;
}

export function TakePanel() {
  const alt = String(project.value.recipes.statue.alt ?? DEFAULT_WORDS.alt);
  return (
    <>
      <Section title="The site" hint="A folder for any static host.">
        <Control command="statue" name="title" label="Headline" chosen={DEFAULT_WORDS.title} />
        <Control command="statue" name="alt" label="Description" chosen={DEFAULT_WORDS.alt} />
        <div class="buttons">
          <button type="button" class="primary" onClick={downloadSite}>
            Download the site
          </button>
        </div>
        <p class="hint">
          For your own page, put the unzipped folder “{SITE_FOLDER}” beside it, and paste:
        </p>
        <Code label="the embed lines" text={embedLines(alt)} />
      </Section>
      <Section title="Other forms">
        <div class="pairs">
          <button type="button" onClick={downloadPicture}>
            Picture
          </button>
          <button type="button" onClick={downloadFilm}>
            Short film
          </button>
          <button type="button" onClick={() => downloadGltf(true)}>
            GLB for three.js
          </button>
          <button type="button" onClick={() => downloadGltf(false)}>
            GLB for Blender
          </button>
        </div>
      </Section>
      <RecipeSection command="statue" output="site/" />
    </>
  );
}
