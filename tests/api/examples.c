#include "examples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void examples_add(examples *all, example added) {
    if (all->count == sizeof all->items / sizeof added) abort();
    all->items[all->count++] = added;
}

static bool fits(const example *it, const api_function *function, const api_member *parameter) {
    const api_type *type = it->is_pointed_to ? parameter->type->target : parameter->type;
    return type && strcmp(type->name, it->type) == 0 && matches(it->functions, function->name) &&
           matches(it->parameters, parameter->name);
}

static bool are_variants(const example *a, const example *b) {
    return !strcmp(a->functions, b->functions) && !strcmp(a->parameters, b->parameters) &&
           !strcmp(a->type, b->type);
}

// Returns how many variants there are, and gives the last in place of one that there is not.
static int give(examples *all, const api_function *function, const api_member *parameter, int variant,
                void *at) {
    int last = all->count - 1;
    while (last >= 0 && !fits(&all->items[last], function, parameter))
        last--;
    if (last < 0 && parameter->type->kind == API_OUTPUT && parameter->type->target->size) {
        void *room = block_add(&all->blocks, NULL, 16 * parameter->type->target->size);
        memcpy(at, &room, sizeof room);
        return 1;
    }
    if (last < 0) {
        fprintf(stderr, "%s has no example of `%s`; add one\n", function->name, parameter->name);
        abort();
    }
    int first = last;
    while (first && are_variants(&all->items[first - 1], &all->items[last]))
        first--;
    const example *chosen = &all->items[first + variant < last ? first + variant : last];
    memcpy(at, chosen->is_pointed_to ? (const void *)&chosen->bytes : chosen->bytes, parameter->type->size);
    return last - first + 1;
}

const void *examples_arguments(examples *all, const api_function *function, int variant) {
    unsigned char *arguments = block_add(&all->blocks, NULL, function->arguments->size);
    bool exists = false;
    for (int i = 0; i < function->arguments->count; i++) {
        const api_member *parameter = &function->arguments->members[i];
        exists |= variant < give(all, function, parameter, variant, arguments + parameter->offset);
    }
    return exists ? arguments : NULL;
}
