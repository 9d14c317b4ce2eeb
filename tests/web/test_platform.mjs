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

/** Gives the page `pads`, of which only the one at 2 has the standard layout. */
async function plugGamepads(tab) {
    await tab.page.evaluate(() => {
        const make = (index, mapping) => ({
            index, mapping, id: 'pad', connected: true, timestamp: 0, axes: [0, 0, 0, 0],
            buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
        });
        window.pads = [null, make(1, ''), make(2, 'standard')];
        navigator.getGamepads = () => pads;
    });
    await tab.hears('plug 0');
}

/** The lines that the probe prints for `action`. A tap of Z marks their end. */
async function heardFrom(tab, action) {
    const start = tab.printed.length;
    await action();
    await tab.page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));
    await tab.page.$eval('#canvas', canvas => {
        for (const type of ['keydown', 'keyup']) canvas.dispatchEvent(new KeyboardEvent(type, { code: 'KeyZ', shiftKey: true }));
    });
    await tab.hears('key 29 down', 'key 29 up');
    return tab.printed.slice(start, -2);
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

    it('releases the keys whose release a system keeps to itself, and takes a held one back', async test => {
        const tab = await open(test), { keyboard } = tab.page;
        const check = async (action, ...lines) => assert.deepEqual(await heardFrom(tab, action), lines);
        const send = (type, event) => () => tab.page.dispatchEvent('#canvas', type, event);
        await check(() => keyboard.down('KeyD').then(() => keyboard.down('ControlLeft')), 'key 7 down', 'key 224 down');
        await check(() => keyboard.down('MetaLeft').then(() => keyboard.down('KeyC')).then(() => keyboard.up('MetaLeft')),
                    'key 7 up');
        await check(() => keyboard.down('KeyD'), 'key 7 down'); // A repeat.

        // Meta's own release may have the flag set, or never come.
        const meta = { code: 'MetaRight', key: 'Meta', metaKey: true };
        await check(() => send('keydown', meta)().then(send('keyup', meta)), 'key 7 up');
        await check(() => keyboard.down('KeyD').then(send('keydown', meta)).then(() => keyboard.press('KeyE')),
                    'key 7 down', 'key 7 up', 'key 8 down', 'key 8 up');

        await check(() => keyboard.down('ShiftLeft').then(() => keyboard.down('ShiftRight')), 'key 225 down', 'key 229 down');
        await check(send('keyup', { code: 'ShiftRight', key: 'Shift', shiftKey: false }), 'key 225 up', 'key 229 up');

        await check(() => keyboard.down('KeyD'), 'key 7 down');
        await check(() => tab.page.$eval('#canvas', canvas => [canvas.blur(), canvas.focus()]), 'focus_lost');
        await check(() => keyboard.down('KeyD'), 'key 7 down');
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

    it('measures the picture, whatever border, padding or transform the canvas has', async test => {
        const tab = await open(test, { viewport: { width: 500, height: 400 }, hasTouch: true, deviceScaleFactor: 2 });
        const framed = 'border: solid; border-width: 3px 5px 7px 9px; padding: 11px 13px 15px 17px';
        const even = 'border: 4px solid; padding: 6px';
        // The styles of the canvas and the body, the size, and where the point (30, 20) of the picture is on the page.
        for (const [own, parent, size, x, y] of [
            [framed, '', '200 120 at 2', 156, 134],
            [`${framed}; box-sizing: border-box`, '', '112 48 at 2', 156, 134],
            [`${even}; transform: scale(2)`, '', '400 240 at 4', 120, 120],
            [`${even}; rotate: 90deg`, '', '200 120 at 2', 170, 120],
            [even, 'transform: scale(0.5); transform-origin: 0 0', '100 60 at 1', 70, 65],
            [`${even}; transform: scaleX(-1)`, '', '200 120 at 2', 180, 130],
            [`${even}; zoom: 2`, '', '400 240 at 4', 280, 260],
            [even, 'zoom: 0.5', '100 60 at 1', 70, 65],
        ]) {
            await tab.page.evaluate(text => document.querySelector('style').textContent = text,
                `body { margin: 0; overflow: hidden; ${parent} } main { display: none }
                 #canvas { position: absolute; left: 100px; top: 100px; width: 100px; height: 60px; ${own} }`);
            await tab.hears(`size ${size}`);
            const ratio = Number(size.split(' ').at(-1)), at = `${30 * ratio} ${20 * ratio}`;
            const heard = await heardFrom(tab, () => tab.page.mouse.click(x, y).then(() => tab.page.touchscreen.tap(x, y)));
            assert.deepEqual(heard.slice(-4), [`mouse ${at}`, 'key 256 up', `touch ${at} down`, `touch ${at} up`], own + parent);
        }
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
        await plugGamepads(tab);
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

    it('gives back what a gamepad holds when the focus returns', async test => {
        const tab = await open(test);
        await plugGamepads(tab);
        const check = async (action, ...lines) => assert.deepEqual(await heardFrom(tab, () => tab.page.evaluate(action)), lines);
        await check(() => [pads[2].axes[0], pads[2].buttons[6].value, pads[2].buttons[0].pressed] = [1, 0.5, true],
                    'button 0 0 down', 'control 0 0 1', 'control 0 4 0.5');
        await check(() => document.querySelector('#canvas').blur(), 'focus_lost');
        await check(() => [pads[2].axes[1], pads[2].buttons[0].pressed, pads[2].buttons[1].pressed] = [-0.5, false, true]);
        await check(() => document.querySelector('#canvas').focus(),
                    'button 0 1 down', 'control 0 0 1', 'control 0 1 -0.5', 'control 0 4 0.5');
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

    it('sounds again after its audio context has stopped', async test => {
        const prepare = page => page.addInitScript(() => {
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (when) {
                if (this.buffer.getChannelData(0)[0] > 0.4) window.heard = this.context;
                start.call(this, when);
            };
        });
        const tab = await open(test, { prepare });
        const isHeard = () => tab.page.evaluate(() => window.heard?.state === 'running');
        await tab.page.keyboard.press('KeyS');
        for (const stop of ['suspend', 'close']) {
            await tab.until('sound', isHeard);
            await tab.page.evaluate(stop => heard[stop](), stop);
        }
        await tab.until('sound', isHeard);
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
