// Materials on WebGL 2, as materials.c draws them.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { launch } from './browser.mjs';

const WANTED = { mipmaps: [188, 188, 188], offset: [255, 64, 0], emission: [188, 125, 0], mask: [64, 192, 128] };

describe('the renderer', () => {
    let browser;
    before(async () => browser = await launch());
    after(() => browser.close());

    it('filters and adds light as on the desktop, whatever the unpacking state', async test => {
        const tab = await browser.open(test, 'tests/materials.html');
        await tab.hears('done');
        const got = new Map(tab.printed.map(line => line.split(' ')).map(([name, ...color]) => [name, color]));
        for (const [name, color] of Object.entries(WANTED))
            assert.ok(color.every((value, i) => Math.abs(got.get(name)[i] - value) <= 2), `${name}: ${got.get(name)}`);
    });
});
