import { Control, Controls } from '../controls/options';
import { Section } from '../controls/widgets';

const COLORS = ['stone-color', 'inlay-color', 'key-color', 'rim-color'];
const MOTION = ['damage', 'particles', 'particle-amount'];
export const LOOK_OPTIONS = ['stone', 'inlay', 'light', 'exposure', 'marble', ...COLORS, ...MOTION];

export function LookPanel() {
  return (
    <>
      <div class="section">
        <Controls command="statue" names={['stone', 'inlay']} />
        <Control command="statue" name="light" chosen="studio" />
        <Control command="statue" name="exposure" chosen={0} />
      </div>
      <Section title="Falling apart">
        <Control command="statue" name="damage" />
        <Control command="statue" name="particles" />
        <Control command="statue" name="particle-amount" chosen={1} />
      </Section>
      <Section title="Colours">
        <Controls command="statue" names={COLORS} />
        <Control command="statue" name="marble" label="Marble scan" />
      </Section>
    </>
  );
}
