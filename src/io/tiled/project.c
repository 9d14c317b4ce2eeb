// The project file, whose classes have the types and the defaults of their members.
//
// A map does not name its project, so that is looked for, and only once a map has used a class.
#include "io/tiled/tiled.h"

#include "file/path.h"

#include <string.h>

enum {
    MOST_FOLDERS_ABOVE = 8
};

// Of two classes with one name and use, the later wins. `uses` has a bit for each.
static void add_class(kn_tiled *map, const kn_value *json, const char *members_key, unsigned uses) {
    kn_load *load = map->load;
    const char *name = kn_get_text(load, json, "name", "");
    kn_load_at(load, "class %s", kn_quote(name).text);
    kn_tiled_class *made = kn_tiled_allocate(map, 1, sizeof *made);
    if (!made) return;
    *made = (kn_tiled_class){ .members = kn_get_list(load, json, members_key), .path = load->path };
    for (size_t i = 0; i < kn_length_of(made->members); i++) {
        const kn_value *member = kn_item_of(made->members, i);
        kn_entry *entry = kn_lookup_insert(load, &made->by_name, 0, kn_get_text(load, member, "name", ""));
        if (entry) entry->pointer = member;
    }
    for (unsigned use = 0; use <= KN_TILED_FOR_TILE; use++) {
        kn_entry *entry = uses & 1U << use ? kn_lookup_insert(load, &map->shared->classes, use, name) : NULL;
        if (entry) entry->pointer = made;
    }
    kn_load_at(load, "%s", "");
}

// Before Tiled 1.9 there was no "useAs", and a class was only for properties.
static unsigned read_uses(kn_load *load, const kn_value *json) {
    static const char *const words[] = { "property", "map", "layer", "object", "tile" };
    const kn_value *list = kn_get_list(load, json, "useAs");
    unsigned uses = list ? 0 : 1U << KN_TILED_FOR_PROPERTY;
    for (size_t i = 0; i < kn_length_of(list); i++) {
        for (unsigned use = 0; use <= KN_TILED_FOR_TILE; use++)
            uses |= (unsigned)(strcmp(kn_as_text(load, "useAs", kn_item_of(list, i)), words[use]) == 0)
                    << use;
    }
    return uses;
}

static void *read_object_types(kn_tiled *map, const kn_value *json) {
    const kn_value *list = kn_is(json, KN_VALUE_LIST) ? json : kn_get_list(map->load, json, "objecttypes");
    for (size_t i = 0; i < kn_length_of(list); i++)
        add_class(map, kn_item_of(list, i), "properties",
                  1U << KN_TILED_FOR_OBJECT | 1U << KN_TILED_FOR_TILE);
    return NULL;
}

// Before Tiled 1.9, the classes of objects and tiles were in a file of their own, which Tiled does without if
// it must.
static void use_object_types(kn_tiled *map, const char *written) {
    kn_load *load = map->load;
    const char *path = kn_load_resolve(load, written);
    kn_bytes bytes = { 0 };
    kn_error error = kn_load_is_allowed(load, path)
                         ? kn_load_read(load, &path, &bytes)
                         : kn_make_error(KN_ERROR_FILE, "it is outside what the load may read");
    if (error.status == KN_OK) {
        kn_tiled_read_file(map, "list of object types", path, bytes, read_object_types);
    } else {
        kn_load_warn(load, "objects lack their defaults, since the object types %s cannot be read: %s",
                     kn_shorten_path(path).text, error.cause);
    }
}

static void *read_project(kn_tiled *map, const kn_value *json) {
    kn_load *load = map->load;
    const kn_value *types = kn_get_list(load, json, "propertyTypes");
    for (size_t i = 0; i < kn_length_of(types); i++) {
        const kn_value *type = kn_item_of(types, i);
        if (strcmp(kn_get_text(load, type, "type", "enum"), "class") == 0)
            add_class(map, type, "members", read_uses(load, type));
    }
    const char *object_types = kn_get_text(load, json, "objectTypesFile", "");
    if (*object_types && strcmp(object_types, ".") != 0) use_object_types(map, object_types);
    return NULL;
}

// Returns the map if it is in one of the project's folders.
static void *read_folders(kn_tiled *map, const kn_value *json) {
    kn_load *load = map->load;
    const kn_value *folders = kn_get_list(load, json, "folders");
    for (size_t i = 0; i < kn_length_of(folders); i++) {
        const char *folder = kn_load_resolve(load, kn_as_text(load, "folders", kn_item_of(folders, i)));
        if (kn_load_is_ok(load) && kn_file_is_within(map->path, folder)) return map;
    }
    return NULL;
}

static void *open_project(kn_tiled *map, const char *path, kn_tiled_reader *read) {
    kn_load *load = map->load;
    if (!kn_load_is_ok(load)) return NULL;
    kn_bytes bytes = kn_load_need(load, "project", &path);
    void *result = kn_tiled_read_file(map, "project", path, bytes, read);
    // One that was only found may be nothing to do with the map, and must not stop it.
    if (!load->def.tiled_project && (load->status == KN_ERROR_FORMAT || load->status == KN_ERROR_FILE)) {
        const char *cause = strstr(load->message, path);
        load->status = KN_OK;
        kn_load_warn(load, "classes may lack their defaults, since a project cannot be read: %s",
                     kn_load_text(load, "%s", cause ? cause : load->message));
    }
    return result;
}

// Of several, the first that lists a folder with the map in it, or else the first of all. Null if there is
// none.
static const char *project_in(kn_tiled *map, const char *folder) {
    static const char *const extensions[] = { ".tiled-project", NULL };
    kn_file_names names;
    kn_load_list(map->load, folder, extensions, &names);
    const char *first = NULL;
    for (size_t i = 0; i < names.count && kn_load_is_ok(map->load); i++) {
        const char *path =
            kn_load_simplify(map->load, kn_load_text(map->load, "%s/%s", folder, names.items[i]));
        if (!kn_load_is_allowed(map->load, path)) continue;
        if (names.count == 1 || open_project(map, path, read_folders)) return path;
        if (!first) first = path;
    }
    return first;
}

// The nearest folder with a project decides. Null if there is none.
static const char *find_project(kn_tiled *map) {
    kn_load *load = map->load;
    const char *folder = map->path, *found = NULL;
    for (int above = 0; above <= MOST_FOLDERS_ABOVE && !found; above++) {
        folder = kn_load_simplify(load, kn_load_text(load, "%s/..", folder));
        if (kn_lookup_find(&map->shared->searched, 0, folder).text ||
            !kn_lookup_insert(load, &map->shared->searched, 0, folder))
            break;
        found = project_in(map, folder);
    }
    return found;
}

static void use_project(kn_tiled *map) {
    kn_load *load = map->load;
    const char *path = load->def.tiled_project;
    if (!path && !load->is_nameless) path = find_project(map);
    map->has_sought_project = true;
    map->shared->has_project = path != NULL;
    if (path && *path) open_project(map, kn_load_simplify(load, path), read_project);
}

kn_tiled_class *kn_tiled_find_class(kn_tiled *map, const char *name, kn_tiled_use use) {
    if (!name || !*name) return NULL;
    if (!map->shared->has_project && !map->has_sought_project) use_project(map);
    return (kn_tiled_class *)kn_lookup_find(&map->shared->classes, use, name).pointer;
}
