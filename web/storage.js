// Keeps the files that a program writes in the browser's localStorage, and restores them before main.
//
// IndexedDB holds more, but answers only after the program has returned to the browser. localStorage is synchronous,
// so a save that cannot be stored fails in the call that made it, and one that succeeds survives a tab that closes at once.
//
// Emscripten 3.1.6's minifier knows no `?.` or `??`, and drops a declaration that destructures.
(() => {
    const EACCES = 2, EDQUOT = 19, O_ACCMODE = 3, O_CREAT = 64; // As Emscripten numbers them.
    // The second kind is the draft of kn_write_file, which is stored only when it is renamed into place.
    const TRANSIENT = /^\/(tmp|dev|proc)\/|\/\.kaname-\d+-\d+\.tmp$/;

    // Several games may share an origin, and so its storage.
    const script = typeof document !== 'undefined' && document.currentScript && document.currentScript.src;
    const prefix = `kaname:${Module['storageName'] || (script ? new URL(script).pathname : '')}:`;

    function encode(bytes) {
        const CHUNK = 8192; // A call takes only so many arguments.
        let text = '';
        for (let i = 0; i < bytes.length; i += CHUNK) text += String.fromCharCode(...bytes.subarray(i, i + CHUNK));
        return text;
    }

    /** Stores the content of the file `source` under `path`, or throws an errno for the program. */
    function store(path, source) {
        if (TRANSIENT.test(path)) return;
        const text = encode(FS.readFile(source));
        try {
            localStorage.setItem(prefix + path, text);
        } catch (error) {
            throw new FS.ErrnoError(error.name === 'QuotaExceededError' ? EDQUOT : EACCES);
        }
    }

    /** Null if the browser denies the page its storage. Then nothing is stored, and each write reports that. */
    function storage() {
        try {
            return localStorage;
        } catch (error) {
            return null;
        }
    }

    const recall = path => storage() && storage().getItem(prefix + path);
    const forget = path => storage() && storage().removeItem(prefix + path);
    const absolute = path => PATH_FS.resolve(path);

    /** The paths of the files at or below `path`, relative to it. */
    function filesWithin(path) {
        if (!FS.isDir(FS.lstat(path).mode)) return [''];
        const names = FS.readdir(path).filter(name => name !== '.' && name !== '..');
        return names.flatMap(name => filesWithin(`${path}/${name}`).map(rest => `/${name}${rest}`));
    }

    let isRestoring = false;

    /** Makes the file that a key stands for agree with the storage. */
    function restore(key) {
        if (!key || !key.startsWith(prefix)) return;
        const path = key.slice(prefix.length), text = localStorage.getItem(key);
        isRestoring = true;
        try {
            if (text !== null) FS.writeFile(path, Uint8Array.from(text, unit => unit.charCodeAt(0)));
            else if (FS.analyzePath(path).exists) FS.unlink(path);
        } catch (error) {
            err(`kaname: the stored file ${path} cannot be restored: a file or folder of the program is in its way`);
        }
        isRestoring = false;
    }

    function mirrorWrites() {
        const open = FS.open, close = FS.close, rename = FS.rename, unlink = FS.unlink;
        // A player cannot make a folder for the saves, and a page cannot ship an empty one.
        FS.open = (path, flags, ...rest) => {
            const bits = typeof flags === 'string' ? FS.modeStringToFlags(flags) : flags;
            if (bits & O_CREAT && typeof path === 'string') FS.mkdirTree(PATH.dirname(absolute(path)));
            return open(path, flags, ...rest);
        };
        FS.close = stream => {
            close(stream);
            const path = FS.getPath(stream.node);
            if (isRestoring || !(stream.flags & O_ACCMODE) || !FS.isFile(stream.node.mode)) return;
            if (FS.analyzePath(path).object === stream.node) store(path, path);
        };
        // The storage changes first, so that a full one leaves the old file both there and in memory.
        FS.rename = (from, to) => {
            [from, to] = [from, to].map(absolute);
            if (from === to) return rename(from, to);
            const files = filesWithin(from), before = files.map(file => recall(to + file));
            try {
                for (const file of files) store(to + file, from + file);
                rename(from, to);
            } catch (error) {
                files.forEach((file, i) => {
                    if (before[i] === null) forget(to + file);
                    else localStorage.setItem(prefix + to + file, before[i]);
                });
                throw error;
            }
            for (const file of files) forget(from + file);
        };
        FS.unlink = path => {
            unlink(path);
            forget(absolute(path));
        };
    }

    // By then the packed files are in place, and they are not to be stored.
    const onRuntimeInitialized = Module['onRuntimeInitialized'];
    Module['onRuntimeInitialized'] = () => {
        if (typeof FS !== 'undefined') { // A program that opens no files has none.
            mirrorWrites();
            Object.keys(storage() || {}).forEach(restore);
            if (storage()) addEventListener('storage', event => restore(event.key)); // From other tabs.
        }
        if (onRuntimeInitialized) onRuntimeInitialized();
    };
})();
