// Every field of every component, filled at random from its description alone, comes back through both
// formats, a clone and a snapshot. A new component is covered with no change here.
#include "saving.h"
#include "specimens.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 16,
    ENTITIES = 6,
    ATTEMPTS = 192, ///< Most random changes break a rule that spans several fields, and are refused.
    LONGEST_LIST = 36,
    MOST_BYTES = 512,
    MOST_FIELDS = 512
};

#define INDIRECT (KN_FIELD_OPTIONAL | KN_FIELD_LIST | KN_FIELD_GRID)

typedef struct everything {
    bool flag;
    int32_t int32, mood, level;
    uint32_t uint32;
    int64_t int64;
    uint64_t uint64, mask;
    float real, angle, row[3];
    double precise;
    kn_vec2 vec2;
    kn_vec3 vec3, corners[2];
    kn_vec4 vec4;
    kn_quat quat;
    kn_entity entity, friends[2];
    char label[12];
    kn_color color;
    kn_asset asset;
    kn_tween tween;
} everything;

static void register_types(kn_world *world) {
    static const char *const moods[] = { "calm", "angry", "asleep", NULL };
    static const kn_field fields[] = {
        KN_FIELD(everything, flag, KN_FIELD_BOOL),
        KN_FIELD(everything, int32, KN_FIELD_INT32),
        KN_FIELD_WITH(everything, mood, KN_FIELD_ENUM, .choices = moods),
        KN_FIELD_WITH(everything, level, KN_FIELD_INT32, .min = 0, .max = 99),
        KN_FIELD(everything, uint32, KN_FIELD_UINT32),
        KN_FIELD(everything, int64, KN_FIELD_INT64),
        KN_FIELD(everything, uint64, KN_FIELD_UINT64),
        KN_FIELD_WITH(everything, mask, KN_FIELD_UINT64, .flags = KN_FIELD_AS_BITS),
        KN_FIELD(everything, real, KN_FIELD_FLOAT),
        KN_FIELD_WITH(everything, angle, KN_FIELD_FLOAT, .key = "degrees", .flags = KN_FIELD_IN_DEGREES),
        KN_FIELD_ARRAY(everything, row, KN_FIELD_FLOAT, 3),
        KN_FIELD(everything, precise, KN_FIELD_DOUBLE),
        KN_FIELD(everything, vec2, KN_FIELD_VEC2),
        KN_FIELD(everything, vec3, KN_FIELD_VEC3),
        KN_FIELD_ARRAY(everything, corners, KN_FIELD_VEC3, 2),
        KN_FIELD(everything, vec4, KN_FIELD_VEC4),
        KN_FIELD(everything, quat, KN_FIELD_QUAT),
        KN_FIELD(everything, entity, KN_FIELD_ENTITY),
        KN_FIELD_ARRAY(everything, friends, KN_FIELD_ENTITY, 2),
        KN_FIELD_ARRAY(everything, label, KN_FIELD_TEXT, 12),
        KN_FIELD(everything, color, KN_FIELD_COLOR),
        KN_FIELD(everything, asset, KN_FIELD_ASSET),
        KN_FIELD(everything, tween, KN_FIELD_TWEEN),
    };
    static const everything usual = { .flag = true, .level = 7, .real = 1, .label = "nobody" };
    kn_component_def def = { "everything", sizeof(everything), fields, .field_count = COUNT_OF(fields) };
    assert_true(kn_component_register(world, &def).bits);
    def.name = "with defaults", def.defaults = &usual;
    assert_true(kn_component_register(world, &def).bits);
}

typedef struct instance {
    _Alignas(max_align_t) unsigned char bytes[MOST_BYTES];
} instance;

static size_t elements_in(const kn_field *field) {
    return field->length ? field->length : 1;
}

