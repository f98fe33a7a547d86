import { download } from '../state/download';
import { project, type Command } from '../state/project';
import { attachmentsFor, commandLine, RECIPE_NAME, recipeText } from '../state/recipe';
import { Code, Section } from './widgets';

/** The recipe to download, and the command that makes the same from it. */
export function RecipeSection({ command, output }: { command: Command; output: string }) {
  const recipe = project.value.recipes[command];
  const needed = Object.keys(attachmentsFor(project.value, command)).map(
    (path) => path.split('/')[0],
  );
  const beside = needed.length > 0 ? ` Keep it beside ${[...new Set(needed)].join(' and ')}.` : '';
  const save = () =>
    download(RECIPE_NAME, new Blob([recipeText(recipe)], { type: 'application/json' }));
  return (
    <Section
      title="Make it again"
      hint={`Drop the recipe back here, or give it to the command.${beside}`}
    >
      <div class="buttons">
        <button type="button" onClick={save}>
          Download the recipe
        </button>
      </div>
      <Code label="the command" text={commandLine(command, project.value, output)} />
    </Section>
  );
}
