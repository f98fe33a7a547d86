// <quarry-scene>: its attributes, its events, and when it loads and lets go of a scene.
import { askedDamage, parseDamage } from './damage';
import styleText from './element.css';
import { load, messageOf, type LoadRequest } from './load';
import { parseParticles, StyleProbes } from './look';
import { Player, type Conditions } from './player';
import { clampUnit } from './pointer';
import { SceneError } from './scene_file';
import { asTheme, pageTheme, prefersReducedMotion, watchPreferences } from './theme';
import type { BackendName, KindLoader } from './types';

/** A lazy scene loads when it comes this close to the window. */
const NEAR_MARGIN = '50%';
/** The share of the progress that the download stands for; the rest is the first frame. */
const DOWNLOAD_SHARE = 0.9;

export interface QuarrySceneEvents {
  /** The first frame has been drawn. */
  load: CustomEvent<{ url: string }>;
  progress: CustomEvent<{ totalProgress: number }>;
  /** The scene can't be shown, and the poster stays. */
  error: CustomEvent<{ message: string; sourceError: unknown }>;
}

// A server has no HTMLElement, yet must be able to import this module.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

export class QuarrySceneElement extends Base {
  static readonly observedAttributes = [
    'src',
    'wasm',
    'renderer',
    'alt',
    'poster',
    'loading',
    'theme',
    'particles',
    'paused',
    'damage',
  ];
  /** @internal Shared by every copy of the script on a page. */
  static readonly kinds = new Map<string, KindLoader>();

  /** The scene file's address. */
  declare src: string;
  /** The renderer's address, if it is not where the script or the bundler put it. */
  declare wasm: string;
  /** The GPU API to try first. The other is taken when that one is missing or fails. */
  declare renderer: 'webgl' | 'webgpu' | '';
  /** Describes the picture. Without it, assistive technology skips the element. */
  declare alt: string;
  /** A picture that shows until the first frame, and whenever the scene can't. */
  declare poster: string;
  /** Unless it is "eager", the scene loads when it nears the window. */
  declare loading: 'lazy' | 'eager' | '';
  /** Unless it is "dark" or "light", the scene follows the page. */
  declare theme: 'dark' | 'light' | 'auto' | '';
  /** Any of drift, bursts, smoke and shards, parted by commas; or "none". */
  declare particles: string;

