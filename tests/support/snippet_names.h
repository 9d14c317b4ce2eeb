// The names that the manual's C snippets use without declaring them, so that test_docs.py can compile each.
#ifndef SNIPPET_NAMES_H
#define SNIPPET_NAMES_H

#include <kaname/app.h>
#include <kaname/io.h>

#include <stdio.h>
#include <string.h>

#define BULLET KN_GROUP(0)
#define ENEMY KN_GROUP(1)

extern kn_app *app;
extern kn_world *world;
extern const kn_event *event;
extern kn_entity ball, bat, boss, bullet, coin, crate, door, goblin, ground, guard, hero, knight, label,
    level, player, prototype, ship, shot, slime, stage, sword, tank, turret, bullets[];
extern kn_vec2 center, eye, place, speed, target, positions[];
extern kn_bounds2 level_bounds;
extern kn_snapshot ring[];
extern float dt, gravity, height, width, x, y;
extern int count, earlier, frame, inputs[];
extern bool is_moving;

kn_handler fire, on_damaged;
void play_footstep(void);
void raise_alarm(void);
void run_frame(kn_world *in, int input);

#endif
