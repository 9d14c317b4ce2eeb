// Good arguments for every function, chosen by its name and by the name and type of each parameter.
//
// Of the examples that fit a parameter, the last counts. Those that stand together with the same patterns are
// variants, and the function is called with each.
#ifndef KN_TEST_EXAMPLES_H
#define KN_TEST_EXAMPLES_H

#include "call.h"
#include "stage.h"

typedef struct example {
    const char *functions, *parameters, *type;
    const void *bytes; ///< A block.
    bool is_pointed_to;
} example;

typedef struct examples {
    example items[256];
    int count;
    block *blocks;
} examples;

// These need `examples *all`.
#define LIST(type, ...)                                                                                      \
    ((type *)block_add(&all->blocks, (type[]){ __VA_ARGS__ }, sizeof((type[]){ __VA_ARGS__ })))
#define VALUE(functions, parameters, type, ...)                                                              \
    examples_add(all, (example){ functions, parameters, #type, LIST(type, __VA_ARGS__), false })
#define POINTER(functions, parameters, type, ...)                                                            \
    examples_add(all, (example){ functions, parameters, #type, LIST(type, __VA_ARGS__), true })

void examples_add(examples *all, example added);
void examples_add_core(examples *all, stage *s);

/// Null past the last variant. An output with no example gets room for 16. A function that lacks any other
/// example ends the program.
const void *examples_arguments(examples *all, const api_function *function, int variant);

#endif
