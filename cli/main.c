// The `kaname` command.
#include "cli.h"

#include <string.h>

static const command commands[] = {
    { "view", "FILE [--size WxH] [--debug [LIST]]",
      "Show the scene in a window, and load it again whenever it is saved.",
      OPTION_CONFINE | OPTION_SIZE | OPTION_DEBUG, 0, 0, run_view },
    { "shot", "FILE -o OUT.png [--size WxH] [--time S] [--debug [LIST]] [--background COLOR]",
      "Draw the scene after S seconds (default 0) into a PNG. It needs no display.",
      OPTION_CONFINE | OPTION_OUTPUT | OPTION_SIZE | OPTION_TIME | OPTION_DEBUG | OPTION_BACKGROUND,
      OPTION_OUTPUT, 0, run_shot },
    { "dump", "FILE [--time S]",
      "Print every entity and its world matrix as JSON, after S seconds (default 0).",
      OPTION_CONFINE | OPTION_TIME, 0, 0, run_dump },
    { "trace", "FILE --steps N [--dt S]",
      "Run N steps of S seconds (default 1/60); print a JSON line for each enter, hit, exit and bump.",
      OPTION_CONFINE | OPTION_STEPS | OPTION_DT, OPTION_STEPS, 0, run_trace },
    { "explain", "FILE A B [--time S]",
      "Say why A and B do or do not collide, after S seconds. Each is a name, a path or an id.",
      OPTION_CONFINE | OPTION_TIME, 0, 2, run_explain },
    { "convert", "FILE -o OUT [--link | --embed]",
      "Write the scene as OUT.json, which links to its images and fonts, or as OUT.knb, which embeds them.",
      OPTION_CONFINE | OPTION_OUTPUT | OPTION_LINK | OPTION_EMBED, OPTION_OUTPUT, 0, run_convert },
    { NULL, NULL, NULL, 0, 0, 0, NULL },
};

static void print_help(FILE *out) {
    fputs("kaname shows, inspects and runs scene files.\n\nUsage:\n", out);
    for (const command *each = commands; each->name; each++)
        fprintf(out, "  kaname %s %s\n      %s\n", each->name, each->usage, each->summary);
    fputs(
        "  kaname --help\n  kaname --version\n\n"
        "FILE is a JSON scene, a .knb, a Tiled map or world, an Aseprite or TexturePacker atlas, or a glTF\n"
        "model.\n"
        "--confine DIR refuses a FILE that refers to anything outside that folder.\n"
        "LIST is some of colliders,pivots,boxes,contacts, or all, or none.\n"
        "Results go to standard output, and messages to standard error.\n"
        "Exit status: 0 for success, 1 for a bad file, 2 for a bad call.\n",
        out);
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
    int status = chosen->run(&given);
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
