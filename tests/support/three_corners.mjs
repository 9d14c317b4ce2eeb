// node three_corners.mjs THREE_FOLDER SECONDS MODEL...
// Prints, for each model, the world position that three.js gives each corner of each triangle.
import { load } from './three_load.mjs';

const [folder, time, ...models] = process.argv.slice(2);
const answers = [];
for (const model of models) {
    const { three, scene, seek } = await load(folder, model);
    const corners = [];
    seek(time);
    scene.traverse((mesh) => {
        for (let i = 0; mesh.isMesh && i < (mesh.isInstancedMesh ? mesh.count : 1); i++) {
            const matrix = new three.Matrix4();
            if (mesh.isInstancedMesh) mesh.getMatrixAt(i, matrix);
            matrix.premultiply(mesh.matrixWorld);
            for (const index of mesh.geometry.index.array)
                corners.push(mesh.getVertexPosition(index, new three.Vector3()).applyMatrix4(matrix).toArray());
        }
    });
    answers.push(corners);
}
console.log(JSON.stringify(answers));
