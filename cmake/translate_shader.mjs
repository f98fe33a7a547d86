// Usage: translate_shader.mjs SHADER HEADER. Writes a shader whose includes have been taken in as a C
// string of WGSL, by way of glslang, spirv-opt and naga. src/render/gpu/gpu.h has the rules for the
// source, and web/element/webgpu/pipeline.ts reads the result.
//
// The first line of the result is a comment that holds JSON: `bindings` names each binding of the
// shader's group (0 for a vertex shader, 1 for a fragment shader), with "" for those it doesn't use,
// and `varyings` names the varyings in the order of their locations.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseSpirv, validate, writeWgsl } from 'naga-wasm';
import { minifyWgsl } from './minify_wgsl.mjs';

/** A fragment shader's inputs are numbered from here, until they are paired with a vertex shader. */
const UNPAIRED = 100;

/** spirv-opt's own sets inline every call, which doubles the download. */
const PASSES = [
  'eliminate-dead-functions',
  'eliminate-local-single-block',
  'eliminate-local-single-store',
  'eliminate-dead-branches',
  'eliminate-dead-code-aggressive',
];

/** Pass.x is -1 when drawing into a texture, whose rows then lie as in OpenGL; Pass.y the height. */
const PASS_BLOCK = 'layout(std140) uniform Pass{vec2 pass_shape;};\n';
const AS_OPENGL = {
  vert: (source) => `#define gl_VertexID gl_VertexIndex
#define gl_InstanceID gl_InstanceIndex
#define main opengl_main
${source}
#undef main
void main() {
  opengl_main();
  // naga turns y over, as it does for any SPIR-V.
  gl_Position.yz = vec2(-pass_shape.x * gl_Position.y, 0.5 * (gl_Position.z + gl_Position.w));
}`,
  frag: (source) => `vec4 opengl_frag_coord() {
  vec4 place = gl_FragCoord;
  place.y = pass_shape.x > 0.0 ? pass_shape.y - place.y : place.y;
  return place;
}
#define dFdy(value) (-pass_shape.x * dFdy(value))
${source.replaceAll('gl_FragCoord', 'opengl_frag_coord()')}`,
};

/** WGSL has textures and samplers apart, so each name becomes two, joined where they are read. */
function splitSamplers(source, bind) {
  const types = new Map();
  const declare = (_, type, name) => {
    types.set(name, type);
    const sampler = `${type.replace('2D', '')} ${name}_sampler`;
    return `${bind(name)} texture2D ${name};${bind(`${name}.sampler`)} ${sampler}`;
  };
  const read = (_, reader, name) => `${reader}${types.get(name)}(${name},${name}_sampler)`;
  return source
    .replace(/uniform (sampler2D\w*) (\w+)/g, declare)
    .replace(/\b((?:texture(?:Lod|Grad|Size)?|texelFetch)\(\s*)(\w+)/g, read);
}

/** glslang passes a parameter by pointer, through a variable of its own, unless it is const. */
function withConstParameters(source) {
  const definition = /^((?:SHARED )?\w+ \w+\()([^(){};]+)(\) ?\{)/gm;
  return source.replace(definition, (text, head, parameters, tail, start) => {
    let end = start + text.length;
    for (let depth = 1; depth > 0; end++) {
      depth += { '{': 1, '}': -1 }[source[end]] ?? 0;
    }
    const body = source.slice(start + text.length, end);
    const marked = parameters.split(',').map((parameter) => {
      const [, name, ...more] = parameter.trim().split(' ');
      const change = `(?<![.\\w])${name}(\\.\\w+|\\[\\w+\\])* ?(([-+*/&|^]|<<|>>)?=[^=]|\\+\\+|--)`;
      const isRead = name && more.length === 0 && !new RegExp(change).test(body);
      return isRead ? `const ${parameter}` : parameter;
    });
    return head + marked.join() + tail;
  });
}

function asVulkanGlsl(source, stage, { bindings, varyings }) {
  const group = stage === 'vert' ? 0 : 1;
  const bind = (name, rules = '') => {
    return `layout(${rules}set=${group},binding=${bindings.push(name) - 1}) uniform`;
  };
  const locate = (text, direction, name) => {
    if (stage === 'frag' && direction === 'out') {
      return `layout(location=0) ${text}`;
    }
    return `layout(location=${group * UNPAIRED + varyings.push(name) - 1}) ${text}`;
  };
  const exact = source.replace(/\b(low|medium|high)p /g, '');
  const body = splitSamplers(PASS_BLOCK + AS_OPENGL[stage](withConstParameters(exact)), bind)
    .replace(/layout\(std140\) uniform (\w+)/g, (_, name) => `${bind(name, 'std140,')} ${name}`)
    .replace(/^(?:centroid )?(in|out) \w+ (\w+);/gm, locate);
  return `#version 450\n${body}`;
}

/**
 * naga computes OpSMod in floats, whose division a GPU need not round well. OpSRem differs only for
 * negative numbers, where GLSL promises nothing.
 */
function withExactModulo(bytes) {
  const [HEADER_WORDS, OP_S_REM, OP_S_MOD] = [5, 138, 139];
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    if ((words[at] & 0xffff) === OP_S_MOD) {
      words[at] += OP_S_REM - OP_S_MOD;
    }
  }
  return words;
}

function toWgsl(glsl, stage, scratch) {
  const run = (program, args, input) => {
    execFileSync(program, args, { input, stdio: ['pipe', 'inherit', 'inherit'] });
  };
  run('glslangValidator', ['-V', '--quiet', '--stdin', '-S', stage, '-o', scratch], glsl);
  run('spirv-opt', [...PASSES.map((pass) => `--${pass}`), scratch, '-o', scratch]);
  const module = parseSpirv(withExactModulo(readFileSync(scratch)));
  return writeWgsl(module, validate(module), {});
}

/** naga drops the qualifier. */
function withCentroids(wgsl, glsl, stage) {
  const declared = [...glsl.matchAll(/location=(\d+)\) centroid/g)].map((match) => match[1]);
  const mark = (text, location) => {
    return declared.includes(location) ? `${text}@interpolate(perspective,centroid)` : text;
  };
  const varyings = stage === 'vert' ? /struct VertexOutput[^}]*/ : /@fragment[^{]*/;
  return wgsl.replace(varyings, (text) => text.replace(/@location\((\d+)\)/g, mark));
}

const [shader, header] = process.argv.slice(2);
const stage = basename(shader).split('.').at(-2);
const names = { bindings: [], varyings: [] };
const glsl = asVulkanGlsl(readFileSync(shader, 'utf8'), stage, names);
const wgsl = withCentroids(minifyWgsl(toWgsl(glsl, stage, `${header}.spv`)), glsl, stage);

const isUsed = (binding) => {
  const [, variable] = wgsl.match(`@binding\\(${binding}\\)var(?:<\\w+>)? (\\w+)`) ?? [];
  return variable && wgsl.match(new RegExp(`\\b${variable}\\b`, 'g')).length > 1;
};
names.bindings = names.bindings.map((name, binding) => (isUsed(binding) ? name : ''));
const text = `//${JSON.stringify(names)}\ndiagnostic(off,derivative_uniformity);${wgsl}`;
const symbol = basename(shader).replace(/\W/g, '_');
writeFileSync(header, `static const char ${symbol}[] = ${JSON.stringify(text)};\n`);
