// KANAME_RECORD and KANAME_REPLAY.
#ifndef KN_APP_RECORDING_RECORDING_H
#define KN_APP_RECORDING_RECORDING_H

#include "app/recording/line.h"
#include "app/support.h"

typedef struct kn_recorder {
    FILE *stream;
    kn_short_path path;
} kn_recorder;

kn_status kn_recorder_open(kn_app *app);
void kn_recorder_close(kn_recorder *recorder);
void kn_record(kn_app *app, const kn_input *input);

typedef struct kn_replay {
    kn_block events; ///< Of kn_timed_input, in order.
    size_t count, sent;
    int64_t last_step;
} kn_replay;

kn_status kn_replay_open(kn_app *app);

/// Sends the next step's events that have not been sent yet.
void kn_replay_send_due(kn_app *app);

#endif
