// Prints the sizes of two pictures, and how many of their pixels differ and are not clear in both.
#include <kaname/kaname.h>
#include <kaname/media.h>

#include <stdio.h>
#include <stdlib.h>

// As they show over any background, to within the rounding of a few blends.
static bool look_alike(kn_color a, kn_color b) {
    const int limit = 3 * 255;
    return abs(a.r * a.a - b.r * b.a) <= limit && abs(a.g * a.a - b.g * b.a) <= limit &&
           abs(a.b * a.a - b.b * b.a) <= limit && abs(a.a - b.a) * 255 <= limit;
}

int main(int count, char **paths) {
    if (count != 3) return EXIT_FAILURE;
    kn_world *world = kn_world_create(NULL);
    kn_image_def a = kn_image_get(world, kn_image_load_file(world, paths[1], NULL));
    kn_image_def b = kn_image_get(world, kn_image_load_file(world, paths[2], NULL));
    long different = 0, drawn = 0;
    for (long i = 0; a.width == b.width && a.height == b.height && i < (long)a.width * a.height; i++) {
        different += !look_alike(a.pixels[i], b.pixels[i]);
        drawn += a.pixels[i].a || b.pixels[i].a;
    }
    printf("%d %d %d %d %ld %ld\n", (int)a.width, (int)a.height, (int)b.width, (int)b.height, different,
           drawn);
    kn_world_destroy(world);
    return a.pixels && b.pixels ? EXIT_SUCCESS : EXIT_FAILURE;
}