  static {
    for (const name of this.observedAttributes.filter((each) => !Object.hasOwn(this.prototype, each))) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: HTMLElement) {
          return this.getAttribute(name) ?? '';
        },
        set(this: HTMLElement, value: string | null | undefined) {
          setOrRemove(this, name, value);
        },
      });
    }
  }

  readonly #frame = document.createElement('div');
  readonly #poster = document.createElement('img');
  readonly #probes = new StyleProbes(() => this.#refresh());
  /** Aborted when the element leaves the page, and when its scene is let go. */
  #connection: AbortController | undefined;
  #session: AbortController | undefined;
  #player: Player | undefined;
  #backend: BackendName | undefined;
  #near = false;
  #onScreen = false;
  #gaze: Conditions['gaze'];

  constructor() {
    super();
    // A constructed sheet needs no leave from a content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styleText);
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#probes.container, this.#frame);
    this.#poster.alt = '';
    this.#poster.part.add('poster');
    this.#frame.append(this.#poster);
  }

  /** Holds the picture still. */
  get paused(): boolean {
    return this.hasAttribute('paused');
  }

  set paused(paused: boolean) {
    this.toggleAttribute('paused', Boolean(paused));
  }

  /**
   * How far a statue has fallen apart, from 0 to 1; or "scroll". Without the attribute it reads as
   * the damage on show, so that a tween can start from it.
   */
  get damage(): number | 'scroll' {
    const resting = this.#player?.scene.numbers.get('damage')?.[0] ?? 0;
    return parseDamage(this.getAttribute('damage')) ?? askedDamage(this) ?? resting;
  }

  set damage(damage: number | string | null | undefined) {
    setOrRemove(this, 'damage', `${damage ?? ''}`);
  }

  /** Whether the scene on show has pieces for `damage` to move. */
  get breakable(): boolean {
    return this.#player?.scene.numbers.has('pieces.list') ?? false;
  }

  /** Whether the current `src` has had its `load` event. */
  get loaded(): boolean {
    return this.#backend !== undefined;
  }

  /** The GPU API that draws the scene, from its `load` event on. */
  get backend(): 'webgl' | 'webgpu' | null {
    return this.#backend ?? null;
  }

  /**
   * Holds the gaze in a direction: from -1 to 1, x to the right and y up. With no arguments, the
   * gaze follows the pointer again.
   */
  lookAt(x?: number, y = 0): void {
    const isDirection = Number.isFinite(x) && Number.isFinite(y);
    this.#gaze = isDirection ? [clampUnit(x as number), clampUnit(y)] : undefined;
    this.#refresh();
  }

  /** @internal For the studio's films: draws the frame that comes `seconds` after the last. */
  async step(seconds: number): Promise<void> {
    await this.#player?.step(seconds);
  }

  /** @internal */
  connectedCallback(): void {
    this.#adoptEarlyProperties();
    this.#connection?.abort();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const refresh = () => this.#refresh();
    watchPreferences(this, refresh, signal);
    const observers = [
      new ResizeObserver(refresh),
      this.#watchIntersection('0px', (within) => (this.#onScreen = within)),
      this.#watchIntersection(NEAR_MARGIN, (within) => (this.#near = within)),
    ];
    for (const observer of observers) {
      observer.observe(this);
      signal.addEventListener('abort', () => observer.disconnect());
    }
    refresh();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#near = false;
    // An element that is only being moved is back by then, and keeps its scene.
    queueMicrotask(() => this.isConnected || this.#release());
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) {
      return;
    }
    if (name === 'src' || name === 'wasm' || name === 'renderer') {
      this.#release();
    } else if (name === 'poster') {
      setOrRemove(this.#poster, 'src', now);
    } else if (name === 'alt') {
      setOrRemove(this.#frame, 'role', now && 'img');
      setOrRemove(this.#frame, 'aria-label', now);
    }
    // Attributes that are set together start one load, and listeners added with them hear of it.
    queueMicrotask(() => this.#refresh());
  }

  /** A property set before the element was defined hides its accessor. */
  #adoptEarlyProperties(): void {
    for (const name of QuarrySceneElement.observedAttributes) {
      if (Object.hasOwn(this, name)) {
        const value: unknown = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
    }
  }

  #watchIntersection(rootMargin: string, note: (within: boolean) => void): IntersectionObserver {
    const onEntries = (entries: IntersectionObserverEntry[]) => {
      entries.forEach((entry) => note(entry.isIntersecting));
      this.#refresh();
    };
    return new IntersectionObserver(onEntries, { rootMargin });
  }

  #conditions(): Conditions {
    return {
      width: this.clientWidth,
      height: this.clientHeight,
      onScreen: this.#onScreen,
      paused: this.paused,
      lightTheme: (asTheme(this.theme) ?? pageTheme(this)) === 'light',
      reducedMotion: prefersReducedMotion(),
      gaze: this.#gaze,
      overrides: this.#probes.read().set('view.particles', parseParticles(this.particles)),
    };
  }

  #refresh(): void {
    if (!this.isConnected) {
      return;
    }
    this.#player?.update(this.#conditions());
    if (!this.#session && this.src && (this.#near || this.loading === 'eager')) {
      void this.#start();
    }
  }

  async #start(): Promise<void> {
    const session = (this.#session = new AbortController());
    const { signal } = session;
    const { src, wasm } = this;
    const onProgress = (share: number) => {
      if (!this.loaded) {
        this.#emit('progress', { totalProgress: share * DOWNLOAD_SHARE }, signal);
      }
    };
    // The session stays in place, so that a failed address is not tried again and again.
    const onFailure = (sourceError: unknown) => {
      if (!signal.aborted) {
        session.abort();
        const culprit = sourceError instanceof SceneError ? `${src}: ` : '';
        this.#emit('error', { message: culprit + messageOf(sourceError), sourceError });
      }
    };
    const show: LoadRequest['show'] = (kind, scene, renderer, shown) => {
      shown.addEventListener('abort', () => {
        this.#frame.className = '';
        this.#player = this.#backend = undefined;
      });
      const onLive = (live: boolean) => {
        this.#frame.className = live ? 'live' : '';
        if (live && !this.loaded) {
          this.#backend = renderer.backend.name;
          kind.attach?.(player);
          this.#emit('progress', { totalProgress: 1 });
          this.#emit('load', { url: src }, signal);
        }
      };
      const conditions = this.#conditions();
      const host = { element: this, signal: shown, conditions, onLive, onFailure };
      const player: Player = (this.#player = new Player(renderer, host));
      return player.setScene(scene);
    };

    const { kinds } = QuarrySceneElement;
    const firstChoice = this.renderer.trim().toLowerCase() === 'webgpu' ? 'webgpu' : 'webgl';
    const frame = this.#frame;
    await load({ src, wasm, firstChoice, kinds, frame, signal, onProgress, show }).catch(onFailure);
  }

  #release(): void {
    this.#session?.abort();
    this.#session = undefined;
  }

  #emit<Type extends keyof QuarrySceneEvents>(
    type: Type,
    detail: QuarrySceneEvents[Type]['detail'],
    signal?: AbortSignal,
  ): void {
    if (!signal?.aborted) {
      this.dispatchEvent(new CustomEvent(type, { detail }));
    }
  }
}

function setOrRemove(element: Element, name: string, value: string | null | undefined): void {
  if (value) {
    element.setAttribute(name, value);
  } else {
    element.removeAttribute(name);
  }
}
