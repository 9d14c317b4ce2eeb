// Turning Tiled's XML into the tree that the same file would have as JSON.
//
// Elements of different lists may alternate, and a merged element adds to an object that has been begun. So
// the tree grows in place, where kn_builder would need each list in one piece.
#include "base/utf8.h"
#include "io/text.h"
#include "io/tiled/tiled.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

typedef enum treatment {
    LISTED,   ///< The element is an object in its parent's list `key`.
    MEMBER,   ///< The element is an object, its parent's member `key`.
    MERGED,   ///< The element's attributes and children go to its parent.
    FLAG,     ///< The parent's `key` is true.
    POINTS,   ///< The parent's `key` is a list of the element's points.
    IMAGE,    ///< As MERGED, with the attributes renamed.
    EMBEDDED, ///< The element's text is its parent's image.
    CELL      ///< One more gid in its parent's text.
} treatment;

typedef struct element_rule {
    const char *name;
    const char *parents; ///< Element names, each between spaces.
    treatment treatment;
    const char *key;
    const char *type;     ///< Optional: the element's "type" in JSON.
    const char *text_key; ///< Optional: the member that takes the element's text.
} element_rule;

static const char layer_parents[] = " map group ";

// Any other element is skipped, with its content.
static const element_rule rules[] = {
    { "tile", " data chunk ", CELL, NULL, NULL, NULL },
    { "map", " file ", MERGED, NULL, "map", NULL },
    { "tileset", " file ", MERGED, NULL, "tileset", NULL },
    { "template", " file ", MERGED, NULL, "template", NULL },
    { "objecttypes", " file ", MERGED, NULL, "list of object types", NULL },
    { "objecttype", " objecttypes ", LISTED, "objecttypes", NULL, NULL },
    { "tileset", " map ", LISTED, "tilesets", NULL, NULL },
    { "tileset", " template ", MEMBER, "tileset", NULL, NULL },
    { "tileoffset", " tileset ", MEMBER, "tileoffset", NULL, NULL },
    { "grid", " tileset ", MEMBER, "grid", NULL, NULL },
    { "tile", " tileset ", LISTED, "tiles", NULL, NULL },
    { "animation", " tile ", MERGED, NULL, NULL, NULL },
    { "frame", " animation ", LISTED, "animation", NULL, NULL },
    { "image", " tileset tile imagelayer ", IMAGE, NULL, NULL, NULL },
    { "data", " image ", EMBEDDED, NULL, NULL, "image" },
    { "layer", layer_parents, LISTED, "layers", "tilelayer", NULL },
    { "objectgroup", layer_parents, LISTED, "layers", "objectgroup", NULL },
    { "imagelayer", layer_parents, LISTED, "layers", "imagelayer", NULL },
    { "group", layer_parents, LISTED, "layers", "group", NULL },
    { "data", " layer ", MERGED, NULL, NULL, "data" },
    { "chunk", " data ", LISTED, "chunks", NULL, "data" },
    { "objectgroup", " tile ", MEMBER, "objectgroup", NULL, NULL },
    { "object", " objectgroup ", LISTED, "objects", NULL, NULL },
    { "object", " template ", MEMBER, "object", NULL, NULL },
    { "ellipse", " object ", FLAG, "ellipse", NULL, NULL },
    { "capsule", " object ", FLAG, "capsule", NULL, NULL },
    { "point", " object ", FLAG, "point", NULL, NULL },
    { "polygon", " object ", POINTS, "polygon", NULL, NULL },
    { "polyline", " object ", POINTS, "polyline", NULL, NULL },
    { "text", " object ", MEMBER, "text", NULL, "text" },
    { "properties", " map tileset tile layer objectgroup imagelayer group object property item ", MERGED,
      NULL, NULL, NULL },
    { "property", " properties objecttype ", LISTED, "properties", NULL, "value" },
    { "item", " property item ", LISTED, "value", NULL, "value" },
};

