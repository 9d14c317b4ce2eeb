// Files that outlast the page, as saver.c sees them.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { launch } from './browser.mjs';

describe('the storage', () => {
    let browser;
    before(async () => browser = await launch());
    after(() => browser.close());

    async function open(test, options, greeting = 'visit 1: kept') {
        const tab = await browser.open(test, 'tests/saver.html', options);
        await tab.hears(greeting);
        return tab;
    }

    async function press(tab, key, ...lines) {
        await tab.page.keyboard.press(key);
        await tab.hears(...lines);
    }

    async function reload(tab, visit) {
        await tab.page.reload();
        await tab.hears(`visit ${visit}: kept`);
    }

    const keysOf = tab => tab.page.evaluate(() => Object.keys(localStorage).sort());

    it('keeps a save, and any other file, through a reload', async test => {
        const tab = await open(test);
        await press(tab, 's', 'saved 1: KN_OK');
        await press(tab, 's', 'saved 2: KN_OK');
        await reload(tab, 2);
        await press(tab, 'l', 'loaded 2: KN_OK');
        assert.deepEqual(await keysOf(tab), ['kaname:saver & test:/saves/1.knb', 'kaname:saver & test:/visits']);
    });

    it('follows renaming and removal', async test => {
        const tab = await open(test);
        await press(tab, 's', 'saved 1: KN_OK');
        await press(tab, 'j', 'KN_OK');
        await press(tab, 'm', 'moved: 0');
        await press(tab, 'd', 'removed: 0');
        await reload(tab, 2);
        await press(tab, 'l', 'loaded 0: KN_ERROR_FILE');
        await press(tab, 'k', 'loaded 1: KN_OK');
        assert.equal((await keysOf(tab)).length, 2);
    });

    it('gives a save to a tab that is already open', async test => {
        const tab = await open(test);
        const [other] = await Promise.all([tab.page.waitForEvent('popup'), tab.page.evaluate(() => void open(location.href))]);
        await other.waitForSelector('#canvas[data-running]');
        await other.keyboard.press('s');
        await tab.page.waitForFunction(() => FS.analyzePath('saves/1.knb').exists, null, { polling: 20 });
        await other.close();
        await press(tab, 'l', 'loaded 1: KN_OK');
    });

    it('reports a full quota, and keeps the old save', async test => {
        const tab = await open(test);
        await press(tab, 's', 'saved 1: KN_OK');
        await tab.page.evaluate(() => {
            for (let size = 1 << 24, filler = ''; size >= 1; size /= 2) {
                try {
                    localStorage.setItem('filler', filler + 'x'.repeat(size));
                    filler += 'x'.repeat(size);
                } catch { /* Try half as much. */ }
            }
        });
        await press(tab, 's', 'saves/1.knb: cannot be written: Quota exceeded', 'saved 2: KN_ERROR_FILE');
        await press(tab, 'l', 'loaded 1: KN_OK');
        await tab.page.reload();
        await tab.hears('visit 2: lost');
        await press(tab, 'l', 'loaded 1: KN_OK');
    });

    it('runs, and reports each save, where the browser denies storage', async test => {
        const prepare = page => page.addInitScript(() => Object.defineProperty(window, 'localStorage', {
            get() { throw new DOMException('Access is denied', 'SecurityError'); },
        }));
        const tab = await open(test, { prepare }, 'visit 1: lost');
        await press(tab, 's', 'saves/1.knb: cannot be written: Permission denied', 'saved 1: KN_ERROR_FILE');
    });
});
