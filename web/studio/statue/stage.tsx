// The live statue: on a page of the user's choice, or held still under the marks of a step.
import { useMemo, useState } from 'preact/hooks';
import { useSize } from '../controls/hooks';
import { LiveScene } from '../controls/live_scene';
import { Status } from '../controls/status';
import { Choice } from '../controls/widgets';
import { errand } from '../state/job';
import { modelKeyOf, project, setPage } from '../state/project';
import { isMarking, statueStep } from '../state/view';
import { appearanceOf, pageColor, themeOf, workAppearanceOf } from './appearance';
import { ConceptOverlay, isAligning } from './cracks/concept';
import { viewOrbit } from './cracks/marks';
import { CrackOverlay } from './cracks/overlay';
import { cloud, making, type Statue } from './maker';
import { ChinOverlay } from './pose/chin';
import { ModelViews } from './pose/model_views';
import { Camera } from './surface/camera';
import { useShape, type Shape } from './surface/shape';
import { DEFAULT_WORDS } from './take/panel';

const BACKDROPS = { dark: 'Dark', light: 'Light', own: 'Own' };
const FRAMES = { desktop: 'Desktop', phone: 'Phone', alone: 'Alone' };

function Overlay({ shape }: { shape: Shape }) {
  const [box, size] = useSize<HTMLDivElement>();
  const orbit = viewOrbit.value;
  const camera = useMemo(() => new Camera(shape, size, orbit), [shape, size, orbit]);
  const Marks = statueStep.value === 'pose' ? ChinOverlay : CrackOverlay;
  return (
    <div ref={box} class="marks">
      {size.width > 1 && <Marks camera={camera} />}
    </div>
  );
}

function PageBar() {
  const { backdrop, color, frame } = project.value.page;
  return (
    <div class="bar">
      <Choice
        label="Page colour"
        choices={BACKDROPS}
        value={backdrop}
        onChange={(next) => setPage({ backdrop: next })}
      />
      {backdrop === 'own' && (
        <input
          type="color"
          aria-label="The page's own colour"
          value={color}
          onInput={(event) => setPage({ color: event.currentTarget.value })}
        />
      )}
      <Choice
        label="Frame"
        choices={FRAMES}
        value={frame}
        onChange={(next) => setPage({ frame: next })}
      />
    </div>
  );
}

function OrbitBar() {
  return (
    <div class="bar">
      <label>
        Walk round
        <input
          type="range"
          {...{ min: -180, max: 180, step: 5, value: viewOrbit.value }}
          onInput={(event) => (viewOrbit.value = Number(event.currentTarget.value))}
        />
      </label>
    </div>
  );
}

export function Stage({ statue }: { statue: Statue | undefined }) {
  const { page, recipes } = project.value;
  const step = statueStep.value;
  const isWorking = isMarking.value;
  const [shown, setShown] = useState<Blob>();
  const shape = useShape(isWorking && statue ? shown : undefined);
  const aligns = step === 'cracks' && isAligning.value && recipes.statue.concept;
  const points = cloud.value?.modelKey === modelKeyOf(project.value) && cloud.value.points;
  const appearance = isWorking
    ? workAppearanceOf(project.value, viewOrbit.value)
    : appearanceOf(project.value);
  const frame = isWorking || !statue ? 'alone' : page.frame;

  return (
    <div class="stage">
      {step === 'pose' && points && <ModelViews points={points} />}
      <div class={`room ${frame}`}>
        <div class={`page ${themeOf(page)}`} style={{ backgroundColor: pageColor(page) }}>
          <div class="figure">
            {statue && (
              <LiveScene
                scene={statue.scene}
                alt={String(recipes.statue.alt ?? DEFAULT_WORDS.alt)}
                onShown={() => setShown(statue.scene)}
                onFailure={(message) => (making.failure.value = message)}
                // A film needs all of the GPU.
                paused={Boolean(errand.progress.value)}
                {...appearance}
              />
            )}
            {isWorking && statue && shape && !aligns && <Overlay shape={shape} />}
          </div>
          {frame !== 'alone' && (
            <p class="headline">{recipes.statue.title ?? DEFAULT_WORDS.title}</p>
          )}
        </div>
        {aligns && shape ? (
          <ConceptOverlay shape={shape} />
        ) : (
          statue && (isWorking ? <OrbitBar /> : <PageBar />)
        )}
      </div>
      <Status job={making} />
    </div>
  );
}
