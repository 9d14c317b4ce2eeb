// Fonts and images in a browser, as tests/media/same_measures.c sees them.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { launch } from './browser.mjs';

describe('the decoders', () => {
    let browser;
    before(async () => browser = await launch());
    after(() => browser.close());

    it('measure text as the desktop does, and survive damaged files', async test => {
        const tab = await browser.open(test, 'tests/same_measures.html');
        await tab.until('the result', () => tab.printed.length);
        assert.deepEqual(tab.printed, ['The measures are as recorded']);
    });
});
