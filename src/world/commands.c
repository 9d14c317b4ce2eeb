#include "world/commands.h"

#include "world/world.h"

bool kn_can_queue_commands(const kn_world *world) {
    return world && world->entities.defer_depth && !world->entities.transaction_depth && !world->is_locked;
}

void *kn_commands_add(kn_world *world, size_t size, void (*run)(kn_world *world, kn_command *command)) {
    kn_commands *commands = &world->commands;
    kn_command *command = kn_allocate(&world->allocator, size);
    if (!command) return NULL;
    *command = (kn_command){ run, size, NULL };
    *(commands->first ? &commands->last->next : &commands->first) = command;
    return commands->last = command;
}

void kn_commands_run(kn_world *world) {
    kn_commands *commands = &world->commands;
    if (commands->is_running || world->is_stepping || world->entities.defer_depth) return;
    commands->is_running = true;
    while (commands->first) {
        kn_command *command = commands->first;
        commands->first = command->next;
        command->run(world, command);
        kn_release(&world->allocator, command, command->size);
    }
    commands->is_running = false;
}
