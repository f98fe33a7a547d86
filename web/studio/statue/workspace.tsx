import { useSettled } from '../controls/hooks';
import { MoreOptions } from '../controls/options';
import { Choice, Remarks, Sections } from '../controls/widgets';
import type { Option } from '../makers';
import { modelKeyOf, project } from '../state/project';
import { findOption } from '../state/recipe';
import { STATUE_STEPS, statueStep, type StatueStep } from '../state/view';
import { CRACK_OPTIONS, CracksPanel } from './cracks/panel';
import { LOOK_OPTIONS, LookPanel } from './look_panel';
import { isOfPose, latest, makeStatue, statueKeyOf } from './maker';
import { POSE_OPTIONS, PosePanel } from './pose/panel';
import { Stage } from './stage';
import { TAKE_OPTIONS, TakePanel } from './take/panel';

const PANELS = { pose: PosePanel, cracks: CracksPanel, look: LookPanel, take: TakePanel };
const OFFERED = [...POSE_OPTIONS, ...CRACK_OPTIONS, ...LOOK_OPTIONS, ...TAKE_OPTIONS];

/** The step that folds a rare option away. Those of an upload have none. */
function stepOf({ name, group }: Option): StatueStep | undefined {
  const isLike = (...names: string[]) =>
    names.some((one) => findOption('statue', one)?.group === group);
  if (OFFERED.includes(name) || isLike('figure-seed', 'resolution')) {
    return undefined;
  }
  if (isOfPose(name)) {
    return 'pose';
  }
  return isLike('wound', 'align', 'concept') || ['cracks', 'seed'].includes(name)
    ? 'cracks'
    : 'look';
}

export function StatueWorkspace() {
  const from = project.value;
  useSettled(statueKeyOf(from), () => makeStatue(project.value));
  const statue = latest.value?.modelKey === modelKeyOf(from) ? latest.value : undefined;
  const step = statueStep.value;
  const Panel = PANELS[step];
  return (
    <div class="workspace">
      <Stage key={modelKeyOf(from)} statue={statue} />
      <div class="side">
        <Choice
          label="Step"
          kind="tabs"
          choices={STATUE_STEPS}
          value={step}
          onChange={(next) => (statueStep.value = next)}
        />
        <Sections key={step}>
          {statue && (
            <Remarks notes={step === 'pose' ? statue.notes : []} warnings={statue.warnings} />
          )}
          <Panel />
          {step !== 'take' && (
            <MoreOptions command="statue" belongs={(option) => stepOf(option) === step} />
          )}
        </Sections>
      </div>
    </div>
  );
}