// The attributes that the reader uses. Any other is skipped, which keeps every object small.
static const char number_keys[] =
    " x y width height id gid rotation opacity offsetx offsety parallaxx parallaxy "
    "parallaxoriginx parallaxoriginy tilewidth tileheight hexsidelength firstgid "
    "spacing margin tilecount tileid duration pixelsize imagewidth imageheight skewx skewy ";
static const char flag_keys[] = " visible infinite repeatx repeaty wrap ";
static const char text_keys[] =
    " name type class value propertytype template source image transparentcolor encoding compression "
    "orientation renderorder staggeraxis staggerindex backgroundcolor mode tintcolor draworder "
    "objectalignment tilerendersize fillmode color halign valign ";
static const char spaces[] = " \t\r\n";

enum {
    FIRST_ROOM = 4 ///< For the items of a list or an object.
};

static const kn_value empty_list = { .kind = KN_VALUE_LIST }, empty_object = { .kind = KN_VALUE_OBJECT };

typedef struct level {
    const element_rule *rule; ///< Null if the element is skipped.
    kn_value *node;           ///< Only the innermost open node grows, so the others stay where they are.
} level;

typedef struct converter {
    kn_load *load;
    XML_Parser parser;
    level levels[2 * KN_TILED_MAX_DEPTH + 16];
    size_t depth;
    kn_buffer text; ///< The text since the start of the latest element with a `text_key`.
    size_t capacity;
} converter;

static bool is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at + 1, word)) != NULL;) {
        if (at[-1] == ' ' && at[length] == ' ') return true;
    }
    return false;
}

kn_value kn_tiled_number(const char *text) {
    kn_value value = { .kind = KN_VALUE_TEXT, .text = text };
    kn_parse_number(text, strlen(text), &value);
    return value;
}

kn_value kn_tiled_flag(const char *text) {
    bool is_true = strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
    if (is_true || strcmp(text, "0") == 0 || strcmp(text, "false") == 0)
        return (kn_value){ .kind = KN_VALUE_BOOL, .whole = is_true };
    return (kn_value){ .kind = KN_VALUE_TEXT, .text = text };
}

static void fail_here(const converter *it, kn_status status, const char *cause) {
    kn_load_fail(it->load, status, "line %lu, column %lu: %s",
                 (unsigned long)XML_GetCurrentLineNumber(it->parser),
                 (unsigned long)XML_GetCurrentColumnNumber(it->parser) + 1, cause);
}

static const char *copy_text(kn_load *load, const char *text, size_t length) {
    char *copy = kn_load_allocate_scratch(load, length + 1, 1);
    return copy ? memcpy(copy, text, length) : "";
}

// Returns the new item, or null if the load has failed. The room doubles whenever the count is a power of
// two.
static kn_value *push(kn_load *load, kn_value *parent, kn_value item) {
    if (!kn_load_is_ok(load)) return NULL;
    size_t count = parent->count;
    if (!count || (count >= FIRST_ROOM && !(count & (count - 1)))) {
        kn_value *grown = kn_load_allocate_scratch(load, count ? 2 * count : FIRST_ROOM, sizeof item);
        if (!grown) return NULL;
        parent->items = count ? memcpy(grown, parent->items, count * sizeof item) : grown;
    }
    parent->items[parent->count++] = item;
    return &parent->items[count];
}

// Adds or replaces a member. `key` is not copied.
static kn_value *put(kn_load *load, kn_value *object, const char *key, kn_value value) {
    kn_value *member = (kn_value *)kn_member(object, key);
    value.key = key;
    if (member) *member = value;
    return member ? member : push(load, object, value);
}

// Adds an object to the list `key`.
static kn_value *append(kn_load *load, kn_value *parent, const char *key) {
    kn_value *list = (kn_value *)kn_member(parent, key);
    if (!kn_is(list, KN_VALUE_LIST)) list = put(load, parent, key, empty_list);
    return push(load, list, empty_object);
}

