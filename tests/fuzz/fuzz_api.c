// The input is a run of calls to the core, any of which a handler may make too. Their arguments are the
// examples of tests/api, varied. With KANAME_FUZZ_TRACE in the environment, each call is printed.
#include "api/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 64 << 20,
    MOST_DEPTH = 3,
    MOST_RECIPES = 1024,
    MOST_SNAPSHOTS = 8
};

/// A function with one variant of its arguments.
typedef struct recipe {
    const api_function *function;
    const void *arguments;
    uint32_t hash;
    uint32_t groups; ///< A bit for each of `usual` that it is in.
} recipe;

/// Half of all calls are from these groups, which make the rest interesting.
static const char *const usual[] = { "kn_world_step",
                                     "kn_world_step",
                                     "kn_entity_create kn_entity_spawn?",
                                     "kn_collider_add kn_collider_set",
                                     "kn_entity_on* kn_world_on* kn_tween_on",
                                     "kn_entity_destroy kn_entity_set_enabled kn_entity_set_parent*",
                                     "kn_entity_set_position? kn_entity_set_velocity? kn_mover_move?",
                                     "kn_world_draw kn_pointer_send kn_snapshot_*" };

static session s;
static recipe recipes[MOST_RECIPES];
static int recipe_count;
static bool is_tracing;

/// Snapshots rewind the ledger too. They are numbered from 1.
static ledger snapshot_ledgers[MOST_SNAPSHOTS];
static ledger stage_ledger;

static void *allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    bool is_refused =
        (s.allocations_to_failure > 0 && --s.allocations_to_failure == 0) || size > MOST_BYTES - s.live_bytes;
    s.has_refused_memory |= is_refused;
    void *bytes = NULL;
    if (is_refused || posix_memalign(&bytes, alignment < sizeof bytes ? sizeof bytes : alignment, size))
        return NULL;
    s.live_bytes += size;
    return bytes;
}

static void release(void *bytes, size_t size, size_t alignment, void *context) {
    (void)context;
    FUZZ_CHECK(bytes && (uintptr_t)bytes % alignment == 0);
    s.live_bytes -= size;
    free(bytes);
}

static void hear(kn_status status, const char *message, void *context) {
    (void)context;
    if (is_tracing) fprintf(stderr, "%*s! %s\n", 2 * s.depth, "", message);
    FUZZ_CHECK(status != KN_OK && strstr(message, ": "));
    s.reports++;
}

static void open_stage(stage *it) {
    stage_fill(it, kn_world_create(&(kn_world_def){ { allocate, release, NULL }, .on_error = hear }));
}

// The examples point to the session's stage, and into one like it that is kept for good.
static void gather_recipes(void) {
    static examples all;
    static stage kept;
    is_tracing = getenv("KANAME_FUZZ_TRACE") != NULL;
    open_stage(&s.stage);
    examples_add_core(&all, &s.stage);
    kept = s.stage;
    for (kn_pair_iter it = kn_world_hits(kept.world, KN_ANY_GROUP, KN_ANY_GROUP); kn_pair_next(&it);)
        stage_ledger.open[it.pair.a_id][it.pair.b_id] = 1;

    const char *left_out = "*_file kn_world_create kn_world_report_error kn_saved_scene_release "
                           "kn_component_next kn_pair_next kn_world_set_load_hook";
    for (const api_function *it = api_functions; it < api_functions + api_function_count; it++) {
        uint32_t hash = 0, groups = 0;
        for (size_t i = 0; i < sizeof usual / sizeof usual[0]; i++)
            groups |= (uint32_t)matches(usual[i], it->name) << i;
        for (const char *letter = it->name; *letter; letter++)
            hash = (hash ^ (uint8_t)*letter) * 16777619U;
        const void *arguments;
        for (int variant = 0;
             !matches(left_out, it->name) && (arguments = examples_arguments(&all, it, variant)); variant++) {
            FUZZ_CHECK(recipe_count < MOST_RECIPES);
            recipes[recipe_count++] = (recipe){ it, arguments, hash + (uint32_t)variant, groups };
        }
    }
}

// By a score and not by an index, so that a seed keeps its meaning when the API gains a function.
static const recipe *pick_recipe(uint32_t group, uint32_t choice) {
    const recipe *best = NULL;
    uint64_t best_score = 0;
    for (const recipe *it = recipes; it < recipes + recipe_count; it++) {
        uint64_t score = ((uint64_t)it->hash << 32 | choice) * 0x9E3779B97F4A7C15U;
        score = (score ^ score >> 32) * 0xD6E8FEB86659FD93U;
        if (score < best_score || (group && !(it->groups & group))) continue;
        best = it;
        best_score = score;
    }
    FUZZ_CHECK(best != NULL);
    return best;
}

