// Calls every public function with good arguments, and then with each part of them spoiled in each way,
// and with each of its allocations failing. An argument, such as "kn_sprite_*", picks the functions.
#include "outcomes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct trial {
    const api_function *function;
    rig rig;
    uint64_t fingerprint;
    call call;
    char story[256]; ///< Of the call under way, for a failure or a crash to tell.
    int broken_promises;
} trial;

static trial current;

static void open_rig(trial *t) {
    rig_open(&t->rig, t->function);
    t->fingerprint = rig_fingerprint(&t->rig);
}

static bool prepare(trial *t, int variant) {
    const void *arguments = examples_arguments(&t->rig.examples, t->function, variant);
    if (arguments) call_prepare(&t->call, t->function, arguments);
    return arguments != NULL;
}

static bool returns(const trial *t, const char *type) {
    return strcmp(t->function->result->name, type) == 0;
}

static bool is_same_part(const part *it, const part *other) {
    if (it->type->kind == API_STRUCT || it->type->kind == API_ARRAY) return true;
    if (it->type->kind == API_REAL) return part_real(it) == part_real(other);
    if (it->type->kind == API_TEXT && part_pointer(it) && part_pointer(other))
        return strcmp(part_pointer(it), part_pointer(other)) == 0;
    return memcmp(it->at, other->at, it->type->size) == 0;
}

static bool gave_neutral_value(trial *t) {
    void *result = t->call.result;
    if (returns(t, "kn_component_iter")) return !kn_component_next(result);
    if (returns(t, "const kn_attribute *")) {
        const int32_t *count = part_pointer(call_argument(&t->call, "count"));
        return count && *count == 0;
    }
    if (returns(t, "kn_pair_iter")) return !kn_pair_next(result);
    _Alignas(max_align_t) unsigned char neutral[API_RESULT_BYTES] = { 0 };
    write_neutral_value(t->function, neutral);
    static parts got, wanted;
    parts_list(&got, t->function->result, result, NULL);
    parts_list(&wanted, t->function->result, neutral, NULL);
    bool is_same = true;
    for (int i = 0; i < got.count; i++)
        is_same &= is_same_part(&got.items[i], &wanted.items[i]);
    return is_same;
}

static bool gave(trial *t, kn_status status) {
    if (!returns(t, "kn_status")) return gave_neutral_value(t);
    return memcmp(t->call.result, &status, sizeof status) == 0;
}

// The output that a refusal promises to zero, or null.
static unsigned char *output_to_clear(const trial *t, size_t *size) {
    for (int i = 1; i <= t->function->arguments->count; i++) {
        const part *it = &t->call.arguments.items[i];
        if (it->type->kind != API_OUTPUT || !matches("hit bounds list saved count", it->name)) continue;
        *size = it->type->target->size;
        return part_pointer(it);
    }
    return NULL;
}

// Returns what is wrong, or null.
static const char *judge(trial *t, int outcome, bool can_be_heard, bool has_changed) {
    const rig *r = &t->rig;
    kn_status status = outcome > 0 ? (kn_status)outcome : KN_OK;
    if (r->reports != (status != KN_OK && can_be_heard)) return "the wrong number of reports";
    if (r->reports && r->status != status) return "the wrong status is reported";
    if (r->reports && !names_its_source(t->function, r->message))
        return "the message does not name the function";
    if (r->reports && strpbrk(r->message, "\xC0\xFF")) return "the message is not UTF-8";
    if (outcome == ACCEPTED) return !returns(t, "kn_status") || gave(t, KN_OK) ? NULL : "the wrong result";
    if (!gave(t, status)) return "the wrong result";
    return has_changed ? "the world has changed" : NULL;
}

static void complain(trial *t, const char *problem, int outcome) {
    const char *wanted = outcome > 0 ? kn_status_name((kn_status)outcome) : "no error";
    print_error("%s: %s. Wanted %s, heard %s %s\n", t->story, problem, wanted,
                t->rig.reports ? kn_status_name(t->rig.status) : "nothing",
                t->rig.reports ? t->rig.message : "");
    t->broken_promises++;
}

// Returns whether the call gave more than its neutral value.
static bool try_call(trial *t, int outcome, bool can_be_heard) {
    size_t size = 0;
    unsigned char *output = outcome == ACCEPTED ? NULL : output_to_clear(t, &size);
    if (output) memset(output, 0xA5, size);
    rig_call(&t->rig, &t->call);
    if (output && output[0]) {
        complain(t, "the output is not zeroed", outcome);
        memset(output, 0, size);
    }
    bool has_world = !matches("maths.h", t->function->header);
    bool has_answer = outcome == ACCEPTED && !gave_neutral_value(t);
    bool has_changed = has_world && rig_fingerprint(&t->rig) != t->fingerprint;
    const char *problem = judge(t, outcome, can_be_heard, has_changed);
    if (problem) complain(t, problem, outcome);
    call_release(&t->call);

    // The fingerprint misses a little, such as listeners, so what may have acted gets a new rig too.
    if (has_changed ||
        (!t->rig.reports && outcome != IGNORED && (can_fail(t->function) || returns(t, "void")))) {
        rig_close(&t->rig);
        open_rig(t);
    }
    return has_answer;
}

