// The `kaname` command.
#include "cli.h"

#include <kaname/io.h>

#include <string.h>

static const command commands[] = {
    { "dump", "FILE [--time S]",
      "Print every entity and its world matrix as JSON, after S seconds (default 0).", OPTION_TIME, 0, 0,
      run_dump },
    { "trace", "FILE --steps N [--dt S]",
      "Run N steps of S seconds (default 1/60); print a JSON line for each enter, hit, exit and bump.",
      OPTION_STEPS | OPTION_DT, OPTION_STEPS, 0, run_trace },
    { "explain", "FILE A B [--time S]",
      "Say why A and B do or do not collide, after S seconds. Each is a name, a path or an id.", OPTION_TIME,
      0, 2, run_explain },
    { NULL, NULL, NULL, 0, 0, 0, NULL },
};

static void print_help(FILE *out) {
    fputs("kaname inspects and runs scene files.\n\nUsage:\n", out);
    for (const command *each = commands; each->name; each++)
        fprintf(out, "  kaname %s %s\n      %s\n", each->name, each->usage, each->summary);
    fputs("  kaname --help\n  kaname --version\n\n"
          "FILE is a JSON scene. Results go to standard output, and messages to standard error.\n"
          "Exit status: 0 for success, 1 for a bad file, 2 for a bad call.\n",
          out);
}

static void print_error(kn_status status, const char *message, void *context) {
    (void)status, (void)context;
    fprintf(stderr, "kaname: %s\n", message);
}

static void print_warning(const char *message, void *context) {
    (void)context;
    fprintf(stderr, "kaname: warning: %s\n", message);
}

static int flush_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return EXIT_SUCCESS;
    perror("kaname: cannot write the output");
    return EXIT_FAILURE;
}

static int run(const command *chosen, char **words) {
    arguments given;
    if (!parse_arguments(chosen, words, &given)) {
        fprintf(stderr, "Usage: kaname %s %s\n", chosen->name, chosen->usage);
        return EXIT_BAD_CALL;
    }
    kn_world *world = kn_world_create(&(kn_world_def){ .on_error = print_error });
    kn_status loaded =
        kn_json_instantiate_file(world, given.file, &(kn_load_def){ .on_warning = print_warning });
    int status = loaded == KN_OK ? chosen->run(world, &given) : EXIT_BAD_FILE;
    kn_world_destroy(world);
    return status == EXIT_SUCCESS ? flush_output() : status;
}

static bool has_word(char **words, const char *wanted) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, wanted) == 0) return true;
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_CALL;
    }
    if (has_word(argv + 1, "--help") || has_word(argv + 1, "-h") || strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return flush_output();
    }
    if (has_word(argv + 1, "--version")) {
        printf("kaname %s\n", kn_version());
        return flush_output();
    }
    for (const command *each = commands; each->name; each++) {
        if (strcmp(argv[1], each->name) == 0) return run(each, argv + 2);
    }
    fprintf(stderr, "kaname: there is no command \"%s\"; see kaname --help\n", argv[1]);
    return EXIT_BAD_CALL;
}
