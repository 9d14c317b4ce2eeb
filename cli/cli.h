// The parts of the `kaname` command.
#ifndef KN_CLI_H
#define KN_CLI_H

#include <kaname/kaname.h>

#include <stdio.h>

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
    double time;
    double steps;
    double dt;
} arguments;

typedef struct command {
    const char *name;
    const char *usage;
    const char *summary;
    unsigned options, required_options;
    bool (*run)(kn_world *world, const arguments *given); ///< False once a failure has been reported.
} command;

/// `words` are those after the command's name. Explains a bad call on standard error and returns false.
bool parse_arguments(const command *chosen, char **words, arguments *given);

bool run_dump(kn_world *world, const arguments *given);
bool run_trace(kn_world *world, const arguments *given);

/// Writes UTF-8 as a JSON string, quotes included.
void print_json_text(FILE *out, const char *text);

#endif
