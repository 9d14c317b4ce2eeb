// Loading a glTF model with three.js in Node.js, with no images.
import { resolveObjectURL } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

globalThis.self = globalThis;
globalThis.ProgressEvent = class {};

// Draco's loader wants a web worker. This one runs in the same thread.
globalThis.Worker = class {
    constructor(url) {
        const inner = { __proto__: globalThis, postMessage: (data) => this.onmessage({ data }) };
        this.handler = resolveObjectURL(url).text().then((code) =>
            new Function('self', 'process', `let onmessage; ${code}; return onmessage;`)(inner));
    }

    postMessage(data) {
        this.handler.then((handle) => handle({ data: structuredClone(data) }));
    }
};

export async function load(folder, model) {
    const part = (path) => import(pathToFileURL(join(folder, path)));
    const three = await part('build/three.module.js');
    const { GLTFLoader } = await part('examples/jsm/loaders/GLTFLoader.js');
    const { DRACOLoader } = await part('examples/jsm/loaders/DRACOLoader.js');
    const { MeshoptDecoder } = await part('examples/jsm/libs/meshopt_decoder.module.js');

    // Node's fetch reads data URIs, but not files.
    const manager = new three.LoadingManager().setURLModifier((uri) => {
        if (uri.startsWith('data:')) return uri;
        const file = uri.startsWith('file:') ? new URL(uri) : join(dirname(model), decodeURIComponent(uri));
        return `data:application/octet-stream;base64,${readFileSync(file).toString('base64')}`;
    });
    const loader = new GLTFLoader(manager).setDRACOLoader(new DRACOLoader(manager)).setMeshoptDecoder(MeshoptDecoder);
    loader.register(() => ({ name: 'no images', loadTexture: async () => new three.Texture() }));
    const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(readFileSync(model)).buffer, '');

    // As in kaname, a clip plays unless an earlier one that is playing drives any of the same.
    const mixer = new three.AnimationMixer(scene);
    const driven = new Set();
    for (const clip of animations) {
        if (clip.tracks.some((track) => driven.has(track.name))) continue;
        clip.tracks.forEach((track) => driven.add(track.name));
        mixer.clipAction(clip).play();
    }
    const seek = (time) => {
        mixer.setTime(Number(time));
        scene.updateMatrixWorld(true);
    };
    return { three, scene, parser, seek };
}
