// A static server for build/web, and Chromium to look at it. scripts/check-web prepares both.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = path.join(ROOT, 'build/web');
const { chromium } = createRequire(path.join(ROOT, 'build/playwright/'))('playwright-core');

const PREFIX = '/some/sub%20path/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm', '.png': 'image/png' };
const PATIENCE = 180_000; // In milliseconds. It only ends a test that would hang.

async function serve(request, response) {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const file = path.join(BUILD, pathname.slice(PREFIX.length));
    const body = pathname.startsWith(PREFIX) && await readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
    response.end(body || '');
}

export async function launch() {
    const executablePath = process.env.PATH.split(path.delimiter).map(at => path.join(at, 'chromium')).find(existsSync);
    assert.ok(executablePath, 'There is no chromium on the PATH.');
    const browser = await chromium.launch({
        executablePath,
        timeout: PATIENCE,
        args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
    });
    const server = createServer(serve);
    await new Promise(done => server.listen(0, '127.0.0.1', done));
    const base = `http://127.0.0.1:${server.address().port}${PREFIX}`;
    return {
        open: (test, file, options) => Tab.open(browser, test, base, file, options),
        close: () => browser.close().finally(() => server.close()),
    };
}

class Tab {
    printed = [];
    errors = [];
    #heard = 0;

    /** `prepare` is given the page before it loads. Unless it `fails`, any error or warning fails the test. */
    static async open(browser, test, base, file, { prepare, fails, ...options } = {}) {
        const tab = new Tab();
        const page = tab.page = await browser.newPage({ viewport: { width: 480, height: 270 }, ...options });
        page.setDefaultTimeout(PATIENCE);
        page.on('console', message => {
            if (message.type() === 'log') tab.printed.push(message.text());
            else if (!/GPU stall due to ReadPixels/.test(message.text())) tab.errors.push(message.text());
        });
        page.on('pageerror', error => tab.errors.push(String(error)));
        page.on('request', request => request.url().startsWith(base) || tab.errors.push(`fetched ${request.url()}`));
        tab.mayFail = fails;
        test.after(async () => {
            await page.close();
            tab.#check();
        });
        await prepare?.(page);
        await page.goto(new URL(file, base).href);
        return tab;
    }

    #check() {
        if (!this.mayFail) assert.deepEqual(this.errors, []);
    }

    async until(what, condition) {
        for (const end = Date.now() + PATIENCE; !await condition(); await sleep(20)) {
            this.#check();
            assert.ok(Date.now() < end, `Waited in vain for ${what}, after: ${this.printed.slice(-9).join('; ')}`);
        }
    }

    /** Waits for these lines in this order, after those that were last waited for. */
    async hears(...lines) {
        for (const line of lines) {
            await this.until(`"${line}"`, () => this.printed.includes(line, this.#heard));
            this.#heard = this.printed.indexOf(line, this.#heard) + 1;
        }
    }

    /** Takes a screenshot, and gives the share of it that each colour has, by "r g b". */
    async colors(name) {
        const png = await this.page.screenshot({ path: name && path.join(BUILD, 'screenshots', `${name}.png`) });
        return new Map(await this.page.evaluate(async text => {
            const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), c => c.charCodeAt(0))]));
            const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
            canvas.drawImage(image, 0, 0);
            const { data } = canvas.getImageData(0, 0, image.width, image.height), counts = new Map();
            for (let i = 0; i < data.length; i += 4) {
                const color = `${data[i]} ${data[i + 1]} ${data[i + 2]}`;
                counts.set(color, (counts.get(color) ?? 0) + 1);
            }
            return [...counts].map(([color, count]) => [color, count / (data.length / 4)]);
        }, png.toString('base64')));
    }

    /** The latest samples on their way to the speakers, left and right. The page must have had `tapSound`. */
    samples() {
        return this.page.evaluate(() => (window.taps ?? []).map(tap => {
            const samples = new Float32Array(tap.fftSize);
            tap.getFloatTimeDomainData(samples);
            return [...samples];
        }));
    }
}

export const tapSound = page => page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    let splitter;
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) {
            if (!splitter) {
                splitter = to.context.createChannelSplitter(2);
                window.taps = [0, 1].map(side => connect.call(splitter, to.context.createAnalyser(), side));
            }
            connect.call(this, splitter);
        }
        return connect.call(this, to);
    };
});

/** Gives the page `showFrame(milliseconds)` in place of the display, so that the test says how much time passes. */
export const holdFrames = page => page.addInitScript(() => {
    let now = 0, arrive, waiting = new Promise(done => arrive = done);
    window.requestAnimationFrame = callback => arrive(callback);
    window.showFrame = async milliseconds => {
        const callback = await waiting;
        waiting = new Promise(done => arrive = done);
        callback(now += milliseconds);
        await waiting;
    };
});
