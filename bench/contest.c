// Runs kaname beside its peers, or beside its own baseline, and prints how they compare.
#include "runner.h"

#include <math.h>
#include <stdio.h>

#define WORST_FRAME_LIMIT 3.0

typedef struct contest {
    runner ours, rivals[MAX_PEERS];
    int rival_count;
} contest;

// In turns, so that a slow spell of the machine falls on all.
static void run_rounds(contest *it) {
    for (int round = 0; round < it->ours.rounds; round++) {
        runner_run_round(&it->ours);
        for (int i = 0; i < it->rival_count; i++) {
            if (round < it->rivals[i].rounds) runner_run_round(&it->rivals[i]);
        }
    }
}

static double cost_ratio(runner *ours, runner *baseline) {
    double ratio = runner_ms(ours) / runner_ms(baseline);
    return ours->load->is_per_pair ? ratio * baseline->pairs / ours->pairs : ratio;
}

static void print_json(runner *ours, runner *rival) {
    const workload *load = ours->load;
    printf("{\"workload\": \"%s\", \"kaname_ms\": %.6f, \"worst_frame\": %.3f", load->name, runner_ms(ours),
           runner_worst_frame(ours));
    if (!rival) {
        puts(", \"peer\": \"none\"}");
        return;
    }
    if (load->baseline) {
        printf(", \"peer\": \"kaname %s\", \"cost_ratio\": %.3f, \"limit\": %g, \"is_per_pair\": %s",
               load->baseline, cost_ratio(ours, rival), load->limit, load->is_per_pair ? "true" : "false");
    } else {
        printf(", \"peer\": \"%s\", \"target\": %g", rival->driver->name, load->target);
    }
    printf(", \"peer_ms\": %.6f", runner_ms(rival));
    if (load->make_swarm) {
        event_counts a = runner_events(ours, rival->frames), b = runner_events(rival, rival->frames);
        printf(", \"peer_enters\": %ld, \"kaname_enters\": %ld, \"peer_exits\": %ld, \"kaname_exits\": %ld, "
               "\"peer_pairs\": %.0f, \"kaname_pairs\": %.0f",
               b.enters, a.enters, b.exits, a.exits, rival->pairs, ours->pairs);
    }
    if (load->make_crowd) {
        tally_print_json(&rival->work, "peer");
        tally_print_json(&ours->work, "kaname");
    }
    puts("}");
}

static void print_beside_baseline(runner *ours, runner *baseline) {
    double ratio = cost_ratio(ours, baseline);
    printf("  %s %.4f ms", baseline->load->name, runner_ms(baseline));
    if (ours->load->is_per_pair)
        printf("  %.1f ns a pair beside %.1f", runner_ms(ours) * 1e6 / ours->pairs,
               runner_ms(baseline) * 1e6 / baseline->pairs);
    printf("  %.2f times the cost, limit %g: %s", ratio, ours->load->limit,
           verdict(ratio <= ours->load->limit));
}

static void print_beside_peers(contest *it) {
    double fastest = INFINITY;
    for (int i = 0; i < it->rival_count; i++) {
        printf("  %s %.4f ms", it->rivals[i].driver->name, runner_ms(&it->rivals[i]));
        fastest = fmin(fastest, runner_ms(&it->rivals[i]));
    }
    double ratio = fastest / runner_ms(&it->ours), target = it->ours.load->target;
    printf("  %.2f times faster, target %g: %s", ratio, target, verdict(ratio >= target));
}

static void print_plain(contest *it) {
    const workload *load = it->ours.load;
    printf("%-13s kaname %8.4f ms", load->name, runner_ms(&it->ours));
    if (!it->rival_count) printf("  at its quickest %.4f ms", runner_quiet_ms(&it->ours));
    if (it->rival_count && load->baseline) print_beside_baseline(&it->ours, it->rivals);
    if (it->rival_count && !load->baseline) print_beside_peers(it);
    double worst = runner_worst_frame(&it->ours);
    printf("  worst frame %.2f", worst);
    if (load->target > 0) printf(", limit %g: %s", WORST_FRAME_LIMIT, verdict(worst <= WORST_FRAME_LIMIT));
    if (load->make_swarm)
        printf("  %.0f pairs, %ld enters a frame", it->ours.pairs,
               runner_events(&it->ours, it->ours.frames).enters / it->ours.frames);
    putchar('\n');
    if (!load->make_crowd) return;
    tally_print_plain(&it->ours.work);
    for (int i = 0; i < it->rival_count && !load->baseline; i++)
        tally_print_plain(&it->rivals[i].work);
}

static void print_results(contest *it, const options *chosen) {
    if (!chosen->as_json) {
        print_plain(it);
        return;
    }
    if (!it->rival_count) print_json(&it->ours, NULL);
    for (int i = 0; i < it->rival_count; i++)
        print_json(&it->ours, &it->rivals[i]);
}

bool run_contest(const workload *load, const options *chosen) {
    bool must_agree = !load->baseline || load->has_baseline_events;
    if (chosen->only_checks && !must_agree) return true;

    contest it = { .ours = runner_create(load, NULL, chosen) };
    if (load->baseline && is_peer_chosen(chosen, "kaname"))
        it.rivals[it.rival_count++] = runner_create(find_workload(load->baseline), NULL, chosen);
    for (const peer *rival = load->peers; rival < load->peers + MAX_PEERS && rival->driver; rival++) {
        if (is_peer_chosen(chosen, rival->driver->name))
            it.rivals[it.rival_count++] = runner_create(load, rival, chosen);
    }
    run_rounds(&it);
    if (!chosen->only_checks) print_results(&it, chosen);

    bool is_sound = runner_is_sound(&it.ours), agreed = is_sound;
    for (runner *rival = it.rivals; rival < it.rivals + it.rival_count; rival++) {
        if (must_agree && !runners_agree(&it.ours, rival)) {
            agreed = false;
        } else if (chosen->only_checks && is_sound) {
            printf("%-13s agrees with %s\n", load->name,
                   load->baseline ? load->baseline : rival->driver->name);
        }
        runner_destroy(rival);
    }
    runner_destroy(&it.ours);
    return agreed;
}