// The elements of a field, wherever they are.
static const unsigned char *elements_of(const kn_field *field, const unsigned char *item, size_t *count) {
    int32_t rows = 1, columns = 1;
    const unsigned char *elements = item + field->offset;
    if (field->flags & INDIRECT) memcpy(&elements, item + field->offset, sizeof(void *));
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID))
        memcpy(&rows, item + field->count_offset, sizeof rows);
    if (field->flags & KN_FIELD_GRID) memcpy(&columns, item + field->columns_offset, sizeof columns);
    *count = elements ? (size_t)rows * (size_t)columns * elements_in(field) : 0;
    return elements;
}

// Filling

typedef struct filler {
    kn_world *world;
    test_random random;
    kn_entity root, entities[ENTITIES];
    kn_asset assets[KN_ASSET_CLIP + 1];
    kn_tween tween;
    double largest;
    void **blocks; ///< Each begins with a pointer to the next.
} filler;

static void *allocate(filler *it, size_t size) {
    void **block = calloc(1, sizeof(max_align_t) + size);
    assert_non_null(block);
    *block = it->blocks;
    it->blocks = block;
    return (unsigned char *)block + sizeof(max_align_t);
}

static void free_blocks(filler *it) {
    for (void **next; it->blocks; it->blocks = next) {
        next = *it->blocks;
        free(it->blocks);
    }
}

// Mostly of a modest size, which other fields' rules are likely to allow.
static double random_number(filler *it, const kn_field *field) {
    const double odd[] = { 0, -0.0, 1e-30, it->largest, -it->largest, 0.1 };
    double number = random_chance(&it->random, 10) ? odd[random_below(&it->random, COUNT_OF(odd))]
                                                   : random_between(&it->random, -8, 24);
    if (field->flags & (KN_FIELD_NONZERO | KN_FIELD_CUSTOM))
        number += 0.0; // A zero that selects a default has no sign.
    if (field->min == field->max || (number >= field->min && number < field->max)) return number;
    return field->min + fmin(field->max - field->min, 24) * random_between(&it->random, 0, 1);
}

static uint64_t random_bits(filler *it) {
    if (random_chance(&it->random, 90)) return random_below(&it->random, 3);
    uint64_t high = random_below(&it->random, UINT32_MAX);
    return high << 32 | random_below(&it->random, UINT32_MAX);
}

static void change_struct(filler *it, const kn_component_def *def, unsigned char *item, uint32_t percent);

#define PUT(type, value)                                                                                     \
    memcpy(out, (type[]){ value }, sizeof(type)) // NOLINT(bugprone-macro-parentheses): a type

// NOLINTBEGIN(misc-no-recursion): as deep as the descriptions are.

static void fill_element(filler *it, const kn_field *field, unsigned char *out) {
    static const char *const words[] = { "a", "\"勇者\"\n\\", "$shares",
                                         "Long enough to be shared. Long enough to be shared. Long enough to "
                                         "be shared. Long enough to be shared. "
                                         "Long enough to be shared. Long enough to be shared. Long enough to "
                                         "be shared. Long enough to be shared. "
                                         "Long enough to be shared. Long enough to be shared." };
    uint32_t count = 0;
    switch (field->type) {
    case KN_FIELD_BOOL: PUT(bool, random_chance(&it->random, 70)); break;
    case KN_FIELD_INT32:
        PUT(int32_t, (int32_t)fmax(fmin(random_number(it, field), INT32_MAX), INT32_MIN));
        break;
    case KN_FIELD_UINT32: PUT(uint32_t, (uint32_t)random_bits(it)); break;
    case KN_FIELD_INT64:
    case KN_FIELD_UINT64: PUT(uint64_t, random_bits(it)); break;
    case KN_FIELD_DOUBLE: PUT(double, random_number(it, field) / 3); break;
    case KN_FIELD_COLOR: PUT(uint32_t, random_below(&it->random, UINT32_MAX)); break;
    case KN_FIELD_TEXT: PUT(uint8_t, (uint8_t)random_below(&it->random, 140)); break;
    case KN_FIELD_STRING: PUT(const char *, words[random_below(&it->random, COUNT_OF(words))]); break;
    case KN_FIELD_ENTITY: PUT(kn_entity, it->entities[random_below(&it->random, ENTITIES)]); break;
    case KN_FIELD_TWEEN: PUT(kn_tween, it->tween); break;
    case KN_FIELD_ASSET:
        PUT(kn_asset,
            it->assets[field->asset_kind ? field->asset_kind : 1 + random_below(&it->random, KN_ASSET_CLIP)]);
        break;
    case KN_FIELD_ENUM:
        while (field->choices[count])
            count++;
        PUT(uint32_t, random_below(&it->random, count));
        break;
    case KN_FIELD_STRUCT: change_struct(it, field->element, out, 10 + random_below(&it->random, 30)); break;
    default:
        for (size_t i = 0; i < kn_field_element_size(field); i += sizeof(float), out += sizeof(float))
            PUT(float, (float)random_number(it, field));
    }
}

