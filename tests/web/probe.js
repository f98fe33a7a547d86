// Runs in a page before its own scripts. It watches WebGL, and gives tests a clock of their own:
// animation frames come only when a test asks, so slow software rendering decides nothing.
const probe = { contexts: [], memories: [], draws: 0, now: 0, callbacks: new Map(), events: [] };
globalThis.probe = probe;

const realFrame = requestAnimationFrame.bind(globalThis);
let lastRequest = 0;
globalThis.requestAnimationFrame = (callback) => {
  probe.callbacks.set(++lastRequest, callback);
  return lastRequest;
};
globalThis.cancelAnimationFrame = (request) => probe.callbacks.delete(request);

const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (type, settings) {
  if (type !== 'webgl2') {
    return getContext.call(this, type, settings);
  }
  if (new URLSearchParams(location.search).has('without-webgl')) {
    return null;
  }
  const gl = getContext.call(this, type, { ...settings, preserveDrawingBuffer: true });
  probe.contexts.push(new WeakRef(gl));
  return gl;
};

const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.drawElementsInstanced = function (...args) {
  probe.draws++;
  drawElementsInstanced.apply(this, args);
};

const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const result = await instantiate(...args);
  const exported = Object.values((result.instance ?? result).exports);
  probe.memories.push(new WeakRef(exported.find((each) => each instanceof WebAssembly.Memory)));
  return result;
};

/** Lets observers and transitions report what has changed. */
probe.settle = async () => {
  for (let i = 0; i < 3; i++) {
    await new Promise(realFrame);
  }
};

probe.until = async (condition) => {
  while (!condition()) {
    await new Promise((resume) => setTimeout(resume, 5));
  }
};

/** Gives `count` animation frames, `ms` apart. Returns how many of them drew. */
probe.frames = async (count, ms = 250) => {
  await probe.settle();
  let drawn = 0;
  for (let i = 0; i < count; i++) {
    const due = [...probe.callbacks.values()];
    const before = probe.draws;
    probe.callbacks.clear();
    probe.now += ms;
    due.forEach((callback) => callback(probe.now));
    drawn += probe.draws > before;
  }
  return drawn;
};

/** Lets `seconds` pass in steps too short to count as interruptions, and draws only the last. */
probe.skip = async (element, seconds) => {
  const { width, height } = element.style;
  Object.assign(element.style, { width: '1px', height: '1px' });
  const drawers = [WebGL2RenderingContext, globalThis.GPURenderPassEncoder ?? class {}];
  const draws = drawers.flatMap(({ prototype }) => {
    const names = Object.keys(prototype).filter((name) => /^draw(?!ing)/.test(name));
    return names.map((name) => [prototype, name, prototype[name]]);
  });
  draws.forEach(([prototype, name]) => (prototype[name] = () => undefined));
  await probe.frames(1 + 2 * seconds, 500);
  draws.forEach(([prototype, name, draw]) => (prototype[name] = draw));
  Object.assign(element.style, { width, height });
  element.paused = true;
  await probe.frames(1, 0);
  await probe.settle();
};

/** Adds an element to the page, and notes its events. */
probe.add = (attributes = {}) => {
  const element = document.createElement('quarry-scene');
  const all = { src: 'scene.glb', theme: 'dark', ...attributes };
  for (const [name, value] of Object.entries(all).filter(([, each]) => each !== null)) {
    element.setAttribute(name, value);
  }
  element.style.cssText = 'width: 96px; height: 96px';
  for (const type of ['load', 'progress', 'error']) {
    element.addEventListener(type, ({ detail }) => probe.events.push({ type, ...detail }));
  }
  return document.body.appendChild(element);
};

/** Resolves to the element's next `load` or `error` event. */
probe.outcome = (element) => {
  return new Promise((resolve) => {
    for (const type of ['load', 'error']) {
      element.addEventListener(type, ({ detail }) => resolve({ type, ...detail }), { once: true });
    }
  });
};