static void trace(const call *it) {
    fprintf(stderr, "%*s%s", 2 * s.depth, "", it->function->name);
    for (int i = 0; i < it->arguments.count; i++) {
        const part *each = &it->arguments.items[i];
        api_kind kind = each->type->kind;
        part_path path = parts_path(&it->arguments, i);
        if (kind == API_REAL) fprintf(stderr, " %s=%.9g", path.text, part_real(each));
        if (kind == API_TEXT && part_pointer(each))
            fprintf(stderr, " %s=\"%s\"", path.text, (const char *)part_pointer(each));
        if (kind >= API_BOOL && kind <= API_HANDLE && kind != API_REAL && part_whole(each))
            fprintf(stderr, " %s=%#llx", path.text, (unsigned long long)part_whole(each));
    }
    fputc('\n', stderr);
}

// What the caller must see to, or what would only make the run slow.
static bool is_fair(const call *it) {
    kn_world *world = s.stage.world;
    const char *name = it->function->name;
    if (strcmp(name, "kn_world_destroy") == 0) return s.handlers > 0;
    if (strcmp(name, "kn_image_set_pixels") == 0) {
        kn_image_def image = kn_image_get(world, *(const kn_asset *)call_argument(it, "image")->at);
        return image.width * image.height <= STAGE_SIDE * STAGE_SIDE;
    }
    return kn_world_entity_count(world) < MOST_ENTITIES ||
           !matches("*_create *_clone *_spawn? *_instantiate", name);
}

// NOLINTBEGIN(misc-no-recursion): the body of a loop makes calls too, up to MOST_DEPTH.
static void make_any_call(void);

static void use_result(call *it) {
    const api_type *type = it->function->result;
    void *result = it->result;
    if (type->kind == API_HANDLE) remember(&s, type->name, part_whole(&(part){ type, result, "", 0 }));
    if (strcmp(it->function->name, "kn_font_create") == 0 && ((kn_asset *)result)->bits) {
        s.allocations_to_failure = 0;
        kn_asset_set_source(s.stage.world, *(kn_asset *)result, "font.ttf"); // Or each save would embed it.
    }
    if (type->kind == API_TEXT && *(const char **)result)
        FUZZ_CHECK(strlen(*(const char **)result) <= KN_MAX_NAME_LENGTH);
    bool is_of_components = strcmp(type->name, "kn_component_iter") == 0;
    if (!is_of_components && strcmp(type->name, "kn_pair_iter") != 0) return;
    s.depth++;
    while (is_of_components ? kn_component_next(result) : kn_pair_next(result)) {
        if (s.depth <= MOST_DEPTH && take(&s) & 1) make_any_call();
    }
    s.depth--;
}

// A load from a handler happens later, so the load hook follows the loads of the stage's file.
static void note_load(kn_world *world, void *context) {
    (void)world, (void)context;
    if (!s.is_in_round_trip) s.ledger = stage_ledger;
    fill_pools(&s);
}

// Follows the calls that deliver or replace the pairs.
static void keep_ledger(const call *it, kn_status status) {
    const char *name = it->function->name;
    if (strcmp(name, "kn_world_step") == 0 && status != KN_ERROR_BUSY && status != KN_ERROR_ARGUMENT)
        enter_in_ledger(&s);
    if (status != KN_OK) return;
    if (strcmp(name, "kn_world_reset") == 0) memset(&s.ledger, 0, sizeof s.ledger);
    if (strcmp(name, "kn_knb_load") == 0 && s.handlers) s.queued_loads++;
    if (strcmp(name, "kn_knb_instantiate") == 0) fill_pools(&s);
    if (!matches("kn_snapshot_*take kn_snapshot_restore", name)) return;
    const part *given = call_argument(it, "snapshot");
    kn_snapshot snapshot;
    memcpy(&snapshot, given ? given->at : it->result, sizeof snapshot);
    if (snapshot.bits >= MOST_SNAPSHOTS) {
        kn_snapshot_destroy(s.stage.world, snapshot);
    } else if (strcmp(name, "kn_snapshot_restore") == 0) {
        s.ledger = snapshot_ledgers[snapshot.bits];
    } else {
        snapshot_ledgers[snapshot.bits] = s.ledger;
    }
}

// Empty if the world cannot be saved now. Embedding a font is slow.
static kn_saved_scene save(bool embeds) {
    int allocations_to_failure = s.allocations_to_failure, reports = s.reports;
    s.allocations_to_failure = 0;
    kn_saved_scene saved;
    kn_knb_save(s.stage.world, &saved, NULL,
                &(kn_save_def){ .embed_assets = embeds, .on_warning = stage_ignore_warning });
    s.allocations_to_failure = allocations_to_failure;
    s.reports = reports;
    return saved;
}