// A list has room for the longest, since another may share its count and raise that.
static void fill_field(filler *it, const kn_field *field, unsigned char *item) {
    unsigned char *out = item + field->offset;
    bool is_long = !field->element && random_chance(&it->random, 25), is_grid = field->flags & KN_FIELD_GRID;
    int32_t rows = is_long ? (is_grid ? 9 : LONGEST_LIST)
                           : 1 + (int32_t)random_below(&it->random, field->element ? 2 : 4);
    if (!(field->flags & (KN_FIELD_LIST | KN_FIELD_GRID)) || random_chance(&it->random, 40)) rows = 1;
    if (field->flags & INDIRECT) {
        out = allocate(it, (size_t)(is_grid ? rows * rows : LONGEST_LIST) * elements_in(field) *
                               kn_field_element_size(field));
        memcpy(item + field->offset, &out, sizeof out);
    }
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID))
        memcpy(item + field->count_offset, &rows, sizeof rows);
    if (is_grid) memcpy(item + field->columns_offset, &rows, sizeof rows);
    bool is_tame =
        (is_long || is_grid) && field->type == KN_FIELD_UINT32; // Or one wild index would spoil them all.
    for (size_t i = 0; i < (size_t)(is_grid ? rows * rows : rows) * elements_in(field);
         i++, out += kn_field_element_size(field)) {
        fill_element(it, field, out);
        if (is_tame) PUT(uint32_t, random_below(&it->random, 2));
    }
}

static void clear_field(const kn_field *field, unsigned char *item) {
    memset(item + field->offset, 0,
           field->flags & INDIRECT ? sizeof(void *) : elements_in(field) * kn_field_element_size(field));
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID))
        memset(item + field->count_offset, 0, sizeof(int32_t));
}

static void change_struct(filler *it, const kn_component_def *def, unsigned char *item, uint32_t percent) {
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (random_chance(&it->random, percent)) clear_field(field, item);
    }
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        size_t count;
        bool is_needed = (field->flags & KN_FIELD_REQUIRED || def->field_count == 1);
        if (random_chance(&it->random, percent) ||
            (is_needed && !(field->flags & INDIRECT && elements_of(field, item, &count))))
            fill_field(it, field, item);
    }
}

// Comparing

// The fields that have been compared with something other than zeros.
static char seen[MOST_FIELDS][64];
static int seen_count;

// Its entry, which is empty unless `marks` is set now or was before.
static const char *look_up_seen(const char *owner, const kn_field *field, bool marks) {
    char entry[sizeof seen[0]];
    snprintf(entry, sizeof entry, "%s %s %u", owner, field->name, (unsigned)field->offset);
    int place = 0;
    while (place < MOST_FIELDS - 1 && seen[place][0] && strcmp(seen[place], entry) != 0)
        place++;
    seen_count += marks && !seen[place][0];
    return marks ? memcpy(seen[place], entry, sizeof entry) : seen[place];
}

typedef struct side {
    kn_world *world;
    const unsigned char *at;
} side;

