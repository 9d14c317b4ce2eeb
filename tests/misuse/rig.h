// What a function is tried on: the stage, with files, and with an app or a renderer if it needs one.
#ifndef KN_MISUSE_RIG_H
#define KN_MISUSE_RIG_H

#include "examples.h"
#include "test.h"

#include <kaname/app.h>

typedef struct rig {
    test_world counts;
    stage stage;
    examples examples;
    kn_app *app;
    kn_renderer *renderer;
    kn_sound sound, stale_sound;
    kn_voice voice, stale_voice;

    // What the error hook heard in the latest call.
    int reports;
    kn_status status;
    char message[1024];

    call *in_on_draw;
    bool is_calling;
} rig;

/// Writes the files that the examples read, in the working folder.
void rig_write_files(void);

/// Skips the test where the font is not installed, but never in CI.
void rig_require_font(void);

void rig_open(rig *r, const api_function *function);

/// Fails the test if memory leaks.
void rig_close(rig *r);

/// Makes the call, from a hook if it must be. Whatever world, app or renderer it makes is destroyed again.
void rig_call(rig *r, call *it);

/// A hash of what the world would save, and of what it and the app hold besides.
uint64_t rig_fingerprint(rig *r);

#endif
