// The parts of the `kaname` command.
#ifndef KN_CLI_H
#define KN_CLI_H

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
    OPTION_DT = 4
};

typedef struct arguments {
    const char *file;
    const char *entities[2];
    double time;
    double steps;
    double dt;
} arguments;

typedef struct command {
    const char *name;
    const char *usage;
    const char *summary;
    unsigned options, required_options;
    int entity_count; ///< How many words after FILE name entities.
    int (*run)(kn_world *world,
               const arguments *given); ///< Gives the exit status, having reported a failure.
} command;

/// `words` are those after the command's name. Explains a bad call on standard error and returns false.
bool parse_arguments(const command *chosen, char **words, arguments *given);

int run_dump(kn_world *world, const arguments *given);
int run_trace(kn_world *world, const arguments *given);
int run_explain(kn_world *world, const arguments *given);

/// Steps by 1/60 s, and then by what is left. False once a failure has been reported.
bool advance(kn_world *world, double seconds);

/// Writes a float to standard output, with the fewest digits that read back as the same one.
void print_number(float value);

/// Writes UTF-8 with its control characters spelt as in JSON, so that a terminal does not obey them.
void print_escaped(FILE *out, const char *text);

/// Writes UTF-8 as a JSON string, quotes included.
void print_json_text(FILE *out, const char *text);

#endif
