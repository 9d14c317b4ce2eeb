// Selecting entities by tag, name and component type, for the listeners of kn_world_listen.
#include "world/built_in.h"

static kn_status check_text(kn_world *world, const char *call, const char *what, const char *text) {
    if (!text) return KN_OK;
    if (text[0]) return kn_check_name(world, call, text);
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "the %s is empty; give one, or null for any", what);
}

static bool pin(kn_world *world, const char *text, kn_symbol **symbol) {
    *symbol = text ? kn_intern(world, text) : NULL;
    if (*symbol) (*symbol)->is_pinned = true;
    return *symbol || !text;
}

kn_status kn_intern_selector(kn_world *world, const char *call, const kn_listener_def *def,
                             uint32_t *number) {
    kn_status status = check_text(world, call, "tag", def->tag);
    if (status == KN_OK) status = check_text(world, call, "name", def->name);
    if (status == KN_OK && kn_built_in_id(world, def->component) != KN_COMPONENT_COUNT)
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "a listener selects only by your own component types; tag the entities");
    if (status == KN_OK && def->component.bits) status = kn_require_user_type(world, call, def->component);
    if (status != KN_OK) return status;

    kn_listeners *listeners = &world->listeners;
    kn_selector wanted = { .component = def->component };
    if (!pin(world, def->tag, &wanted.tag) || !pin(world, def->name, &wanted.name) ||
        !KN_RESERVE(&world->allocator, listeners->selectors, listeners->selectors.count + 1))
        return kn_fail_memory(world, call);
    for (*number = 1; *number <= listeners->selectors.count; ++*number) {
        const kn_selector *known = &listeners->selectors.items[*number - 1];
        if (known->tag == wanted.tag && known->name == wanted.name &&
            known->component.bits == wanted.component.bits)
            return KN_OK;
    }
    KN_PUSH(listeners->selectors, wanted);
    return KN_OK;
}

bool kn_selects(const kn_world *world, const kn_selector *selector, uint32_t slot) {
    if (selector->component.bits && !kn_store_has(&kn_user_type_of(world, selector->component)->store, slot))
        return false;
    const kn_store *tagged = kn_store_of_tag(world, selector->tag);
    if (selector->tag && !(tagged && kn_store_has(tagged, slot))) return false;
    return !selector->name || kn_has_name(world, slot, selector->name->text);
}
