// It asserts what a file holds, and an odd file is no reason to end the program.
#ifndef NDEBUG
#define NDEBUG
#endif

#include "app/vorbis/stb/library.h"
