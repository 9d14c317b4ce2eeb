// node three_matrices.mjs THREE_FOLDER MODEL SECONDS...
// Prints, for each time, the world matrix that three.js gives each node of the model, parents first.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [folder, model, ...times] = process.argv.slice(2);

globalThis.self = globalThis;
globalThis.ProgressEvent = class {};
const three = await import(pathToFileURL(join(folder, 'build/three.module.js')));
const { GLTFLoader } = await import(pathToFileURL(join(folder, 'examples/jsm/loaders/GLTFLoader.js')));

// Node's fetch reads data URIs, but not files.
function inline(uri) {
    if (uri.startsWith('data:')) return uri;
    const bytes = readFileSync(join(dirname(model), decodeURIComponent(uri)));
    return `data:application/octet-stream;base64,${bytes.toString('base64')}`;
}

const loader = new GLTFLoader(new three.LoadingManager().setURLModifier(inline));
loader.register(() => ({ name: 'no images', loadTexture: async () => new three.Texture() }));
const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(readFileSync(model)).buffer, '');

const { json } = parser;
const withDescendants = (index) => [index, ...(json.nodes[index].children ?? []).flatMap(withDescendants)];
const order = json.scenes[json.scene ?? 0].nodes.flatMap(withDescendants);
const nodes = await Promise.all(order.map((index) => parser.getDependency('node', index)));

// As in kaname, a clip plays unless an earlier one that is playing drives any of the same.
const mixer = new three.AnimationMixer(scene);
const driven = new Set();
for (const clip of animations) {
    if (clip.tracks.some((track) => driven.has(track.name))) continue;
    clip.tracks.forEach((track) => driven.add(track.name));
    mixer.clipAction(clip).play();
}

console.log(JSON.stringify(times.map((time) => {
    mixer.setTime(Number(time));
    scene.updateMatrixWorld(true);
    return nodes.map((node) => [...node.matrixWorld.elements]);
})));