// What stands for a reference in any world; null for any other element.
static const char *name_of(const kn_field *field, side it) {
    uint64_t bits = 0;
    const char *text = NULL;
    if (kn_field_element_size(field) == sizeof bits) memcpy(&bits, it.at, sizeof bits);
    switch (field->type) {
    case KN_FIELD_ENTITY: return bits ? kn_entity_name(it.world, (kn_entity){ bits }) : "";
    case KN_FIELD_ASSET: return kn_asset_name(it.world, (kn_asset){ bits });
    case KN_FIELD_TWEEN: return kn_tween_is_running(it.world, (kn_tween){ bits }) ? "running" : "";
    case KN_FIELD_STRING: memcpy(&text, it.at, sizeof text); return text ? text : "";
    default: return NULL;
    }
}

static void compare_struct(const kn_component_def *def, side a, side b, const char *owner) {
    static const unsigned char zeros[16];
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        size_t count, other_count, size = kn_field_element_size(field);
        side x = { a.world, elements_of(field, a.at, &count) },
             y = { b.world, elements_of(field, b.at, &other_count) };
        if (count != other_count)
            fail_msg("%s: %s has %zu elements, and had %zu", owner, field->name, other_count, count);
        for (size_t i = 0; i < count; i++, x.at += size, y.at += size) {
            if (field->element) {
                compare_struct(field->element, x, y, owner);
            } else if (name_of(field, x) ? strcmp(name_of(field, x), name_of(field, y)) != 0
                                         : memcmp(x.at, y.at, size) != 0) {
                fail_msg("%s: element %zu of %s has changed", owner, i, field->name);
            }
            if (field->type == KN_FIELD_TEXT && !*x.at) break;
            if (field->element || memcmp(x.at, zeros, size) != 0) look_up_seen(owner, field, true);
        }
    }
}

static void assert_all_seen(const kn_component_def *def, const char *owner) {
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (!*look_up_seen(owner, field, false)) fail_msg("%s: %s was never filled", owner, field->name);
        if (field->element) assert_all_seen(field->element, owner);
    }
}

// NOLINTEND(misc-no-recursion)

static void compare_entities(kn_world *world, kn_entity a, kn_world *other, kn_entity b) {
    kn_component type = { 0 }, other_type = { 0 };
    while ((type = kn_entity_next_component(world, a, type)).bits) {
        const kn_component_def *def = kn_component_describe(world, type);
        other_type = kn_entity_next_component(other, b, other_type);
        assert_int_equal(type.bits, other_type.bits);
        instance first, second;
        assert_ok(kn_component_read(world, a, type, &first, def->size));
        assert_ok(kn_component_read(other, b, type, &second, def->size));
        compare_struct(def, (side){ world, first.bytes }, (side){ other, second.bytes }, def->name);
    }
    assert_int_equal(kn_entity_next_component(other, b, other_type).bits, 0);
}

static void compare_trees(kn_world *world, kn_entity root, kn_world *other, kn_entity other_root) {
    kn_entity b = kn_entity_first_child(other, other_root);
    for (kn_entity a = kn_entity_first_child(world, root); a.bits; a = kn_entity_next_sibling(world, a)) {
        compare_entities(world, a, other, b);
        b = kn_entity_next_sibling(other, b);
    }
}

// The scene

static void make_assets(filler *it) {
    static const kn_color pixels[64 * 64];
    static const kn_vec3 corners[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } };
    kn_asset *assets = it->assets;
    kn_asset image = kn_image_create(it->world, &(kn_image_def){ "image", 64, 64, .pixels = pixels });
    assets[KN_ASSET_IMAGE] = image;
    assets[KN_ASSET_FONT] = kn_font_create(it->world, &(kn_font_def){ .name = "font" });
    assets[KN_ASSET_MESH] =
        kn_mesh_create(it->world, &(kn_mesh_def){ "mesh", 3, corners, .triangle_count = 1 });
    assets[KN_ASSET_MATERIAL] = kn_material_create(it->world, &(kn_material_def){ .name = "material" });
    assets[KN_ASSET_TILE_SET] =
        kn_tile_set_create(it->world, &(kn_tile_set_def){ "tiles", image, .tile_size = { 32, 32 } });
    assets[KN_ASSET_CLIP] = kn_clip_create(
        it->world, &(kn_clip_def){ .name = "clip",
                                   .frame_count = 1,
                                   .frames = &(kn_clip_frame){ .duration = 9, .image = image } });
    for (kn_asset_kind kind = KN_ASSET_IMAGE; kind <= KN_ASSET_CLIP; kind++)
        assert_int_equal(kn_asset_kind_of(it->world, assets[kind]), kind);
}