static void add_text(converter *it, const char *text, size_t length) {
    if (it->text.size + length >= it->capacity) {
        size_t capacity = 2 * (it->text.size + length) + 64;
        char *grown = realloc(it->text.bytes, capacity);
        if (!grown) {
            kn_load_fail(it->load, KN_ERROR_MEMORY, "out of memory");
            return;
        }
        it->text.bytes = grown;
        it->capacity = capacity;
    }
    memcpy(it->text.bytes + it->text.size, text, length);
    it->text.size += length;
}

static const char *attribute(const char **attributes, const char *name, const char *fallback) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) return attributes[1];
    }
    return fallback;
}

static void put_attribute(kn_load *load, kn_value *node, const char *key, const char *text) {
    if (!text) return;
    kn_value value = { .kind = KN_VALUE_TEXT };
    if (is_among(key, number_keys)) {
        value = kn_tiled_number(text);
    } else if (is_among(key, flag_keys)) {
        value = kn_tiled_flag(text);
    } else if (!is_among(key, text_keys)) {
        return;
    }
    if (value.kind == KN_VALUE_TEXT) value.text = copy_text(load, text, strlen(text));
    put(load, node, copy_text(load, key, strlen(key)), value);
}

static void put_points(kn_load *load, kn_value *node, const char *key, const char *text) {
    kn_value *list = put(load, node, key, empty_list);
    while (*(text += strspn(text, spaces)) && kn_load_is_ok(load)) {
        kn_value *point = push(load, list, empty_object);
        size_t length = strcspn(text, ", \t\r\n");
        put(load, point, "x", kn_tiled_number(copy_text(load, text, length)));
        text += length + (text[length] == ',');
        length = strcspn(text, spaces);
        put(load, point, "y", kn_tiled_number(copy_text(load, text, length)));
        text += length;
    }
}

// Returns the node that the element's children go into.
static kn_value *convert(converter *it, const element_rule *rule, kn_value *node, const char **attributes) {
    kn_load *load = it->load;
    const char *text = NULL;
    switch (rule->treatment) {
    case LISTED: node = append(load, node, rule->key); break;
    case MEMBER: node = put(load, node, rule->key, empty_object); break;
    case MERGED: break;
    case FLAG: put(load, node, rule->key, (kn_value){ .kind = KN_VALUE_BOOL, .whole = true }); return node;
    case POINTS: put_points(load, node, rule->key, attribute(attributes, "points", "")); return node;
    case IMAGE:
        put_attribute(load, node, "image", attribute(attributes, "source", NULL));
        put_attribute(load, node, "imagewidth", attribute(attributes, "width", NULL));
        put_attribute(load, node, "imageheight", attribute(attributes, "height", NULL));
        put_attribute(load, node, "transparentcolor", attribute(attributes, "trans", NULL));
        return node;
    case EMBEDDED: add_text(it, "data:;base64,", strlen("data:;base64,")); return node;
    case CELL:
        text = attribute(attributes, "gid", "0");
        add_text(it, text, strlen(text));
        add_text(it, ",", 1);
        return node;
    }
    // An object type calls the value of its property a default.
    for (; *attributes; attributes += 2)
        put_attribute(load, node, strcmp(attributes[0], "default") == 0 ? "value" : attributes[0],
                      attributes[1]);
    put_attribute(load, node, "type", rule->type);
    return node;
}

static const element_rule *rule_for(const char *name, const element_rule *parent) {
    for (size_t i = 0; parent && i < sizeof rules / sizeof rules[0]; i++) {
        if (strcmp(rules[i].name, name) == 0 && is_among(parent->name, rules[i].parents)) return &rules[i];
    }
    return NULL;
}

static void on_start(void *context, const char *name, const char **attributes) {
    converter *it = context;
    level parent = it->levels[it->depth], next = { rule_for(name, parent.rule), NULL };
    if (it->depth + 1 == sizeof it->levels / sizeof it->levels[0])
        fail_here(it, KN_ERROR_LIMIT, "the elements are nested too deep; flatten them");
    if (!it->depth && !next.rule) {
        kn_load_fail(it->load, KN_ERROR_FORMAT, "it is XML, but not Tiled's: its root is %s, not \"map\"",
                     kn_quote(name).text);
    }
    if (kn_load_is_ok(it->load)) {
        if (next.rule && next.rule->text_key) it->text.size = 0;
        if (next.rule) next.node = convert(it, next.rule, parent.node, attributes);
        it->levels[++it->depth] = next;
    }
    if (!kn_load_is_ok(it->load)) XML_StopParser(it->parser, XML_FALSE);
}

