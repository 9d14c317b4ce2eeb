// kaname-app in a browser, as probe.c sees it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';

import { launch, ROOT, tapSound } from './browser.mjs';

const BLUE = '0 0 255', GREEN = '0 255 0';

/** The browser's name for the key that input.h calls KN_KEY_`name`. */
function codeOf(name) {
    const words = name.split('_').map(word => word[0] + word.slice(1).toLowerCase());
    if (name.length === 1) return (/\d/.test(name) ? 'Digit' : 'Key') + name;
    if (/^(LEFT|RIGHT|UP|DOWN)$/.test(name)) return `Arrow${words[0]}`;
    if (/^(LEFT|RIGHT)_/.test(name)) words.reverse();
    return { EQUALS: 'Equal', APOSTROPHE: 'Quote', GRAVE: 'Backquote' }[name] ?? words.join('');
}

describe('the platform', () => {
    let browser;
    before(async () => browser = await launch());
    after(() => browser.close());

    async function open(test, options) {
        const tab = await browser.open(test, 'tests/probe.html', { viewport: { width: 300, height: 200 }, ...options });
        await tab.until('a frame', () => tab.printed.some(line => line.startsWith('size')));
        return tab;
    }

    const fills = (tab, color) => tab.until(color, async () => (await tab.colors()).get(color) === 1);

    it('knows every key by its place, and ignores repeats', async test => {
        const tab = await open(test);
        const header = readFileSync(path.join(ROOT, 'include/kaname/input.h'), 'utf8');
        const keys = [...header.matchAll(/KN_KEY_(\w+) = (\d+)/g)].filter(([, name]) => !/^(NONE|ESCAPE|F)$/.test(name));
        assert.ok(keys.length >= 78);
        for (const [, name] of keys) {
            for (const way of ['down', 'down', 'up']) await tab.page.keyboard[way](codeOf(name));
        }
        const expected = keys.flatMap(([, , number]) => [`key ${number} down`, `key ${number} up`]);
        await tab.hears(expected.at(-1));
        assert.deepEqual(tab.printed.filter(line => line.startsWith('key')), expected);

        const session = await tab.page.context().newCDPSession(tab.page);
        await session.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyQ', key: 'a' }); // In France.
        await tab.hears('key 20 down');
    });

    it('follows the window and its pixel ratio, and counts the mouse in pixels', async test => {
        const tab = await open(test, { deviceScaleFactor: 2 });
        await tab.hears('size 600 400 at 2');
        await tab.page.setViewportSize({ width: 200, height: 240 });
        await tab.hears('size 400 480 at 2');
        assert.deepEqual(await tab.page.$eval('#canvas', canvas => [canvas.width, canvas.height]), [400, 480]);
        await fills(tab, BLUE);
        for (const [index, button] of ['left', 'middle', 'right'].entries()) {
            await tab.page.mouse.click(30, 40 + index, { button });
            await tab.hears(`mouse 60 ${80 + 2 * index}`, `key ${256 + index} down`, `key ${256 + index} up`);
        }
    });

    it('takes its own size where the page gives none, and follows a drag beyond it', async test => {
        const tab = await open(test);
        await tab.page.evaluate(() => document.querySelector('style').textContent = '#canvas { position: fixed; inset: 10px }');
        await tab.hears('size 320 200 at 1');
        await tab.page.keyboard.press('KeyR');
        await tab.hears('size 200 100 at 1');
        await tab.page.mouse.move(30, 40);
        await tab.page.mouse.wheel(100, -200);
        await tab.hears('mouse 20 30', 'wheel 1 2');
        await tab.page.mouse.down();
        await tab.page.mouse.move(260, 160);
        await tab.page.mouse.up();
        await tab.page.mouse.move(261, 160);
        await tab.hears('key 256 down', 'mouse 250 150', 'key 256 up', 'mouse_away');
        await tab.page.mouse.click(260, 160);
        await tab.hears('focus_lost');
    });

    it('hears a finger, and not as a mouse too', async test => {
        const tab = await open(test, { hasTouch: true, deviceScaleFactor: 2 });
        await tab.page.touchscreen.tap(30, 40);
        await tab.page.keyboard.press('KeyA');
        await tab.hears('key 4 up');
        assert.deepEqual(tab.printed.slice(2), ['touch 60 80 down', 'touch 60 80 up', 'key 4 down', 'key 4 up']);
    });

    it('numbers gamepads from 0, and reads the standard layout', async test => {
        const tab = await open(test);
        await tab.page.evaluate(() => {
            const make = (index, mapping) => ({
                index, mapping, id: 'pad', connected: true, timestamp: 0, axes: [0, 0, 0, 0],
                buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
            });
            window.pads = [null, make(1, ''), make(2, 'standard')];
            navigator.getGamepads = () => pads;
        });
        await tab.hears('plug 0');
        for (const [button, place] of [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15].entries()) {
            await tab.page.evaluate(at => pads[2].buttons[at].pressed = true, place);
            await tab.hears(`button 0 ${button} down`);
        }
        await tab.page.evaluate(() => [pads[2].axes[1], pads[2].buttons[7].value] = [-0.5, 0.25]);
        await tab.hears('control 0 1 -0.5', 'control 0 5 0.25');
        await tab.page.evaluate(() => pads[2] = null);
        await tab.hears('unplug 0');
        assert.ok(!tab.printed.includes('plug 1'));
    });

    it('sets the title, and goes in and out of fullscreen', async test => {
        const tab = await open(test);
        await tab.page.keyboard.press('KeyT');
        await tab.until('the title', async () => await tab.page.title() === '要 renamed');
        const enlarged = () => tab.page.evaluate(() => document.fullscreenElement?.id);
        await tab.page.keyboard.press('KeyF');
        await tab.until('fullscreen', async () => await enlarged() === 'canvas');
        await tab.page.keyboard.press('KeyW');
        await tab.until('a window', async () => !await enlarged());
    });

    it('plays the samples of a WAV on their sides, with no seam between blocks', async test => {
        const tab = await open(test, { prepare: tapSound });
        await tab.page.keyboard.press('KeyS');
        await tab.until('a steady level', async () => {
            const sides = await tab.samples(); // Each is two blocks long.
            return sides.length && [0.5, 0.25].every((level, side) => sides[side].every(it => Math.abs(it - level) < 1e-3));
        });
    });

    it('returns to main with its stack, for more apps and a loop of its own', async test => {
        const tab = await open(test);
        assert.match(tab.printed[0], /there is an app already/);
        await tab.page.keyboard.press('KeyS');
        await tab.page.keyboard.press('Escape');
        await tab.hears('ran: KN_OK, after 2 presses', 'offscreen 16 32 48');
        await fills(tab, GREEN);
        await tab.page.keyboard.press('Escape');
        await tab.hears('looped, for 1 presses');
        await tab.page.getByText('The program has ended').waitFor();
    });

    it('quits, and says why, when WebGL is taken away', async test => {
        const tab = await open(test, { fails: true });
        await tab.page.$eval('#canvas', it => it.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
        await tab.hears('close');
        await tab.page.getByRole('alert').filter({ hasText: 'taken WebGL away' }).waitFor();
    });
});