// An enum such as a shape's kind decides which other fields may be set, so each choice of the first is tried.
static bool try_choices(filler *it, kn_entity entity, kn_component type, instance *tried) {
    const kn_component_def *def = kn_component_describe(it->world, type);
    const kn_field *first = def->fields;
    for (int32_t choice = 0; kn_component_write(it->world, entity, type, tried, def->size) != KN_OK;
         choice++) {
        if (!first->choices || !first->choices[choice]) return false;
        memcpy(tried->bytes + first->offset, &choice, sizeof choice);
    }
    return true;
}

// Lists are the hardest to get accepted, so they are picked more often.
static const kn_field *random_field(filler *it, const kn_component_def *def) {
    const kn_field *field = NULL;
    for (int tries = 0; tries < 2 && !(field && field->flags & INDIRECT); tries++)
        field = &def->fields[random_below(&it->random, (uint32_t)def->field_count)];
    return field;
}

// A random walk among the values that the world accepts. It stops at one that fills a field that no other
// has.
static void fill_component(filler *it, kn_entity entity, kn_component type, int attempts) {
    const kn_component_def *def = kn_component_describe(it->world, type);
    assert_in_range(def->size, 1, MOST_BYTES);
    instance usual = { { 0 } };
    if (def->defaults) memcpy(&usual, def->defaults, def->size);
    instance accepted = usual;
    int seen_before = seen_count;
    for (; attempts-- && seen_count == seen_before;) {
        // A fresh start with a few fields, a change to many, or one more field.
        int way = attempts % 64 / 16;
        instance tried = way == 3 ? usual : accepted;
        if (way == 2) change_struct(it, def, tried.bytes, 20);
        for (uint32_t count = way == 3 ? 1 + random_below(&it->random, 3) : way < 2; count; count--)
            fill_field(it, random_field(it, def), tried.bytes);
        if (!try_choices(it, entity, type, &tried)) continue;
        accepted = tried;
        compare_struct(def, (side){ it->world, tried.bytes }, (side){ it->world, tried.bytes }, def->name);
    }
    free_blocks(it);
}

static void fill_all(filler *it, int attempts) {
    for (int i = 0; i < ENTITIES; i++) {
        for (kn_component type = { 0 }; (type = kn_component_next_type(it->world, type)).bits;) {
            if (random_chance(&it->random, 80)) fill_component(it, it->entities[i], type, attempts);
        }
    }
}

static filler make_scene(test_world *fixture, uint64_t seed, double largest) {
    filler it = { .largest = largest, .world = test_world_open(fixture, KN_SIMD_BEST), .random = { seed } };
    register_types(it.world);
    make_assets(&it);
    it.root = kn_entity_create(it.world, &(kn_entity_def){ .name = "root" });
    it.tween = kn_timer_after(it.world, it.root, 99, 0);
    for (int i = 0; i < ENTITIES; i++)
        it.entities[i] = kn_entity_create(
            it.world, &(kn_entity_def){ .name = (char[]){ (char)('a' + i), 0 }, .parent = it.root });
    fill_all(&it, ATTEMPTS);
    return it;
}

static void ignore_warning(const char *message, void *context) {
    (void)context;
    assert_null(strstr(message, "unknown key"));
}

