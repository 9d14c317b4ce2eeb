// node three_matrices.mjs THREE_FOLDER MODEL SECONDS...
// Prints, for each time, the world matrix that three.js gives each node of the model, parents first.
import { load } from './three_load.mjs';

const [folder, model, ...times] = process.argv.slice(2);
const { parser, seek } = await load(folder, model);

const { json } = parser;
const withDescendants = (index) => [index, ...(json.nodes[index].children ?? []).flatMap(withDescendants)];
const order = json.scenes[json.scene ?? 0].nodes.flatMap(withDescendants);
const nodes = await Promise.all(order.map((index) => parser.getDependency('node', index)));

console.log(JSON.stringify(times.map((time) => {
    seek(time);
    return nodes.map((node) => [...node.matrixWorld.elements]);
})));