probe.mount = async (attributes) => {
  const element = probe.add(attributes);
  const outcome = await probe.outcome(element);
  if (outcome.type === 'error') {
    throw new Error(outcome.message);
  }
  await probe.settle();
  return element;
};

/** Does what `quarry render` does with the same flags. Resolves to the back end. */
probe.pose = async (flags, renderer = null) => {
  const flag = (name) => (flags.includes(name) ? flags[flags.indexOf(name) + 1] : undefined);
  const [width, height] = flag('--size').split('x');
  // A browser that resists fingerprinting claims 2.
  Object.defineProperty(globalThis, 'devicePixelRatio', { value: 1 });
  const element = probe.add({ renderer, theme: flag('--theme') ?? 'dark' });
  element.style.cssText = `width:${width}px;height:${height}px`;
  document.body.style.background = flag('--background') ?? '';
  element.lookAt(...(flag('--pointer')?.split(',').map(Number) ?? []));
  const { message } = await probe.outcome(element);
  if (message) {
    throw new Error(message);
  }
  await probe.skip(element, Number(flag('--time')));
  return element.backend;
};

probe.canvas = (element) => element.shadowRoot.querySelector('canvas');

/** Which of the element's two layers a visitor sees. */
probe.showing = (element) => {
  const layers = [...element.shadowRoot.querySelectorAll('img, canvas')];
  const seen = layers.filter((layer) => layer.checkVisibility({ visibilityProperty: true }));
  return seen.map((layer) => (layer.localName === 'img' ? 'poster' : 'canvas')).join();
};

/** An element's canvas or an image as RGBA bytes, laid on a background if one is given. */
probe.pixels = (source, { size, background } = {}) => {
  const picture = source.shadowRoot ? probe.canvas(source) : source;
  const [width, height] = size ? [size, size] : [picture.width, picture.height];
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.fillStyle = background ?? 'transparent';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
};

probe.image = async (src) => {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
};

/** The mean difference of two pictures, from 0 to 255. */
probe.difference = (a, b) => a.reduce((sum, byte, i) => sum + Math.abs(byte - b[i]), 0) / a.length;

/** The centre, the area and the mean colour of an element's opaque pixels. */
probe.stone = (element) => {
  const { width, height } = probe.canvas(element);
  const pixels = probe.pixels(element);
  const sums = { x: 0, y: 0, red: 0, green: 0, blue: 0 };
  let area = 0;
  for (let i = 0; i < width * height; i++) {
    if (pixels[4 * i + 3] === 255) {
      area++;
      sums.x += (i % width) + 0.5;
      sums.y += Math.floor(i / width) + 0.5;
      ['red', 'green', 'blue'].forEach((name, channel) => (sums[name] += pixels[4 * i + channel]));
    }
  }
  const means = Object.entries(sums).map(([name, sum]) => [name, sum / area]);
  return { ...Object.fromEntries(means), area };
};

/** The mean lightness of the faint pixels round a bust, wherever the wind takes its smoke. */
probe.dust = (element) => {
  const { width, height } = probe.canvas(element);
  const pixels = probe.pixels(element);
  let [light, weight] = [0, 0];
  for (let i = 0; i < width * height; i++) {
    // The stone's own edge is faint too.
    const isClear = [0, -1, 1, -width, width].every((step) => !(pixels[4 * (i + step) + 3] >= 60));
    const alpha = isClear ? pixels[4 * i + 3] : 0;
    light += alpha * pixels[4 * i + 1];
    weight += alpha;
  }
  return light / weight;
};

/** A head sits in front of its neck, so its outline moves the way that it turns. */
probe.turn = (element) => {
  const { width, height } = probe.canvas(element);
  const pixels = probe.pixels(element);
  let [moment, weight] = [0, 0];
  for (let i = 0; i < 0.4 * width * height; i++) {
    const isStone = pixels[4 * i + 3] > 200;
    moment += isStone * ((i % width) + 0.5 - width / 2);
    weight += isStone;
  }
  const shift = moment / weight / Math.min(width, height);
  return Math.abs(shift) < 0.002 ? 'ahead' : ['left', 'right'][Number(shift > 0)];
};
