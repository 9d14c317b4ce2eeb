// The parts of the `kaname` command.
#ifndef KN_CLI_H
#define KN_CLI_H

#include "file/file.h"

#include <kaname/io.h>
#include <kaname/kaname.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_BAD_FILE = 1,
    EXIT_BAD_CALL = 2
};

enum {
    OPTION_TIME = 1,
    OPTION_STEPS = 2,
    OPTION_DT = 4,
    OPTION_OUTPUT = 8,
    OPTION_SIZE = 16,
    OPTION_BACKGROUND = 32,
    OPTION_DEBUG = 64,
    OPTION_CONFINE = 128,
    OPTION_LINK = 256,
    OPTION_EMBED = 512
};

#define STANDARD_OUTPUT "/dev/stdout"

typedef struct arguments {
    const char *file;
    const char *entities[2];
    double time;
    double steps;
    double dt;
    const char *output;
    const char *confine_to;
    int32_t width, height;
    kn_color background;
    uint32_t debug;
    unsigned options; ///< Those that were given.
} arguments;

typedef struct option {
    const char *name;
    unsigned flag;
    bool (*parse)(const char *text, arguments *given); ///< Null if it takes no value.
    const char *wanted;                                ///< What a bad value is told that it should be.
    const char *implied;                               ///< The value, if it may be left out.
} option;

/// It ends with a null name.
extern const option options[];

/// In the order of the KN_DEBUG_ bits.
extern const char *const debug_names[4];

typedef struct command {
    const char *name;
    const char *usage;
    const char *summary;
    unsigned options, required_options;
    int entity_count;                   ///< How many words after FILE name entities.
    int (*run)(const arguments *given); ///< Gives the exit status, having reported a failure.
} command;

/// `words` are those after the command's name. Explains a bad call on standard error and returns false.
bool parse_arguments(const command *chosen, char **words, arguments *given);

/// Whether the first `length` bytes of `text` are all of `word`.
bool is_word(const char *text, size_t length, const char *word);

int run_dump(const arguments *given);
int run_trace(const arguments *given);
int run_explain(const arguments *given);
int run_convert(const arguments *given);
int run_shot(const arguments *given);
int run_view(const arguments *given);

/// It is read once and kept, since a pipe cannot be read again.
typedef struct scene_file {
    const char *path;
    const char *confine_to; ///< Optional.
    kn_buffer content;
} scene_file;

/// These report to the world's error hook, and then return false.
bool read_scene(kn_world *world, scene_file *scene);
bool load_scene(kn_world *world, const scene_file *scene, const kn_load_def *def);

/// A world that nothing draws, with the FILE loaded as a saved game is; or null, once it has said why not.
kn_world *open_world(const arguments *given, kn_load_def def);

/// Opens such a world, and gives the exit status of `report`.
int inspect(const arguments *given, int (*report)(kn_world *world, const arguments *given));

kn_error_hook print_error, ignore_error;
kn_warning_hook print_warning, ignore_warning;

/// Walks the whole world, from null to null.
static inline kn_entity next_entity(kn_world *world, kn_entity entity) {
    return kn_entity_walk(world, kn_entity_null, entity);
}

/// Steps by 1/60 s, and then by what is left. False once a failure has been reported.
bool advance(kn_world *world, double seconds);

/// Writes a float to standard output, with the fewest digits that read back as the same one.
void print_number(float value);

/// Writes UTF-8 with its control characters escaped as in JSON, so that a terminal does not obey them.
void print_escaped(FILE *out, const char *text);

/// Writes UTF-8 as a JSON string, quotes included.
void print_json_text(FILE *out, const char *text);

/// Leaves only the ASCII of text that is not UTF-8, as the name of a file may not be.
void force_utf8(char *text);

#endif