// Were its answer the neutral one, a spoiled call that gave the same would prove nothing.
static void try_good_call(trial *t, int variant) {
    snprintf(t->story, sizeof t->story, "%s, example %d", t->function->name, variant);
    bool has_answer =
        try_call(t, matches("kn_world_report_error", t->function->name) ? KN_ERROR_CYCLE : ACCEPTED, true);
    if (!has_answer && !returns(t, "void") && !returns(t, "kn_status") &&
        !matches("kn_world_last_error kn_entities_explain", t->function->name))
        complain(t, "a good call gives the neutral value", ACCEPTED);
}

// False past the last way.
static bool try_spoiled_call(trial *t, int variant, int index, int way) {
    prepare(t, variant);
    const part *it = &t->call.arguments.items[index];
    int64_t good_bits = 0;
    if (it->type->size <= sizeof good_bits) memcpy(&good_bits, it->at, it->type->size);
    spoiling how = spoil(&t->rig, it, way);
    part_path path = parts_path(&t->call.arguments, index);
    int outcome = UNKNOWABLE;
    if (how.fault && !(how.fault & NIL && !good_bits))
        outcome = outcome_of(t->function, path.text, it->type, how.fault, good_bits);
    if (outcome == UNKNOWABLE) {
        call_release(&t->call);
    } else {
        snprintf(t->story, sizeof t->story, "%s, example %d, with %s %s", t->function->name, variant,
                 path.text, how.description);
        try_call(t, outcome, !matches("world app renderer", path.text));
    }
    return how.fault != 0;
}

// False once the call needs fewer than that. Some can do without, and a step may have moved things.
static bool try_without_memory(trial *t, int variant, long failing) {
    test_world *counts = &t->rig.counts;
    snprintf(t->story, sizeof t->story, "%s, example %d, from allocation %ld on", t->function->name, variant,
             failing);
    prepare(t, variant);
    counts->failing_from = counts->allocations + failing;
    rig_call(&t->rig, &t->call);
    bool was_refused = counts->allocations >= counts->failing_from;
    counts->failing_from = 0;
    if (was_refused && (t->rig.reports || (returns(t, "kn_status") && !gave(t, KN_OK)))) {
        bool is_step = matches("kn_world_step kn_app_step kn_app_frame kn_app_run", t->function->name);
        if (t->rig.status != KN_ERROR_MEMORY || !gave(t, KN_ERROR_MEMORY) || !t->rig.reports)
            complain(t, "it does not say so", KN_ERROR_MEMORY);
        if (!is_step && (t->rig.reports > 1 || rig_fingerprint(&t->rig) != t->fingerprint))
            complain(t, "the world has changed, or it says so twice", KN_ERROR_MEMORY);
    }
    call_release(&t->call);
    rig_close(&t->rig);
    open_rig(t);
    return was_refused;
}

static void try_function(void **state) {
    trial *t = &current;
    t->function = *state;
    t->broken_promises = 0;
    if (matches("kn_font_load*", t->function->name)) rig_require_font();
    open_rig(t);
    for (int variant = 0; prepare(t, variant); variant++) {
        int part_count = t->call.arguments.count;
        try_good_call(t, variant);
        for (long failing = 1; try_without_memory(t, variant, failing); failing++) {
        }
        for (int index = 0; index < part_count; index++) {
            for (int way = 0; try_spoiled_call(t, variant, index, way); way++) {
            }
        }
    }
    t->story[0] = 0;
    assert_int_equal(t->broken_promises, 0);
}

static int tear_down(void **state) {
    (void)state;
    if (current.story[0]) print_error("It ended in %s\n", current.story);
    rig_close(&current.rig);
    return 0;
}

TEST(every_exception_is_needed) {
    rig_require_font();
    assert_every_exception_was_used();
}

int main(int argc, char **argv) {
    struct CMUnitTest *tests = calloc((size_t)api_function_count + 1, sizeof *tests);
    if (!tests) return 1;
    size_t count = 0;
    for (const api_function *it = api_functions; it < api_functions + api_function_count; it++) {
        if (argc < 2 || matches(argv[1], it->name))
            tests[count++] = (struct CMUnitTest){ it->name, try_function, NULL, tear_down, (void *)it };
    }
    if (argc < 2) tests[count++] = (struct CMUnitTest)cmocka_unit_test(every_exception_is_needed);
    rig_write_files();
    int failures = _cmocka_run_group_tests("misuse", tests, count, NULL, NULL);
    free(tests);
    return failures != 0;
}