static kn_world *load_copy(test_world *fixture, kn_world *world, syntax through) {
    kn_world *copy = test_world_open(fixture, KN_SIMD_BEST);
    register_types(copy);
    kn_saved_scene saved = save_as(world, through, NULL);
    assert_done(copy, kn_scene_load(copy, saved.bytes, saved.size, NULL,
                                    &(kn_load_def){ .on_warning = ignore_warning }));
    assert_saves_as(copy, through, saved);
    kn_saved_scene_release(&saved);
    return copy;
}

TEST(every_field_comes_back_through_files_a_clone_and_a_snapshot) {
    for (int round = 0; round < case_count(ROUNDS); round++) {
        test_world fixture, loaded[2];
        filler it = make_scene(&fixture, (uint64_t)round + 1, 1e12);
        kn_entity clone = kn_entity_clone(it.world, it.root, kn_entity_null);
        compare_trees(it.world, it.root, it.world, clone);
        for (syntax through = AS_JSON; through <= AS_KNB; through++) {
            kn_world *copy = load_copy(&loaded[through], it.world, through);
            kn_entity root = kn_entity_first_child(copy, kn_entity_null);
            compare_trees(it.world, it.root, copy, root);
            compare_trees(it.world, it.root, copy, kn_entity_next_sibling(copy, root));
        }
        kn_snapshot snapshot = kn_snapshot_take(it.world);
        kn_entity_destroy(it.world, clone);
        fill_all(&it, 10);
        assert_ok(kn_snapshot_restore(it.world, snapshot));
        compare_trees(it.world, it.root, loaded[0].world,
                      kn_entity_first_child(loaded[0].world, kn_entity_null));
        compare_trees(it.world, it.root, it.world, clone);

        test_world_close(&loaded[0]);
        test_world_close(&loaded[1]);
        test_world_close(&fixture);
    }
    kn_world *world = kn_world_create(NULL);
    register_types(world);
    for (kn_component type = { 0 }; (type = kn_component_next_type(world, type)).bits;)
        assert_all_seen(kn_component_describe(world, type), kn_component_describe(world, type)->name);
    kn_world_destroy(world);
}

// Each field that can be tweened is given a tween, to a value that may be out of its range.
static int tween_all(filler *it, kn_entity entity) {
    int started = 0;
    for (kn_component type = { 0 }; (type = kn_entity_next_component(it->world, entity, type)).bits;) {
        const kn_component_def *def = kn_component_describe(it->world, type);
        for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
            kn_tween_move move = { KN_TWEEN_FIELD, .duration = 0.1f, .easing = KN_EASE_OUT_BACK,
                                   .component = type, .field = field->name };
            size_t count = field->type == KN_FIELD_DOUBLE
                               ? 1
                               : elements_in(field) * kn_field_element_size(field) / sizeof(float);
            for (size_t i = 0; i < count && i < 4 && field->type != KN_FIELD_COLOR; i++)
                move.value[i] = random_between(&it->random, -4, 8);
            started += kn_entity_tween(it->world, entity, &move).bits != 0;
        }
    }
    return started;
}

TEST(tweens_of_every_field_have_the_same_future_after_a_load) {
    for (int round = 0; round < case_count(4); round++) {
        test_world fixture, loaded;
        filler it = make_scene(&fixture, (uint64_t)round + 1001, 100); // No particle flies out of range.
        assert_in_range(tween_all(&it, it.entities[0]) + tween_all(&it, it.entities[1]), 40, 400);
        fixture.errors = 0;
        assert_done(it.world, kn_world_step(it.world, STEP));
        kn_world *copy = load_copy(&loaded, it.world, (syntax)(round % 2));
        for (int step = 0; step < 8; step++) {
            assert_done(it.world, kn_world_step(it.world, STEP));
            assert_done(copy, kn_world_step(copy, STEP));
        }
        assert_int_equal(fixture.errors + loaded.errors, 0);
        compare_trees(it.world, it.root, copy, kn_entity_first_child(copy, kn_entity_null));
        test_world_close(&loaded);
        test_world_close(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_comes_back_through_files_a_clone_and_a_snapshot),
        cmocka_unit_test(tweens_of_every_field_have_the_same_future_after_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
