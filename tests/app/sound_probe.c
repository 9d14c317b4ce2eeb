// The program that test_window.py listens to: it plays a file once, on the left at half volume, and ends with
// it. With a second argument it loops the file.
#include <kaname/app.h>

#include <locale.h>
#include <signal.h>
#include <stdio.h>

static void on_frame(kn_app *app, void *context) {
    const kn_voice *voice = context;
    kn_voice_set_pan(app, *voice, -1); // No change, but it meets the device's thread.
    if (!kn_voice_is_playing(app, *voice)) kn_app_quit(app);
    if (kn_key_was_pressed(app, KN_MOUSE_LEFT)) printf("clicked at %g\n", kn_app_mouse(app).position.x);
}

int main(int count, char **arguments) {
    setlocale(LC_ALL, "");
    signal(SIGPIPE, SIG_IGN); // The device may be a pipe that is closed.
    kn_voice voice = { 0 };
    kn_app *app =
        kn_app_create(&(kn_app_def){ .width = 64, .height = 64, .on_frame = on_frame, .context = &voice });
    kn_sound sound = kn_sound_load_file(app, count > 1 ? arguments[1] : NULL);
    voice = kn_sound_play(
        app, sound, &(kn_voice_def){ .volume_db = kn_volume_to_db(0.5f), .pan = -1, .loops = count > 2 });
    if (count > 2) puts("looping");
    fflush(stdout);
    kn_status status = kn_app_run(app);
    kn_app_destroy(app);
    return !voice.bits || status != KN_OK;
}
