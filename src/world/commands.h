// The command queue: saves and loads that a handler asked for, which wait until no handler is running.
#ifndef KN_WORLD_COMMANDS_H
#define KN_WORLD_COMMANDS_H

#include <kaname/base.h>

/// The head of a block that also has the command's arguments.
typedef struct kn_command {
    void (*run)(kn_world *world, struct kn_command *command);
    size_t size;
    struct kn_command *next;
} kn_command;

typedef struct kn_commands {
    kn_command *first, *last;
    bool is_running;
} kn_commands;

/// Whether a handler is running whose commands can wait. Within a transaction or a hook they cannot.
bool kn_can_queue_commands(const kn_world *world);

/// Appends a zeroed command of `size` bytes, for the caller to fill. Null if memory runs out.
void *kn_commands_add(kn_world *world, size_t size, void (*run)(kn_world *world, kn_command *command));

/// Runs and frees the commands in order, with any that they cause. Does nothing in a step or a handler.
void kn_commands_run(kn_world *world);

#endif