static void make_call(call *it, bool is_watched) {
    kn_world *world = s.stage.world;
    bool is_step = strcmp(it->function->name, "kn_world_step") == 0;
    kn_saved_scene before = is_watched && !is_step && !s.depth ? save(false) : (kn_saved_scene){ 0 };
    int outer_reports = s.reports, queued_loads = s.queued_loads;
    bool outer_may_call = s.may_call_in_release;
    // A snapshot's copies are released too, and then the hook must only free.
    s.may_call_in_release = !before.size && !matches("kn_snapshot_* kn_knb_*", it->function->name);
    s.reports = 0;
    if (is_tracing) trace(it);
    call_make(it);
    s.may_call_in_release = outer_may_call;

    bool ran_loads = !s.handlers && s.queued_loads > queued_loads; // Which report for themselves.
    kn_status status = s.reports && !ran_loads ? kn_world_last_status(world) : KN_OK;
    if (strcmp(it->function->result->name, "kn_status") == 0 &&
        strcmp(it->function->name, "kn_world_last_status") != 0) {
        memcpy(&status, it->result, sizeof status);
        // A step may fail in several ways, and a load that succeeds tells of its stand-ins.
        bool may_tell_more = status == KN_OK ? ran_loads || matches("kn_knb_*", it->function->name) : is_step;
        FUZZ_CHECK(may_tell_more ? s.reports >= (status != KN_OK) : s.reports == (status != KN_OK));
    }
    // A move may have applied pending pushes before it ran out of memory.
    bool may_have_pushed = status == KN_ERROR_MEMORY && matches("kn_mover_move?", it->function->name);
    if (status != KN_OK && before.size && !may_have_pushed) {
        kn_saved_scene now = save(false);
        FUZZ_CHECK(are_same_files(&before, &now));
        kn_saved_scene_release(&now);
    }
    kn_saved_scene_release(&before);
    keep_ledger(it, status);
    use_result(it);
    s.reports = outer_reports;
}

static void make_call_of(uint32_t group, bool is_watched) {
    uint32_t choice = take(&s);
    const recipe *chosen = pick_recipe(group, choice << 8 | (group ? 0U : take(&s)));
    call it;
    call_prepare(&it, chosen->function, chosen->arguments);
    const part *world = call_argument(&it, "world");
    if (world) part_set_pointer(world, s.stage.world);
    vary_arguments(&s, &it);
    if (is_fair(&it)) make_call(&it, is_watched);
    call_release(&it);
}

static void make_any_call(void) {
    uint8_t choice = take(&s);
    make_call_of(choice & 1 ? 1U << (choice >> 1 & 7) : 0, (choice & 0x30) == 0x30);
}
// NOLINTEND(misc-no-recursion)

static void on_event(const kn_event *event) {
    if (s.is_muted || s.depth >= MOST_DEPTH || (!event && !s.may_call_in_release)) return;
    if (event) remember(&s, "kn_entity", (int64_t)event->self.bits);
    if (is_tracing) fprintf(stderr, "%*s(event %d)\n", 2 * s.depth, "", event ? (int)event->type : 0);
    s.depth++, s.handlers++;
    for (int count = take(&s) % 3; count > 0; count--)
        make_any_call();
    s.depth--, s.handlers--;
}

static void check_a_quiet_step(void) {
    kn_world *world = s.stage.world;
    if (is_tracing) fprintf(stderr, "a quiet step\n");
    s.is_muted = true;
    s.allocations_to_failure = 0;
    kn_world_once(world, KN_EVENT_LATE_UPDATE, check_hits, NULL);
    FUZZ_CHECK(kn_world_step(world, 0) == KN_OK);
    enter_in_ledger(&s);
    s.is_muted = false;
}

static void check_a_round_trip(void) {
    if (is_tracing) fprintf(stderr, "a save and a load\n");
    s.is_muted = true;
    bool embeds = take(&s) == 0xFF;
    kn_saved_scene first = save(embeds);
    ledger without_survivors = ledger_without_transients(&s);
    s.is_in_round_trip = true;
    kn_status status = first.size ? kn_knb_load(s.stage.world, first.bytes, first.size, NULL, NULL) : KN_OK;
    s.is_in_round_trip = false;
    if (first.size && status == KN_OK) s.ledger = without_survivors;
    FUZZ_CHECK(status == KN_OK || (status == KN_ERROR_MEMORY && s.has_refused_memory));
    kn_saved_scene second = save(embeds);
    FUZZ_CHECK(!first.size || !second.size || are_same_files(&first, &second));
    kn_saved_scene_release(&first);
    kn_saved_scene_release(&second);
    fill_pools(&s);
    s.is_muted = false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!recipe_count) gather_recipes();
    s = (session){ data, data + size, .ledger = stage_ledger };
    open_stage(&s.stage);
    s.stage.on_event = on_event;
    kn_world_set_load_hook(s.stage.world, note_load, NULL);
    snapshot_ledgers[s.stage.snapshot.bits] = stage_ledger;
    fill_pools(&s);

    while (s.input < s.end) {
        uint8_t choice = take(&s);
        if (choice < 232) make_any_call();
        if (choice >= 232 && choice < 246) s.allocations_to_failure = 1 + take(&s) % (choice & 1 ? 4 : 64);
        if (choice >= 246 && choice < 250) check_tree(s.stage.world);
        if (choice >= 250 && choice < 254) check_a_quiet_step();
        if (choice >= 254) check_a_round_trip();
    }
    check_a_quiet_step();
    check_tree(s.stage.world);
    s.is_muted = true;
    check_that_all_exit(&s);
    stage_release(&s.stage);
    FUZZ_CHECK(kn_world_destroy(s.stage.world) == KN_OK && s.live_bytes == 0);
    return 0;
}
