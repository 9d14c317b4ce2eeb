#include <kaname/maths.h>

// The least zoom of a camera, and still a normal float when it is squared.
#define NEARLY_ZERO 1e-15f

float kn_literal(float value) {
    return value == 0 ? NEARLY_ZERO : value;
}