static void on_text(void *context, const char *text, int length) {
    converter *it = context;
    const element_rule *rule = it->levels[it->depth].rule;
    if (rule && rule->text_key) add_text(it, text, (size_t)length);
}

static void on_end(void *context, const char *name) {
    (void)name;
    converter *it = context;
    if (!kn_load_is_ok(it->load)) return;
    level ended = it->levels[it->depth--];
    if (!ended.rule || !ended.rule->text_key) return;
    if (it->text.size && !kn_member(ended.node, ended.rule->text_key)) {
        const char *text = copy_text(it->load, it->text.bytes, it->text.size);
        put(it->load, ended.node, ended.rule->text_key, (kn_value){ .kind = KN_VALUE_TEXT, .text = text });
    }
    it->text.size = 0;
}

// Declarations can make a few bytes stand for any amount of text, or for other files. Tiled writes none.
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int declares) {
    (void)name, (void)system, (void)public;
    converter *it = context;
    if (!declares) return;
    fail_here(it, KN_ERROR_FORMAT, "entity declarations are not allowed; remove the DOCTYPE");
    XML_StopParser(it->parser, XML_FALSE);
}

static void parse(converter *it, const char *text, size_t size) {
    XML_SetUserData(it->parser, it);
    XML_SetElementHandler(it->parser, on_start, on_end);
    XML_SetCharacterDataHandler(it->parser, on_text);
    XML_SetStartDoctypeDeclHandler(it->parser, on_doctype);
    if (XML_Parse(it->parser, text, (int)size, XML_TRUE) == XML_STATUS_OK) return;
    enum XML_Error error = XML_GetErrorCode(it->parser);
    const char *cause = XML_ErrorString(error);
    size_t valid = kn_utf8_valid_length(text);
    bool is_at_bad_byte = text[valid] && XML_GetCurrentByteIndex(it->parser) == (XML_Index)valid;
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN) cause = "the file ends too soon";
    if (error == XML_ERROR_UNKNOWN_ENCODING || (error == XML_ERROR_INVALID_TOKEN && is_at_bad_byte))
        cause = "the text is in another encoding; save the file as UTF-8";
    fail_here(it, error == XML_ERROR_NO_MEMORY ? KN_ERROR_MEMORY : KN_ERROR_FORMAT, cause);
}

const kn_value *kn_tiled_parse_xml(kn_load *load, kn_bytes bytes) {
    static const element_rule file = { .name = "file" };
    kn_buffer text = { 0 };
    kn_error error = kn_decode_text(bytes.items, bytes.count, &text);
    if (error.status != KN_OK) kn_load_fail(load, error.status, "%s", error.cause);
    kn_value *root = kn_load_allocate_scratch(load, 1, sizeof *root);
    converter it = { .load = load, .levels = { { &file, root } } };
    if (root) {
        *root = empty_object;
        text.bytes[text.size] = 0;
        // An editor that changes the encoding leaves the declaration, so that counts only for what is not
        // UTF-8.
        it.parser = XML_ParserCreate(kn_utf8_valid_length(text.bytes) == text.size ? "UTF-8" : NULL);
        size_t blank = strspn(text.bytes, spaces);
        if (it.parser) {
            parse(&it, text.bytes + blank, text.size - blank);
        } else {
            kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
        }
        XML_ParserFree(it.parser);
    }
    free(it.text.bytes);
    free(text.bytes);
    return kn_load_is_ok(load) ? root : NULL;
}

bool kn_is_xml(kn_bytes bytes) {
    return kn_first_character(bytes.items, bytes.count) == '<';
}
