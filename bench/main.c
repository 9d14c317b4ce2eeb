// Times kaname beside its peers on the same frames. docs/performance.md has the method.
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int refuse(const char *problem, const char *word) {
    fprintf(stderr,
            "%s \"%s\".\n"
            "Usage: bench/run [--json] [--check] [--peer NAME] [--rounds N] [WORKLOAD...]\n"
            "  --json       a line for each workload and peer\n"
            "  --check      time nothing, but see that the engines agree\n"
            "  --peer NAME  only this peer; kaname for the baselines, none for kaname alone\n"
            "  --rounds N   from 1 to %d, in place of each workload's own number\n"
            "Workloads:",
            problem, word, MAX_ROUNDS);
    for (const workload *load = workloads; load->name; load++)
        fprintf(stderr, " %s", load->name);
    fputc('\n', stderr);
    return 2;
}

static bool is_peer(const char *name) {
    for (const workload *load = workloads; load->name; load++) {
        for (int i = 0; i < MAX_PEERS && load->peers[i].driver; i++) {
            if (strcmp(load->peers[i].driver->name, name) == 0) return true;
        }
    }
    return strcmp(name, "kaname") == 0 || strcmp(name, "none") == 0;
}

// 0 unless it is a number in range.
static int parse_rounds(const char *text) {
    char *end;
    long rounds = strtol(text, &end, 10);
    return !*end && rounds >= 1 && rounds <= MAX_ROUNDS ? (int)rounds : 0;
}

static bool run(const workload *load, const options *chosen) {
    if (!load->run_alone) return run_contest(load, chosen);
    if (!chosen->only_checks) load->run_alone(load->name, chosen);
    return true;
}

int main(int argc, char **argv) {
    options chosen = { 0 };
    char **names = argv; // They move to the front as they are found.
    int name_count = 0;
    for (int i = 1; i < argc; i++) {
        const char *value = i + 1 < argc ? argv[i + 1] : "";
        if (find_workload(argv[i])) {
            names[name_count++] = argv[i];
        } else if (strcmp(argv[i], "--json") == 0) {
            chosen.as_json = true;
        } else if (strcmp(argv[i], "--check") == 0) {
            chosen.only_checks = true;
        } else if (strcmp(argv[i], "--peer") == 0) {
            if (!is_peer(value)) return refuse("There is no peer", value);
            chosen.peer = argv[++i];
        } else if (strcmp(argv[i], "--rounds") == 0) {
            if (!parse_rounds(value)) return refuse("The number of rounds cannot be", value);
            chosen.rounds = parse_rounds(argv[++i]);
        } else {
            return refuse("There is no workload or option", argv[i]);
        }
    }

    setvbuf(stdout, NULL, _IOLBF, 0);
    bool agreed = true;
    for (int i = 0; i < name_count; i++)
        agreed &= run(find_workload(names[i]), &chosen);
    for (const workload *load = workloads; load->name && !name_count; load++) {
        if (!load->is_only_a_baseline) agreed &= run(load, &chosen);
    }
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
