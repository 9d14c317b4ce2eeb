// The site, as a visitor meets it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';

import { BUILD, holdFrames, launch, ROOT, tapSound } from './browser.mjs';

const GAMES = ['cave', 'storm', 'isle'];
const DRAWING = ['first_game', 'hit', 'orrery', 'pivots'];
const PRINTING = {
    turning_wall: /enter +player.*exit +player/s,
    components: /died of poison/,
    polling: /\d+ of 360 bullets landed/,
    platformer: /#{8}/,
};
const SCREENS = ['title', 'playing', 'paused', 'lost', 'won'];
const KEYS = {
    enter: 'Enter', space: 'Space', left: 'ArrowLeft', right: 'ArrowRight', up: 'ArrowUp', down: 'ArrowDown',
    left_shift: 'ShiftLeft', p: 'KeyP', q: 'KeyQ', x: 'KeyX',
};
const STEP = 1000 * Math.fround(1 / 60), MOST_STEPS_TO_A_FRAME = 14;

/** The presses that win a game on the desktop, each with the step that is to see it. */
function winningKeys(game) {
    const text = readFileSync(path.join(ROOT, `tests/games/${game}.won.txt`), 'utf8');
    return [...text.matchAll(/^(\d+) key (\w+) (down|up)$/gm)].map(([, step, key, way]) => ({ step: +step, key, way }));
}

/** Presses real keys between frames, which are as long as it takes to come to the next press. */
async function play(tab, presses, lastStep) {
    const showFrame = steps => tab.page.evaluate(time => showFrame(time), steps * STEP);
    // The first frame is one step. With half a step to spare, rounding never loses one.
    await showFrame(0);
    await showFrame(0.5);
    let done = 1;
    for (const { step, key, way } of [...presses, { step: lastStep + 1 }]) {
        while (done < step - 1) {
            const steps = Math.min(step - 1 - done, MOST_STEPS_TO_A_FRAME);
            await showFrame(steps);
            done += steps;
        }
        if (key) await tab.page.keyboard[way](KEYS[key]);
    }
    return tab.printed.filter(line => SCREENS.includes(line));
}

async function assertDrawn(tab, name) {
    assert.deepEqual(await tab.page.locator('#canvas').boundingBox(), { x: 0, y: 0, ...tab.page.viewportSize() });
    const colors = await tab.colors(name);
    assert.ok(colors.size > 10 && Math.max(...colors.values()) < 0.995, `${name} is blank`);
}

describe('the site', () => {
    let browser;
    before(async () => browser = await launch());
    after(() => browser.close());

    it('has an index with every page and its picture', async test => {
        const tab = await browser.open(test, 'site/index.html', { viewport: { width: 1200, height: 1000 } });
        const pages = [...GAMES, ...DRAWING, ...Object.keys(PRINTING)].map(name => `${name}.html`).sort();
        const links = await tab.page.$$eval('a', all => all.map(link => link.getAttribute('href')));
        assert.deepEqual(links.sort(), pages);
        const built = readdirSync(path.join(BUILD, 'site')).filter(name => /(?<!^index)\.html$/.test(name));
        assert.deepEqual(built.sort(), pages);
        const loaded = await tab.page.$$eval('img', all => all.filter(image => image.naturalWidth > 0).length);
        assert.equal(loaded, GAMES.length + DRAWING.length);
        await tab.colors('index');
    });

    for (const game of GAMES) {
        it(`${game} is won by the keys that win it on the desktop`, async test => {
            const tab = await browser.open(test, `site/${game}.html`, { prepare: holdFrames });
            const presses = winningKeys(game);
            assert.deepEqual(await play(tab, presses, presses.at(-1).step + 30), ['title', 'playing', 'won']);
            await assertDrawn(tab, game);
        });
    }

    it('cave is not won by Enter alone', async test => {
        const tab = await browser.open(test, 'site/cave.html', { prepare: holdFrames });
        const presses = winningKeys('cave');
        const screens = await play(tab, presses.filter(({ key }) => key === 'enter'), presses.at(-1).step + 30);
        assert.deepEqual(screens, ['title', 'playing']);
    });

    it('cave runs on the real clock, and has music once a key is pressed', async test => {
        // The page reports by itself, since Chromium takes a question from the test for a gesture.
        const prepare = page => tapSound(page).then(() => page.addInitScript(async () => {
            for (let frames = 0; frames < 30; frames += !!document.querySelector('[data-running]'))
                await new Promise(requestAnimationFrame);
            console.log(window.taps ? 'sounded too soon' : 'silent for 30 frames');
        }));
        const tab = await browser.open(test, 'site/cave.html', { prepare });
        await tab.hears('title', 'silent for 30 frames');
        await tab.page.keyboard.press('Enter');
        await tab.hears('playing');
        await tab.until('music', async () => (await tab.samples()).flat().some(sample => Math.abs(sample) > 0.02));
        await tab.page.keyboard.press('KeyP');
        await tab.hears('paused');
    });

    for (const name of DRAWING) {
        it(`${name} draws`, async test => {
            const tab = await browser.open(test, `site/${name}.html`, { prepare: holdFrames });
            await play(tab, [], 120);
            await assertDrawn(tab, name);
        });
    }

    for (const [name, output] of Object.entries(PRINTING)) {
        it(`${name} shows what it prints`, async test => {
            const tab = await browser.open(test, `site/${name}.html`, { viewport: { width: 960, height: 540 } });
            await tab.page.getByText('The program has ended').waitFor();
            assert.match(await tab.page.innerText('#output'), output);
            await tab.colors(name);
        });
    }

    it('says that it is loading', async test => {
        let release;
        const held = new Promise(done => release = done);
        const prepare = page => page.route('**/*.data', route => held.then(() => route.continue()));
        const tab = await browser.open(test, 'site/cave.html', { prepare });
        await tab.page.getByText('Loading').waitFor();
        release();
        await tab.hears('title');
        assert.equal(await tab.page.isVisible('#status'), false);
    });

    it('runs where the server does not know the type of .wasm', async test => {
        const body = readFileSync(path.join(BUILD, 'site/cave.wasm'));
        const prepare = page => page.route('**/*.wasm', route => route.fulfill({ body, contentType: 'text/plain' }));
        const tab = await browser.open(test, 'site/cave.html', { prepare, fails: true }); // The console complains.
        await tab.hears('title');
        assert.equal(await tab.page.isVisible('#trouble'), false);
    });

    const lose = pattern => page => page.route(pattern, route => route.fulfill({ status: 404 }));
    const troubles = [
        ['no WebGL 2', /no WebGL 2/, page => page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null)],
        ['a missing script', /cave\.js could not be fetched/, lose('**/*.js')],
        ['a missing program', /cannot go on: .*wasm/, lose('**/*.wasm')],
        ['missing assets', /cannot go on: .*cave\.data/, lose('**/*.data')],
        ['being opened as a file', /Serve this folder/, null, pathToFileURL(path.join(BUILD, 'site/cave.html'))],
    ];
    for (const [index, [name, message, prepare, address]] of troubles.entries()) {
        it(`tells of ${name}`, async test => {
            const tab = await browser.open(test, address ?? 'site/cave.html', { prepare, fails: true });
            await tab.page.getByRole('alert').filter({ hasText: message }).waitFor();
            await tab.colors(`trouble${index}`);
            await tab.page.click('#trouble');
            assert.equal(await tab.page.isVisible('#trouble'), false);
        });
    }
});
