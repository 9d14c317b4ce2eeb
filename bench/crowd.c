#include "crowd.h"

#include <stdlib.h>

void crowd_destroy(crowd *movers) {
    free(movers->starts);
    free(movers->characters);
    free(movers->tiles);
    free(movers->heights);
}
