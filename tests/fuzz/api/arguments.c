// Arguments from the input's bytes.
#include "session.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define PICK(s, array) ((array)[take(s) % (sizeof(array) / sizeof((array)[0]))])

static pool *pool_of(session *s, const char *type) {
    pool *it = s->pools;
    while (it->type && strcmp(it->type, type) != 0)
        FUZZ_CHECK(++it < s->pools + sizeof s->pools / sizeof *it);
    it->type = type;
    return it;
}

void remember(session *s, const char *type, int64_t handle) {
    pool *it = pool_of(s, type);
    for (int i = 0; i < it->count && i < POOL_SIZE; i++) {
        if (it->handles[i] == handle) return;
    }
    if (handle) it->handles[it->count++ % POOL_SIZE] = handle;
}

void fill_pools(session *s) {
    const stage *st = &s->stage;
    kn_entity none = kn_entity_null;
    for (kn_entity it = kn_entity_walk(st->world, none, none); it.bits;
         it = kn_entity_walk(st->world, none, it))
        remember(s, "kn_entity", (int64_t)it.bits);
    for (kn_asset it = kn_asset_next(st->world, kn_asset_null); it.bits; it = kn_asset_next(st->world, it))
        remember(s, "kn_asset", (int64_t)it.bits);
    for (kn_event_type type = 1; type <= st->event; type++)
        remember(s, "kn_event_type", type);
    remember(s, "kn_component", st->gauge.bits);
    remember(s, "kn_component", st->mark.bits);
    remember(s, "kn_listener", (int64_t)st->listener.bits);
    remember(s, "kn_tween", (int64_t)st->tween.bits);
    remember(s, "kn_snapshot", (int64_t)st->snapshot.bits);
}

// Counted from the newest, so that a run of calls can stay with what it has just made.
static int64_t pick_handle(session *s, const char *type, uint8_t choice) {
    const pool *it = pool_of(s, type);
    int age = choice % (it->count < POOL_SIZE ? it->count : POOL_SIZE);
    return it->handles[(it->count - 1 - age) % POOL_SIZE];
}

kn_entity pick_entity(session *s) {
    return (kn_entity){ (uint64_t)pick_handle(s, "kn_entity", take(s)) };
}

// Every call gets this much: other handles, and numbers of a like size.
static void nudge(session *s, const part *it) {
    api_kind kind = it->type->kind;
    bool is_set = kind == API_REAL ? part_real(it) != 0 : kind == API_HANDLE && part_whole(it);
    if (!is_set && !(kind == API_BOOL && it->parent == 0)) return;
    uint8_t choice = take(s);
    if (kind == API_BOOL) part_set_whole(it, !(choice & 1));
    if (choice < 112) return;
    if (kind == API_HANDLE) part_set_whole(it, pick_handle(s, it->type->name, choice));
    if (kind == API_REAL)
        part_set_real(it, part_real(it) * (choice < 240 ? (choice - 112) / 32.0 : (239 - choice) / 4.0));
}

static bool is_count(const part *it) {
    return matches("count *_count columns rows width height capacity size", it->name);
}

static void change_whole(session *s, const part *it) {
    static const int64_t extremes[] = { -1,        INT32_MAX, INT32_MIN,  INT64_MAX,
                                        INT64_MIN, 1 << 24,   0x80000001, 0x60000002 };
    uint8_t choice = take(s);
    if (!is_count(it)) {
        part_set_whole(it, choice < 128 ? choice % 8 : choice < 192 ? choice : PICK(s, extremes));
    } else if (choice < 192) {
        bool is_sound = part_whole(it) > 0 && part_whole(it) < INT32_MAX; // It may have been changed already.
        part_set_whole(it, is_sound ? choice % part_whole(it) : 0);
    } else if (it->parent == 0 && matches("capacity size", it->name)) {
        part_set_whole(it, 0); // The size of a buffer has no limit to be refused by.
    } else {
        part_set_whole(it, it->type->size == 4 ? extremes[choice % 3] : -1);
    }
}

static double strange_real(session *s) {
    static const double strange[] = { 0,        -0.0,         1,         -1,      0.5,   100,   -100,
                                      1e-3,     1e-7,         1e-20,     FLT_MIN, 1e-44, 1e4,   16777216,
                                      3e9,      -3e9,         1e15,      -1e15,   2e15,  1e30,  FLT_MAX,
                                      -FLT_MAX, KN_PI,        KN_PI / 2, NAN,     1e6,   1e-15, INFINITY,
                                      1e9,      KN_PI / 2.01, -INFINITY };
    return PICK(s, strange);
}

static void change(session *s, const part *it) {
    static const char *const texts[] = {
        NULL,   "",      "a",     "b",     "tag",     "level/subject",
        "walk", "level", "aim",   "color", "target",  "Entity_3",
        "\xFF", "/",     "enter", "first", "Asset_2", "one two\r\n\xE8\xA6\x81\xE3\x80\x82 \n"
    };
    const api_type *type = it->type;
    uint8_t choice = type->kind == API_HANDLE ? take(s) : 0;
    switch (type->kind) {
    case API_BOOL: part_set_whole(it, !part_whole(it)); break;
    case API_SIGNED:
    case API_UNSIGNED: change_whole(s, it); break;
    case API_REAL: part_set_real(it, strange_real(s)); break;
    case API_ENUM: part_set_whole(it, type->first + take(s) % (type->last - type->first + 2)); break;
    case API_TEXT: part_set_pointer(it, PICK(s, texts)); break;
    case API_HANDLE:
        // Null, one from the pool, or one from the pool with a bit turned over.
        part_set_whole(it, choice < 64 ? 0
                                       : pick_handle(s, type->name, take(s)) ^
                                             (int64_t)((uint64_t)(choice >= 192) << choice % 64));
        break;
    case API_INPUT:
    case API_OUTPUT:
    case API_CALLBACK:
        if (!matches("world context", it->name)) part_set_pointer(it, NULL);
        break;
    default: break;
    }
}

void vary_arguments(session *s, call *it) {
    const parts *list = &it->arguments;
    static const int changes_by_choice[] = { 0, 0, 0, 1, 1, 1, 2, 4 };
    int changes = PICK(s, changes_by_choice);
    for (int i = 0; i < list->count; i++)
        nudge(s, &list->items[i]);
    for (; changes > 0; changes--) {
        const part *chosen = &list->items[take(s) % list->count];
        // A whole vector or matrix at once.
        if (chosen->type->kind == API_ARRAY || matches("kn_vec? kn_quat", chosen->type->name)) {
            double value = strange_real(s);
            for (const part *each = chosen; each < list->items + list->count; each++) {
                if (each->parent == chosen - list->items && each->type->kind == API_REAL)
                    part_set_real(each, value);
            }
        }
        change(s, chosen);
    }
}
