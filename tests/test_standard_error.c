// With no hook, errors and warnings go to standard error, once and as one line each.
#include "saving.h"

#include <string.h>
#include <unistd.h>

static FILE *captured;
static int real_stderr;

static void begin_capture(void) {
    captured = tmpfile();
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(captured), STDERR_FILENO);
}

static const char *end_capture(void) {
    static char text[4096];
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    text[pread(fileno(captured), text, sizeof text - 1, 0)] = 0;
    fclose(captured);
    return text;
}

static void assert_one_line(const char *text, const char *beginning) {
    assert_memory_equal(text, beginning, strlen(beginning));
    assert_string_equal(strchr(text, '\n'), "\n");
}

static kn_status load(kn_world *world, const char *entity, const kn_load_def *def) {
    char text[256];
    int size = snprintf(text, sizeof text, "{\"kaname\":1,\"entities\":[%s]}", entity);
    return kn_scene_load(world, text, (size_t)size, "level.json", def);
}

TEST(a_failed_call_prints_its_message) {
    kn_world *world = kn_world_create(NULL);
    begin_capture();
    kn_world_step(world, -1);
    assert_one_line(end_capture(), "kaname: kn_world_step: dt is negative");

    const kn_component_def def = { .name = "two\nlines" };
    kn_component_register(world, &def);
    begin_capture();
    kn_component_register(world, &def);
    assert_one_line(end_capture(), "kaname: kn_component_register: \"two lines\"");
    kn_world_destroy(world);
}

TEST(a_world_that_cannot_be_made_says_why) {
    begin_capture();
    kn_world *world = kn_world_create(&(kn_world_def){ .simd = (kn_simd)7 });
    assert_one_line(end_capture(), "kaname: kn_world_create: ");
    assert_null(world);
}

TEST(a_load_prints_each_error_and_warning_once) {
    kn_world *world = kn_world_create(NULL);
    begin_capture();
    load(world, "{\"time_scale\":-1}", NULL);
    assert_one_line(end_capture(), "kaname: level.json: entities[0]: \"time_scale\"");
    begin_capture();
    load(world, "{\"postion\":[1,2]}", NULL);
    assert_one_line(end_capture(), "kaname: warning: level.json: entities[0]: unknown key \"postion\"");
    kn_world_destroy(world);
}

static void count_warning(const char *message, void *context) {
    (void)message;
    ++*(int *)context;
}

WORLD_TEST(hooks_take_the_place_of_printing) {
    int warnings = 0;
    begin_capture();
    kn_world_step(world, -1);
    load(world, "{\"postion\":[1,2]}", &(kn_load_def){ .on_warning = count_warning, .context = &warnings });
    assert_string_equal(end_capture(), "");
    assert_int_equal(fixture->errors, 1);
    assert_int_equal(warnings, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_call_prints_its_message),
        cmocka_unit_test(a_world_that_cannot_be_made_says_why),
        cmocka_unit_test(a_load_prints_each_error_and_warning_once),
        WORLD_TEST_ENTRY(hooks_take_the_place_of_printing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
