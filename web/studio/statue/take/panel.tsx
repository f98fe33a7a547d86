import { useState } from 'preact/hooks';
import PAGE from '../../../page/page.html';
import { Control } from '../../controls/options';
import { RecipeSection } from '../../controls/recipe_section';
import { Choice, Code, Section } from '../../controls/widgets';
import { project } from '../../state/project';
import {
  downloadFilm,
  downloadGltf,
  downloadPicture,
  downloadSite,
  SITE_FOLDER,
} from './downloads';

export const TAKE_OPTIONS = ['title', 'alt'];
/** Those of src/jobs/scene/output.c. A test holds the two together. */
export const DEFAULT_WORDS = {
  title: 'Stone that looks back',
  alt: 'A cracked marble statue that turns its head to follow you',
};

const FILM_HEIGHTS = { 360: '360p', 720: '720p', 1080: '1080p' };
const FILM_SECONDS = { least: 1, usual: 8, most: 30 };

/** Those that the site's own page shows. */
function embedLines(alt: string): string {
  const page = new DOMParser().parseFromString(PAGE.slice(PAGE.indexOf('<body')), 'text/html');
  return (page.getElementById('embed-code')?.textContent ?? '')
    .replaceAll('{{folder}}', SITE_FOLDER)
    .replace('{{alt_as_code}}', () => alt.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`));
}

function FilmSection() {
  const { least, usual, most } = FILM_SECONDS;
  const [height, setHeight] = useState('720');
  const [seconds, setSeconds] = useState(usual);
  const type = (text: string) => setSeconds(Math.min(Math.max(Number(text) || usual, least), most));
  return (
    <Section title="A film" hint="The statue falls apart and mends.">
      <Choice
        label="The film's size"
        choices={FILM_HEIGHTS as Record<string, string>}
        value={height}
        onChange={setHeight}
      />
      <div class="buttons">
        <button type="button" onClick={() => downloadFilm(Number(height), seconds)}>
          Download the film
        </button>
        <label class="measure">
          <input
            type="number"
            {...{ min: least, max: most, value: seconds }}
            onChange={(event) => type(event.currentTarget.value)}
          />
          seconds
        </label>
      </div>
    </Section>
  );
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
      <FilmSection />
      <Section title="Other forms">
        <div class="buttons">
          <button type="button" onClick={downloadPicture}>
            Picture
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
